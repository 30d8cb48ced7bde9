// Folds the variations that the board is not in, so that a large chapter has few moves to lay out.

/** @typedef {import("./types.js").Row} Row */
/** @typedef {Row["parts"][number]} Part */
/** @typedef {{ at: number, hidden: number }} Fold The moves left out of a variation, and the first of them. */
/** @typedef {{ kind: Row["kind"], parts: (Part | Fold)[] }} FoldedRow */

/** A game with no more parts than this is shown whole. */
const MAX_WHOLE = 1000;
/** A folded variation keeps so many moves, to be known by. */
const KEPT_MOVES = 2;

/**
 * @param {Row[]} rows
 * @param {number} at The position on the board.
 * @returns {FoldedRow[]} `rows` itself if they are few enough.
 */
export function folded(rows, at) {
  if (rows.reduce((count, row) => count + row.parts.length, 0) <= MAX_WHOLE) return rows;
  return rows.map((row) => (row.kind === "variation" ? { ...row, parts: variation(row.parts, at) } : row));
}

/**
 * @param {Part} part
 * @returns {part is import("./types.js").ListedMove}
 */
const isMove = (part) => typeof part !== "string" && "at" in part;

/**
 * @param {Part[]} parts Of one variation, with those inside it in brackets.
 * @param {number} at
 * @returns {(Part | Fold)[]}
 */
function variation(parts, at) {
  const moves = parts.filter(isMove);
  if (!moves.some((move) => move.at === at)) {
    const cut = moves.length > KEPT_MOVES + 1 ? parts.indexOf(moves[KEPT_MOVES]) : parts.length;
    const shown = parts.slice(0, Math.min(cut, [...parts, "("].indexOf("(")));
    const hidden = moves.slice(shown.filter(isMove).length);
    return hidden.length ? [...shown, { at: hidden[0].at, hidden: hidden.length }] : shown;
  }
  const shown = [];
  let [depth, opened] = [0, 0];
  for (const [index, part] of parts.entries()) {
    if (part === "(" && depth++ === 0) opened = index;
    else if (part === ")" && --depth === 0)
      shown.push("(", ...variation(parts.slice(opened + 1, index), at), ")");
    else if (depth === 0) shown.push(part);
  }
  return shown;
}
