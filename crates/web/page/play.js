// Play: a game against a level, or between two people.

import { Latest, search } from "./api.js";
import { ask, button, buttons, enable, field, h, pause, select, sizeSelect } from "./dom.js";
import { exportGame } from "./files.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { Tree } from "./tree.js";
import { Values } from "./values.js";

/**
 * Level 0 is a second person.
 * @typedef {{ level: number, side: import("./api.js").Side }} Terms
 */

/** The engine waits this long, so that the eye can follow both moves; longer after a pass. */
const PACE_MS = 450;
const PASS_PACE_MS = 1100;

export class Play {
  #app;
  /** @type {Terms} */
  #terms = { level: 3, side: "Black" };
  #isShown = false;
  #replies = new Latest();

  /** @type {Stage} */
  #stage = new Stage({
    isLinear: true,
    changed: () => this.#changed(),
    mayMove: () => this.#isPersons(this.#stage.current),
  });
  #values = new Values(this.#stage, 0);
  #undo = button("Undo", () => this.#stage.goTo(this.#earlierTurn()));
  #redo = button("Redo", () => this.#stage.goTo(this.#laterTurn()));
  #hints = button("Hints", () => {
    this.#values.isOn = !this.#values.isOn;
    this.#stage.refresh();
  });
  #review = button("Review", () => this.#app.review(this.#stage.game));

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    const stage = this.#stage;
    const panel = h(
      "div",
      { class: "panel card" },
      buttons(
        button("New game", () => this.#arrange(), { class: "primary" }),
        this.#undo,
        this.#redo,
        this.#hints,
      ),
      stage.status,
      stage.moves.element,
      buttons(
        button("Analyse", () => app.analyse(stage.game, stage.current.number)),
        this.#review,
        button("Export", () => exportGame(stage.game)),
      ),
    );
    this.element = h("section", {}, h("h1", { class: "unseen" }, "Play"), stage.layOut(panel));
  }

  load() {
    return restore(
      "play",
      async ({ terms, tree }) => this.#begin(terms, await Tree.restore(tree)),
      async () => this.#begin(this.#terms, await Tree.of({ start: "8", moves: [] })),
    );
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    this.#stage.refresh();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return event.key === " " ? this.#values.playBest() : this.#stage.key(event);
  }

  /**
   * @param {Terms} terms
   * @param {Tree} tree
   */
  #begin({ level, side }, tree) {
    this.#terms = { level, side };
    const engine = this.#app.about.levels[level - 1];
    this.#stage.load(tree, level ? { Black: engine, White: engine, [side]: "You" } : undefined);
  }

  #arrange() {
    const { sizes, levels } = this.#app.about;
    const size = sizeSelect(sizes);
    size.value = `${this.#stage.current.step.size}`;
    const opponent = select(
      [
        [0, "A second person"],
        ...levels.map((name, index) => /** @type {[number, string]} */ ([index + 1, name])),
      ],
      this.#terms.level,
    );
    const side = select(
      [
        ["Black", "Black"],
        ["White", "White"],
      ],
      this.#terms.side,
    );
    opponent.onchange = () => (side.disabled = opponent.value === "0");
    side.disabled = !this.#terms.level;
    const confirm = async () => {
      const tree = await Tree.of({ start: size.value, moves: [] });
      this.#begin({ level: Number(opponent.value), side: side.value === "White" ? "White" : "Black" }, tree);
    };
    const fields = h("div", { class: "fields" }, field("Board", size), field("You play", side));
    ask("New game", [field("Opponent", opponent), fields], { label: "Start", confirm });
  }

  /** @param {import("./tree.js").Node} node */
  #isPersons(node) {
    return !this.#terms.level || node.step.turn === this.#terms.side;
  }

  #earlierTurn() {
    return this.#stage.current.ancestors().find((node) => this.#isPersons(node));
  }

  #laterTurn() {
    const later = this.#stage.current.onward().slice(1);
    return later.find((node) => this.#isPersons(node)) ?? later.at(-1);
  }

  async #changed() {
    const { current, tree } = this.#stage;
    const { step } = current;
    const isOver = step.margin !== null;
    keep("play", { terms: this.#terms, tree });
    enable(this.#undo, this.#earlierTurn());
    enable(this.#redo, this.#laterTurn());
    enable(this.#review, current.end.number);
    this.#review.classList.toggle("primary", isOver);
    this.#hints.ariaPressed = `${this.#values.isOn}`;
    this.#values.follow(this.#isShown && this.#isPersons(current));

    const signal = this.#replies.begin();
    if (!this.#isShown || isOver || this.#isPersons(current) || current.children.length) return;
    const reply = search({ kind: "reply", position: step.position, level: this.#terms.level }, signal);
    const [square] = await Promise.all([reply, pause(step.passed ? PASS_PACE_MS : PACE_MS)]);
    signal.throwIfAborted();
    await this.#stage.play([square], current);
  }
}
