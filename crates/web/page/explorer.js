// The explorer: what the library's games play in the position on the board, beside the book.

import { Latest, call } from "./api.js";
import { button, count, fill, guarded, h, sentence } from "./dom.js";
import { FilterFields, gameButton } from "./filters.js";

/** @typedef {import("./types.js").ExploredMove} ExploredMove */

const VALUE = new Intl.NumberFormat("en", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});

export class Explorer {
  #stage;
  #open;
  #queries = new Latest();
  #filter = new FilterFields();
  #summary = h("summary", { class: "small" }, "Filter");
  #title = h("h2");
  #moves = h("div");
  #games = h("ol", { class: "games" });
  element = h(
    "div",
    { class: "stack explorer" },
    this.#title,
    h("details", {}, this.#summary, this.#filter.element),
    this.#moves,
    this.#games,
  );

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {(game: import("./types.js").Game, at: number) => unknown} open
   */
  constructor(stage, open) {
    this.#stage = stage;
    this.#open = open;
    this.#filter.element.addEventListener(
      "input",
      guarded(() => this.follow()),
    );
  }

  /** Shows the position that is on the board now. */
  async follow() {
    const [signal, { game, place }, filter] = [this.#queries.begin(), this.#stage, this.#filter.value];
    const request = { kind: "explore", line: { start: game.start, moves: place.moves }, filter };
    /** @type {import("./types.js").Exploration | Error} */
    const found = await call("library", request).catch((error) => error);
    if (signal.aborted) return;
    const isFailure = found instanceof Error;
    this.#title.textContent = isFailure ? "Explorer" : `Explorer: ${count(found.games, "game")}`;
    if (isFailure) {
      fill(this.#games);
      return fill(this.#moves, h("p", { class: "fault" }, sentence(found)));
    }
    const who = filter.player.trim() && (found.players.slice(0, 3).join("; ") || "nobody of that name");
    const terms = [who, who && filter.color, filter.since && `since ${filter.since}`].filter(Boolean);
    this.#summary.textContent = terms.length ? `Filter: ${terms.join(", ")}` : "Filter";
    const moves = [...found.moves, ...found.unplayed];
    const advice = [
      "No game here. ",
      h("a", { href: "#library" }, "Import games"),
      " to see what is played.",
    ];
    fill(
      this.#moves,
      moves.length > 0 && this.#table(moves, place),
      !found.games && h("p", { class: "small muted" }, ...advice),
    );
    const empties = (/** @type {string} */ position) => position.split("-").length;
    const open = (/** @type {import("./types.js").Game} */ other) =>
      this.#open(other, empties(other.start) - empties(found.position));
    fill(this.#games, ...found.latest.map((one) => h("li", {}, gameButton(one, open))));
  }

  /**
   * @param {ExploredMove[]} moves
   * @param {import("./types.js").Place} place
   */
  #table(moves, place) {
    const heads = ["Move", "Games", "Score", "Book"].map((text, index) =>
      h("th", { scope: "col", class: !index && "who" }, text),
    );
    const rows = moves.map((one) => {
      const play = button(one.move, () => this.#stage.play([one.move], place), {
        class: "link",
        "data-key": one.move,
      });
      const value = one.book && [
        VALUE.format(one.book.value),
        h("span", { class: "small muted" }, ` depth ${one.book.depth}`),
      ];
      return h(
        "tr",
        {},
        h("th", { scope: "row", class: "who" }, play, " ", h("span", { class: "small muted" }, one.opening)),
        h("td", {}, one.games ? one.games.toLocaleString("en") : ""),
        scoreCell(one),
        h("td", {}, ...(value ?? [])),
      );
    });
    const caption = h("caption", { class: "small muted" }, `Scores and values are for ${place.step.turn}.`);
    return h("table", {}, caption, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
  }
}

/** @param {ExploredMove} move */
function scoreCell({ wins, draws, losses }) {
  const decided = wins + draws + losses;
  if (!decided) return h("td");
  const percent = `${Math.round((100 * wins + 50 * draws) / decided)}%`;
  const cell = h("td", { class: "share", title: `${wins} won, ${draws} drawn, ${losses} lost` }, percent);
  cell.style.setProperty("--share", percent);
  return cell;
}
