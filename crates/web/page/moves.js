// The list of moves: Black's on the left, White's on the right, and variations between the rows.

import { h, reveal } from "./dom.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {{ worth: string, grade: string | null, sign: string }} Note */

/**
 * A row before it is in the page. Its parts are moves, each with its note, and words.
 * @typedef {{ kind: "pair" | "variation", parts: (Node | Note | string | undefined)[] }} Row
 */

/**
 * @param {Row} one
 * @param {Row | undefined} other
 */
function isSame({ kind, parts }, other) {
  return (
    kind === other?.kind &&
    parts.length === other.parts.length &&
    parts.every((part, index) => part === other.parts[index])
  );
}

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  /** @type {(node: Node) => Note | undefined} */
  noteOf = () => undefined;
  #goTo;
  /** @type {Row[]} */
  #rows = [];
  /** @type {WeakMap<Node, HTMLElement>} */
  #entries = new WeakMap();

  /** @param {(node: Node) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
    new ResizeObserver(() => this.#scroll()).observe(this.element);
  }

  /** @param {import("./tree.js").Tree} tree */
  show({ root, current }) {
    const hadFocus = this.element.contains(document.activeElement);
    const rows = this.#plan(root);
    // Laying hundreds of moves out afresh would hold up the values, so only changed rows are made.
    rows.forEach((row, index) => {
      if (isSame(row, this.#rows[index])) return;
      const [made, old] = [this.#make(row), this.element.children.item(index)];
      if (old) old.replaceWith(made);
      else this.element.append(made);
    });
    while (this.element.children.length > rows.length) this.element.lastElementChild?.remove();
    this.#rows = rows;

    // One stop for the Tab key, however many moves there are: the arrows do the rest.
    for (const entry of this.element.querySelectorAll("[tabindex='0']"))
      Object.assign(entry, { tabIndex: -1, ariaCurrent: null });
    const stop = this.#entries.get(current.parent ? current : root.children[0]);
    if (stop) Object.assign(stop, { tabIndex: 0, ariaCurrent: current.parent && "true" });
    if (hadFocus) stop?.focus({ preventScroll: true });
    requestAnimationFrame(() => this.#scroll());
  }

  #scroll() {
    reveal(this.element, this.element.querySelector("[aria-current]"));
  }

  /** @param {Node} root */
  #plan(root) {
    /** @type {Row[]} */
    const rows = [];
    /** @type {Row | null} A row that waits for White's move. */
    let open = null;
    /**
     * @param {import("./api.js").Side} side
     * @param {Row["parts"]} parts
     */
    const add = (side, parts) => {
      const row = open ?? { kind: "pair", parts: side === "White" ? [""] : [] };
      if (!open) rows.push(row);
      row.parts.push(...parts);
      open = side === "Black" ? row : null;
    };
    for (const node of root.onward()) {
      const { mover, passed } = node.step;
      if (mover) add(mover, [node, this.noteOf(node)]);
      if (passed) add(passed, ["pass"]);
      for (const other of node.parent?.children.slice(1) ?? []) {
        rows.push({ kind: "variation", parts: this.#variation(other) });
        open = null;
      }
    }
    return rows;
  }

  /**
   * @param {Node} first
   * @returns {Row["parts"]}
   */
  #variation(first) {
    return first.onward().flatMap((node) => {
      const others = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      const asides = others.flatMap((other) => ["(", ...this.#variation(other), ") "]);
      return [node, node.step.passed ? " pass " : " ", ...asides];
    });
  }

  /** @param {Row} row */
  #make({ kind, parts }) {
    const children = parts.map((part) => {
      if (typeof part !== "string") return part && "step" in part && this.#entry(part);
      return kind === "pair" ? h("span", { class: "pass" }, h("span", { class: "number" }), part) : part;
    });
    return h("div", { class: kind }, ...children);
  }

  /** @param {Node} node */
  #entry(node) {
    const note = this.noteOf(node);
    const entry = h(
      "button",
      { tabindex: -1, onclick: () => this.#goTo(node) },
      h("span", { class: "number" }, node.number),
      h("span", { class: "unseen" }, node.step.mover),
      h("span", { class: note?.grade }, node.step.square, note?.sign),
      note?.grade && h("span", { class: "unseen" }, note.grade),
      note && h("span", { class: "worth" }, note.worth),
    );
    this.#entries.set(node, entry);
    return entry;
  }
}
