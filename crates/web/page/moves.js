// The list of moves, in the rows that the service lays out.

import { h, reveal } from "./dom.js";
import { folded } from "./folding.js";

/** @typedef {import("./folding.js").FoldedRow} Row */
/** @typedef {{ worth: string, grade: string | null, sign: string, bookDepth?: number | null }} Note */

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  /** @type {Note[]} For the moves of the main line. */
  notes = [];
  #goTo;
  /** @type {{ rows: Row[], notes: Note[], texts: string[] }} What is in the page. */
  #shown = { rows: [], notes: this.notes, texts: [] };

  /** @param {(at: number) => unknown} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
    new ResizeObserver(() => this.#scroll()).observe(this.element);
  }

  /**
   * @param {import("./types.js").Row[]} all
   * @param {number} at
   */
  show(all, at) {
    const rows = folded(all, at);
    const hadFocus = this.element.contains(document.activeElement);
    if (rows !== this.#shown.rows || this.notes !== this.#shown.notes) this.#update(rows);
    // One stop for the Tab key, however many moves there are: the arrows do the rest.
    for (const entry of this.element.querySelectorAll("[tabindex='0']"))
      Object.assign(entry, { tabIndex: -1, ariaCurrent: null });
    const stop = this.element.querySelector(`[data-at="${at || 1}"]`);
    if (stop instanceof HTMLElement) {
      Object.assign(stop, { tabIndex: 0, ariaCurrent: at ? "true" : null });
      if (hadFocus) stop.focus({ preventScroll: true });
    }
    requestAnimationFrame(() => this.#scroll());
  }

  /**
   * Laying hundreds of moves out afresh would hold up the values, so only changed rows are made.
   * @param {Row[]} rows
   */
  #update(rows) {
    const texts = rows.map((row) => JSON.stringify(row));
    const old = [...this.element.children];
    rows.forEach((row, index) => {
      if (texts[index] === this.#shown.texts[index] && this.notes === this.#shown.notes) return;
      if (old[index]) old[index].replaceWith(this.#make(row));
      else this.element.append(this.#make(row));
    });
    for (const row of old.slice(rows.length)) row.remove();
    this.#shown = { rows, notes: this.notes, texts };
  }

  #scroll() {
    reveal(this.element, this.element.querySelector("[aria-current]"));
  }

  /** @param {Row} row */
  #make({ kind, parts }) {
    const children = parts.map((part) => {
      if (typeof part === "string")
        return kind === "pair" ? h("span", { class: "pass" }, h("span", { class: "number" }), part) : part;
      if ("comment" in part) return h("bdi", { class: "remark" }, part.comment);
      return "hidden" in part ? this.#fold(part) : this.#entry(part);
    });
    return h(
      "div",
      { class: kind },
      ...(kind === "pair" ? children : children.flatMap((child) => [child, " "])),
    );
  }

  /** @param {import("./folding.js").Fold} fold */
  #fold({ at, hidden }) {
    return h("button", { class: "fold", tabindex: -1, onclick: () => this.#goTo(at) }, `${hidden} more…`);
  }

  /** @param {import("./types.js").ListedMove} move */
  #entry({ at, number, mover, square, mark }) {
    const note = at === number ? this.notes[number - 1] : undefined;
    return h(
      "button",
      { tabindex: -1, "data-at": at, onclick: () => this.#goTo(at) },
      h("span", { class: "number" }, number),
      h("span", { class: "unseen" }, mover),
      h("span", { class: note?.grade }, square, note?.sign || mark),
      note?.grade && h("span", { class: "unseen" }, note.grade),
      note &&
        h(
          "span",
          { class: "worth", title: `Its value for ${mover}` },
          note.bookDepth ? "book " : "",
          note.worth,
        ),
    );
  }
}
