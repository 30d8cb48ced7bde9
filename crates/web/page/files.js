// Games in and out: whatever is pasted, dropped or chosen, and the export dialog.

import { Latest, call } from "./api.js";
import { ask, button, field, fill, guarded, h, pause, select, sentence, sizeSelect } from "./dom.js";
import { lead } from "./values.js";

/** @typedef {import("./api.js").Game & { number: number, caption: string, margin: number | null }} Found */
/** @typedef {{ games: Found[], total: number, matching: number, unread: number, faults: string[] }} Listing */
/** @typedef {{ label: string, extension: string, text: string }} Export */

/** Each search sends the file again, so it waits for a lull in the typing. */
const TYPING_MS = 200;

/** @param {import("./api.js").Game} game */
export function title({ names }) {
  return names?.Black || names?.White ? `${names.Black || "Black"} – ${names.White || "White"}` : null;
}

export class Importer {
  #about;
  #open;
  /** @type {File[]} */
  #files = [];
  #readings = new Latest();

  #text = h("textarea", { rows: 5, spellcheck: "false", placeholder: "f5d6c3d3c4f4…" });
  #size;
  #picker = h("input", { type: "file", multiple: true, hidden: true });
  #fault = h("p", { class: "fault", role: "alert" });
  #find = h("input", { type: "search", oninput: () => this.#read(TYPING_MS) });
  #count = h("p", { class: "small muted", role: "status" });
  #games = h("ol", { class: "games" });
  #chooser = h(
    "div",
    { class: "stack", hidden: true },
    field("Find a player, an event or a date", this.#find),
    this.#count,
    this.#games,
  );

  /**
   * @param {import("./api.js").About} about
   * @param {string} label Of the button that takes the text.
   * @param {(game: import("./api.js").Game) => unknown} open
   */
  constructor(about, label, open) {
    this.#about = about;
    this.#open = open;
    this.#size = sizeSelect(about.sizes);
    this.#size.prepend(h("option", { value: 0 }, "Whichever fits"));
    this.#size.value = "0";
    this.#picker.onchange = guarded(async () => {
      await this.take([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    this.#size.onchange = guarded(() => this.#fault.textContent && this.#read());
    this.#find.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
    const actions = h(
      "div",
      { class: "buttons end" },
      button("Choose a file", () => this.#picker.click()),
      button(label, () => this.take(this.#text.value), { class: "primary" }),
    );
    const advice =
      "A transcript, GGF, PGN, SGF, WTHOR, JSON, CSV or a position. You can also paste, or drop a file, anywhere on this page.";
    this.element = h(
      "div",
      { class: "stack" },
      h("p", { class: "muted" }, advice),
      field("Game", this.#text),
      h("div", { class: "import-options" }, field("Board, if the game does not say", this.#size), actions),
      this.#picker,
      this.#fault,
      this.#chooser,
    );
  }

  /** @param {File[] | string} given */
  async take(given) {
    this.#text.value = typeof given === "string" ? given : "";
    this.#files = typeof given === "string" ? [new File([given], "")] : given;
    this.#find.value = "";
    await this.#read();
  }

  async #read(delay = 0) {
    const signal = this.#readings.begin();
    if (delay) await pause(delay);
    try {
      signal.throwIfAborted();
      const listing = await this.#upload();
      signal.throwIfAborted();
      this.#fault.textContent = listing.faults.map(sentence).join("\n");
      this.#chooser.hidden = listing.total === 1 && !listing.unread;
      if (this.#chooser.hidden) await this.#open(listing.games[0]);
      else this.#offer(listing);
    } catch (error) {
      if (signal.aborted) return;
      this.#chooser.hidden = true;
      this.#fault.textContent = sentence(error);
    }
  }

  /** @returns {Promise<Listing>} */
  #upload() {
    // WTHOR keeps its names in two files of their own, which may come with the games.
    const [players, tournaments] = [/\.jou$/i, /\.trn$/i].map(
      (ending) => this.#files.find(({ name }) => ending.test(name)) ?? new Blob(),
    );
    const games = this.#files.filter((file) => file !== players && file !== tournaments);
    if (games.length !== 1)
      throw new Error("Give one file of games, and for WTHOR its .jou and .trn files too");
    const body = new Blob([players, tournaments, games[0]]);
    const { maxFileBytes } = this.#about;
    if (body.size > maxFileBytes)
      throw new Error(`That is over the limit of ${maxFileBytes >> 20} MB: outflank review takes any size`);
    const query = {
      size: this.#size.value,
      find: this.#find.value,
      players: `${players.size}`,
      tournaments: `${tournaments.size}`,
    };
    return call(`read?${new URLSearchParams(query)}`, body);
  }

  /** @param {Listing} listing */
  #offer({ games, total, matching, unread }) {
    const counts = [
      `${matching < total ? `${matching} of ` : ""}${total} ${total === 1 ? "game" : "games"}.`,
      games.length < matching && `The first ${games.length} are listed.`,
      unread && `${unread} could not be read.`,
    ];
    this.#count.textContent = counts.filter(Boolean).join(" ");
    const entries = games.map((game) => {
      const name = h(
        "span",
        {},
        h("b", {}, title(game) ?? `Game ${game.number}`),
        h("span", { class: "small muted" }, game.caption),
      );
      const result = h(
        "span",
        { class: "muted" },
        game.margin === null ? `${game.moves.length} moves` : lead(game.margin, true),
      );
      return h("li", {}, h("button", { type: "button", onclick: () => this.#open(game) }, name, result));
    });
    fill(this.#games, ...entries);
    this.#chooser.scrollIntoView({ block: "nearest" });
  }
}

/** @param {import("./api.js").Game} game */
export async function exportGame(game) {
  offerExport(await call("export", game));
}

/** @param {Export[]} files */
export function offerExport(files) {
  const format = select(
    files.map(({ label }, index) => [index, label]),
    0,
  );
  const text = h("textarea", { rows: 7, readonly: true }, files[0].text);
  const copy = button(
    "Copy",
    async () => {
      await navigator.clipboard.writeText(text.value);
      copy.textContent = "Copied";
    },
    { class: "link" },
  );
  format.onchange = () => {
    text.value = files[format.selectedIndex].text;
    copy.textContent = "Copy";
  };
  const confirm = () => {
    const file = files[format.selectedIndex];
    const href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
    h("a", { href, download: `othello.${file.extension}` }).click();
    void pause(60_000).then(() => URL.revokeObjectURL(href));
  };
  ask("Export", [field("Format", format), field("Text", text), h("p", {}, copy)], {
    label: "Download",
    confirm,
  });
}
