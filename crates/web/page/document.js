// The game on a board. The service holds its tree: here it is only text, and a place in that.

import { call } from "./api.js";
import { save } from "./saved.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Place} Place */
/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {{ game: Game, at: number, id: string | null }} Snapshot */

/**
 * @typedef {object} Owner
 * @property {(change: { isEdit: boolean, isStepForward: boolean }) => void} changed
 * @property {() => { view: string, settings?: unknown } | null} savedAs Null if it is not saved.
 */

const MAX_UNDO = 200;

export class GameDocument {
  #owner;
  /** @type {{ game: Game, rows: import("./types.js").Row[], place: Place } | null} */
  #state = null;
  /** @type {string | null} Among the saved games. */
  #id = null;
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

  /** @returns {Snapshot} */
  toJSON() {
    return { game: this.game, at: this.place.at, id: this.#id };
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
    const { game, rows, ...place } = await call("board", { game: from.game, at: from.at, edits });
    const before = this.#state && this.toJSON();
    const isEdit = game.record !== before?.game.record;
    const isSameGame = from.game === before?.game;
    if (before && isEdit) {
      list.push(before);
      list.splice(0, list.length - MAX_UNDO);
    }
    const isStepForward = isSameGame && place.moves.slice(0, -1).join() === this.place.moves.join();
    this.#state = { game, rows, place };
    const savedAs = this.#owner.savedAs();
    const isBlank = !game.moves.length && !place.comment && from.game.start.length <= 2;
    const previous = (from.id && from.id === before?.id ? before : from).game.record;
    this.#id = savedAs && !isBlank ? save({ ...savedAs, game, at: place.at }, from.id, previous) : null;
    this.#owner.changed({ isEdit: isEdit && isWork, isStepForward: isStepForward && !!place.moves.length });
    return isEdit;
  }

  /**
   * @param {Game} game
   * @param {number} at
   */
  open({ start, moves, names, opening, record }, at = moves.length) {
    return this.#enqueue(() =>
      this.#replace({ game: { start, moves, names, opening, record }, at, id: null }, []),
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
    return this.#enqueue(() => this.#replace({ game, at: 0, id: null }, edits, options));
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
    return this.#enqueue(async () => (await call("board", { ...this.toJSON(), edits: [edit] })).game);
  }
}
