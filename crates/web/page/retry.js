// Finding the best move with the values hidden: another try at a mistake, or a problem.

import { Latest, search } from "./api.js";
import { button, buttons, count, enable, h, say } from "./dom.js";

/** @typedef {import("./types.js").Judged} Judged */

/**
 * @typedef {object} Task
 * @property {string} question
 * @property {boolean} exact Whether tries are solved, or estimated.
 * @property {() => Promise<unknown>} show Puts its position on the board.
 * @property {Judged} [mistake] What was played in the game.
 */

export class Retry {
  #stage;
  #noun;
  #judgements = new Latest();
  /** @type {Task[]} */
  #tasks = [];
  #index = 0;
  /** @type {import("./types.js").Place | null} The task's position, once it is on the board. */
  #place = null;

  #title = h("h2");
  #verdict = h("p", { role: "status" });
  #next = button("Next", () => this.begin(this.#tasks, this.#index + 1));

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {string} noun What a task is called.
   * @param {() => unknown} done
   */
  constructor(stage, noun, done) {
    this.#stage = stage;
    this.#noun = noun;
    const finish = () => {
      this.end();
      return done();
    };
    const again = button("Try again", () => this.begin(this.#tasks, this.#index));
    const controls = buttons(
      again,
      button("Answer", () => this.#giveAnswer()),
      this.#next,
      button("Done", finish),
    );
    this.element = h("div", { class: "retry stack", hidden: true }, this.#title, this.#verdict, controls);
  }

  get task() {
    return this.#tasks.at(this.#index);
  }

  /** Whether the board has left the task's position, and the tries at it. */
  get isLeft() {
    const { at, links } = this.#stage.place;
    return !!this.#place && ![at, links.back].includes(this.#place.at);
  }

  /**
   * @param {Task[]} tasks
   * @param {number} index
   */
  async begin(tasks, index) {
    this.end();
    [this.#tasks, this.#index] = [tasks, index];
    await tasks[index].show();
    this.#place = this.#stage.place;
    this.#title.textContent = `${this.#noun} ${index + 1} of ${tasks.length}`;
    this.element.hidden = false;
    enable(this.#next, index + 1 < tasks.length);
    this.#stage.refresh();
    this.#tell(tasks[index].question, false);
  }

  end() {
    this.#judgements.cancel();
    [this.#tasks, this.#place, this.element.hidden] = [[], null, true];
  }

  /**
   * @param {string} verdict
   * @param {boolean} isSolved
   */
  #tell(verdict, isSolved) {
    say(this.#verdict, verdict);
    this.#next.classList.toggle("primary", isSolved && this.#index + 1 < this.#tasks.length);
  }

  /**
   * Every try starts from the task's position, so none is ever made for the opponent.
   * @param {string} square
   * @returns {Promise<Judged | undefined>}
   */
  async #judge(square) {
    const [{ task }, place, signal] = [this, this.#place, this.#judgements.begin()];
    if (!task || !place) return undefined;
    await this.#stage.goTo(place.at);
    if (square === task.mistake?.square) return task.mistake;
    if (place.step.legal.includes(square)) this.#tell("Thinking…", false);
    return search({ kind: "retry", position: place.step.position, square, exact: task.exact }, signal);
  }

  /** @param {string} square */
  async attempt(square) {
    const tried = await this.#judge(square);
    if (!tried) return;
    const isBest = tried.loss === 0 || square === this.task?.mistake?.best;
    if (!isBest && tried.grade)
      return this.#tell(`No: ${square} loses ${count(tried.lost, "disc")}. Try another move.`, false);
    await this.#stage.play([square]);
    if (isBest) this.#tell(`Yes: ${square} is best, worth ${tried.worth}.`, true);
    else
      this.#tell(`Good: ${square} is within ${count(tried.lost, "disc")} of the best, ${tried.best}.`, true);
  }

  async #giveAnswer() {
    const mistake = this.task?.mistake;
    const square = mistake?.square ?? this.#place?.step.legal[0];
    const judged = square && (await this.#judge(square));
    if (!judged) return;
    await this.#stage.play([judged.best]);
    const played = mistake ? ` ${mistake.square} was worth ${mistake.worth}.` : "";
    this.#tell(`The best move is ${judged.best}, worth ${judged.bestWorth}.${played}`, true);
  }
}
