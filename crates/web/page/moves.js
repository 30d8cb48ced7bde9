// The list of moves: Black's on the left, White's on the right, and variations between the rows.

import { fill, h, reveal } from "./dom.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {{ worth: string, grade: string | null, sign: string }} Note */

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  /** @type {(node: Node) => Note | undefined} */
  noteOf = () => undefined;
  #goTo;

  /** @param {(node: Node) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {import("./tree.js").Tree} tree */
  show({ root, current }) {
    const hadFocus = this.element.contains(document.activeElement);
    /** @type {HTMLElement[]} */
    const rows = [];
    /** @type {HTMLElement | null} A row that waits for White's move. */
    let open = null;
    /**
     * @param {import("./api.js").Side | null} side
     * @param {HTMLElement} entry
     */
    const add = (side, entry) => {
      const row = open ?? h("div", { class: "pair" }, side === "White" && h("span"));
      if (!open) rows.push(row);
      row.append(entry);
      open = side === "Black" ? row : null;
    };
    for (const node of root.onward()) {
      const { mover, passed } = node.step;
      if (mover) add(mover, this.#entry(node, current));
      if (passed) add(passed, h("span", { class: "pass" }, h("span", { class: "number" }), "pass"));
      for (const other of node.parent?.children.slice(1) ?? []) {
        rows.push(h("div", { class: "variation" }, ...this.#variation(other, current)));
        open = null;
      }
    }
    fill(this.element, ...rows);
    // One stop for the Tab key, however many moves there are: the arrows do the rest.
    const marked = /** @type {HTMLElement | null} */ (this.element.querySelector("[aria-current]"));
    const stop = marked ?? this.element.querySelector("button");
    if (stop) stop.tabIndex = 0;
    if (hadFocus) stop?.focus({ preventScroll: true });
    reveal(this.element, marked);
  }

  /**
   * @param {Node} first
   * @param {Node} current
   * @returns {(HTMLElement | string)[]}
   */
  #variation(first, current) {
    return first.onward().flatMap((node) => {
      const others = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      const asides = others.flatMap((other) => ["(", ...this.#variation(other, current), ") "]);
      return [this.#entry(node, current), node.step.passed ? " pass " : " ", ...asides];
    });
  }

  /**
   * @param {Node} node
   * @param {Node} current
   */
  #entry(node, current) {
    const note = this.noteOf(node);
    return h(
      "button",
      {
        tabindex: -1,
        "aria-current": node === current && "true",
        onclick: () => this.#goTo(node),
      },
      h("span", { class: "number" }, node.number),
      h("span", { class: "unseen" }, node.step.mover),
      h("span", { class: note?.grade }, node.step.square, note?.sign),
      note?.grade && h("span", { class: "unseen" }, note.grade),
      note && h("span", { class: "worth" }, note.worth),
    );
  }
}
