// Review: a game's graph and mistakes, with another try at each.

import { Latest, search } from "./api.js";
import { button, buttons, count, enable, fill, h, reveal, say, sentence } from "./dom.js";
import { exportGame, title } from "./export.js";
import { explanation, mistakeList, totalsTable } from "./findings.js";
import { Graph } from "./graph.js";
import { Importer } from "./import.js";
import { Problems } from "./problems.js";
import { Retry } from "./retry.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { Values } from "./values.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Judged} Judged */

const XOT_MOVES = 8;

export class Review {
  #isShown = false;
  /** @type {Game | null} As it was played, whatever is tried on the board. */
  #game = null;
  /** @type {import("./types.js").Findings | null} */
  #findings = null;
  #reviews = new Latest();

  /** @type {Stage} */
  #stage = new Stage({
    changed: (isEdit) => this.#changed(isEdit),
    savedAs: () => (this.#game && this.#game.record !== this.#stage.game.record ? { study: "Review" } : null),
    saved: () => this.#keep(false),
    choose: (square) => (this.#retry.task ? this.#retry.attempt(square) : this.#stage.attempt(square)),
    warning: () => this.#mistake(1)?.square,
    remark: () => this.#remark(),
  });
  #values = new Values(this.#stage, 1);
  #retry = new Retry(this.#stage, "Mistake", () => this.#stage.refresh());
  #graph = new Graph((number) => this.#stage.goTo(number));
  #bar = h("progress", { "aria-label": "Moves reviewed" });
  #waiting = h("p", { role: "status" });
  #progress = h("div", { class: "progress" }, this.#waiting, this.#bar);
  #summary = h("div", { class: "summary" });
  #mistakes = h("div", { class: "mistakes" });
  #tabs = [button("Mistakes", () => this.#list(true)), button("Moves", () => this.#list(false))];
  #export = button("Export", () => this.#game && exportGame(this.#game, this.#findings?.files));
  #back = button("‹ Back to the last review", () => this.#showPart(this.#board), { class: "link small" });
  #heading = h("h1", { class: "unseen" });
  #importer;
  #problems;
  /** @type {HTMLElement} */
  #sheet;
  /** @type {HTMLElement} */
  #board;

