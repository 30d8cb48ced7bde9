// The page's one way to the service, which holds the rules, the game trees and the engine.

export { Refusal, Unreachable } from "./errors.js";
export { HAS_SERVER, call, mayHaveLibrary, search, warmUp } from "./transport.js";

/** @type {import("./types.js").Side[]} */
export const SIDES = ["Black", "White"];

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();

  /** Cancels what was begun before, and gives the signal for what comes now. */
  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}
