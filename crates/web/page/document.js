// The game on a board. The service holds its tree: here it is only text, and a place in that.

import { Unreachable, call } from "./api.js";
import { complain } from "./dom.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Place} Place */
/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Revision} Revision */

/**
 * @typedef {object} Snapshot
 * @property {Game} game
 * @property {number} at
 * @property {Revision | null} [chapter] What the library had when it was last saved.
 * @property {boolean} [isSaved] Whether it has nothing that the library lacks.
 * @property {symbol} [visit] The same from the opening of a game until another is opened.
 */

/**
 * @typedef {object} Owner
 * @property {(change: { isEdit: boolean, isStepForward: boolean }) => void} changed
 * @property {() => { study: string, settings?: string } | null} savedAs Null if it is not saved.
 * @property {() => void} saved A try at saving has ended.
 */

const MAX_UNDO = 200;
const RETRY_MS = 2000;
/** Of what a view stores in the browser. The first release stored no number. */
const FORMAT = 2;

export class GameDocument {
  #owner;
  /** @type {{ game: Game, rows: import("./types.js").Row[], place: Place } | null} */
  #state = null;
  /** @type {Revision | null} */
  chapter = null;
  /** @type {ReturnType<Owner["savedAs"]>} Where changes that are not saved yet are to go. */
  #unsaved = null;
  /** Whether the last try at saving failed. */
  hasFailed = false;
  #hasWarned = false;
  #retry = 0;
  #visit = Symbol();
  /** @type {Record<"undo" | "redo", Snapshot[]>} */
  history = { undo: [], redo: [] };
  /** @type {Promise<unknown>} Requests are made in the order in which they were asked for. */
  idle = Promise.resolve();

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  get isLoaded() {
    return this.#state !== null;
  }

  get #loaded() {
    if (!this.#state) throw new Error("There is no game on the board");
    return this.#state;
  }

  get game() {
    return this.#loaded.game;
  }

  get rows() {
    return this.#loaded.rows;
  }

  get place() {
    return this.#loaded.place;
  }

  get isSaved() {
    return !this.#unsaved;
  }

  /** @returns {Snapshot & { format: number }} */
  toJSON() {
    const { game, place, chapter, isSaved } = this;
    return { format: FORMAT, game, at: place.at, chapter, isSaved, visit: this.#visit };
  }

  /**
   * @template T
   * @param {() => Promise<T>} action
   */
  #enqueue(action) {
    const done = this.idle.then(action);
    this.idle = done.catch(() => {});
    return done;
  }

  /**
   * @param {Snapshot} from
   * @param {Edit[]} edits
   * @param {{ list?: Snapshot[], isWork?: boolean }} options `list` takes the state that is left.
   */
  async #replace(from, edits, { list = this.history.undo, isWork = true } = {}) {
    const isSameVisit = from.visit === this.#visit;
    const { game, rows, ...place } = await call("board", { game: from.game, at: from.at, edits });
    if (!isSameVisit) await this.#leave();
    const before = this.#state && this.toJSON();
    const isEdit = game.record !== before?.game.record;
    if (before && isEdit) {
      list.push(before);
      list.splice(0, list.length - MAX_UNDO);
    }
    const isStepForward = isSameVisit && place.moves.slice(0, -1).join() === this.place.moves.join();
    this.#state = { game, rows, place };
    if (!isSameVisit)
      [this.#visit, this.chapter, this.#unsaved] = [from.visit ?? Symbol(), from.chapter ?? null, null];
    const isBlank = !game.moves.length && !place.comment && from.game.start.length <= 2;
    if (isSameVisit ? isEdit : !from.isSaved && !isBlank) this.#unsaved = this.#owner.savedAs();
    this.#owner.changed({ isEdit: isEdit && isWork, isStepForward: isStepForward && !!place.moves.length });
    await this.#save();
    return isEdit;
  }

