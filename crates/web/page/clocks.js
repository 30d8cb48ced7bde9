// The two clocks of a game.

import { SIDES } from "./api.js";
import { h } from "./dom.js";

/** @typedef {import("./types.js").Side} Side */
/** @typedef {Record<Side, number> & { increment: number }} Times In seconds. */

const TICK_MS = 100;
const LOW_SECONDS = 10;

export class Clocks {
  /** @type {Times | null} */
  #times = null;
  /** @type {Side | null} */
  #running = null;
  #since = 0;
  #timer = 0;
  #flag;
  faces = { Black: h("span", { role: "timer" }), White: h("span", { role: "timer" }) };

  /** @param {(side: Side) => unknown} flag Is told when a side's time runs out. */
  constructor(flag) {
    this.#flag = flag;
  }

  /** Null in a game without clocks. */
  get times() {
    this.#charge();
    return this.#times && { ...this.#times };
  }

  set times(times) {
    this.run(null);
    this.#times = times && { ...times };
    this.#draw();
  }

  /** The side that has run out of time. */
  get flagged() {
    return SIDES.find((side) => this.#times?.[side] === 0);
  }

  /** @param {Side | null} side */
  run(side) {
    this.#charge();
    clearInterval(this.#timer);
    this.#running = this.#times && !this.flagged ? side : null;
    if (this.#running) this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#draw();
  }

  /** @param {Side} side It has made a move. */
  credit(side) {
    this.#charge();
    if (this.#times && !this.flagged) this.#times[side] += this.#times.increment;
  }

  /** Only a tick may take a clock to zero, so that no flag falls unannounced. */
  #charge(least = 0.001) {
    const [side, now] = [this.#running, Date.now()];
    if (this.#times && side)
      this.#times[side] = Math.max(least, this.#times[side] - (now - this.#since) / 1000);
    this.#since = now;
  }

  #tick() {
    this.#charge(0);
    const { flagged } = this;
    if (!flagged) return this.#draw();
    this.#running = null;
    this.run(null);
    this.#flag(flagged);
  }

  #draw() {
    for (const side of SIDES) {
      const [face, seconds] = [this.faces[side], Math.ceil(this.#times?.[side] ?? 0)];
      face.hidden = !this.#times;
      face.className = `clock${side === this.#running ? " running" : ""}${seconds <= LOW_SECONDS ? " low" : ""}`;
      face.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    }
  }
}
