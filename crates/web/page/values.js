// Live values: on the board, on the gauge beside it, and as the best lines in the panel.

import { Latest, search } from "./api.js";
import { button, fill, guarded, h } from "./dom.js";

/** @typedef {import("./types.js").Analysis} Analysis */
/** @typedef {import("./types.js").Step} Step */

/** More of a line than a panel has room for. */
const LINE_MOVES = 16;
const MAX_KNOWN = 2000;
const COUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * How much of a gauge or a graph is Black's, from 0 to 1. Small leads matter most.
 * @param {number} value Black's.
 * @param {number} size
 */
export function blackShare(value, size) {
  return 0.5 + Math.atan(value / ((size * size) / 5)) / Math.PI;
}

/** It rounds as the server does for the values on the board. */
const TENTHS = new Intl.NumberFormat("en", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  roundingMode: "halfEven",
});

/**
 * Such as `Black +2.5`.
 * @param {number} value Black's.
 * @param {boolean} exact
 */
export function lead(value, exact) {
  const amount = exact ? Math.abs(value).toFixed(0) : TENTHS.format(Math.abs(value));
  if (Number(amount) === 0) return exact ? "Draw" : "Even";
  return `${value > 0 ? "Black" : "White"} +${amount}`;
}

export class Values {
  #stage;
  #lineCount;
  #searches = new Latest();
  /** @type {Map<string, Analysis>} The deepest for each position, which stands until a search passes it. */
  #known = new Map();
  #isShown = false;

  #switch = h("input", { type: "checkbox", role: "switch", "aria-label": "Live values" });
  #lead = h("strong");
  #effort = h("span", { class: "small muted" });
  #deeper = button("Deeper", () => this.#run(true), { class: "link", hidden: true });
  #lines = h("ol", { class: "lines", "aria-label": "Best lines" });
  #gauge = h("div", { class: "gauge" });
  element = h(
    "div",
    {},
    h("div", { class: "engine-head" }, this.#switch, this.#lead, this.#effort, this.#deeper),
    this.#lines,
  );

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {number} lineCount
   */
  constructor(stage, lineCount) {
    this.#stage = stage;
    this.#lineCount = lineCount;
    this.#lines.style.setProperty("--lines", `${lineCount}`);
    stage.surface.append(this.#gauge);
    this.#switch.addEventListener("change", () => stage.refresh());
  }

  get isOn() {
    return this.#switch.checked;
  }

  set isOn(isOn) {
    this.#switch.checked = isOn;
  }

  /**
   * Follows the position that is on the board now, or stops.
   * @param {boolean} isWanted
   */
  follow(isWanted) {
    this.#searches.cancel();
    this.#isShown = isWanted && this.isOn;
    this.#gauge.hidden = this.#lines.hidden = !this.#isShown;
    this.#deeper.hidden = true;
    if (!this.#stage.document.isLoaded) return;
    const { step } = this.#stage.place;
    this.#draw(step);
    const isSettled =
      step.margin !== null || this.#known.get(step.position)?.moves.every((move) => move.exact);
    if (this.#isShown && !isSettled) void guarded(() => this.#run(false))();
  }

  /** Plays the best move, if one is on show. */
  playBest() {
    const best = this.#isShown && this.#known.get(this.#stage.place.step.position)?.moves[0];
    if (best) void guarded(() => this.#stage.choose(best.square))();
    return !!best;
  }

  /** @param {boolean} deep */
  async #run(deep) {
    const { step } = this.#stage.place;
    const signal = this.#searches.begin();
    let frame = 0;
    /** @param {Analysis} analysis */
    const hear = (analysis) => {
      if (analysis.depth < (this.#known.get(step.position)?.depth ?? 0)) return;
      this.#known.set(step.position, analysis);
      const [oldest] = this.#known.keys();
      if (this.#known.size > MAX_KNOWN) this.#known.delete(oldest);
      // The first iterations come faster than the screen is drawn.
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        if (!signal.aborted) this.#draw(step);
      });
    };
    this.#deeper.hidden = true;
    /** @type {Analysis} */
    const last = await search({ kind: "values", position: step.position, deep }, signal, hear);
    hear(last);
    this.#deeper.hidden = deep || last.moves.every((move) => move.exact);
    this.#draw(step);
  }

  /** @param {Step} step */
  #draw(step) {
    const analysis = this.#isShown ? this.#known.get(step.position) : undefined;
    const moves = analysis?.moves ?? [];
    const [best] = moves;
    const value = step.margin ?? (best ? best.value * (step.turn === "Black" ? 1 : -1) : null);
    this.#stage.board.showValues(moves);
    if (value !== null) this.#gauge.style.setProperty("--share", `${100 * blackShare(value, step.size)}%`);
    this.#lead.textContent = this.#isShown && value !== null ? (step.result ?? lead(value, best.exact)) : "";
    this.#effort.textContent = this.#describe(step, analysis);
    fill(this.#lines, ...moves.slice(0, this.#lineCount).map((move) => this.#line(move)));
  }

  /**
   * @param {Step} step
   * @param {Analysis} [analysis]
   */
  #describe(step, analysis) {
    if (!this.#isShown) return "Live values are off";
    if (!analysis) return step.margin === null ? "Thinking" : "Game over";
    const reach = analysis.moves.every((move) => move.exact) ? "Exact" : `Depth ${analysis.depth}`;
    return this.#deeper.hidden ? `${reach}\n${COUNT.format(analysis.nodes)} nodes` : reach;
  }

  /** @param {import("./types.js").Assessment} assessment */
  #line({ square, worth, exact, line }) {
    const { place } = this.#stage;
    const entries = line.slice(0, LINE_MOVES).map((move, index) => {
      if (move === "pass") return h("i", { class: "muted" }, "pass");
      const squares = line.slice(0, index + 1).filter((played) => played !== "pass");
      const play = () => this.#stage.play(squares, place);
      // A line changes under the pointer, and a click needs its button to last until the release.
      const onpointerdown = (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && !event.button && play();
      return button(move, play, {
        tabindex: index ? -1 : 0,
        "data-key": `${square} ${index}`,
        onpointerdown,
      });
    });
    const value = h("b", { class: exact && "exact", title: exact ? "Exact" : "An estimate" }, worth);
    return h("li", { class: "line" }, value, ...entries);
  }
}
