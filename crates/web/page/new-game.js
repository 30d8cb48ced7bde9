// The dialog that sets up a game: opponent, colour, board, start and clock.

import { call, search } from "./api.js";
import { ask, field, h, select, sizeSelect } from "./dom.js";

/** @typedef {import("./types.js").Line} Line */

/**
 * Level 0 is a second person. A clock is minutes and the seconds added for each move, as in `5+3`.
 * @typedef {{ level: number, side: import("./types.js").Side, clock?: string }} Settings
 */

const CLOCKS = ["1+0", "3+2", "5+0", "10+0", "10+5", "20+0", "30+0"];
const [STANDARD, EVEN, GIVEN] = ["The standard start", "A random even opening", "The position on the board"];

/** @param {string[]} labels */
const options = (labels) => labels.map((label) => /** @type {[string, string]} */ ([label, label]));

/**
 * @param {import("./types.js").About} about
 * @param {Settings & { size: number }} last
 * @param {Line | undefined} given A position to play from.
 * @param {(settings: Settings, line: Line) => Promise<unknown>} begin
 */
export function askForGame({ sizes, levels, openings }, last, given, begin) {
  const size = sizeSelect(sizes);
  size.value = `${last.size}`;
  const opponent = select(
    ["A second person", ...levels].map((name, level) => [level, name]),
    last.level,
  );
  const side = select(options(["Black", "White"]), last.side);
  const start = select(options(given ? [GIVEN] : [STANDARD, EVEN, ...openings]), STANDARD);
  const label = (/** @type {string} */ clock) =>
    clock.replace("+0", " min").replace(/\+(\d+)/, " min + $1 s");
  const clock = select(
    [["", "None"], ...CLOCKS.map((one) => /** @type {[string, string]} */ ([one, label(one)]))],
    last.clock ?? "",
  );
  const update = () => {
    side.disabled = opponent.value === "0";
    // The named openings are all of the standard board.
    if (openings.includes(start.value)) size.value = "8";
    size.disabled = ![STANDARD, EVEN].includes(start.value);
  };
  opponent.onchange = start.onchange = update;
  update();

  const closed = new AbortController();
  /** @returns {Promise<Line>} */
  const line = async () => {
    if (start.value === EVEN) return search({ kind: "opening", size: Number(size.value) }, closed.signal);
    return (
      given ??
      (start.value === STANDARD ? { start: size.value, moves: [] } : call("opening", { name: start.value }))
    );
  };
  const confirm = async () => {
    const own = side.value === "White" ? "White" : "Black";
    await begin({ level: Number(opponent.value), side: own, clock: clock.value }, await line());
  };
  const fields = [
    h("div", { class: "fields" }, field("Opponent", opponent), field("You play", side)),
    field("From", start),
    h("div", { class: "fields" }, field("Board", size), field("Clock", clock)),
  ];
  ask("New game", fields, { label: "Start", confirm }).addEventListener("close", () => closed.abort());
}

/** @param {Settings} settings */
export function startingTimes({ clock }) {
  if (!clock) return null;
  const [minutes, increment] = clock.split("+").map(Number);
  return { Black: 60 * minutes, White: 60 * minutes, increment };
}
