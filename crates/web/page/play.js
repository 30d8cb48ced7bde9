// Play: a game against a level, or between two people.

import { Latest, search } from "./api.js";
import { Clocks } from "./clocks.js";
import { button, buttons, enable, guarded, h, pause, persistently } from "./dom.js";
import { exportGame } from "./export.js";
import { askForGame, startingTimes } from "./new-game.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { offerStudies } from "./studies.js";
import { Values } from "./values.js";

/** @typedef {import("./types.js").Place} Place */
/** @typedef {import("./new-game.js").Settings} Settings */

/** The engine waits this long, so that the eye can follow both moves; longer after a pass. */
const DELAY_MS = 450;
const PASS_DELAY_MS = 1100;

export class Play {
  #app;
  /** @type {Settings} */
  #settings = { level: 3, side: "Black" };
  #isShown = false;
  #replies = new Latest();
  /** @type {number | null} After Undo, how many moves still count. Stepping back only looks. */
  #standing = null;
  /** Whether the engine is to move even though the game has later moves. */
  #isResuming = false;
  #clocks = new Clocks(guarded((side) => this.#stage.document.edit([{ kind: "flag", side }])));

  /** @type {Stage} */
  #stage = new Stage({
    isGame: true,
    changed: (isEdit) => this.#changed(isEdit),
    savedAs: () => ({ study: "Play", settings: JSON.stringify(this.#settings) }),
    saved: () => this.#keep(false),
    clocks: this.#clocks.faces,
    mayMove: () => this.#isPersonsTurn && !this.#clocks.flagged,
    choose: (square) => this.#choose(square),
    remark: () => this.#remark(),
  });
  #values = new Values(this.#stage, 0);
  #undo = button("Undo", async () => {
    await this.#stage.document.goTo((place) => this.#earlierTurn(place));
    this.#standing = this.#stage.place.moves.length;
    this.#stage.refresh();
  });
  #redo = button("Redo", () => this.#stage.document.goTo((place) => this.#laterTurn(place)));
  #hints = button("Hints", () => {
    this.#values.isOn = !this.#values.isOn;
    this.#stage.refresh();
  });
  #playOn = buttons(button("Play on", () => this.#resume(), { class: "primary" }));
  #review = button("Review", async () =>
    this.#app.review(await this.#stage.document.with({ kind: "isolate", moves: this.#movesPlayed })),
  );

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#app = app;
    const stage = this.#stage;
    /** @param {import("./types.js").Chapter} saved */
    const open = ({ settings, game, at, chapter }) =>
      this.#open({ level: 0, side: "Black", ...JSON.parse(settings ?? "{}"), clock: "" }, () =>
        stage.document.open(game, at, { chapter }),
      );
    const panel = h(
      "div",
      { class: "panel card" },
      buttons(
        button("New game", () => this.newGame(), { class: "primary" }),
        this.#undo,
        this.#redo,
        this.#hints,
      ),
      stage.status,
      this.#playOn,
      stage.moves.element,
      buttons(
        button("Analyse", () => app.analyse(stage.game, stage.place.at)),
        this.#review,
        button("Export", () => exportGame(stage.game)),
        button("Saved games", () => offerStudies("Saved games", app, open, { only: "Play" })),
      ),
    );
    this.element = h("section", {}, h("h1", { class: "unseen" }, "Play"), stage.layOut(panel));
  }

  load() {
    /** @param {any} stored */
    const resume = ({ terms: { level, side, clock }, tree, standing = null, times = null }) => {
      [this.#settings, this.#standing, this.#clocks.times] = [{ level, side, clock }, standing, times];
      return this.#stage.document.restore(tree, { names: this.#names });
    };
    return restore("play", resume, () => this.#begin(this.#settings, { start: "8", moves: [] }));
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    this.#stage.refresh();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return event.key === " " ? this.#values.playBest() : this.#stage.key(event);
  }

  get #names() {
    const { level, side } = this.#settings;
    const engine = this.#app.about.levels[level - 1];
    return level ? { Black: engine, White: engine, [side]: "You" } : undefined;
  }

  /**
   * @param {Settings} settings
   * @param {() => Promise<unknown>} putOnBoard
   */
  async #open(settings, putOnBoard) {
    const previous = /** @type {const} */ ([this.#settings, this.#standing, this.#clocks.times]);
    [this.#settings, this.#standing, this.#clocks.times] = [settings, null, startingTimes(settings)];
    await putOnBoard().catch((error) => {
      [this.#settings, this.#standing, this.#clocks.times] = previous;
      throw error;
    });
  }

  /**
   * @param {Settings} settings
   * @param {import("./types.js").Line} line Nobody has chosen its moves, so a review blames none.
   */
  #begin(settings, line) {
    return this.#open(settings, () =>
      this.#stage.document.open({ ...line, names: this.#names, opening: line.moves.length }),
    );
  }

  /** @param {import("./types.js").Line} [given] A position to play from. */
  newGame(given) {
    const last = { ...this.#settings, size: this.#stage.place.step.size };
    askForGame(this.#app.about, last, given, async (settings, line) => {
      await this.#begin(settings, line);
      location.hash = "play";
    });
  }

  #remark() {
    const { flagged } = this.#clocks;
    if (flagged) return `${flagged} has lost on time. Choose Play on to go on without clocks.`;
    return this.#isPaused ? "The game is paused: choose Play on, or step to one of your turns." : undefined;
  }

  get #isPersonsTurn() {
    return !this.#settings.level || this.#stage.place.step.turn === this.#settings.side;
  }

  /** The engine does not move while someone looks back through the game. */
  get #isPaused() {
    return !this.#isPersonsTurn && this.#stage.place.links.forward !== null && !this.#isResuming;
  }

  get #movesPlayed() {
    const { moves, lineMoves } = this.#stage.place;
    return Math.max(moves.length, Math.min(lineMoves, this.#standing ?? lineMoves));
  }

  /** @param {Place} place */
  #earlierTurn({ links }) {
    return this.#settings.level ? links.earlier[this.#settings.side] : links.back;
  }

  /** @param {Place} place */
  #laterTurn({ links }) {
    if (!this.#settings.level || links.forward === null) return links.forward;
    return links.later[this.#settings.side] ?? links.end;
  }

  #resume() {
    if (this.#clocks.flagged) this.#clocks.times = null;
    this.#isResuming = true;
    this.#stage.refresh();
  }

  /** @param {string} square */
  async #choose(square) {
    if (this.#clocks.flagged) return;
    if (this.#isPaused) return this.#resume();
    const { step } = this.#stage.place;
    await this.#stage.attempt(square);
    if (this.#stage.place.step !== step) this.#clocks.credit(step.turn);
    // A move that is played again keeps what followed it, so the engine's reply is there already.
    if (this.#isPaused) this.#resume();
  }

  /** @param {boolean} isEdit */
  #keep(isEdit) {
    const [terms, standing, { times }] = [this.#settings, this.#standing, this.#clocks];
    keep("play", { terms, tree: this.#stage.document, standing, times }, isEdit);
  }

  /** @param {boolean} isEdit */
  async #changed(isEdit) {
    const { place } = this.#stage;
    const { step, moves } = place;
    if (this.#standing !== null) this.#standing = Math.max(this.#standing, moves.length);
    this.#keep(isEdit);
    enable(this.#undo, this.#earlierTurn(place) !== null);
    enable(this.#redo, this.#laterTurn(place) !== null);
    enable(this.#review, this.#movesPlayed);
    const isOver = !!step.result || !!this.#clocks.flagged;
    this.#review.classList.toggle("primary", isOver);
    this.#hints.ariaPressed = `${this.#values.isOn}`;
    this.#playOn.hidden = !this.#isPaused && !this.#clocks.flagged;
    this.#values.follow(this.#isShown && this.#isPersonsTurn);

    // The computer's clock runs only while it searches, and nobody's while they look back.
    const isThinking = this.#isPersonsTurn && moves.length === this.#movesPlayed;
    this.#clocks.run(this.#isShown && !isOver && isThinking ? step.turn : null);

    const signal = this.#replies.begin();
    const isDue = this.#isShown && !isOver && !this.#isPersonsTurn && !this.#isPaused;
    this.#isResuming = false;
    if (isDue) await this.#reply(place, signal);
  }

  /**
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  async #reply(place, signal) {
    const { step, links } = place;
    const delay = pause(step.passed ? PASS_DELAY_MS : DELAY_MS);
    if (links.forward !== null) {
      await delay;
      signal.throwIfAborted();
      await this.#stage.goTo(links.forward);
      if (this.#isPaused) this.#resume();
      return;
    }
    const think = async () => {
      const { times } = this.#clocks;
      const clock = times && { left: times[step.turn], increment: times.increment };
      this.#clocks.run(step.turn);
      const job = { kind: "reply", position: step.position, level: this.#settings.level, clock };
      return search(job, signal).finally(() => signal.aborted || this.#clocks.run(null));
    };
    const [square] = await Promise.all([persistently(think, signal), delay]);
    this.#clocks.credit(step.turn);
    await persistently(() => this.#stage.play([square], place), signal);
  }
}
