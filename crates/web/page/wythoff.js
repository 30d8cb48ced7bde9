// Wythoff's game: two heaps of marbles, and the map of the positions that lose.

import { Latest, call } from "./api.js";
import {
  ask,
  button,
  buttons,
  complain,
  enable,
  field,
  fill,
  guarded,
  h,
  pause,
  persistently,
  say,
  select,
  singleClickButton,
} from "./dom.js";
import { keep, restore } from "./store.js";
import { WythoffMap } from "./wythoff-map.js";

/** @typedef {import("./wythoff-map.js").Pair} Pair */
/** @typedef {import("./wythoff-map.js").Option} Option */
/** @typedef {{ classic: boolean, opponent: string, computerStarts: boolean }} Settings */

/**
 * @typedef {object} State
 * @property {Pair} start
 * @property {Pair} heaps
 * @property {Pair[]} moves Each is a heap and a number of marbles.
 * @property {Pair[]} path The heaps after each move.
 * @property {Option[]} options
 * @property {Pair[]} lost
 * @property {boolean} awaitsComputer
 * @property {number | null} undoKeeps
 * @property {string[]} story
 * @property {string} status
 * @property {string} hint
 * @property {string} rule
 */

const HEAPS = ["A", "B", "both"];
const BOTH = 2;
const DELAY_MS = 800;

export class Wythoff {
  #maxHeap;
  /** @type {Settings} */
  #settings = { classic: false, opponent: "perfect", computerStarts: false };
  /** @type {State | null} */
  #state = null;
  /** @type {Option | undefined} What the Take button would do. */
  #chosen;
  #replies = new Latest();
  #lastRequest = 0;
  #lastShown = 0;

