// The board: a grid that shows what it is given, and reports the square that is chosen.

import { button, fill, h } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {string} position
 * @property {string[]} [legal]
 * @property {string | null} [last]
 * @property {string[]} [flips] These turn over, and the last disc drops.
 * @property {string} [wrong] A move to warn of.
 * @property {string[]} [numbers] Empty squares to number, in their order.
 * @property {boolean} [isEditing]
 */

/** @type {Record<string, string | undefined>} */
const DISCS = { X: "Black", O: "White" };
/** From this size up, a square has room for whole numbers only. */
const DENSE_SIZE = 12;
/** A finger easily misses a smaller square, so there a tap only aims. */
const SAFE_TAP_PIXELS = 28;
/** Losses in discs, as in a review. */
const GRADES = { blunder: 10, mistake: 4, sound: 0 };
const BANNER_MS = 2000;

/** @param {number} column */
const letter = (column) => String.fromCharCode("a".charCodeAt(0) + column);

export class Board {
  #grid = h("div", { class: "board", role: "grid", "aria-label": "Board" });
  #letters = h("div", { class: "letters", "aria-hidden": "true" });
  #numbers = h("div", { class: "numbers", "aria-hidden": "true" });
  #stars = h("div", { class: "stars" }, ...[0, 1, 2, 3].map(() => h("span")));
  #banner = h("div");
  element = h("div", { class: "frame" }, this.#letters, this.#numbers, this.#grid, this.#stars, this.#banner);
  #size = 0;
  /** @type {HTMLElement[]} Row by row. */
  #cells = [];
  /** @type {string[]} What a screen reader says of each, values apart. */
  #labels = [];
  #choose;
  #bannerTimer = 0;
  #isTouch = false;

  /** @param {(square: string, index: number) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#grid.addEventListener("pointerdown", (event) => (this.#isTouch = event.pointerType === "touch"));
    // A click leaves the focus off the board, so that the arrow keys go on stepping through moves.
    this.#grid.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  /** @param {number} size */
  #build(size) {
    const range = [...Array(size).keys()];
    this.#size = size;
    this.#cells = range.flatMap((row) => range.map((column) => this.#cell(row, column)));
    this.#cells[(size / 2 - 1) * (size + 1)].tabIndex = 0;
    const rowOf = (/** @type {number} */ row) => this.#cells.slice(row * size, (row + 1) * size);
    fill(this.#grid, ...range.map((row) => h("div", { role: "row" }, ...rowOf(row))));
    fill(this.#letters, ...range.map((column) => h("span", {}, letter(column))));
    fill(this.#numbers, ...range.map((row) => h("span", {}, row + 1)));
    this.element.style.setProperty("--size", `${size}`);
    this.#grid.classList.toggle("dense", size >= DENSE_SIZE);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #cell(row, column) {
    const square = `${letter(column)}${row + 1}`;
    const choose = () => this.#choose(square, row * this.#size + column);
    const onclick = () => {
      const cell = this.#cells[row * this.#size + column];
      const isRisky =
        this.#isTouch && cell.offsetWidth < SAFE_TAP_PIXELS && cell.matches(".legal:not(.aimed)");
      return isRisky ? this.#aim(cell, row < this.#size / 2, choose) : choose();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      /** @type {Record<string, (() => unknown) | undefined>} */
      const actions = {
        ArrowUp: () => this.#focus(row - 1, column),
        ArrowDown: () => this.#focus(row + 1, column),
        ArrowLeft: () => this.#focus(row, column - 1),
        ArrowRight: () => this.#focus(row, column + 1),
        Home: () => this.#focus(row, 0),
        End: () => this.#focus(row, this.#size - 1),
        Escape: () => this.#cells[row * this.#size + column].blur(),
        Enter: choose,
        " ": choose,
      };
      if (!actions[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      return actions[event.key]?.();
    };
    return h("div", { role: "gridcell", tabindex: -1, "data-square": square, onclick, onkeydown });
  }

  /**
   * Marks a square, and offers a button that plays it.
   * @param {HTMLElement} cell
   * @param {boolean} isAtTop
   * @param {() => unknown} choose
   */
  #aim(cell, isAtTop, choose) {
    clearTimeout(this.#bannerTimer);
    for (const other of this.#cells) other.classList.toggle("aimed", other === cell);
    fill(
      this.#banner,
      button(`Play ${cell.dataset.square}`, choose, { class: `banner confirm ${isAtTop ? "low" : "high"}` }),
    );
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #focus(row, column) {
    if (Math.min(row, column) < 0 || Math.max(row, column) >= this.#size) return;
    const target = this.#cells[row * this.#size + column];
    for (const cell of this.#cells) cell.tabIndex = cell === target ? 0 : -1;
    target.focus();
  }

  /** @param {Scene} scene */
  show({ position, legal = [], last, flips = [], wrong, numbers = [], isEditing = false }) {
    const [discs, turn] = position.split(" ");
    const size = Math.sqrt(discs.length);
    if (size !== this.#size) this.#build(size);
    this.#banner.querySelector("button")?.remove();
    this.#grid.dataset.turn = DISCS[turn];
    this.#grid.classList.toggle("editing", isEditing);
    // A disc that turns twice running must be seen to lose its class, or it is not animated again.
    const again = [...this.#grid.querySelectorAll(".flipped")].filter((cell) =>
      flips.includes(`${cell.getAttribute("data-square")}`),
    );
    for (const cell of again) cell.classList.remove("flipped");
    again.at(0)?.getAnimations();
    const origin = this.#cells.findIndex((cell) => cell.dataset.square === last);
    this.#labels = this.#cells.map((cell, index) => {
      const square = `${cell.dataset.square}`;
      const disc = DISCS[discs[index]];
      const [isLegal, isLast, isFlipped] = [legal.includes(square), index === origin, flips.includes(square)];
      const marks = {
        legal: isLegal,
        last: isLast,
        flipped: isFlipped,
        placed: isLast && flips.length,
        wrong: square === wrong,
      };
      const names = Object.entries(marks).flatMap(([name, isSet]) => (isSet ? [name] : []));
      const classes = ["square", disc ?? "empty", ...names].join(" ");
      if (cell.className !== classes) cell.className = classes;
      if (numbers.includes(square)) cell.dataset.order = `${numbers.indexOf(square) + 1}`;
      else delete cell.dataset.order;
      if (isFlipped) {
        const rows = Math.abs(Math.floor(index / size) - Math.floor(origin / size));
        cell.style.setProperty("--reach", `${Math.max(rows, Math.abs((index % size) - (origin % size)))}`);
      }
      return [square, disc ?? (isLegal ? "legal move" : "empty"), ...(isLast ? ["last move"] : [])].join(
        ", ",
      );
    });
    this.showValues([]);
  }

  /** @param {import("./types.js").Assessment[]} values Best first. */
  showValues(values) {
    const bySquare = new Map(values.map((value) => [value.square, value]));
    this.#cells.forEach((cell, index) => {
      const value = bySquare.get(`${cell.dataset.square}`);
      const isBest = !!value && value.worth === values[0].worth;
      const spoken =
        value && `, ${value.exact ? "exactly" : "about"} ${value.worth}${isBest ? ", best" : ""}`;
      const label = this.#labels[index] + (spoken ?? "");
      if (cell.ariaLabel !== label) cell.ariaLabel = label;
      cell.classList.toggle("best", isBest);
      cell.classList.toggle("exact", !!value?.exact);
      const [grade] =
        Object.entries(GRADES).find(([, loss]) => value && values[0].value - value.value >= loss) ?? [];
      if (value)
        Object.assign(cell.dataset, { worth: value.worth, whole: `${Math.round(value.value)}`, grade });
      else delete cell.dataset.worth;
    });
  }

  /**
   * Shows a few words over the board for a moment.
   * @param {string} text
   */
  flash(text) {
    fill(this.#banner, h("p", { class: "banner", "aria-hidden": "true" }, text));
    clearTimeout(this.#bannerTimer);
    this.#bannerTimer = setTimeout(() => fill(this.#banner), BANNER_MS);
  }
}
