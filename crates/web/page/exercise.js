// A board on which a puzzle or a drill asks for moves, one question at a time.

import { Latest, call } from "./api.js";
import { button, buttons, complain, count, fill, h, pause, persistently, say } from "./dom.js";
import { Stage } from "./stage.js";

/** The other side waits this long, so that the eye can follow both moves. */
const DELAY_MS = 400;

/** The user's day, for the scheduler. */
export function today() {
  const seconds = (/** @type {number} */ time) => Math.floor(time / 1000);
  return { now: seconds(Date.now()), began: seconds(new Date().setHours(0, 0, 0, 0)) };
}

export class Exercise {
  #runs = new Latest();
  /** Of the run that is under way. */
  signal = this.#runs.begin();
  /** @type {((square: string) => void) | null} */
  #hearSquare = null;
  /** @type {string[]} Squares to number on the board, before the first move. */
  numbers = [];

  /** @type {Stage} */
  stage = new Stage({
    isGame: true,
    changed: () => {},
    mayMove: () => !!this.#hearSquare && this.stage.place.links.forward === null,
    choose: (square) => this.#choose(square),
    numbers: () => (this.stage.place.at ? [] : this.numbers),
  });
  #title = h("h1");
  #source = h("p", { class: "small muted" });
  #prompt = h("p", { role: "status" });
  #extra = h("div");
  #choices = buttons();

  /**
   * @param {import("./types.js").App} app
   * @param {() => unknown} done
   */
  constructor(app, done) {
    const { stage } = this;
    const head = h(
      "div",
      { class: "stack exercise" },
      h("div", {}, this.#title, this.#source),
      this.#prompt,
      this.#extra,
      this.#choices,
    );
    const tools = buttons(
      button("Analyse", () => app.analyse(stage.game, stage.place.at, true)),
      button("Done", done),
    );
    this.element = h(
      "div",
      { hidden: true },
      stage.layOut(h("div", { class: "panel card" }, head, stage.status, stage.moves.element, tools)),
    );
  }

  /** Ends the run that is under way, whose next step then fails as cancelled. */
  restart() {
    this.signal = this.#runs.begin();
  }

  /**
   * @param {string} title
   * @param {string} source
   * @param {string} start
   */
  async open(title, source, start) {
    await this.patiently(() => this.stage.document.open({ start, moves: [] }));
    [this.#title.textContent, this.#source.textContent, this.element.hidden] = [title, source, false];
  }

  /**
   * Waits for a server that is away, and fails if the run has ended meanwhile.
   * @template T
   * @param {() => Promise<T>} request
   */
  async patiently(request) {
    const { signal } = this;
    const result = await persistently(request, signal);
    signal.throwIfAborted();
    return result;
  }

  /** @param {string[]} squares */
  play(squares) {
    return this.patiently(async () => {
      await this.stage.document.goTo(({ links }) => links.end);
      await this.stage.play(squares);
    });
  }

  /** @param {string} square */
  async reply(square) {
    await this.patiently(() => pause(DELAY_MS));
    await this.play([square]);
  }

  /**
   * Tells the scheduler of a try, and gives a sentence on when the card is due.
   * @param {"puzzle" | "repertoire"} card
   * @param {string} key
   * @param {boolean} right
   */
  async record(card, key, right) {
    const days = await this.patiently(() =>
      call("practice", { kind: "answer", card, key, right, day: today() }),
    );
    return `It comes back in ${count(days, "day")}.`;
  }

  /** @param {string} text */
  tell(text) {
    say(this.#prompt, text);
  }

  /**
   * Asks, and gives the legal square or the label that is chosen. Enter in `field` is the first label.
   * @param {string} text
   * @param {{ takesMove?: boolean, labels?: string[], field?: HTMLElement }} options
   * @returns {Promise<string>}
   */
  ask(text, { takesMove = false, labels = [], field }) {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const end = () => {
        signal.removeEventListener("abort", cancel);
        this.#hearSquare = null;
        for (const choice of this.#choices.children) choice.ariaDisabled = "true";
      };
      const cancel = () => (end(), reject(signal.reason));
      const answer = (/** @type {string} */ choice) => (end(), resolve(choice));
      signal.addEventListener("abort", cancel);
      this.#hearSquare = takesMove ? answer : null;
      const onsubmit = (/** @type {SubmitEvent} */ event) => (event.preventDefault(), answer(labels[0]));
      const choice = (/** @type {string} */ label, /** @type {number} */ index) =>
        button(label, () => answer(label), {
          class: !takesMove && !index && "primary",
          "data-key": `${index}`,
        });
      fill(this.#extra, field && h("form", { onsubmit }, field));
      fill(this.#choices, ...labels.map(choice));
      this.tell(text);
      this.stage.refresh();
      (field ?? (takesMove ? null : this.#choices))
        ?.querySelector(/** @type {"input"} */ ("input, button"))
        ?.focus({ preventScroll: true });
    });
  }

  /** @param {string} square */
  async #choose(square) {
    const { links, step } = this.stage.place;
    if (links.forward !== null) return this.stage.goTo(links.end);
    if (!this.#hearSquare) return;
    if (step.legal.includes(square)) this.#hearSquare(square);
    else complain(`${square} is not a legal move`);
  }
}