  #rule = h("p", { class: "muted" });
  #status = h("p", { class: "status", role: "status" });
  #counts = [h("span"), h("span")];
  #trays = [0, 1].map(() => h("div", { class: "marbles", "aria-hidden": "true" }));
  #sources = ["Heap A", "Heap B", "Both"].map((label, heap) =>
    button(label, () => this.#choose(heap, this.#chosen?.take ?? 1)),
  );
  /** @type {HTMLInputElement} */
  #amount = h("input", {
    type: "range",
    min: 1,
    "aria-label": "Marbles to take",
    oninput: () => this.#choose(this.#chosen?.heap ?? 0, this.#amount.valueAsNumber),
  });
  #take = singleClickButton("", () => this.#play(this.#chosen), { class: "primary" });
  #undo = button("Undo", () => this.#update(this.#game.moves.slice(0, this.#game.undoKeeps ?? 0)));
  #hints = button(
    "Hints",
    () => {
      this.#hints.ariaPressed = `${this.#hints.ariaPressed !== "true"}`;
      this.#draw();
    },
    { "aria-pressed": "false" },
  );
  #story = h("ol", { class: "story", "aria-label": "Moves, latest first", tabindex: 0 });
  #map = new WythoffMap(guarded(this.#pick.bind(this)));

  /** @param {import("./types.js").App} app */
  constructor({ about }) {
    this.#maxHeap = about.maxHeap;
    const heaps = this.#trays.map((tray, heap) =>
      h("div", { class: "heap" }, h("h2", {}, `Heap ${HEAPS[heap]} `, this.#counts[heap]), tray),
    );
    const game = h(
      "div",
      { class: "card stack" },
      h("div", {}, h("h1", {}, "Wythoff's game"), this.#rule),
      h("div", { class: "heaps" }, ...heaps),
      this.#status,
      h("div", { class: "buttons even", role: "group", "aria-label": "Take from" }, ...this.#sources),
      h("div", { class: "amount buttons" }, this.#amount, this.#take),
      buttons(
        button("New game", () => this.#newGame()),
        this.#undo,
        this.#hints,
      ),
      this.#story,
    );
    this.element = h("section", { class: "wythoff" }, game, this.#map.element);
  }

  get #game() {
    if (!this.#state) throw new Error("There is no game");
    return this.#state;
  }

  /** The moves that a person may make now. */
  get #options() {
    return this.#game.awaitsComputer ? [] : this.#game.options;
  }

  load() {
    return restore(
      "wythoff",
      ({ terms, start, moves }) => this.#update(moves, terms, start),
      () => this.#update([], this.#settings, null),
    );
  }

  show() {}

  #newGame() {
    const { classic, opponent, computerStarts } = this.#settings;
    const rules = select(
      [
        ["halving", "Take up to half a heap"],
        ["classic", "Take any number (Wythoff's own)"],
      ],
      classic ? "classic" : "halving",
    );
    const rival = select(
      [
        ["perfect", "Perfect computer"],
        ["random", "Random computer"],
        ["person", "A second person"],
      ],
      opponent,
    );
    const first = select(
      [
        ["you", "You"],
        ["rival", "Your opponent"],
      ],
      computerStarts ? "rival" : "you",
    );
    const heaps = [0, 1].map(() =>
      h("input", { type: "number", min: 0, max: this.#maxHeap, placeholder: "Random" }),
    );
    const confirm = () => {
      const terms = {
        classic: rules.value === "classic",
        opponent: rival.value,
        computerStarts: first.value === "rival",
      };
      const given = heaps.filter((heap) => heap.value);
      if (given.length === 1) throw new Error("Give both heaps, or neither");
      return this.#update([], terms, given.length ? given.map((heap) => heap.valueAsNumber) : null);
    };
    const contents = [
      field("Rules", rules),
      h("div", { class: "fields" }, field("Opponent", rival), field("First move", first)),
      h("div", { class: "fields" }, field("Heap A", heaps[0]), field("Heap B", heaps[1])),
    ];
    ask("New game", contents, { label: "Start", confirm });
  }

  /**
   * @param {Pair[]} moves
   * @param {Settings} terms
   * @param {number[] | null} start Null has the heaps dealt.
   */
  async #update(moves, terms = this.#settings, start = this.#game.start, reply = false) {
    const number = ++this.#lastRequest;
    /** @type {State} */
    const state = await call("wythoff", { ...terms, start, moves, reply });
    if (number < this.#lastShown) return;
    // Only now is the reply to the old position unwanted: the request might have been refused.
    const signal = this.#replies.begin();
    const isWork = this.#state !== null;
    [this.#settings, this.#state, this.#lastShown] = [terms, state, number];
    keep("wythoff", { terms, start: state.start, moves: state.moves }, isWork);
    this.#draw();
    const answer = () => persistently(() => this.#update(state.moves, terms, state.start, true), signal);
    if (state.awaitsComputer) void pause(DELAY_MS).then(guarded(answer));
  }

  /** @param {Option | undefined} option */
  #play(option) {
    return option && this.#update([...this.#game.moves, [option.heap, option.take]]);
  }

  /**
   * Chooses the nearest move to this that the rules allow.
   * @param {number} heap
   * @param {number} take
   */
  #choose(heap, take) {
    const options = this.#options;
    const chosen = options.findLast((option) => option.heap === heap && option.take <= take) ?? options.at(0);
    this.#chosen = chosen;
    this.#sources.forEach((source, index) => {
      source.ariaPressed = `${index === chosen?.heap}`;
      enable(
        source,
        options.some((option) => option.heap === index),
      );
    });
    this.#amount.max = `${options.findLast((option) => option.heap === chosen?.heap)?.take ?? 1}`;
    this.#amount.value = `${chosen?.take ?? 1}`;
    this.#take.textContent = chosen ? `Take ${chosen.take} from ${HEAPS[chosen.heap]}` : "Take";
    enable(this.#take, chosen);
    this.#trays.forEach((tray, index) => {
      [...tray.children].forEach((marble, place) => {
        marble.classList.toggle("gone", place >= this.#game.heaps[index]);
        marble.classList.toggle("chosen", !!chosen && place >= chosen.leaves[index]);
        marble.classList.toggle("within", !!this.#optionAt(index, place));
      });
    });
    this.#map.mark(chosen);
  }

  /**
   * The move that takes a marble and those after it.
   * @param {number} heap
   * @param {number} place
   */
  #optionAt(heap, place) {
    const from = this.#chosen?.heap === BOTH ? BOTH : heap;
    return this.#options.find((option) => option.heap === from && option.leaves[heap] === place);
  }

  /**
   * A mouse makes a move with a click. A finger needs a second tap.
   * @param {Option | undefined} option
   * @param {PointerEvent} event
   */
  #pick(option, { pointerType, detail }) {
    const isTouch = pointerType === "touch";
    const { awaitsComputer, options, rule } = this.#game;
    if (!isTouch && detail > 1) return;
    if (!option)
      return complain(
        awaitsComputer
          ? "It is not your turn"
          : options.length
            ? `That is not a move. ${rule}`
            : "The game is over",
      );
    if (isTouch && option !== this.#chosen) return this.#choose(option.heap, option.take);
    return this.#play(option);
  }

  #draw() {
    const { start, heaps, rule, story, status, hint, undoKeeps } = this.#game;
    this.#rule.textContent = `${rule} Whoever takes the last marble wins.`;
    const advice = this.#hints.ariaPressed === "true" && this.#options.length > 0 && hint;
    say(this.#status, [story.at(-1), status, advice].filter(Boolean).join(" "));
    enable(this.#undo, undoKeeps !== null);
    fill(this.#story, ...story.toReversed().map((said) => h("li", {}, said)));
    this.#story.hidden = !story.length;
    this.#trays.forEach((tray, heap) => {
      this.#counts[heap].textContent = `${heaps[heap]}`;
      // Marbles stay in the page from move to move, so that they can be seen to go.
      if (tray.children.length === start[heap]) return;
      const places = [...Array(start[heap]).keys()];
      fill(
        tray,
        ...places.map((place) =>
          h("span", { class: "marble", onclick: (event) => this.#pick(this.#optionAt(heap, place), event) }),
        ),
      );
    });
    this.#map.draw(this.#game, this.#options);
    this.#choose(this.#chosen?.heap ?? 0, 1);
  }
}
