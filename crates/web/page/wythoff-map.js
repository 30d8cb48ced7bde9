// The map of Wythoff's game. Heap A runs to the right, and heap B upward. One unit is one marble.

import { button, fill, h, svg } from "./dom.js";

/** @typedef {[number, number]} Pair */
/** @typedef {{ heap: number, take: number, leaves: Pair }} Option */
/** @typedef {{ start: Pair, heaps: Pair, lost: Pair[], path: Pair[] }} Positions */

/** The side of a square that a finger can hit. */
const ZOOMED_PIXELS = 26;
const LEGEND =
  "Whoever must move from a dot loses against perfect play. The ring is the position now, and the shaded squares are its moves.";

export class WythoffMap {
  /** @type {[Positions, Option[]] | null} */
  #shown = null;
  #map = svg("svg", { class: "map", role: "img" });
  #window = h("div", { class: "map-window", role: "region", "aria-label": "Map", tabindex: 0 }, this.#map);
  #zoom = button(
    "Zoom",
    () => {
      this.#zoom.ariaPressed = `${this.#zoom.ariaPressed !== "true"}`;
      if (this.#shown) this.draw(...this.#shown);
    },
    { "aria-pressed": `${matchMedia("(pointer: coarse), (max-width: 720px)").matches}` },
  );
  element = h(
    "div",
    { class: "card stack" },
    h("div", { class: "buttons map-head" }, h("h2", {}, "Losing positions"), this.#zoom),
    this.#window,
    h("p", { class: "small muted" }, LEGEND),
  );

  /** @param {(option: Option | undefined, event: PointerEvent) => unknown} pick */
  constructor(pick) {
    this.#map.addEventListener("click", (event) => {
      const leaves = /** @type {Element} */ (event.target).getAttribute("data-leaves");
      pick(
        this.#shown?.[1].find((option) => `${option.leaves}` === leaves),
        /** @type {PointerEvent} */ (event),
      );
    });
    new ResizeObserver(() => this.#scroll()).observe(this.#window);
  }

  /** @param {Option | undefined} chosen */
  mark(chosen) {
    for (const square of this.#map.querySelectorAll(".option"))
      square.classList.toggle("chosen", square.getAttribute("data-leaves") === `${chosen?.leaves}`);
  }

  /** Puts the position at the top right, since all its moves lie below it and to its left. */
  #scroll() {
    const [here, frame] = [
      this.#map.querySelector(".here")?.getBoundingClientRect(),
      this.#window.getBoundingClientRect(),
    ];
    if (here)
      this.#window.scrollBy(here.right + ZOOMED_PIXELS - frame.right, here.top - ZOOMED_PIXELS - frame.top);
  }

  /**
   * @param {Positions} positions
   * @param {Option[]} options
   */
  draw(positions, options) {
    this.#shown = [positions, options];
    const { start, heaps, lost, path } = positions;
    const [width, height] = [start[0] + 1, start[1] + 1];
    const isZoomed = this.#zoom.ariaPressed === "true";
    const em = isZoomed ? 0.55 : Math.max(width, height) / 28;
    /** @param {Pair} position */
    const centre = ([a, b]) => ({ cx: a + 0.5, cy: height - b - 0.5 });
    const every = Math.max(width, height) > 14 && !isZoomed ? 5 : 1;
    const ticks = (/** @type {number} */ count) =>
      [...Array(count).keys()].filter((tick) => tick % every === 0);
    const squares = options.map((option) => {
      const { cx, cy } = centre(option.leaves);
      const place = { x: cx - 0.47, y: cy - 0.47, width: 0.94, height: 0.94, rx: 0.15 };
      return svg("rect", {
        class: "option",
        "data-leaves": `${option.leaves}`,
        ...place,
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
      ...squares,
      ...lost.map((position) => svg("circle", { class: "lost", r: 0.3, ...centre(position) })),
      svg("polyline", {
        class: "path",
        points: [start, ...path].map((at) => `${Object.values(centre(at))}`).join(" "),
      }),
      svg("circle", { class: "here", r: Math.max(0.45, 0.5 * em), ...centre(heaps) }),
    );
    this.#map.classList.toggle("zoomed", isZoomed);
    this.#map.style.width = isZoomed ? `${ZOOMED_PIXELS * (width + 4.6 * em)}px` : "";
    this.#scroll();
  }
}
