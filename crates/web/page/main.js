// The frame of the page: which view is shown, the theme, and what is typed, pasted or dropped.

import { Analysis } from "./analysis.js";
import { HAS_SERVER, call, search, warmUp } from "./api.js";
import { complain, guarded, iconButton } from "./dom.js";
import { check } from "./import.js";
import { Library } from "./library.js";
import { linkedLine } from "./link.js";
import { Play } from "./play.js";
import { Practice, isAnythingDue } from "./practice.js";
import { Review } from "./review.js";
import { keep, kept } from "./store.js";
import { Tournaments } from "./tournaments.js";
import { Wythoff } from "./wythoff.js";

/** @typedef {import("./types.js").Game} Game */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => Promise<unknown>} load Called once, before it is first shown.
 * @property {(isShown: boolean, place?: string[]) => unknown} show A view that is not shown runs no search.
 * @property {(event: KeyboardEvent) => boolean} [key] True if the key did something.
 */

class App {
  /** @type {Record<string, View | undefined>} */
  #views;
  /** @type {Map<View, Promise<unknown>>} */
  #loads = new Map();
  /** @type {View | null} */
  #shown = null;
  #play;
  #analysis;
  #review;
  #library;
  #practice;
  #usual;

  /**
   * @param {import("./types.js").About} about
   * @param {boolean} isDue Whether there is something to practise today.
   */
  constructor(about, isDue) {
    this.about = about;
    this.#usual = about.events.length ? "tournaments" : isDue ? "practice" : "play";
    this.#play = new Play(this);
    this.#library = new Library(this);
    this.#practice = new Practice(this);
    this.#analysis = new Analysis(this);
    this.#review = new Review(this);
    this.#views = {
      play: this.#play,
      analysis: this.#analysis,
      review: this.#review,
      library: this.#library,
      practice: this.#practice,
      ...(HAS_SERVER && { tournaments: new Tournaments(this) }),
      wythoff: new Wythoff(this),
    };
  }

  /** @param {View} view */
  #load(view) {
    if (!this.#loads.has(view)) {
      const failed = (/** @type {unknown} */ error) => {
        this.#loads.delete(view);
        throw error;
      };
      this.#loads.set(view, view.load().catch(failed));
    }
    return this.#loads.get(view);
  }

  /** Shows the view that the address names. */
  async route() {
    const { hash } = location;
    const [asked, ...place] = hash.slice(1).split("/");
    if (asked === "game") return this.#follow(place);
    const name = Object.hasOwn(this.#views, asked) ? asked : this.#usual;
    const view = /** @type {View} */ (this.#views[name]);
    await this.#load(view);
    if (location.hash !== hash) return;
    if (view !== this.#shown) {
      this.#shown?.show(false);
      document.querySelector("main")?.replaceChildren(view.element);
    }
    this.#shown = view;
    for (const link of document.querySelectorAll(".masthead a")) {
      link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
      if (link.ariaCurrent) document.title = `${link.textContent} · Outflank`;
    }
    await view.show(!document.hidden, place);
  }

  /**
   * Opens a shared link, once: a reload then finds whatever has been made of the game.
   * @param {string[]} parts
   * @returns {Promise<void>}
   */
  async #follow(parts) {
    history.replaceState(null, "", "#analysis");
    await this.route();
    const line = await linkedLine(parts);
    await this.analyse(line, line.moves.length, true);
  }

  /**
   * @param {Game} game
   * @param {number} at The position that is to be on the board.
   * @param {boolean} isSaved Whether it needs no saving until it is edited.
   */
  analyse(game, at, isSaved = false) {
    return this.#openInAnalysis(game, at, { isSaved });
  }

  /** @param {import("./types.js").Chapter} chapter */
  study({ game, at, chapter }) {
    return this.#openInAnalysis(game, at, { chapter });
  }

  /** @param {Parameters<Analysis["open"]>} what */
  async #openInAnalysis(...what) {
    await this.#load(this.#analysis);
    await this.#analysis.open(...what);
    location.hash = "analysis";
  }

  /** Then the library has whatever the browser alone had kept of them. */
  loadBoards() {
    return Promise.all([this.#load(this.#play), this.#load(this.#analysis)]);
  }

  /** @param {import("./types.js").Line} line */
  async spar(line) {
    await this.#load(this.#play);
    this.#play.newGame(line);
  }

  /**
   * Adds a game to the library, and sets the puzzles that it gives.
   * @param {Game} game
   */
  async practise(game) {
    complain("Looking for puzzles in this game");
    const { id } = await call("library", { kind: "add", game });
    await search({ kind: "examine", game: id, filter: {}, latest: 1 }, new AbortController().signal);
    location.hash = "practice";
    await this.#practice.solve({ game: id });
  }

  /** @param {Game} game */
  async review(game) {
    // A position has no move to review.
    if (!game.moves.length) return this.analyse(game, 0);
    await this.#load(this.#review);
    await this.#review.open(game);
    location.hash = "review";
  }

  /**
   * Whatever is pasted or dropped is reviewed, unless the analysis board or the library is open.
   * @param {DataTransfer | null} transfer
   */
  async take(transfer) {
    const given = transfer?.files.length ? [...transfer.files] : transfer?.getData("text");
    if (!given) return;
    if (this.#shown === this.#library) return this.#library.take(given);
    // What is no game gets its error here, and the view stays.
    if (this.#shown !== this.#analysis && !this.#review.isImporting) await check(given, this.about);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (this.#shown === this.#analysis) return this.#analysis.take(given);
    location.hash = "review";
    await this.route();
    await this.#review.take(given);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // The field for moves hands the arrows back once it is empty.
    const isIdleField = target.matches(".steps input:placeholder-shown") && event.key.length > 1;
    // A dialog that has just closed can keep the focus until the next frame.
    const takesKeys = isField(target) || target.closest("dialog[open], select, [type=range], .scroller");
    if (takesKeys && !isIdleField) return;
    if (event.key === " " && target.matches("button, input, summary")) return;
    if (event.key === "?") showKeys();
    else if (this.#shown?.key?.(event)) event.preventDefault();
  }
}

/** @param {EventTarget | null} target */
function isField(target) {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
}

function releaseFocus() {
  const control = document.activeElement;
  if (control instanceof HTMLElement && control.matches("main :is(button, [type=checkbox]), header button"))
    control.blur();
}

function showKeys() {
  /** @type {HTMLDialogElement} */ (document.getElementById("keys")).showModal();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  // Back at the system's theme, the page follows the system again.
  if (dataset.theme === system) dataset.theme = "";
  keep("theme", dataset.theme);
}

/** @param {App} app */
function listen(app) {
  const route = guarded(() => app.route());
  const take = guarded(app.take.bind(app));
  addEventListener("hashchange", route);
  addEventListener("visibilitychange", route);
  addEventListener("keydown", (event) => app.key(event));
  addEventListener("paste", (event) => isField(event.target) || take(event.clipboardData));
  // A control that kept the focus after a click would take the space bar from the board.
  addEventListener("click", (event) => event.detail && releaseFocus(), true);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    void take(event.dataTransfer);
  });
}

document.documentElement.dataset.theme = kept("theme") ?? "";
document
  .querySelector(".masthead")
  ?.append(
    iconButton("keys", "Keys", showKeys),
    iconButton("theme", "Switch between light and dark", switchTheme),
  );
if (!HAS_SERVER) document.querySelector('.masthead [href="#tournaments"]')?.remove();
void guarded(async () => {
  // A library that cannot be read says so in its own views, and leaves the others working.
  const isDue = location.hash ? false : isAnythingDue().catch(() => false);
  const app = new App(await call("about"), await isDue);
  listen(app);
  await app.route().finally(warmUp);
})();
