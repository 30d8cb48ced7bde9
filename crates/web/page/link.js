// A game or a position as an address: #game/START/MOVES.

import { call } from "./api.js";

/** @typedef {import("./types.js").Line} Line */

/** @param {Line} line */
export function linkTo({ start, moves }) {
  const address = new URL(location.pathname, location.href);
  address.hash = ["game", start.replace(" ", "_"), moves.join("")].join("/");
  return address.href;
}

/**
 * @param {string[]} parts What follows `#game/`.
 * @returns {Promise<Line>}
 */
export async function linkedLine([start = "", transcript = ""]) {
  // Whatever is no square stays in the list, for the service to name in its refusal.
  const moves = transcript.match(/[a-t]\d+|.+/gi) ?? [];
  const line = { start: start.replace("_", " "), moves };
  await call("line", line);
  return line;
}
