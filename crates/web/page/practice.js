// Practice: what is due today, and the ways to make more to practise.

import { call, mayHaveLibrary } from "./api.js";
import { button, count, fill, h, say, select } from "./dom.js";
import { drillCounting, drillRepertoire } from "./drills.js";
import { Exercise, today } from "./exercise.js";
import { solvePuzzles } from "./puzzles.js";
import { Weaknesses } from "./weaknesses.js";

/** @typedef {import("./types.js").Today} Today */

/** @returns {Promise<Today>} */
const askWhatIsDue = () => call("practice", { kind: "today", day: today() });

export async function isAnythingDue() {
  if (!(await mayHaveLibrary())) return false;
  const { due, repertoires } = await askWhatIsDue();
  return due > 0 || repertoires.some((one) => one.due);
}

/**
 * @param {string} name
 * @param {string} note
 * @param {import("./dom.js").Child[]} controls
 */
const task = (name, note, ...controls) =>
  h(
    "li",
    {},
    h("span", {}, h("b", {}, name), h("span", { class: "small muted" }, note)),
    h("div", { class: "buttons" }, ...controls),
  );

export class Practice {
  #exercise;
  #news = h("p", { role: "status" });
  #tasks = h("ol", { class: "tasks" });
  #difficulty = select(
    [
      [0, "Any difficulty"],
      ...[1, 2, 3, 4, 5].map((level) => /** @type {[number, string]} */ ([level, `Difficulty ${level}`])),
    ],
    0,
  );
  #moves = select(
    [2, 3, 4, 6, 8, 10].map((moves) => [moves, `${moves} moves`]),
    4,
  );
  #sheet;

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#exercise = new Exercise(app, () => this.#end(""));
    [this.#difficulty.ariaLabel, this.#moves.ariaLabel] = ["Difficulty", "Length of the line"];
    const weaknesses = new Weaknesses({
      changed: () => this.#refresh(),
      practise: (query) => this.solve(query),
    });
    const advice = h(
      "p",
      { class: "muted" },
      "Puzzles come from the mistakes in the games of your ",
      h("a", { href: "#library" }, "library"),
      ". Name a player, such as yourself, to see their weaknesses too.",
    );
    this.#sheet = h(
      "div",
      { class: "card sheet broad" },
      h("h1", {}, "Practice"),
      this.#news,
      this.#tasks,
      h("h2", {}, "Puzzles and weaknesses"),
      advice,
      weaknesses.element,
    );
    this.element = h("section", {}, this.#sheet, this.#exercise.element);
  }

  async load() {}

  /** @param {boolean} isShown */
  async show(isShown) {
    if (isShown) await this.#refresh();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return !this.#exercise.element.hidden && this.#exercise.stage.key(event);
  }

  async #refresh() {
    const { puzzles, due, repertoires } = await askWhatIsDue();
    const start = (/** @type {string} */ label, /** @type {() => unknown} */ action, isDue = false) =>
      button(label, action, { class: isDue && "primary", "data-key": label });
    const drills = repertoires.map((one) => {
      const stop = () =>
        call("practice", { kind: "repertoire", ...one, drilled: false }).then(() => this.#refresh());
      const drill = start("Drill", () => this.#run(() => drillRepertoire(this.#exercise, one)), one.due > 0);
      return task(
        `${one.study}, with ${one.color}`,
        `${one.due} of ${count(one.positions, "position")} due`,
        drill,
        button("Stop drilling", stop),
      );
    });
    const any = () => this.solve({ difficulty: Number(this.#difficulty.value) || null });
    const counting = () => this.#run(() => drillCounting(this.#exercise, Number(this.#moves.value)));
    fill(
      this.#tasks,
      task(
        "Due today",
        due ? count(due, "puzzle") : "No puzzle is due",
        due > 0 && start("Solve", () => this.solve({}, today()), true),
      ),
      ...drills,
      !drills.length &&
        task(
          "Repertoire",
          "Choose Drill on one of your studies",
          h("a", { href: "#library/studies" }, "Studies"),
        ),
      puzzles > 0 && task("All puzzles", count(puzzles, "puzzle"), this.#difficulty, start("Practise", any)),
      task("Counting", "What is the final score of this line?", this.#moves, start("Count", counting)),
    );
  }

  /**
   * @param {object} query
   * @param {object} [day] With it, only the puzzles that are due.
   */
  async solve(query, day) {
    /** @type {import("./types.js").Puzzle[]} */
    const puzzles = await call("practice", { kind: "puzzles", query, day });
    if (!puzzles.length) return this.#end("There is no such puzzle.");
    // In the order of a game, one puzzle would give the next away.
    const shuffled = puzzles
      .map((puzzle) => ({ puzzle, place: Math.random() }))
      .sort((one, other) => one.place - other.place);
    await this.#run(() =>
      solvePuzzles(
        this.#exercise,
        shuffled.map(({ puzzle }) => puzzle),
      ),
    );
  }

  /** @param {() => Promise<string | void>} steps They give their last word. */
  async #run(steps) {
    this.#exercise.restart();
    const { signal } = this.#exercise;
    [this.#exercise.numbers, this.#sheet.hidden] = [[], true];
    let news = "";
    try {
      news = (await steps()) ?? "";
    } finally {
      if (!signal.aborted) await this.#end(news);
    }
  }

  /** @param {string} news */
  async #end(news) {
    this.#exercise.restart();
    await this.#refresh().finally(() => {
      [this.#exercise.element.hidden, this.#sheet.hidden] = [true, false];
      say(this.#news, news);
    });
  }
}
