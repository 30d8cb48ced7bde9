// The position editor, which borrows a stage's board. The server judges what comes of it.

import { call } from "./api.js";
import { button, buttons, field, h, select, sentence, sizeSelect } from "./dom.js";
import { readGames } from "./import.js";

/** @type {[string, string][]} */
const BRUSHES = [
  ["X", "Black"],
  ["O", "White"],
  ["-", "Erase"],
];

export class Editor {
  #stage;
  #about;
  #changed;
  /** @type {string | null} The position being made, while the editor is open. */
  position = null;
  #brush = "X";

  #brushes = BRUSHES.map(([symbol, name]) => button(name, () => this.#pick(symbol)));
  #size;
  #turn = select(BRUSHES.slice(0, 2), "X");
  /** @type {HTMLTextAreaElement} */
  #text = h("textarea", { rows: 4, spellcheck: "false", onchange: () => this.#set(this.#text.value) });
  #fault = h("p", { class: "fault", role: "alert" });

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./types.js").About} about
   * @param {{ changed: () => void, close: (position: string | null) => unknown }} view
   */
  constructor(stage, about, { changed, close }) {
    this.#stage = stage;
    this.#about = about;
    this.#changed = changed;
    this.#size = sizeSelect(about.sizes);
    this.#size.onchange = () => this.#set(this.#size.value);
    this.#turn.onchange = () => this.#set(`${this.#discs} ${this.#turn.value}`);
    const clear = () => this.#set(`${"-".repeat(this.#discs.length)} ${this.#turn.value}`);
    const finish = async () => (await this.#set(this.#text.value)) && close(this.position);
    const controls = h(
      "div",
      { class: "stack" },
      h("p", { class: "muted" }, "Choose a square to paint it, and again to clear it."),
      h("div", { class: "buttons even", role: "group", "aria-label": "Paint with" }, ...this.#brushes),
      h("div", { class: "fields" }, field("Board", this.#size), field("To move", this.#turn)),
      buttons(
        button("Starting position", () => this.#set(this.#size.value)),
        button("Clear the board", clear),
      ),
      field("As text", this.#text),
      this.#fault,
    );
    const ending = buttons(
      button("Cancel", () => close(null)),
      button("Analyse this position", finish, { class: "primary" }),
    );
    this.element = h(
      "div",
      { class: "panel card", hidden: true },
      h("h1", {}, "Position editor"),
      controls,
      ending,
    );
  }

  get #discs() {
    return `${this.position}`.split(" ")[0];
  }

  /** @param {string} position */
  async open(position) {
    this.position = position;
    this.#pick(this.#brush);
    await this.#set(position);
  }

  /** @param {string} symbol */
  #pick(symbol) {
    this.#brush = symbol;
    this.#brushes.forEach((brush, index) => (brush.ariaPressed = `${BRUSHES[index][0] === symbol}`));
  }

  /** @param {number} index */
  paint(index) {
    const discs = [...this.#discs];
    discs[index] = discs[index] === this.#brush ? "-" : this.#brush;
    return this.#set(`${discs.join("")} ${this.#turn.value}`);
  }

  /**
   * A plain position or a size; or else the last position of a problem or a game in any format.
   * @param {string} text
   * @returns {Promise<{ start: string, steps: import("./types.js").Step[] }>}
   */
  async #read(text) {
    try {
      return await call("line", { start: text, moves: [] });
    } catch (error) {
      const { games, total } = await readGames(text, this.#about).catch(() => Promise.reject(error));
      if (total > 1)
        throw new Error("There are several positions in that: use Import to choose one", { cause: error });
      const line = await call("line", games[0]);
      return games[0].moves.length ? this.#read(line.steps.at(-1).position) : line;
    }
  }

  /**
   * False if the server cannot read it.
   * @param {string} text A position, or a size.
   */
  async #set(text) {
    try {
      const { start, steps } = await this.#read(text);
      if (this.position === null) return false;
      this.position = this.#text.value = start;
      this.#size.value = `${steps[0].size}`;
      this.#turn.value = start.slice(-1);
      this.#stage.board.show({ position: start, isEditing: true });
      this.#stage.showScores({ ...steps[0], turn: start.endsWith("X") ? "Black" : "White" });
      this.#fault.textContent = "";
      this.#changed();
      return true;
    } catch (error) {
      this.#fault.textContent = sentence(error);
      return false;
    }
  }
}
