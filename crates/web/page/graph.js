// The evaluation graph of a review: a slider over the moves, for the pointer and the arrow keys.

import { fill, guarded, h, svg } from "./dom.js";
import { blackShare, lead } from "./values.js";

/** @typedef {import("./types.js").Judged} Judged */

export class Graph {
  /** @type {Judged[]} */
  #moves = [];
  #here = svg("line", { class: "here", y1: 0, y2: 1 });
  #label = h("span", { class: "reading", "aria-hidden": "true" });
  element = h("div", {
    class: "graph",
    role: "slider",
    tabindex: 0,
    "aria-label": "Evaluation graph",
    "aria-valuemin": 0,
  });

  /** @param {(number: number) => unknown} goTo */
  constructor(goTo) {
    /** @param {PointerEvent} event */
    const point = (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
      const number = Math.min(this.#moves.length, Math.floor(share * (this.#moves.length + 1)));
      if (event.buttons & 1) void guarded(goTo)(number);
      this.#label.textContent = this.#reading(number);
    };
    this.element.onpointerdown = this.element.onpointermove = point;
    this.element.onpointerleave = () => (this.#label.textContent = this.element.ariaValueText);
  }

  /** @param {number} number */
  #reading(number) {
    const move = this.#moves[number - 1];
    return move ? `${number}. ${move.square}${move.sign}: ${lead(move.blackValue, move.exact)}` : "Start";
  }

  /**
   * Black's part of the picture is black, and grows upward with Black's lead.
   * @param {Judged[]} moves
   * @param {number} size
   * @param {Record<string, [number, number][]>} [others] For each class of line, move numbers with Black's values.
   */
  draw(moves, size, others = {}) {
    this.#moves = moves;
    const y = (/** @type {Judged} */ move) => 1 - blackShare(move.blackValue, size);
    const [first, last, end] = [moves[0], moves[moves.length - 1], moves.length + 0.5];
    const outline = moves.map((move) => `${move.number},${y(move)}`).join(" ");
    // A line of no length has round ends however the picture is stretched, which a circle has not.
    const dots = moves
      .filter((move) => move.grade)
      .flatMap((move) =>
        ["halo", `dot ${move.grade}`].map((kind) =>
          svg("path", { class: kind, d: `M${move.number} ${y(move)}h0` }),
        ),
      );
    // The scale is not linear, so it is marked at two leads for each side.
    const leads = [size, (size * size) / 2].flatMap((discs) => [discs, -discs]);
    const ticks = [0, ...leads].map((discs) => ({ discs, y: 1 - blackShare(discs, size) }));
    const labels = ticks.map(({ discs, y }) => {
      const label = h(
        "span",
        { class: "tick", "aria-hidden": "true" },
        discs ? `${discs > 0 ? "B" : "W"} +${Math.abs(discs)}` : "0",
      );
      label.style.top = `${100 * y}%`;
      return label;
    });
    const picture = svg(
      "svg",
      { viewBox: `-0.5 0 ${moves.length + 1} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polygon", {
        class: "area",
        points: `-0.5,1 -0.5,${y(first)} ${outline} ${end},${y(last)} ${end},1`,
      }),
      ...ticks.map(({ discs, y }) =>
        svg("line", { class: discs ? "level faint" : "level", x1: -0.5, x2: end, y1: y, y2: y }),
      ),
      ...Object.entries(others).map(([kind, values]) =>
        svg("polyline", {
          class: `own ${kind}`,
          points: values.map(([number, value]) => `${number},${1 - blackShare(value, size)}`).join(" "),
        }),
      ),
      this.#here,
      ...dots,
    );
    this.element.ariaValueMax = `${moves.length}`;
    fill(this.element, picture, ...labels, this.#label);
  }

  /** @param {number} number */
  mark(number) {
    for (const end of ["x1", "x2"]) this.#here.setAttribute(end, `${number}`);
    this.element.ariaValueNow = `${number}`;
    this.#label.textContent = this.element.ariaValueText = this.#reading(number);
  }
}
