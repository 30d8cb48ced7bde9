// Review: a game's graph and mistakes, with another try at each.

import { Latest, SIDES, search } from "./api.js";
import { button, buttons, chip, enable, fill, h, reveal, say, sentence } from "./dom.js";
import { Importer, offerExport, title } from "./files.js";
import { Graph } from "./graph.js";
import { Retry } from "./retry.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { Tree } from "./tree.js";
import { Values } from "./values.js";

/**
 * A move beside the best one. The strings are values, ready to be shown.
 * @typedef {object} Judged
 * @property {number} number
 * @property {import("./api.js").Side} side
 * @property {string} square
 * @property {string} worth
 * @property {number} blackValue
 * @property {string} best
 * @property {string} bestWorth
 * @property {number} loss
 * @property {string} lost
 * @property {boolean} exact
 * @property {"mistake" | "blunder" | null} grade
 * @property {string} sign
 */

/**
 * @typedef {object} Findings
 * @property {Judged[]} moves
 * @property {Record<import("./api.js").Side, { loss: number, mistakes: number, blunders: number }>} totals
 * @property {string | null} opening
 * @property {number | null} turningPoint
 * @property {number} depth
 * @property {import("./files.js").Export[]} files
 */

export class Review {
  #app;
  #isShown = false;
  /** @type {import("./api.js").Game | null} */
  #game = null;
  /** @type {import("./tree.js").Node[]} The game as it was played, whatever is tried after it. */
  #played = [];
  /** @type {Findings | null} */
  #findings = null;
  #reviews = new Latest();

