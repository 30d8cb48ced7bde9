// The tables of a match or a tournament: standings, cross table and games.

import { SIDES } from "./api.js";
import { button, h } from "./dom.js";

/** @typedef {Record<"estimate" | "lower" | "upper", number | null>} Elo */
/** @typedef {{ player: string, reason: string, reply: string | null, legal: string[] }} Forfeit */

/**
 * @typedef {object} Listed
 * @property {number} number
 * @property {import("./types.js").Names} names
 * @property {number} score
 * @property {string} end
 * @property {Forfeit[]} forfeits
 * @property {number} opening
 * @property {{ move: string, side: string, value?: number, depth?: number, seconds: number }[]} searches
 * @property {import("./types.js").Game | null} game
 * @property {string | null} fault Why there is no game.
 */

/** @typedef {"points" | "games" | "wins" | "draws" | "losses" | "byes" | "buchholz" | "forfeits" | "discs"} Figure */
/** @typedef {Record<Figure | "rank", number> & { name: string, elo?: Elo, against: (number | null)[] }} Row */

/**
 * @typedef {object} Summary
 * @property {string} stamp
 * @property {"match" | "round-robin" | "gauntlet" | "swiss"} system
 * @property {number} size
 * @property {number} played
 * @property {number} scheduled
 * @property {boolean} decided
 * @property {boolean} running
 * @property {Elo | null} elo
 * @property {string[]} warnings
 * @property {(Record<"elo0" | "elo1" | "llr" | "lower" | "upper", number> & { accepted: string | null }) | null} sprt
 * @property {{ paired: number, of: number } | null} rounds
 * @property {string[]} entrants
 * @property {number[]} ranking The entrant of each row.
 * @property {Row[]} rows
 * @property {string} tieBreak
 * @property {Listed[]} games
 * @property {boolean} hasEarlier
 */

/** @type {[Figure, string][]} */
const FIGURES = [
  ["points", "Points"],
  ["games", "Games"],
  ["wins", "Won"],
  ["draws", "Drawn"],
  ["losses", "Lost"],
  ["byes", "Byes"],
  ["buchholz", "Buchholz"],
  ["forfeits", "Forfeits"],
  ["discs", "Discs"],
];

/** @param {number} value */
const signed = (value) => `${Math.round(value) > 0 ? "+" : ""}${Math.round(value) || 0}`;

/**
 * @param {string} label
 * @param {string} kind
 * @param {import("./dom.js").Child[]} headings
 * @param {HTMLElement[]} rows
 */
function table(label, kind, headings, rows) {
  const head = h("thead", {}, h("tr", {}, ...headings));
  return h("table", { class: kind, "aria-label": label }, head, h("tbody", {}, ...rows));
}

/**
 * @param {string | number} text
 * @param {string} [kind]
 */
const heading = (text, kind) => h("th", { scope: "col", class: kind }, text);

/**
 * @param {Listed} game
 * @param {number} size
 */
export function resultOf({ score, forfeits, end }, size) {
  if (forfeits.length) return score ? `${score > 0 ? "Black" : "White"}, by forfeit` : "Both forfeit";
  const black = Math.floor((size * size + score) / 2);
  return `${black}-${black - score}${end === "adjudicated" ? ", adjudicated" : ""}`;
}

/**
 * All that the command says under its standings, a sentence each.
 * @param {Summary} summary
 */
