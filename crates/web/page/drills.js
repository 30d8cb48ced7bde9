// The drills: the lines of a repertoire, and counting the final score of a line.

import { call, search } from "./api.js";
import { count, field, h } from "./dom.js";
import { today } from "./exercise.js";

/** @typedef {import("./exercise.js").Exercise} Exercise */

const ANSWER = "Answer";

/**
 * Line after line, until the user has had enough.
 * @param {Exercise} exercise
 * @param {{ study: string, color: string }} repertoire
 */
export async function drillRepertoire(exercise, { study, color }) {
  for (;;) {
    /** @type {{ start: string, moves: { move: string, card: string | null, others: string[] }[] }} */
    const line = await exercise.patiently(() =>
      call("practice", { kind: "drill", study, color, day: today() }),
    );
    await exercise.open("Repertoire", `${study}, with ${color}`, line.start);
    let slips = 0;
    for (const { move, card, others } of line.moves) {
      if (!card) {
        await exercise.reply(move);
        continue;
      }
      const ask = (/** @type {string} */ text) => exercise.ask(text, { takesMove: true, labels: [ANSWER] });
      let choice = await ask("Play your move.");
      const isRight = choice === move || others.includes(choice);
      await exercise.record("repertoire", card, isRight);
      slips += Number(!isRight);
      while (choice !== move) {
        const remark = others.includes(choice)
          ? `${choice} is yours too. This line has ${move}.`
          : `${choice} is not in the study. Try again.`;
        choice = await ask(choice === ANSWER ? `Play ${move}.` : remark);
      }
      exercise.tell(`Yes: ${move}.`);
      await exercise.play([move]);
    }
    /** @type {import("./types.js").Today} */
    const { repertoires } = await exercise.patiently(() => call("practice", { kind: "today", day: today() }));
    const due = repertoires.find((one) => one.study === study && one.color === color)?.due;
    const verdict = slips ? `That line had ${count(slips, "slip")}.` : "That line was perfect.";
    await exercise.ask(
      `${verdict} ${due ? `${count(due, "position")} still due.` : "Nothing more is due today."}`,
      { labels: ["Next line"] },
    );
  }
}

/**
 * @param {Exercise} exercise
 * @param {number} moves
 */
export async function drillCounting(exercise, moves) {
  for (let [tries, right] = [1, 0]; ; tries++) {
    /** @type {{ position: string, line: string[], black: number }} */
    const { position, line, black } = await exercise.patiently(() =>
      search({ kind: "counting", moves }, exercise.signal),
    );
    exercise.numbers = line.filter((move) => move !== "pass");
    await exercise.open(
      "Counting",
      "Count in your head: the squares are numbered in the order of play.",
      position,
    );
    const discs = h("input", { type: "number", min: 0, max: 64, inputmode: "numeric" });
    const question = `${exercise.stage.place.step.turn} begins: ${line.join(" ")}. How many discs does Black end with?`;
    const labelled = field("Black's discs", discs);
    while (!discs.value) await exercise.ask(question, { labels: ["Check"], field: labelled });
    const isRight = Number(discs.value) === black;
    right += Number(isRight);
    await exercise.play(exercise.numbers);
    const verdict = `${isRight ? "Yes" : `No, not ${discs.value}`}: Black ends with ${black}.`;
    await exercise.ask(`${verdict} You have ${right} of ${tries} right.`, { labels: ["Next"] });
  }
}