  /** @param {import("./types.js").App} app */
  constructor(app) {
    const stage = this.#stage;
    this.#problems = new Problems(app, () => this.#showPart(this.#sheet));
    this.#importer = new Importer(app.about, "Review", async (game, problems) => {
      if (!problems.includes(game)) return app.review(game);
      await this.#problems.begin(problems, problems.indexOf(game));
      this.#showPart(this.#problems.element);
    });
    this.#sheet = h(
      "div",
      { class: "card sheet" },
      h("h1", {}, "Review a game"),
      this.#importer.element,
      h("p", {}, this.#back),
    );
    const another = () => {
      this.#showPart(this.#sheet);
      this.#sheet.querySelector("textarea")?.select();
    };
    const overview = [
      this.#progress,
      this.#graph.element,
      this.#summary,
      this.#values.element,
      this.#retry.element,
    ];
    const panel = h(
      "div",
      { class: "panel card split" },
      h("div", { class: "panel overview" }, ...overview, stage.status),
      h(
        "div",
        { class: "panel lists" },
        h("div", { class: "tabs" }, ...this.#tabs),
        this.#mistakes,
        stage.moves.element,
      ),
      buttons(
        button("Another game", another),
        button("Analyse", () => app.analyse(stage.game, stage.place.at)),
        button("Make puzzles", () => this.#game && app.practise(this.#game)),
        this.#export,
      ),
    );
    this.#board = h("div", { class: "wide" }, this.#heading, stage.layOut(panel));
    this.element = h("section", {}, this.#sheet, this.#board, this.#problems.element);
    this.#values.isOn = true;
    this.#list(true);
    this.#showPart(this.#sheet);
  }

  /** The findings are not kept: the same game always gets the same ones. */
  async load() {
    /** @param {any} stored */
    const resume = async ({ game, tree }) => {
      await this.#stage.document.restore(tree, game);
      this.#begin(game);
    };
    await Promise.all([restore("review", resume, () => {}), this.#importer.restore()]);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    this.#stage.refresh();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!this.#problems.element.hidden) return this.#problems.key(event);
    return !this.#board.hidden && (event.key === " " ? this.#values.playBest() : this.#stage.key(event));
  }

  /** Whether the form for a game is in view, with a place for its errors. */
  get isImporting() {
    return this.#isShown && !this.#sheet.hidden;
  }

  /** @param {File[] | string} given What was pasted or dropped. */
  take(given) {
    this.#showPart(this.#sheet);
    return this.#importer.take(given);
  }

  /** @param {Game} game */
  async open(game) {
    const previous = this.#game;
    this.#game = null;
    await this.#stage.document.open(game, 0).finally(() => (this.#game = previous));
    this.#begin(this.#stage.game);
    this.#changed(true);
  }

  /** @param {HTMLElement} shown */
  #showPart(shown) {
    for (const part of [this.#sheet, this.#board, this.#problems.element]) part.hidden = part !== shown;
    this.#back.hidden = !this.#game;
    this.#stage.refresh();
  }

  /** @param {boolean} isMistakes */
  #list(isMistakes) {
    this.#tabs.forEach((tab, index) => (tab.ariaPressed = `${(index === 0) === isMistakes}`));
    [this.#mistakes.hidden, this.#stage.moves.element.hidden] = [!isMistakes, isMistakes];
  }

  /** @param {Game} game */
  #begin(game) {
    [this.#game, this.#findings] = [game, null];
    this.#heading.textContent = `Review of ${title(game) ?? "a game"}`;
    this.#retry.end();
    this.#present();
    this.#showPart(this.#board);
    void this.#examine(game);
  }

  /** @param {Game} game */
  async #examine(game) {
    const signal = this.#reviews.begin();
    Object.assign(this.#bar, { max: game.moves.length, value: 0 });
    say(this.#waiting, `Reviewing ${count(game.moves.length, "move")}…`);
    try {
      this.#findings = await search({ kind: "review", game }, signal, (done) => (this.#bar.value = done));
      this.#present();
      this.#stage.refresh();
    } catch (error) {
      if (!signal.aborted) say(this.#waiting, sentence(error));
    }
  }

  /**
   * The game's move that led to the board (0) or came next (1), if it was a mistake.
   * @param {0 | 1} ahead
   */
  #mistake(ahead) {
    const { at, mainMoves } = this.#stage.place;
    const move = at === mainMoves ? this.#findings?.moves[at + ahead - 1] : undefined;
    return move?.grade ? move : undefined;
  }

  #remark() {
    const [last, next] = [this.#mistake(0), this.#mistake(1)];
    if (this.#retry.task || !this.#findings) return undefined;
    if (next) return `Here ${next.side} played ${explanation(next)}`;
    if (last) return `That was ${explanation(last)}`;
    const { opening, moves } = this.#findings;
    const { at, mainMoves } = this.#stage.place;
    const known = at === mainMoves ? moves[at - 1] : undefined;
    if (known?.bookDepth) return `The book values it at ${known.worth}, at depth ${known.bookDepth}.`;
    return at ? undefined : `${opening ? `${opening} opening. ` : ""}The review is ready.`;
  }

  #present() {
    const findings = this.#findings;
    this.#progress.hidden = !!findings;
    this.#graph.element.hidden = this.#summary.hidden = !findings;
    this.#stage.moves.notes = findings?.moves ?? [];
    enable(this.#export, findings);
    if (!findings) return fill(this.#mistakes);
    this.#graph.draw(findings.moves, this.#stage.place.step.size);
    fill(this.#summary, totalsTable(findings, this.#game?.names));

    const mistakes = findings.moves.filter((move) => move.grade);
    const before = (/** @type {Judged} */ move) => this.#stage.goTo(move.number - 1);
    const tasks = mistakes.map((mistake) => ({
      question: `${mistake.side} played ${mistake.square} at move ${mistake.number}, and lost ${count(mistake.lost, "disc")}. Find a better move.`,
      exact: mistake.exact,
      show: () => before(mistake),
      mistake,
    }));
    const retry = (/** @type {Judged} */ move) => this.#retry.begin(tasks, mistakes.indexOf(move));
    fill(
      this.#mistakes,
      mistakeList(findings, { show: before, retry }),
      this.#xotSwitch(findings.moves.length),
    );
  }

  /**
   * A bare transcript cannot say that its opening was drawn by lot.
   * @param {number} moves
   */
  #xotSwitch(moves) {
    const given = this.#game?.opening ?? 0;
    if (this.#stage.place.step.size !== 8 || moves <= XOT_MOVES || ![0, XOT_MOVES].includes(given))
      return null;
    const onchange = async () => {
      await this.#stage.goTo(0);
      await this.#stage.document.edit([{ kind: "given", moves: XOT_MOVES - given }]);
      await this.open(await this.#stage.document.with({ kind: "isolate", moves }));
    };
    const box = h("input", { type: "checkbox", checked: given > 0, onchange });
    return h("label", { class: "given small muted" }, box, `The first ${XOT_MOVES} moves were given (XOT)`);
  }

  /** @param {boolean} isEdit */
  #keep(isEdit) {
    if (this.#game) keep("review", { game: this.#game, tree: this.#stage.document }, isEdit);
  }

  /** @param {boolean} isEdit */
  #changed(isEdit) {
    if (!this.#game) return;
    this.#keep(isEdit);
    if (this.#retry.isLeft) {
      this.#retry.end();
      return this.#stage.refresh();
    }
    const retried = this.#retry.task?.mistake;
    // The review has the processor first.
    this.#values.follow(this.#isShown && !this.#board.hidden && !retried && !!this.#findings);
    this.#values.element.hidden = !!retried || !this.#findings;
    this.#graph.mark(Math.min(this.#stage.place.mainMoves, this.#game.moves.length));
    const current = retried ?? this.#mistake(1) ?? this.#mistake(0);
    for (const entry of this.#mistakes.querySelectorAll("li")) {
      entry.ariaCurrent = Number(entry.dataset.number) === current?.number ? "true" : null;
      if (entry.ariaCurrent) reveal(this.#mistakes, entry);
    }
  }
}
