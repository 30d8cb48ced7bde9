// Games coming in: whatever is pasted, dropped or chosen.

import { Latest, call } from "./api.js";
import { button, complain, count, field, fill, guarded, h, pause, sentence, sizeSelect } from "./dom.js";
import { title } from "./export.js";
import { keepFiles, keptFiles } from "./store.js";

/** @typedef {import("./types.js").About} About */
/** @typedef {import("./types.js").Found} Found */
/** @typedef {import("./types.js").Listing} Listing */

/** Each search sends the file again, so it waits for a lull in the typing. */
const TYPING_MS = 200;
const SCORES = "scores of problems";
/** WTHOR keeps the names of players and of tournaments in two files of their own. */
const NAME_FILES = [/\.jou$/i, /\.trn$/i];

/** @param {File} file */
const kindOf = ({ name }) => NAME_FILES.findIndex((ending) => ending.test(name));

/** @param {File} file */
export const isOfGames = (file) => kindOf(file) < 0;

/** @param {Found} game */
const isPosition = ({ moves, result }) => !moves.length && !result;

/** @param {File[] | string} given */
export const filesOf = (given) => (typeof given === "string" ? [new File([given], "")] : given);

/**
 * Sends a file of games, with the files of names that are among `others`.
 * @param {"read" | "import"} route
 * @param {File} file
 * @param {File[]} others
 * @param {About} about
 * @param {Record<string, string | number>} query
 */
export async function upload(route, file, others, { maxFileBytes }, query) {
  const [players, tournaments] = [0, 1].map(
    (kind) => others.find((one) => kindOf(one) === kind) ?? new Blob(),
  );
  const body = new Blob([players, tournaments, file]);
  const command = route === "read" ? "review" : "library import";
  if (body.size > maxFileBytes)
    throw new Error(`That is over the limit of ${maxFileBytes >> 20} MB: outflank ${command} takes any size`);
  return call(route, body, { ...query, players: players.size, tournaments: tournaments.size });
}

/**
 * @param {File[] | string} given
 * @param {About} about
 * @returns {Promise<Listing>}
 */
export async function readGames(given, about, { size = "0", find = "" } = {}) {
  const games = filesOf(given).filter(isOfGames);
  if (games.length !== 1)
    throw new Error("Give one file of games, and for WTHOR its .jou and .trn files too");
  return upload("read", games[0], filesOf(given), about, { size: Number(size), find });
}

/**
 * Fails if there is no game in what is given. Files of names alone are for games given before.
 * @param {File[] | string} given
 * @param {About} about
 */
export async function check(given, about) {
  if (filesOf(given).some(isOfGames)) await readGames(given, about);
}

export class Importer {
  #about;
  #label;
  #open;
  /** @type {File[]} Those whose games are listed. */
  #files = [];
  /** @type {File[]} Those that could not be read. */
  #failed = [];
  #readings = new Latest();

  #text = h("textarea", { rows: 5, spellcheck: "false", placeholder: "f5d6c3d3c4f4…" });
  #size;
  #picker = h("input", { type: "file", multiple: true, hidden: true });
  #fault = h("p", { class: "fault", role: "alert" });
  #find = h("input", { type: "search", oninput: () => this.#read(this.#files, TYPING_MS) });
  #count = h("p", { class: "small muted", role: "status" });
  #games = h("ol", { class: "games" });
  #chooser = h(
    "div",
    { class: "stack", hidden: true },
    field("Find a player, an event or a date", this.#find),
    this.#count,
    this.#games,
  );