  /** @type {Stage} */
  #stage = new Stage({
    changed: () => this.#changed(),
    choose: (square) => (this.#retry.isAsking ? this.#retry.attempt(square) : this.#stage.attempt(square)),
    warning: () => (this.#retry.isAsking ? this.#retry.mistake?.square : undefined),
    remark: (node) => this.#remark(node),
  });
  #values = new Values(this.#stage, 1);
  #retry = new Retry(this.#stage);
  #graph = new Graph((number) => this.#stage.goTo(this.#played[number]));
  #bar = h("progress", { "aria-label": "Moves reviewed" });
  #waiting = h("p", { role: "status" });
  #progress = h("div", { class: "progress" }, this.#waiting, this.#bar);
  #summary = h("div", { class: "summary" });
  #mistakes = h("div", { class: "mistakes" });
  #tabs = [button("Mistakes", () => this.#list(true)), button("Moves", () => this.#list(false))];
  #export = button("Export", () => this.#findings && offerExport(this.#findings.files));
  #back = button("‹ Back to the last review", () => this.#showBoard(true), { class: "link small" });
  #heading = h("h1", { class: "unseen" });
  #importer;
  #sheet;
  #board;

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    const stage = this.#stage;
    this.#importer = new Importer(app.about, "Review", (game) => this.open(game));
    this.#sheet = h(
      "div",
      { class: "card sheet" },
      h("h1", {}, "Review a game"),
      this.#importer.element,
      h("p", {}, this.#back),
    );
    const another = () => {
      this.#showBoard(false);
      this.#sheet.querySelector("textarea")?.select();
    };
    const panel = h(
      "div",
      { class: "panel card reviewing" },
      this.#progress,
      this.#graph.element,
      this.#summary,
      this.#values.element,
      this.#retry.element,
      stage.status,
      h("div", { class: "tabs" }, ...this.#tabs),
      this.#mistakes,
      stage.moves.element,
      buttons(
        button("Another game", another),
        button("Analyse", () => app.analyse(stage.game, stage.current.number)),
        this.#export,
      ),
    );
    this.#board = h("div", {}, this.#heading, stage.layOut(panel));
    this.element = h("section", {}, this.#sheet, this.#board);
    stage.moves.noteOf = (node) => this.#judgementOf(node);
    this.#values.isOn = true;
    this.#list(true);
    this.#showBoard(false);
  }

  /** The findings are not kept: the same game always gets the same ones. */
  load() {
    return restore(
      "review",
      async ({ game, tree }) => this.#begin(game, await Tree.restore(tree)),
      () => {},
    );
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    if (this.#game) this.#stage.refresh();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return !this.#board.hidden && (event.key === " " ? this.#values.playBest() : this.#stage.key(event));
  }

  /** @param {File[] | string} given What was pasted or dropped. */
  take(given) {
    this.#showBoard(false);
    return this.#importer.take(given);
  }

  /** @param {import("./api.js").Game} game */
  async open(game) {
    const { start, moves, names, opening, record } = game;
    // A position has no move to review.
    if (!moves.length) return this.#app.analyse(game, 0);
    this.#begin(
      { start, moves, names, opening, record },
      await Tree.restore({ start, lines: [moves], at: [] }),
    );
  }

  /** @param {boolean} isShown */
  #showBoard(isShown) {
    [this.#board.hidden, this.#sheet.hidden, this.#back.hidden] = [!isShown, isShown, !this.#game];
    if (this.#game) this.#stage.refresh();
  }

  /** @param {boolean} isMistakes */
  #list(isMistakes) {
    this.#tabs.forEach((tab, index) => (tab.ariaPressed = `${(index === 0) === isMistakes}`));
    [this.#mistakes.hidden, this.#stage.moves.element.hidden] = [!isMistakes, isMistakes];
    if (this.#game) this.#stage.moves.show(this.#stage.tree);
  }

  /**
   * @param {import("./api.js").Game} game
   * @param {Tree} tree
   */
  #begin(game, tree) {
    this.#game = game;
    this.#played = tree.root.onward().slice(0, game.moves.length + 1);
    this.#heading.textContent = `Review of ${title(game) ?? "a game"}`;
    this.#retry.end();
    this.#findings = null;
    this.#stage.load(tree, game.names);
    this.#present();
    this.#showBoard(true);
    void this.#examine(game);
  }

  /** @param {import("./api.js").Game} game */
  async #examine(game) {
    const signal = this.#reviews.begin();
    Object.assign(this.#bar, { max: game.moves.length, value: 0 });
    say(this.#waiting, `Reviewing ${game.moves.length} moves…`);
    try {
      this.#findings = await search({ kind: "review", game }, signal, (done) => (this.#bar.value = done));
      this.#present();
      this.#stage.refresh();
    } catch (error) {
      if (!signal.aborted) say(this.#waiting, sentence(error));
    }
  }

  /** @param {import("./tree.js").Node} node */
  #judgementOf(node) {
    return this.#played[node.number] === node ? this.#findings?.moves[node.number - 1] : undefined;
  }

  /** @param {import("./tree.js").Node} node */
  #remark(node) {
    const move = this.#judgementOf(node);
    if (this.#retry.mistake || !this.#findings) return undefined;
    if (!node.parent)
      return `${this.#findings.opening ? `${this.#findings.opening} opening. ` : ""}The review is ready.`;
    if (!move?.grade) return undefined;
    return `A ${move.grade} (${move.worth}): ${move.best} was best (${move.bestWorth}).`;
  }

  #present() {
    const findings = this.#findings;
    this.#progress.hidden = !!findings;
    this.#graph.element.hidden = this.#summary.hidden = !findings;
    enable(this.#export, findings);
    if (!findings) return fill(this.#mistakes);
    this.#graph.draw(findings.moves, this.#stage.current.step.size);

    const headings = ["Player", "Discs lost", "Mistakes", "Blunders"].map((text, index) =>
      h("th", { scope: "col", class: !index && "who" }, text),
    );
    const rows = SIDES.map((side) => {
      const { loss, mistakes, blunders } = findings.totals[side];
      const name = h("th", { scope: "row", class: "who" }, chip(side), this.#game?.names?.[side] || side);
      return h(
        "tr",
        {},
        name,
        h("td", {}, loss.toFixed(1)),
        h("td", { class: mistakes > 0 && "mistake" }, mistakes),
        h("td", { class: blunders > 0 && "blunder" }, blunders),
      );
    });
    fill(this.#summary, h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows)));

    const mistakes = findings.moves.filter((move) => move.grade);
    const entries = mistakes.map((move) => {
      const jump = h(
        "button",
        { onclick: () => this.#stage.goTo(this.#played[move.number]) },
        chip(move.side),
        h("b", {}, `${move.number}. `, h("span", { class: move.grade }, move.square, move.sign)),
        h("span", { class: "muted" }, move.number === findings.turningPoint ? "turning point" : move.grade),
        h("span", {}, `-${move.lost}`),
      );
      const retry = button("Retry", () => this.#retry.begin(mistakes, move), {
        class: "link",
        "aria-label": `Retry move ${move.number}`,
      });
      return h("li", { "data-number": move.number }, jump, retry);
    });
    fill(
      this.#mistakes,
      entries.length
        ? h("ol", {}, ...entries)
        : h("p", { class: "muted" }, `No mistake was found at depth ${findings.depth}.`),
    );
  }

  #changed() {
    const { current, tree } = this.#stage;
    const retried = this.#retry.mistake;
    keep("review", { game: this.#game, tree });
    const onGame = [current, ...current.ancestors()].find((node) => this.#played[node.number] === node);
    // Stepping away from the position, and from the tries at it, ends a retry.
    const isAtRetry = retried && [onGame, current.parent].includes(this.#played[retried.number - 1]);
    if (retried && !isAtRetry) return this.#retry.begin([], null);
    // The review has the processor first.
    this.#values.follow(this.#isShown && !this.#board.hidden && !retried && !!this.#findings);
    this.#values.element.hidden = !!retried || !this.#findings;
    this.#graph.mark(onGame?.number ?? 0);
    for (const entry of this.#mistakes.querySelectorAll("li")) {
      entry.ariaCurrent = Number(entry.dataset.number) === (retried ?? onGame)?.number ? "true" : null;
      if (entry.ariaCurrent) reveal(this.#mistakes, entry);
    }
  }
}
