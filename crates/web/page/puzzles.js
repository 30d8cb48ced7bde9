// Puzzles: find the one best move, then keep its worth against best defence.

import { search } from "./api.js";
import { count } from "./dom.js";

/** @typedef {import("./exercise.js").Exercise} Exercise */
/** @typedef {import("./types.js").Puzzle} Puzzle */

/** A puzzle that is not proved goes on for so many more of the solver's moves. */
const ESTIMATED_MOVES = 2;
const [ANSWER, NEXT] = ["Answer", "Next"];

/**
 * @param {Exercise} exercise
 * @param {Puzzle[]} puzzles
 */
export async function solvePuzzles(exercise, puzzles) {
  let solved = 0;
  for (const [index, puzzle] of puzzles.entries()) {
    const source = `Difficulty ${puzzle.difficulty} of 5. ${puzzle.player ?? "A player"} went wrong here, at move ${puzzle.number}.`;
    await exercise.open(`Puzzle ${index + 1} of ${puzzles.length}`, source, puzzle.position);
    const side = exercise.stage.place.step.turn;
    let choice = await exercise.ask(`${side} to move. Find the one best move.`, {
      takesMove: true,
      labels: [ANSWER],
    });
    const isRight = choice === puzzle.best;
    const schedule = await exercise.record("puzzle", puzzle.key, isRight);
    while (![puzzle.best, ANSWER].includes(choice)) {
      const text =
        choice === puzzle.played
          ? `No: ${choice} was the move in the game.`
          : `No: there is a better move than ${choice}.`;
      choice = await exercise.ask(`${text} Try again.`, { takesMove: true, labels: [ANSWER] });
    }
    solved += Number(isRight);
    await exercise.play([puzzle.best]);
    const worth = `${puzzle.exact ? "" : "about "}${puzzle.value > 0 ? "+" : ""}${puzzle.value.toFixed(puzzle.exact ? 0 : 1)}`;
    await playOut(
      exercise,
      puzzle,
      side,
      `${choice === ANSWER ? "" : "Yes: "}${puzzle.best} is best, worth ${worth}. ${schedule}`,
    );
  }
  return `You solved ${solved} of ${count(puzzles.length, "puzzle")} at the first try.`;
}

/**
 * @param {Exercise} exercise
 * @param {Puzzle} puzzle
 * @param {string} side
 * @param {string} news
 */
async function playOut(exercise, { exact }, side, news) {
  const { stage } = exercise;
  /** @returns {Promise<import("./types.js").Judged>} */
  const judge = (/** @type {string} */ position, /** @type {string} */ square) =>
    exercise.patiently(() => search({ kind: "retry", position, square, exact }, exercise.signal));
  for (let moves = 0; ;) {
    exercise.tell(news);
    await stage.document.goTo(({ links }) => links.end);
    const { position, legal, turn, result } = stage.place.step;
    if (result || (!exact && moves === ESTIMATED_MOVES)) {
      await exercise.ask(`${news} ${result ? `The game ends ${result}.` : "You have kept its worth."}`, {
        labels: [NEXT],
      });
      return;
    }
    if (turn !== side) {
      await exercise.reply((await judge(position, legal[0])).best);
      continue;
    }
    const choice = await exercise.ask(`${news} Play on against best defence.`, {
      takesMove: true,
      labels: [NEXT, ANSWER],
    });
    if (choice === NEXT) return;
    const tried = await judge(position, choice === ANSWER ? legal[0] : choice);
    if (choice !== ANSWER && (exact ? tried.loss > 0 : tried.grade)) {
      news = `No: ${choice} loses ${count(tried.lost, "disc")}.`;
      continue;
    }
    await exercise.play([choice === ANSWER ? tried.best : choice]);
    [news, moves] = [choice === ANSWER ? `${tried.best} is best.` : `Yes: ${choice} keeps it.`, moves + 1];
  }
}
