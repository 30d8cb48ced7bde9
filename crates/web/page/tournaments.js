// Tournaments: follows the folder of a match or a tournament, and opens its games.

import { Latest, Refusal, call } from "./api.js";
import { button, count, fill, guarded, h, pause, pointerReleased, say, select, sentence } from "./dom.js";
import { crossTable, gamesTable, remarks, standingsTable } from "./event-tables.js";
import { Replay } from "./replay.js";

/** @typedef {import("./event-tables.js").Summary} Summary */

const SYSTEMS = { match: "Match", "round-robin": "Round robin", gauntlet: "Gauntlet", swiss: "Swiss" };
const POLL_MS = 1000;
/** A large folder is read less often, so that watching takes at most this share of a core. */
const POLL_SHARE = 0.1;
/** With more players than this, rows are made low, so that a projector shows them all. */
const ROOMY_PLAYERS = 14;

/** @param {string} label */
const scroller = (label) => h("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 });

/** @param {string} name */
const addressOf = (name) => `#tournaments/${encodeURIComponent(name)}`;

/** @param {HTMLElement[]} contents */
const card = (...contents) => h("div", { class: "card stack" }, ...contents);

export class Tournaments {
  #events;
  #polls = new Latest();
  #request = { name: "", players: /** @type {number[]} */ ([]), from: /** @type {number | null} */ (null) };

  #title = h("h1");
  #picker;
  #state = h("span", { class: "badge" });
  #summary = h("p", { class: "muted" });
  #fault = h("p", { class: "fault", role: "alert" });
  #standings = scroller("Standings");
  #remarks = h("div", { class: "small" });
  #cross = scroller("Cross table");
  #games = scroller("Games");
  #gamesTitle = h("h2");
  #paging = h("span", { class: "buttons" });
  #tables;
  #overview;
  #replay;

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#events = app.about.events;
    this.#replay = new Replay(app);
    this.#picker = select(
      this.#events.map((name) => [name, name]),
      "",
    );
    this.#picker.ariaLabel = "Event";
    this.#picker.onchange = () => (location.hash = addressOf(this.#picker.value));

    const number = h("input", {
      type: "number",
      min: 1,
      required: true,
      placeholder: "Game number",
      "aria-label": "Game number",
    });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      location.hash = `${addressOf(this.#request.name)}/${number.valueAsNumber}`;
    };
    const finder = h("form", { class: "buttons", onsubmit }, number, h("button", {}, "Replay"), this.#paging);
    this.#tables = [
      h(
        "div",
        { class: "stack" },
        card(h("h2", {}, "Standings"), this.#standings, this.#remarks),
        card(h("h2", {}, "Cross table"), this.#cross),
      ),
      card(this.#gamesTitle, finder, this.#games),
    ];
    const header = h("header", {}, this.#title, this.#state, this.#summary, this.#picker, this.#fault);
    this.#overview = h("div", { class: "event" }, header, ...this.#tables);

    const advice = h(
      "div",
      { class: "card sheet" },
      h("h1", {}, "Follow a match or a tournament"),
      h(
        "p",
        {},
        "Name its results folder when you start the server. It may still be running, or not have begun.",
      ),
      h("p", {}, h("code", {}, "outflank match engine minimax --games 20 --out results")),
      h("p", {}, h("code", {}, "outflank serve results")),
    );
    this.element = h(
      "section",
      {},
      ...(this.#events.length ? [this.#overview, this.#replay.element] : [advice]),
    );
  }

  async load() {}

  /**
   * @param {boolean} isShown
   * @param {string[]} place The event's name and a game's number, from the address.
   */
  async show(isShown, [written, game] = []) {
    const signal = this.#polls.begin();
    this.#replay.pause();
    if (!isShown || !this.#events.length) return;
    const name = this.#events.find(
      (name) => addressOf(name) === `#tournaments/${written}` || name === written,
    );
    // The first release named an event by its place on the command line.
    const meant = written ? /^\d+$/.test(written) && this.#events[Number(written)] : this.#events[0];
    if (!name && meant) return location.replace([addressOf(meant), game].filter(Boolean).join("/"));
    if (!name || name !== this.#request.name) {
      this.#request = { name: name ?? "", players: [], from: null };
      this.#clear("");
      say(
        this.#fault,
        name ? "" : "The server was not started with an event of that name. Choose one from the list.",
      );
    }
    [this.#title.textContent, this.#picker.value] = [name ?? "No such event", name ?? ""];
    this.#picker.hidden = !!name && this.#events.length < 2;
    if (name && game) await this.#openGame(name, game, signal);
    this.#overview.hidden = !!(name && game);
    this.#replay.show(this.#overview.hidden);
    if (name && !game) void this.#poll(signal);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#replay.key(event);
  }

  /**
   * @param {string} name
   * @param {string} game
   * @param {AbortSignal} signal
   */
  async #openGame(name, game, signal) {
    const address = addressOf(name);
    try {
      if (!/^\d{1,15}$/.test(game)) throw new Error("That address does not end in the number of a game");
      await this.#replay.open({ name, address }, Number(game), signal);
    } catch (error) {
      if (!signal.aborted) location.replace(address);
      throw error;
    }
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    let seen = null;
    while (!signal.aborted) {
      const started = performance.now();
      /** @type {Summary | { stamp: string, rows?: undefined } | Error | null} */
      const reply = await call("event", { ...this.#request, seen }).catch((error) => error);
      const spent = performance.now() - started;
      // A click needs its button to last until the release.
      await pointerReleased();
      if (signal.aborted) return;
      say(this.#fault, reply instanceof Error ? sentence(reply) : "");
      if (reply instanceof Refusal) this.#clear("");
      if (reply instanceof Error) seen = null;
      else if (reply) {
        seen = reply.stamp;
        if (reply.rows) this.#draw(reply);
        else this.#clear("Not begun");
      }
      await pause(Math.max(POLL_MS, spent / POLL_SHARE));
    }
  }

  /** @param {string} state */
  #clear(state) {
    for (const part of this.#tables) part.hidden = true;
    for (const part of [this.#standings, this.#cross, this.#games]) fill(part);
    [this.#state.textContent, this.#summary.textContent] = [
      state,
      state && "The tables appear when it does.",
    ];
  }

  /**
   * Lists other games.
   * @param {number[]} players
   * @param {number | null} from
   */
  #list(players, from = null) {
    Object.assign(this.#request, { players, from });
    this.#games.scrollTop = 0;
    const { top } = this.#gamesTitle.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.#gamesTitle.scrollIntoView();
    void guarded(() => this.#poll(this.#polls.begin()))();
  }

  /** @param {Summary} summary */
  #draw(summary) {
    const { system, size, played, scheduled, rounds, entrants, games, hasEarlier } = summary;
    const { name, players, from } = this.#request;
    const isFinished = played >= scheduled || summary.decided;
    this.#state.textContent = isFinished ? "Finished" : summary.running ? "In progress" : "Stopped";
    const facts = [SYSTEMS[system], `${size} × ${size}`, rounds && `round ${rounds.paired} of ${rounds.of}`];
    this.#summary.textContent = [...facts, `${played.toLocaleString("en")} of ${count(scheduled, "game")}`]
      .filter(Boolean)
      .join(" · ");
    for (const part of this.#tables) part.hidden = false;
    this.#overview.classList.toggle("crowded", entrants.length > ROOMY_PLAYERS);
    const list = this.#list.bind(this);
    fill(this.#standings, standingsTable(summary, list));
    fill(this.#remarks, ...remarks(summary));
    fill(this.#cross, ...crossTable(summary, list));
    fill(this.#games, gamesTable(summary, addressOf(name)));

    const names = players.map((player) => entrants[player]).join(" and ");
    this.#gamesTitle.textContent = names ? `Games of ${names}` : "Games";
    const earlier = () => list(players, games[games.length - 1].number - 1);
    fill(
      this.#paging,
      hasEarlier && button("Earlier", earlier, { "data-key": "earlier" }),
      (players.length > 0 || from !== null) && button("All games", () => list([]), { "data-key": "all" }),
    );
  }
}