  /** Work that could not be saved is left only by somebody who has been told so. */
  async #leave() {
    await this.#save();
    this.#hasWarned = !this.isSaved && !this.#hasWarned;
    if (this.#hasWarned)
      throw new Error("The game on the board is not saved. Export it, or do this again to leave it");
  }

  async #save() {
    clearTimeout(this.#retry);
    if (!this.#unsaved) return;
    const { game, place, chapter: base } = this;
    try {
      const chapter = await call("studies", { kind: "save", game, at: place.at, base, ...this.#unsaved });
      if (base && chapter.id !== base.id)
        complain("That chapter was changed elsewhere, so yours is saved beside it");
      [this.chapter, this.#unsaved] = [chapter, null];
    } catch (error) {
      complain(error);
      if (error instanceof Unreachable)
        this.#retry = setTimeout(() => this.#enqueue(() => this.#save()), RETRY_MS);
    }
    this.hasFailed = !this.isSaved;
    this.#owner.saved();
  }

  /**
   * Gives the game a study and a name.
   * @param {string} study
   * @param {string} name
   */
  saveAs(study, name) {
    return this.#enqueue(async () => {
      const { game, place, chapter: base } = this;
      const { id } = await call("studies", { kind: "save", game, at: place.at, base, study, name });
      [this.chapter, this.#unsaved] = [await call("studies", { kind: "move", id, study, name }), null];
      this.#owner.saved();
    });
  }

  /**
   * @param {Game} game
   * @param {number} at
   * @param {Pick<Snapshot, "chapter" | "isSaved">} [source] For a game that the library has.
   */
  open({ start, moves, names, opening, record }, at = moves.length, { chapter, isSaved = !!chapter } = {}) {
    return this.#enqueue(() =>
      this.#replace({ game: { start, moves, names, opening, record }, at, chapter, isSaved }, []),
    );
  }

  /**
   * Takes up what a view stored. The first release stored each line of the tree as a list of squares.
   * @param {Snapshot | { start: string, lines: string[][], at: string[] }} stored
   * @param {Partial<Game>} [details] What that release stored beside the lines.
   */
  restore(stored, details) {
    const options = { isWork: false };
    if (!("lines" in stored)) return this.#enqueue(() => this.#replace(stored, [], options));
    /** @type {Edit[]} */
    const edits = [...stored.lines, stored.at].flatMap((squares) => [
      { kind: "rewind" },
      { kind: "play", squares },
    ]);
    const game = { start: stored.start, moves: stored.lines[0], ...details };
    return this.#enqueue(() => this.#replace({ game, at: 0 }, edits, options));
  }

  /** @param {(place: Place) => number | null | undefined} target Asked once earlier requests are done. */
  goTo(target) {
    return this.#enqueue(async () => {
      const [at, from] = [target(this.place), this.place.at];
      if (at == null || at === from) return;
      this.#loaded.place = await call("board", { game: this.game, at });
      this.#owner.changed({ isEdit: false, isStepForward: this.place.links.back === from });
    });
  }

  /**
   * Edits the game, unless the board has moved on from `place` by then.
   * @param {Edit[]} edits
   */
  edit(edits, place = this.place) {
    return this.#enqueue(async () => {
      if (place === this.place && (await this.#replace(this.toJSON(), edits))) this.history.redo = [];
    });
  }

  /** @param {"undo" | "redo"} way */
  revert(way) {
    return this.#enqueue(async () => {
      const snapshot = this.history[way].pop();
      if (!snapshot) return;
      const list = this.history[way === "undo" ? "redo" : "undo"];
      await this.#replace(snapshot, [], { list }).catch((error) => {
        this.history[way].push(snapshot);
        throw error;
      });
    });
  }

  /**
   * The game as an edit would leave it.
   * @param {Edit} edit
   * @returns {Promise<Game>}
   */
  with(edit) {
    return this.#enqueue(
      async () => (await call("board", { game: this.game, at: this.place.at, edits: [edit] })).game,
    );
  }
}
