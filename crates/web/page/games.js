// The library's games: importing them, and searching them.

import { Latest, call } from "./api.js";
import { ask, button, count, field, fill, guarded, h, pause, say, select, sentence } from "./dom.js";
import { FilterFields, gameButton, players } from "./filters.js";
import { filesOf, isOfGames, upload } from "./import.js";

/** @typedef {import("./types.js").ListedGame} ListedGame */

const TYPING_MS = 150;
const MAX_MESSAGES = 8;

export class Games {
  #app;
  #searches = new Latest();
  #filter = new FilterFields();
  #event = h("input", { type: "search" });
  #opening;
  #result = select(
    [
      ["", "Any"],
      ["black", "Black won"],
      ["white", "White won"],
      ["draw", "A draw"],
      ["win", "The player won"],
      ["loss", "The player lost"],
    ],
    "",
  );
  #news = h("p", { role: "status" });
  #faults = h("p", { class: "fault", role: "alert" });
  #count = h("p", { class: "small muted", role: "status" });
  #games = h("ol", { class: "games" });
  #more = button("More", () => this.#search(this.#games.children.length), { class: "link", hidden: true });

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#opening = select(
      [["", "Any"], ...app.about.openings.map((name) => /** @type {[string, string]} */ ([name, name]))],
      "",
    );
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = guarded(() => this.take([...(picker.files ?? [])]).finally(() => (picker.value = "")));
    const advice =
      "Any format, or a zip. For WTHOR, choose the .jou and .trn files too. You can also drop files here.";
    const more = [
      field("Event", this.#event),
      field("Opening", this.#opening),
      field("Result", this.#result),
    ];
    this.element = h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "buttons" },
        button("Import files", () => picker.click(), { class: "primary" }),
        h("span", { class: "small muted" }, advice),
      ),
      picker,
      this.#news,
      this.#faults,
      h(
        "div",
        { class: "stack", oninput: () => this.#search(0, TYPING_MS) },
        this.#filter.element,
        h("div", { class: "fields" }, ...more),
      ),
      this.#count,
      this.#games,
      this.#more,
    );
  }

  refresh() {
    return this.#search(0);
  }

  /** @param {File[] | string} given */
  async take(given) {
    const files = filesOf(given);
    const [sources, totals] = [files.filter(isOfGames), { games: 0, added: 0, faults: 0 }];
    /** @type {string[]} */
    const messages = sources.length ? [] : ["Choose the files of games together with their names"];
    for (const [index, file] of sources.entries()) {
      say(
        this.#news,
        `Importing file ${index + 1} of ${sources.length}: ${count(totals.games, "game")} so far…`,
      );
      const failed = (/** @type {Error} */ { message }) => ({
        games: 0,
        added: 0,
        faults: 1,
        messages: [`${file.name}: ${message}`],
      });
      const done = await upload("import", file, files, this.#app.about, {
        name: file.name || "The text",
      }).catch(failed);
      for (const total of /** @type {const} */ (["games", "added", "faults"])) totals[total] += done[total];
      messages.push(...done.messages);
    }
    const { games, added, faults } = totals;
    const news = [
      `Added ${count(added, "game")}.`,
      games > added && `The library had ${(games - added).toLocaleString("en")} already.`,
      faults && `${faults} could not be read.`,
    ];
    this.#faults.textContent = messages
      .slice(0, MAX_MESSAGES)
      .map((text) => text.replace(/\.?$/, "."))
      .join("\n");
    await this.#search(0);
    say(this.#news, news.filter(Boolean).join(" "));
  }

  /** @param {number} skip */
  async #search(skip, delay = 0) {
    const signal = this.#searches.begin();
    await pause(delay);
    signal.throwIfAborted();
    const terms = {
      filter: this.#filter.value,
      event: this.#event.value,
      opening: this.#opening.value,
      result: this.#result.value,
    };
    /** @type {{ total: number, matching: number, games: ListedGame[] } | Error} */
    const found = await call("library", { kind: "search", ...terms, skip }).catch((error) => error);
    signal.throwIfAborted();
    if (!skip) fill(this.#games);
    this.#more.hidden = true;
    if (found instanceof Error) return say(this.#count, sentence(found));
    const { total, matching, games } = found;
    this.#games.append(...games.map((game) => this.#entry(game)));
    this.#more.hidden = this.#games.children.length >= matching;
    say(
      this.#count,
      `${matching < total ? `${matching.toLocaleString("en")} of ` : ""}${count(total, "game")}.`,
    );
  }

  /** @param {ListedGame} game */
  #entry(game) {
    const { id } = game;
    const review = async () => this.#app.review(await call("library", { kind: "game", id }));
    const remove = () => {
      const confirm = () => call("library", { kind: "remove", id }).then(() => this.#search(0));
      ask("Take this game out of the library?", [h("p", {}, players(game))], { label: "Remove", confirm });
    };
    const action = (/** @type {string} */ verb, /** @type {() => unknown} */ act) =>
      button(verb, act, { class: "link small", "aria-label": `${verb} ${players(game)}` });
    return h(
      "li",
      {},
      gameButton(game, (whole) => this.#app.analyse(whole, 0, true)),
      action("Review", review),
      action("Remove", remove),
    );
  }
}
