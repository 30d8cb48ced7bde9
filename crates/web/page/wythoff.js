// Wythoff's game: two heaps of marbles, and the map of the positions that lose.

import { Latest, call } from "./api.js";
import { ask, button, buttons, enable, field, fill, guarded, h, pause, say, select, svg } from "./dom.js";
import { keep, restore } from "./store.js";

/** @typedef {[number, number]} Pair */
/** @typedef {{ heap: number, take: number, leaves: Pair }} Option */
/** @typedef {{ classic: boolean, opponent: string, computerStarts: boolean }} Terms */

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
const PACE_MS = 800;

export class Wythoff {
  #maxHeap;
  /** @type {Terms} */
  #terms = { classic: false, opponent: "perfect", computerStarts: false };
  /** @type {State | null} */
  #state = null;
  /** @type {Option | undefined} What the Take button would do. */
  #chosen;
  #requests = new Latest();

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
  #take = button("", () => this.#play(this.#chosen), { class: "primary" });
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
  #map = svg("svg", { class: "map", role: "img" });

  /** @param {import("./main.js").App} app */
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
        button("New game", () => this.#arrange()),
        this.#undo,
        this.#hints,
      ),
      this.#story,
    );
    const legend =
      "Whoever must move from a dot loses against perfect play. The ring is the position now, and the shaded squares are its moves.";
    const map = h(
      "div",
      { class: "card stack" },
      h("h2", {}, "Losing positions"),
      this.#map,
      h("p", { class: "small muted" }, legend),
    );
    this.element = h("section", { class: "wythoff" }, game, map);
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
      () => this.#update([], this.#terms, null),
    );
  }

  show() {}

  #arrange() {
    const { classic, opponent, computerStarts } = this.#terms;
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
   * @param {Terms} terms
   * @param {number[] | null} start Null has the heaps dealt.
   */
  async #update(moves, terms = this.#terms, start = this.#game.start, reply = false) {
    const signal = this.#requests.begin();
    /** @type {State} */
    const state = await call("wythoff", { ...terms, start, moves, reply });
    if (signal.aborted) return;
    [this.#terms, this.#state] = [terms, state];
    keep("wythoff", { terms, start: state.start, moves: state.moves });
    this.#draw();
    const answer = () => signal.aborted || this.#update(state.moves, terms, state.start, true);
    if (state.awaitsComputer) void pause(PACE_MS).then(guarded(answer));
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
    for (const square of this.#map.querySelectorAll(".option")) {
      square.classList.toggle("chosen", square.getAttribute("data-leaves") === `${chosen?.leaves}`);
    }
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
   * A mouse previews a move and makes it with a click. A finger needs a second tap.
   * @param {() => Option | undefined} optionOf
   */
  #pointing(optionOf) {
    const preview = (option = optionOf()) => option && this.#choose(option.heap, option.take);
    return {
      onmousemove: () => matchMedia("(hover: hover)").matches && preview(),
      onclick: () => (optionOf() === this.#chosen ? this.#play(this.#chosen) : preview()),
    };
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
          h("span", { class: "marble", ...this.#pointing(() => this.#optionAt(heap, place)) }),
        ),
      );
    });
    this.#drawMap();
    this.#choose(this.#chosen?.heap ?? 0, 1);
  }

  /** Heap A runs to the right, and heap B upward. One unit is one marble. */
  #drawMap() {
    const { start, heaps, lost, path } = this.#game;
    const [width, height] = [start[0] + 1, start[1] + 1];
    const em = Math.max(width, height) / 28;
    /** @param {Pair} position */
    const centre = ([a, b]) => ({ cx: a + 0.5, cy: height - b - 0.5 });
    const every = Math.max(width, height) > 14 ? 5 : 1;
    const ticks = (/** @type {number} */ count) =>
      [...Array(count).keys()].filter((tick) => tick % every === 0);
    const options = this.#options.map((option) => {
      const { cx, cy } = centre(option.leaves);
      const place = { x: cx - 0.47, y: cy - 0.47, width: 0.94, height: 0.94, rx: 0.15 };
      return svg("rect", {
        class: "option",
        "data-leaves": `${option.leaves}`,
        ...place,
        ...this.#pointing(() => option),
      });
    });
    const reachable = lost.filter(([a, b]) => a <= heaps[0] && b <= heaps[1]).reverse();
    const nearest = reachable.slice(0, 12).map(([a, b]) => `${a} and ${b}`);
    this.#map.ariaLabel = `A map of losing positions. Within these heaps, the largest are: ${nearest.join("; ")}.`;
    this.#map.setAttribute("viewBox", `${-3.6 * em} ${-em} ${width + 4.6 * em} ${height + 4.4 * em}`);
    this.#map.setAttribute("font-size", `${em}`);
    fill(
      this.#map,
      svg("rect", { class: "plot", width, height }),
      ...ticks(width).map((a) => svg("text", { x: a + 0.5, y: height + em }, a)),
      ...ticks(height).map((b) => svg("text", { x: -em, y: height - b - 0.5 }, b)),
      svg("text", { x: width / 2, y: height + 2.5 * em }, "Heap A"),
      svg("text", { transform: `translate(${-2.8 * em} ${height / 2}) rotate(-90)` }, "Heap B"),
      ...options,
      ...lost.map((position) => svg("circle", { class: "lost", r: 0.3, ...centre(position) })),
      svg("polyline", {
        class: "path",
        points: [start, ...path].map((at) => `${Object.values(centre(at))}`).join(" "),
      }),
      svg("circle", { class: "here", r: Math.max(0.45, 0.5 * em), ...centre(heaps) }),
    );
  }
}
