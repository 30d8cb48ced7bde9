// What every Othello view has: a board with its scores and steps, a status line and a move list.

import { SIDES, line } from "./api.js";
import { Board } from "./board.js";
import { complain, enable, fill, guarded, h, iconButton, say } from "./dom.js";
import { MoveList } from "./moves.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {import("./tree.js").Tree} Tree */

/**
 * What a view decides.
 * @typedef {object} Director
 * @property {() => unknown} changed Another position is on the board, or the tree has changed.
 * @property {() => boolean} [mayMove]
 * @property {(square: string, index: number) => unknown} [choose] In place of playing the square.
 * @property {() => string | undefined} [warning] A square to mark as a bad move.
 * @property {(node: Node) => string | undefined} [remark] Said in place of whose turn it is.
 * @property {boolean} [isLinear] A new move replaces those after it, and makes no variation.
 */

export class Stage {
  /** @type {Tree | null} */
  #tree = null;
  /** @type {import("./api.js").Names | undefined} */
  names;
  #director;
  /** Moves are made in the order in which they were asked for. */
  #queue = Promise.resolve();

  board = new Board((square, index) => this.#choose(square, index));
  moves = new MoveList((node) => this.goTo(node));
  status = h("p", { class: "status", role: "status" });
  surface = h("div", { class: "surface" }, this.board.element);
  #scores = h("div", { class: "scores" });
  #typed = h("input", {
    "aria-label": "Type a square, then Enter",
    placeholder: "Type a move",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    maxlength: 8,
  });
  #backward = [
    iconButton("first", "Go to the start", () => this.goTo(this.tree.root)),
    iconButton("back", "Step back", () => this.goTo(this.current.parent)),
  ];
  #forward = [
    iconButton("forward", "Step forward", () => this.goTo(this.current.children[0])),
    iconButton("last", "Go to the end", () => this.goTo(this.current.end)),
  ];
  #form = h("form", { onsubmit: (event) => this.#submit(event) }, this.#typed);
  #opening = h("span", { class: "opening small muted" });
  steps = h("div", { class: "steps" }, ...this.#backward, ...this.#forward, this.#opening, this.#form);

  /** @param {Director} director */
  constructor(director) {
    this.#director = director;
  }

  /** @param {HTMLElement[]} panels */
  layOut(...panels) {
    return h("div", { class: "stage" }, h("div", {}, this.#scores, this.surface, this.steps), ...panels);
  }

  get isLoaded() {
    return this.#tree !== null;
  }

  get tree() {
    if (!this.#tree) throw new Error("There is no game on the board");
    return this.#tree;
  }

  get current() {
    return this.tree.current;
  }

  /**
   * The line on the board, to its end.
   * @returns {import("./api.js").Game}
   */
  get game() {
    return { start: this.tree.start, moves: this.current.end.moves, names: this.names };
  }

  /**
   * @param {Tree} tree
   * @param {import("./api.js").Names} [names]
   */
  load(tree, names) {
    [this.#tree, this.names] = [tree, names];
    this.refresh();
  }

  /** @param {Node | null | undefined} node */
  goTo(node) {
    if (!node || node === this.current) return;
    const isOneOn = node.parent === this.current;
    this.tree.current = node;
    this.refresh(isOneOn);
  }

  /**
   * Plays squares from `from`, unless the board has moved on by the time that the server answers.
   * @param {string[]} squares
   */
  async play(squares, from = this.current) {
    const { steps } = await line(from.step.position, squares);
    if (from !== this.current) return;
    if (this.#director.isLinear) from.children = [];
    this.goTo(from.extend(steps.slice(1)));
  }

  /**
   * @param {string} square
   * @param {number} index
   */
  #choose(square, index) {
    const { choose = () => this.attempt(square) } = this.#director;
    return (this.#queue = this.#queue.then(guarded(() => choose(square, index))));
  }

  /**
   * Plays a person's move, if it is theirs to make. The server says what is wrong with it.
   * @param {string} square
   */
  async attempt(square) {
    if (this.#mayMove()) await this.play([square]);
  }

  #mayMove() {
    return this.#director.mayMove?.() ?? true;
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const square = this.#typed.value.replace(/\s/g, "").toLowerCase();
    this.#typed.value = "";
    if (square && !this.#mayMove()) return complain("It is not your turn");
    return square && this.#choose(square, -1);
  }

  /** Leaves out the field for typed moves, in a view where nobody moves. */
  readOnly() {
    this.#form.hidden = true;
  }

  refresh(isAnimated = false) {
    const { step, parent, children } = this.current;
    const legal = this.#mayMove() ? step.legal : [];
    const flips = isAnimated ? step.flips : [];
    this.board.show({
      position: step.position,
      legal,
      last: step.square,
      flips,
      wrong: this.#director.warning?.(),
    });
    if (isAnimated && step.passed) this.board.flash(`${step.passed} passes`);
    if (isAnimated && step.margin !== null) this.board.flash("Game over");
    this.showScores(step, this.names);
    for (const control of this.#backward) enable(control, parent);
    for (const control of this.#forward) enable(control, children.length);
    this.moves.show(this.tree);
    const named = [this.current, ...this.current.ancestors()].find((node) => node.step.opening);
    this.#opening.textContent = named?.step.opening ?? "";
    // A computer's reply comes too soon for the pass before it to have been read.
    const earlier = this.#director.isLinear && !step.passed && parent?.step.passed;
    const next = this.#director.remark?.(this.current) ?? (step.margin === null && `${step.turn} to move.`);
    say(this.status, [earlier && `${earlier} had to pass.`, step.said, next].filter(Boolean).join(" "));
    void guarded(this.#director.changed)();
  }

  /**
   * @param {import("./api.js").Step} step
   * @param {import("./api.js").Names} [names]
   */
  showScores(step, names) {
    const players = SIDES.map((side) => {
      const name = names?.[side] || side;
      const isToMove = step.margin === null && step.turn === side;
      return h(
        "p",
        { class: isToMove ? "player to-move" : "player" },
        h("span", { class: "unseen" }, `${side}'s discs: `),
        h("span", { class: `chip ${side}` }, step.discs[side]),
        h("bdi", { class: "name", title: name }, name),
      );
    });
    fill(this.#scores, ...players);
  }

  /**
   * A key that no control has taken. True if it did something here.
   * @param {KeyboardEvent} event
   */
  key({ key }) {
    if (!this.isLoaded || this.steps.hidden) return false;
    if (/^[a-t]$/i.test(key) && !this.#form.hidden) {
      this.#typed.value = key;
      this.#typed.focus();
      return true;
    }
    const { current } = this;
    const siblings = current.parent?.children ?? [];
    const sibling = (/** @type {number} */ by) =>
      siblings.at((siblings.indexOf(current) + by) % siblings.length);
    /** @type {Record<string, Node | null | undefined>} */
    const targets = {
      ArrowLeft: current.parent,
      ArrowRight: current.children[0],
      Home: this.tree.root,
      End: current.end,
      ...(siblings.length > 1 && { ArrowUp: sibling(-1), ArrowDown: sibling(1) }),
    };
    this.goTo(targets[key]);
    return key in targets;
  }
}
