// Play: a game against a level, or between two people.

import { Latest, search } from "./api.js";
import { ask, button, buttons, enable, field, h, pause, persistently, select, sizeSelect } from "./dom.js";
import { exportGame } from "./export.js";
import { offerSaved } from "./saved.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { Values } from "./values.js";

/** @typedef {import("./types.js").Place} Place */

/**
 * Level 0 is a second person.
 * @typedef {{ level: number, side: import("./types.js").Side }} Settings
 */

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

  /** @type {Stage} */
  #stage = new Stage({
    isGame: true,
    changed: (isEdit) => this.#changed(isEdit),
    savedAs: () => ({ view: "Play", settings: this.#settings }),
    mayMove: () => this.#isPersonsTurn,
    choose: (square) => this.#choose(square),
    remark: () =>
      this.#isPaused ? "The game is paused: choose Play on, or step to one of your turns." : undefined,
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
    /** @param {import("./saved.js").Saved} saved */
    const open = ({ settings, game, at }) => {
      [this.#settings, this.#standing] = [/** @type {Settings} */ (settings), null];
      return stage.document.open(game, at);
    };
    const panel = h(
      "div",
      { class: "panel card" },
      buttons(
        button("New game", () => this.#newGame(), { class: "primary" }),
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
        button("Saved games", () => offerSaved(({ view }) => view === "Play", open)),
      ),
    );
    this.element = h("section", {}, h("h1", { class: "unseen" }, "Play"), stage.layOut(panel));
  }

  load() {
    /** @param {any} stored */
    const resume = ({ terms: { level, side }, tree, standing = null }) => {
      [this.#settings, this.#standing] = [{ level, side }, standing];
      return this.#stage.document.restore(tree, { names: this.#names });
    };
    return restore("play", resume, () => this.#begin(this.#settings, "8"));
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
   * @param {string} size
   */
  async #begin(settings, size) {
    const previous = this.#settings;
    [this.#settings, this.#standing] = [settings, null];
    await this.#stage.document.open({ start: size, moves: [], names: this.#names }).catch((error) => {
      this.#settings = previous;
      throw error;
    });
  }

  #newGame() {
    const { sizes, levels } = this.#app.about;
    const size = sizeSelect(sizes);
    size.value = `${this.#stage.place.step.size}`;
    const opponent = select(
      [
        [0, "A second person"],
        ...levels.map((name, index) => /** @type {[number, string]} */ ([index + 1, name])),
      ],
      this.#settings.level,
    );
    const side = select(
      [
        ["Black", "Black"],
        ["White", "White"],
      ],
      this.#settings.side,
    );
    opponent.onchange = () => (side.disabled = opponent.value === "0");
    side.disabled = !this.#settings.level;
    const confirm = () => {
      const [level, own] = [Number(opponent.value), side.value === "White" ? "White" : "Black"];
      return this.#begin({ level, side: /** @type {Settings["side"]} */ (own) }, size.value);
    };
    const fields = h("div", { class: "fields" }, field("Board", size), field("You play", side));
    ask("New game", [field("Opponent", opponent), fields], { label: "Start", confirm });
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
    this.#isResuming = true;
    this.#stage.refresh();
  }

  /** @param {string} square */
  async #choose(square) {
    if (this.#isPaused) return this.#resume();
    await this.#stage.attempt(square);
    // A move that is played again keeps what followed it, so the engine's reply is there already.
    if (this.#isPaused) this.#resume();
  }

  /** @param {boolean} isEdit */
  async #changed(isEdit) {
    const { place } = this.#stage;
    const { step, moves } = place;
    if (this.#standing !== null) this.#standing = Math.max(this.#standing, moves.length);
    keep("play", { terms: this.#settings, tree: this.#stage.document, standing: this.#standing }, isEdit);
    enable(this.#undo, this.#earlierTurn(place) !== null);
    enable(this.#redo, this.#laterTurn(place) !== null);
    enable(this.#review, this.#movesPlayed);
    this.#review.classList.toggle("primary", !!step.result);
    this.#hints.ariaPressed = `${this.#values.isOn}`;
    this.#playOn.hidden = !this.#isPaused;
    this.#values.follow(this.#isShown && this.#isPersonsTurn);

    const signal = this.#replies.begin();
    const isDue = this.#isShown && !step.result && !this.#isPersonsTurn && !this.#isPaused;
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
    const job = { kind: "reply", position: step.position, level: this.#settings.level };
    const [square] = await Promise.all([persistently(() => search(job, signal), signal), delay]);
    await persistently(() => this.#stage.play([square], place), signal);
  }
}
