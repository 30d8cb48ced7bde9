// A game with its variations. It touches no part of the page.

import { line } from "./api.js";

/** @typedef {import("./api.js").Step} Step */

/**
 * The main line comes first.
 * @typedef {{ start: string, lines: string[][], at: string[] }} StoredTree
 */

export class Node {
  /** @type {Node[]} The first continues this node's line, and the others are variations. */
  children = [];
  /** @type {string[]} The squares played to get here. */
  moves = [];

  /**
   * @param {Step} step
   * @param {Node | null} parent
   */
  constructor(step, parent) {
    this.step = step;
    this.parent = parent;
    if (parent) this.moves = [...parent.moves, `${step.square}`];
  }

  get number() {
    return this.moves.length;
  }

  /** @param {string | null} square */
  child(square) {
    return this.children.find((child) => child.step.square === square);
  }

  /**
   * Adds whichever of the steps are new, and gives the node of the last.
   * @param {Step[]} steps
   */
  extend(steps) {
    /** @type {Node} */
    let node = this;
    for (const step of steps) {
      if (!node.child(step.square)) node.children.push(new Node(step, node));
      node = node.child(step.square) ?? node;
    }
    return node;
  }

  /** This node, and those that continue its line. */
  onward() {
    /** @type {Node[]} */
    const nodes = [];
    for (let node = /** @type {Node | undefined} */ (this); node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /**
   * The nodes before this one, nearest first.
   * @returns {Node[]}
   */
  ancestors() {
    const nodes = [];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes;
  }

  /** @returns {Node} */
  get end() {
    return this.onward().at(-1) ?? this;
  }

  /**
   * The first node of the variation that this one is in; none on the main line.
   * @returns {Node | undefined}
   */
  get branch() {
    return [this, ...this.ancestors()].find((node) => node.parent && node.parent.children[0] !== node);
  }

  /** Makes the way to this node the main line. */
  promote() {
    for (const node of [this, ...this.ancestors()]) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /** @returns {Node[]} */
  leaves() {
    return this.children.length ? this.children.flatMap((child) => child.leaves()) : [this];
  }
}

export class Tree {
  /**
   * @param {string} start
   * @param {Step} first
   */
  constructor(start, first) {
    this.start = start;
    this.root = new Node(first, null);
    /** The node on the board. */
    this.current = this.root;
  }

  /**
   * A tree of one line, at its end.
   * @param {import("./api.js").Game} game
   */
  static of({ start, moves }) {
    return Tree.restore({ start, lines: [moves], at: moves });
  }

  /** @param {StoredTree} stored */
  static async restore({ start, lines, at }) {
    const answers = await Promise.all(lines.map((moves) => line(start, moves)));
    const tree = new Tree(answers[0].start, answers[0].steps[0]);
    for (const { steps } of answers) tree.root.extend(steps.slice(1));
    for (const square of at) tree.current = tree.current.child(square) ?? tree.current;
    return tree;
  }

  /** @returns {StoredTree} */
  toJSON() {
    return { start: this.start, lines: this.root.leaves().map((leaf) => leaf.moves), at: this.current.moves };
  }
}
