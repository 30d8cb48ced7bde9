// Making puzzles from the library's games, and the report on a player that comes with them.

import { Latest, search } from "./api.js";
import { button, count, field, fill, h, say, select, sentence } from "./dom.js";
import { FilterFields } from "./filters.js";
import { keep, kept } from "./store.js";

/** @typedef {import("./types.js").Losses} Losses */
/** @typedef {import("./types.js").WeaknessReport} WeaknessReport */

const HEADINGS = { phase: "Phase", square: "Kind of square", color: "Colour", opening: "Opening" };
/** A player's rarer openings say little. */
const MAX_ROWS = 6;

export class Weaknesses {
  #searches = new Latest();
  #filter = new FilterFields();
  #latest = select(
    [10, 30, 100, 300].map((games) => [games, `${games}`]),
    30,
  );
  #bar = h("progress", { hidden: true, "aria-label": "Games reviewed" });
  #stop = button("Stop", () => this.#searches.cancel(), { hidden: true });
  #status = h("p", { role: "status" });
  #report = h("div", { class: "stack" });
  #view;

  /** @param {{ changed: () => unknown, practise: (query: object) => unknown }} view */
  constructor(view) {
    this.#view = view;
    this.#filter.player.value = kept("player") ?? "";
    this.#filter.element.append(field("Latest games", this.#latest));
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      return this.#examine();
    };
    const actions = h("div", { class: "buttons" }, h("button", {}, "Make puzzles"), this.#stop);
    const form = h("form", { class: "stack", onsubmit }, this.#filter.element, actions);
    this.element = h("div", { class: "stack" }, form, this.#bar, this.#status, this.#report);
  }

  async #examine() {
    const [signal, filter] = [this.#searches.begin(), this.#filter.value];
    keep("player", filter.player);
    fill(this.#report);
    say(this.#status, "Reviewing the games…");
    Object.assign(this.#bar, { hidden: false, value: 0 });
    this.#stop.hidden = false;
    try {
      const job = { kind: "examine", filter, latest: Number(this.#latest.value) };
      const { games, puzzles, weaknesses } = await search(job, signal, ({ done, all }) =>
        Object.assign(this.#bar, { max: all || 1, value: done }),
      );
      say(
        this.#status,
        games
          ? `${count(games, "game")} gave ${count(puzzles, "new puzzle")}.`
          : "There was no new game to review.",
      );
      if (weaknesses?.games) this.#show(weaknesses);
    } catch (error) {
      say(this.#status, signal.aborted ? "Stopped. The puzzles so far are kept." : sentence(error));
    }
    this.#bar.hidden = this.#stop.hidden = true;
    await this.#view.changed();
  }

  /** @param {WeaknessReport} report */
  #show({ player, games, loss_per_move, groups, trend, practise }) {
    const tasks = practise.map(({ theme, subject, loss_per_move, puzzles }) =>
      h(
        "li",
        {},
        h(
          "span",
          {},
          h("b", {}, subject),
          h("span", { class: "small muted" }, `${loss_per_move.toFixed(2)} discs a move`),
        ),
        h(
          "div",
          { class: "buttons" },
          button(`Solve ${count(puzzles, "puzzle")}`, () => this.#view.practise({ player, theme })),
        ),
      ),
    );
    const tables = Object.entries(HEADINGS).map(([by, heading]) =>
      lossTable(
        heading,
        groups
          .filter(({ theme }) => theme.by === by)
          .slice(0, MAX_ROWS)
          .map((one) => ({ ...one, name: one.theme.name })),
      ),
    );
    fill(
      this.#report,
      h(
        "h3",
        {},
        h("bdi", {}, player),
        ` loses ${loss_per_move.toFixed(2)} discs a move in ${count(games, "game")}`,
      ),
      h("ol", { class: "tasks", "aria-label": "Things to practise" }, ...tasks),
      h("div", { class: "losses" }, ...tables, lossTable("Over time", trend)),
    );
  }
}

/**
 * @param {string} heading
 * @param {(Losses & { name: string })[]} rows
 */
function lossTable(heading, rows) {
  const most = Math.max(...rows.map((row) => row.loss_per_move), 0.01);
  const heads = [heading, "Moves", "Loss a move"].map((text, index) =>
    h("th", { scope: "col", class: !index && "who" }, text),
  );
  const lines = rows.map(({ name, moves, loss_per_move }) => {
    const loss = h("td", { class: "share" }, loss_per_move.toFixed(2));
    loss.style.setProperty("--share", `${(100 * loss_per_move) / most}%`);
    return h("tr", {}, h("th", { scope: "row", class: "who" }, name), h("td", {}, moves), loss);
  });
  return rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...lines));
}