export function remarks({ elo, sprt, warnings, entrants, tieBreak }) {
  const bound = (/** @type {number | null} */ value) => (value === null ? "unbounded" : signed(value));
  const rating = (/** @type {Elo} */ { estimate, lower, upper }) => {
    if (estimate !== null) return `${signed(estimate)} (95%: ${bound(lower)} to ${bound(upper)})`;
    return lower !== null
      ? `above ${signed(lower)} (95%)`
      : upper !== null
        ? `below ${signed(upper)} (95%)`
        : "unknown";
  };
  const verdict = sprt?.accepted ? `${sprt.accepted.toUpperCase()} is accepted` : "there is no verdict yet";
  const test = sprt && `LLR ${sprt.llr.toFixed(2)} (${sprt.lower.toFixed(2)} to ${sprt.upper.toFixed(2)})`;
  return [
    ...warnings.map((warning) => h("p", { class: "mistake" }, warning)),
    elo && h("p", {}, `Elo of ${entrants[0]}: ${rating(elo)}.`),
    sprt &&
      h("p", {}, `SPRT of H0 (Elo ${sprt.elo0}) against H1 (Elo ${sprt.elo1}): ${verdict}, with ${test}.`),
    h("p", { class: "muted" }, `Tie-break: ${tieBreak}.`),
  ];
}

/**
 * @param {Summary} summary
 * @param {(players: number[]) => void} list Lists the games of some players.
 */
export function standingsTable({ rows, ranking, system }, list) {
  const figures = FIGURES.filter(([figure]) => system === "swiss" || !["byes", "buchholz"].includes(figure));
  const lines = rows.map((row, place) => {
    const player = ranking[place];
    const name = button(row.name, () => list([player]), {
      class: "link",
      title: `Games of ${row.name}`,
      "data-key": player,
    });
    const cells = figures.map(([figure]) =>
      h("td", { class: figure }, figure === "discs" ? signed(row.discs) : row[figure]),
    );
    return h(
      "tr",
      {},
      h("td", { class: "rank" }, row.rank),
      h("th", { scope: "row", class: "who" }, name),
      ...cells,
    );
  });
  const headings = [
    heading("#", "rank"),
    heading("Player", "who"),
    ...figures.map(([, label]) => heading(label)),
  ];
  return table("Standings", "standings", headings, lines);
}

/**
 * @param {Summary} summary
 * @param {(players: number[]) => void} list
 */
export function crossTable({ rows, ranking }, list) {
  const crossed = rows.slice(0, rows[0].against.length);
  const lines = crossed.map((row, place) => {
    const cells = row.against.map((points, other) => {
      if (points === null) return h("td", { class: other === place && "self" });
      const pair = [ranking[place], ranking[other]];
      const label = `${points} for ${row.name} against ${rows[other].name}: list their games`;
      const games = button(`${points}`, () => list(pair), {
        "aria-label": label,
        title: label,
        "data-key": `${pair}`,
      });
      return h("td", { class: points > (rows[other].against[place] ?? 0) && "ahead" }, games);
    });
    return h(
      "tr",
      {},
      h("th", { scope: "row", class: "who" }, h("span", { class: "muted" }, `${place + 1} `), row.name),
      ...cells,
    );
  });
  const headings = [heading("Player", "who"), ...crossed.map((_, place) => heading(place + 1))];
  const note =
    crossed.length < rows.length && h("p", { class: "small muted" }, `The first ${crossed.length} players.`);
  return [table("Points against each opponent", "cross", headings, lines), note];
}

/**
 * @param {Summary} summary
 * @param {string} address The event's.
 */
export function gamesTable({ games, size }, address) {
  const lines = games.map((game) => {
    const { number, names, score, forfeits } = game;
    const winner = score > 0 ? "Black" : score < 0 && "White";
    const link = h(
      "a",
      { href: `${address}/${number}`, "aria-label": `Replay game #${number}`, "data-key": number },
      `#${number}`,
    );
    const sides = SIDES.map((side) =>
      h("td", { class: side === winner ? "who winner" : "who" }, names[side]),
    );
    return h(
      "tr",
      {},
      h("td", {}, link),
      ...sides,
      h("td", { title: forfeits.at(0)?.reason }, resultOf(game, size)),
    );
  });
  const headings = [heading("Game"), ...SIDES.map((side) => heading(side, "who")), heading("Result")];
  return lines.length
    ? table("Games, latest first", "results", headings, lines)
    : h("p", { class: "muted" }, "None yet.");
}
