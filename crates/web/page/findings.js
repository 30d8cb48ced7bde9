// What a review has found, as a table of totals and a list of mistakes.

import { SIDES } from "./api.js";
import { button, chip, count, h } from "./dom.js";

/** @typedef {import("./types.js").Findings} Findings */
/** @typedef {import("./types.js").Judged} Judged */

/**
 * @param {Findings} findings
 * @param {import("./types.js").Names} [names]
 */
export function totalsTable({ totals }, names) {
  const headings = ["Player", "Discs lost", "Mistakes", "Blunders"].map((text, index) =>
    h("th", { scope: "col", class: !index && "who" }, text),
  );
  const rows = SIDES.map((side) => {
    const { loss, mistakes, blunders } = totals[side];
    return h(
      "tr",
      {},
      h("th", { scope: "row", class: "who" }, chip(side), names?.[side] || side),
      h("td", {}, loss.toFixed(1)),
      h("td", { class: mistakes > 0 && "mistake" }, mistakes),
      h("td", { class: blunders > 0 && "blunder" }, blunders),
    );
  });
  return h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/**
 * @param {Findings} findings
 * @param {Record<"show" | "retry", (move: Judged) => unknown>} actions
 */
export function mistakeList({ moves, turningPoint, depth }, { show, retry }) {
  const entry = (/** @type {Judged} */ move) => {
    const jump = h(
      "button",
      { onclick: () => show(move) },
      chip(move.side),
      h("b", {}, `${move.number}. `, h("span", { class: move.grade }, move.square, move.sign)),
      h("span", { class: "muted" }, move.number === turningPoint ? "turning point" : move.grade),
      h("span", {}, `loses ${move.lost}`),
    );
    const again = button("Retry", () => retry(move), {
      class: "link",
      "aria-label": `Retry move ${move.number}`,
    });
    return h("li", { "data-number": move.number }, jump, again);
  };
  const entries = moves.filter((move) => move.grade).map(entry);
  return entries.length
    ? h("ol", {}, ...entries)
    : h("p", { class: "muted" }, `No mistake was found at depth ${depth}.`);
}

/** @param {Judged} move */
export function explanation({ square, grade, lost, worth, best, bestWorth }) {
  return `${square}, a ${grade} that loses ${count(lost, "disc")}: it is worth ${worth}, and ${best} is worth ${bestWorth}.`;
}
