// The positions of a file of problems, one after the other.

import { button, buttons, h } from "./dom.js";
import { Retry } from "./retry.js";
import { Stage } from "./stage.js";

/** As in a review, a position with more empty squares is estimated. */
const EXACT_EMPTIES = 20;

export class Problems {
  /** @type {Stage} */
  #stage = new Stage({ changed: () => {}, choose: (square) => this.#retry.attempt(square) });
  #retry;

  /**
   * @param {import("./types.js").App} app
   * @param {() => unknown} done
   */
  constructor(app, done) {
    const stage = this.#stage;
    this.#retry = new Retry(stage, "Problem", done);
    const tools = buttons(button("Analyse", () => app.analyse(stage.game, 0)));
    const panel = h("div", { class: "panel card" }, this.#retry.element, stage.status, tools);
    this.element = h("div", { hidden: true }, h("h1", { class: "unseen" }, "Problems"), stage.layOut(panel));
  }

  /**
   * @param {import("./types.js").Found[]} problems
   * @param {number} index
   */
  begin(problems, index) {
    const tasks = problems.map((problem) => ({
      question: `${problem.turn} to move. Find the best move.`,
      exact: problem.start.split("-").length - 1 <= EXACT_EMPTIES,
      show: () => this.#stage.document.open(problem, 0),
    }));
    return this.#retry.begin(tasks, index);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#stage.key(event);
  }
}
