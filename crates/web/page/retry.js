// Another try at a mistake: the position before it, with the values hidden.

import { Latest, search } from "./api.js";
import { button, buttons, enable, h, say } from "./dom.js";

/** @typedef {import("./review.js").Judged} Judged */

export class Retry {
  #stage;
  #judgements = new Latest();
  /** @type {Judged[]} */
  #mistakes = [];
  /** @type {Judged | null} The one being tried. */
  mistake = null;
  /** @type {import("./tree.js").Node | null} The position before it. */
  #before = null;

  #title = h("h2");
  #verdict = h("p", { role: "status" });
  #again = button("Try again", () => this.begin(this.#mistakes, this.mistake));
  #answer = button("Answer", () => this.#giveAnswer());
  #next = button("Next", () => this.begin(this.#mistakes, this.#following));
  element = h(
    "div",
    { class: "retry stack", hidden: true },
    this.#title,
    this.#verdict,
    buttons(
      this.#again,
      this.#answer,
      this.#next,
      button("Done", () => this.begin([], null)),
    ),
  );

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get #following() {
    return this.#mistakes.find(({ number }) => number > (this.mistake?.number ?? 0)) ?? null;
  }

  /** Whether the board waits for the try. */
  get isAsking() {
    return this.#stage.current === this.#before;
  }

  /**
   * @param {Judged[]} mistakes
   * @param {Judged | null} mistake Null ends the retry.
   */
  begin(mistakes, mistake) {
    this.end();
    if (mistake) {
      [this.#mistakes, this.mistake] = [mistakes, mistake];
      this.#before = this.#stage.tree.current = this.#stage.tree.root.onward()[mistake.number - 1];
      this.#title.textContent = `Mistake ${mistakes.indexOf(mistake) + 1} of ${mistakes.length}`;
      this.element.hidden = false;
      enable(this.#next, this.#following);
      this.#tell(
        `${mistake.side} played ${mistake.square} at move ${mistake.number}, and lost ${mistake.lost} discs. Find a better move.`,
        false,
      );
    }
    this.#stage.refresh();
  }

  end() {
    this.#judgements.cancel();
    this.mistake = this.#before = null;
    this.element.hidden = true;
  }

  /**
   * @param {string} verdict
   * @param {boolean} isSolved
   */
  #tell(verdict, isSolved) {
    say(this.#verdict, verdict);
    this.#next.classList.toggle("primary", isSolved && !!this.#following);
  }

  /** @param {string} square */
  async attempt(square) {
    const { mistake } = this;
    const { position } = this.#stage.current.step;
    await this.#stage.play([square]);
    if (!mistake) return;
    this.#tell(`Weighing ${square}…`, false);
    const job = { kind: "retry", position, square, exact: mistake.exact };
    /** @type {Judged} */
    const tried = square === mistake.square ? mistake : await search(job, this.#judgements.begin());
    if (tried.loss === 0 || square === mistake.best)
      this.#tell(`Yes: ${square} is best, worth ${tried.worth}.`, true);
    else if (!tried.grade)
      this.#tell(`Good: ${square} is within ${tried.lost} discs of the best, ${tried.best}.`, true);
    else this.#tell(`No: ${square} loses ${tried.lost} discs.`, false);
  }

  async #giveAnswer() {
    const { mistake } = this;
    if (!mistake) return;
    this.begin(this.#mistakes, mistake);
    await this.#stage.play([mistake.best]);
    this.#tell(
      `The best move is ${mistake.best}, worth ${mistake.bestWorth}. ${mistake.square} was worth ${mistake.worth}.`,
      true,
    );
  }
}
