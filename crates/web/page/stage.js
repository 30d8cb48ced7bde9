// What every Othello view has: a board with its scores and steps, a status line and a move list.

import { SIDES } from "./api.js";
import { Board } from "./board.js";
import { GameDocument } from "./document.js";
import { complain, enable, fill, guarded, h, iconButton, say } from "./dom.js";
import { MoveList } from "./moves.js";

/** @typedef {import("./types.js").Place} Place */

/**
 * What a view decides.
 * @typedef {object} Options
 * @property {(isEdit: boolean) => unknown} changed Another position is on the board, or the game has changed.
 * @property {import("./document.js").Owner["savedAs"]} [savedAs]
 * @property {() => void} [saved]
 * @property {() => string[]} [numbers] Squares to number, in their order.
 * @property {Record<import("./types.js").Side, HTMLElement>} [clocks]
 * @property {() => boolean} [mayMove]
 * @property {(square: string, index: number) => unknown} [choose] In place of playing the square.
 * @property {() => string | undefined} [warning] A square to mark as a bad move.
 * @property {(place: Place) => string | undefined} [remark] Said in place of whose turn it is.
 * @property {boolean} [isGame] A new move becomes the main line, and the pass before it stays in view.
 */

/** @type {Record<string, ((place: Place) => number | null) | undefined>} */
const KEYS = {
  ArrowLeft: ({ links }) => links.back,
  ArrowRight: ({ links }) => links.forward,
  ArrowUp: ({ links }) => links.up,
  ArrowDown: ({ links }) => links.down,
  Home: () => 0,
  End: ({ links }) => links.end,
};

export class Stage {
  #options;
  /** Each chosen square waits for the move before it. */
  #choices = Promise.resolve();

  document = new GameDocument({
    changed: ({ isEdit, isStepForward }) => this.refresh(isStepForward, isEdit),
    savedAs: () => this.#options.savedAs?.() ?? null,
    saved: () => this.#options.saved?.(),
  });
  board = new Board((square, index) => this.choose(square, index));
  moves = new MoveList((at) => this.goTo(at));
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
    iconButton("first", "Go to the start", () => this.#step("Home")),
    iconButton("back", "Step back", () => this.#step("ArrowLeft")),
  ];
  #forward = [
    iconButton("forward", "Step forward", () => this.#step("ArrowRight")),
    iconButton("last", "Go to the end", () => this.#step("End")),
  ];
  #form = h("form", { onsubmit: (event) => this.#submit(event) }, this.#typed);
  #opening = h("span", { class: "opening small muted" });
  steps = h("div", { class: "steps" }, ...this.#backward, ...this.#forward, this.#opening, this.#form);

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /** @param {HTMLElement[]} panels */
  layOut(...panels) {
    return h("div", { class: "stage" }, h("div", {}, this.#scores, this.surface, this.steps), ...panels);
  }

  get place() {
    return this.document.place;
  }

  get game() {
    return this.document.game;
  }

  /** @param {number | null} at */
  goTo(at) {
    return this.document.goTo(() => at);
  }

  /** @param {string} key */
  #step(key) {
    return this.document.goTo((place) => KEYS[key]?.(place));
  }

  /**
   * Plays squares from `place`, unless the board has moved on by then.
   * @param {string[]} squares
   */
  play(squares, place = this.place) {
    /** @type {import("./types.js").Edit[]} */
    const edits = [{ kind: "play", squares }];
    return this.document.edit(this.#options.isGame ? [...edits, { kind: "promote" }] : edits, place);
  }

  /**
   * Does what a click on a square does.
   * @param {string} square
   */
  choose(square, index = -1) {
    const { choose = () => this.attempt(square) } = this.#options;
    const turn = this.#choices.then(() => this.document.idle);
    return (this.#choices = turn.then(guarded(() => choose(square, index))));
  }

  /**
   * Plays a person's move, if it is theirs to make. The server says what is wrong with it.
   * @param {string} square
   */
  async attempt(square) {
    if (this.#mayMove()) await this.play([square]);
    else if (!this.#form.hidden) complain("It is not your turn");
  }

  #mayMove() {
    return this.#options.mayMove?.() ?? true;
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const square = this.#typed.value.replace(/\s/g, "").toLowerCase();
    this.#typed.value = "";
    return square && this.choose(square);
  }

  /** Leaves out the field for typed moves, in a view where nobody moves. */
  readOnly() {
    this.#form.hidden = true;
  }

  refresh(isAnimated = false, isEdit = false) {
    if (!this.document.isLoaded) return;
    const { step, links, opening, passedBefore } = this.place;
    const legal = this.#mayMove() ? step.legal : [];
    const flips = isAnimated ? step.flips : [];
    this.board.show({
      position: step.position,
      legal,
      last: step.square,
      flips,
      wrong: this.#options.warning?.(),
      numbers: this.#options.numbers?.(),
    });
    if (isAnimated && step.passed) this.board.flash(`${step.passed} passes`);
    if (isAnimated && step.result) this.board.flash(`Game over: ${step.result}`);
    // A computer's reply comes too soon for the pass before it to have been read.
    const earlier = this.#options.isGame && !step.passed ? passedBefore : null;
    this.showScores(step, this.game.names, step.passed ?? earlier);
    for (const control of this.#backward) enable(control, links.back !== null);
    for (const control of this.#forward) enable(control, links.forward !== null);
    this.moves.show(this.document.rows, this.place.at);
    this.#opening.textContent = opening ?? "";
    const usual = step.result ? `The score is ${step.result}.` : `${step.turn} to move.`;
    const sentences = [
      earlier && `${earlier} had to pass.`,
      step.said,
      this.#options.remark?.(this.place) ?? usual,
    ];
    say(this.status, sentences.filter(Boolean).join(" "));
    void guarded(this.#options.changed)(isEdit);
  }

  /**
   * The result and passes stand between the players too, since a phone has the status out of view.
   * @param {import("./types.js").Step} step
   * @param {import("./types.js").Names} [names]
   * @param {string | null} [passed]
   */
  showScores(step, names, passed) {
    const [black, white] = SIDES.map((side) => {
      const name = names?.[side] || side;
      const isToMove = step.margin === null && step.turn === side;
      return h(
        "p",
        { class: isToMove ? "player to-move" : "player" },
        h("span", { class: "unseen" }, `${side}'s discs: `),
        h("span", { class: `chip ${side}` }, step.discs[side]),
        h("bdi", { class: "name", title: name }, name),
        this.#options.clocks?.[side],
      );
    });
    const news = step.result ?? (passed && `${passed} passed`);
    const empties = `${step.size ** 2 - step.discs.Black - step.discs.White} empty`;
    fill(
      this.#scores,
      black,
      h("p", { class: news ? "progress-note notable" : "progress-note" }, news || empties),
      white,
    );
  }

  /**
   * A key that no control has taken. True if it did something here.
   * @param {KeyboardEvent} event
   */
  key({ key }) {
    if (!this.document.isLoaded || this.steps.hidden) return false;
    if (/^[a-t]$/i.test(key) && !this.#form.hidden) {
      this.#typed.value = key;
      this.#typed.focus();
      return true;
    }
    // Where there is no variation, up and down scroll the page.
    if (!KEYS[key] || (/Up|Down/.test(key) && !this.document.rows.some(isVariation))) return false;
    void guarded(() => this.#step(key))();
    return true;
  }
}

/** @param {import("./types.js").Row} row */
const isVariation = ({ kind }) => kind === "variation";