  /**
   * @param {About} about
   * @param {string} label Of the button that takes the text.
   * @param {(game: Found, problems: Found[]) => unknown} open `problems` are the positions listed with it.
   */
  constructor(about, label, open) {
    this.#about = about;
    this.#label = label;
    this.#open = open;
    this.#size = sizeSelect(about.sizes);
    this.#size.prepend(h("option", { value: 0 }, "Whichever fits"));
    this.#size.value = "0";
    this.#picker.onchange = guarded(async () => {
      await this.take([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    this.#size.onchange = guarded(
      () => this.#fault.textContent && this.#read(this.#failed.length ? this.#failed : this.#files),
    );
    this.#find.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
    const submit = () => {
      if (this.#text.value.trim()) return this.take(this.#text.value);
      this.#fault.textContent = this.#chooser.hidden
        ? "Paste a game, or choose a file."
        : "Choose a game from the list.";
    };
    const actions = h(
      "div",
      { class: "buttons end" },
      button("Choose a file", () => this.#picker.click()),
      button(label, submit, { class: "primary" }),
    );
    const advice =
      "A transcript, GGF, PGN, SGF, WTHOR, JSON, CSV or a position. You can also paste, or drop a file, anywhere on this page.";
    this.element = h(
      "div",
      { class: "stack" },
      h("p", { class: "muted" }, advice),
      field("Game", this.#text),
      h("div", { class: "import-options" }, field("Board, if the game does not say", this.#size), actions),
      this.#picker,
      this.#fault,
      this.#chooser,
    );
  }

  /** Lists the games of the file that was open before a reload. */
  async restore() {
    if (this.#files.length) return;
    this.#files = (await keptFiles(this.#label)).map(({ name, bytes }) => new File([bytes], name));
    if (this.#files.some(isOfGames)) await this.#read(this.#files);
  }

  /** @param {File[] | string} given */
  async take(given) {
    const files = filesOf(given);
    this.#text.value = typeof given === "string" ? given : "";
    this.#find.value = "";
    // Games and their names may come one after the other.
    const others = this.#files.filter((old) => files.every((file) => kindOf(file) !== kindOf(old)));
    if (files.every((file) => kindOf(file) >= 0)) this.#files = [...files, ...others];
    await this.#read([...files, ...others]);
  }

  /**
   * A list of games stays until another list takes its place.
   * @param {File[]} files
   */
  async #read(files, delay = 0) {
    const signal = this.#readings.begin();
    if (delay) await pause(delay);
    try {
      signal.throwIfAborted();
      const listing = await readGames(files, this.#about, { size: this.#size.value, find: this.#find.value });
      const isList = listing.total > 1 || listing.unread > 0;
      if (isList && !delay) {
        // A copy, since the browser cannot read a file that has changed on the disk.
        const copies = await Promise.all(
          files.map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() })),
        );
        this.#files = copies.map(({ name, bytes }) => new File([bytes], name));
        await keepFiles(this.#label, copies);
      }
      signal.throwIfAborted();
      this.#fault.textContent = listing.faults.map(sentence).join("\n");
      if (isList) return this.#offer(listing);
      const [game] = listing.games;
      const isProblem = game.dropped.includes(SCORES) || files.some(({ name }) => /\.obf$/i.test(name));
      await this.#choose(game, isProblem ? [game] : []);
    } catch (error) {
      if (signal.aborted) return;
      this.#failed = files;
      this.#fault.textContent = sentence(error);
    }
  }

  /**
   * @param {Found} game
   * @param {Found[]} neighbours
   */
  async #choose(game, neighbours) {
    await this.#open(game, neighbours.filter(isPosition));
    const dropped = game.dropped.filter((what) => what !== SCORES);
    if (dropped.length) complain(`The board does not keep these parts of the file: ${dropped.join(", ")}`);
  }

  /** @param {Listing} listing */
  #offer({ games, total, matching, unread }) {
    const counts = [
      `${matching < total ? `${matching} of ` : ""}${count(total, games.some(isPosition) ? "position" : "game")}.`,
      games.length < matching && `The first ${games.length} are listed.`,
      unread && `${unread} could not be read.`,
    ];
    this.#count.textContent = counts.filter(Boolean).join(" ");
    const entries = games.map((game) => {
      const name = h(
        "span",
        {},
        h("b", {}, title(game) ?? `${isPosition(game) ? "Problem" : "Game"} ${game.number}`),
        h("span", { class: "small muted" }, game.caption),
      );
      const result = h(
        "span",
        { class: "muted" },
        game.result ?? (isPosition(game) ? `${game.turn} to move` : count(game.moves.length, "move")),
      );
      return h(
        "li",
        {},
        h("button", { type: "button", onclick: () => this.#choose(game, games) }, name, result),
      );
    });
    fill(this.#games, ...entries);
    [this.#chooser.hidden, this.#failed] = [false, []];
    this.#chooser.scrollIntoView({ block: "nearest" });
  }
}
