// Tournaments: the live standings of a folder, its cross table, and a replay of any game.

import { Latest, SIDES, call } from "./api.js";
import { button, buttons, fill, guarded, h, pause, say, select, sentence } from "./dom.js";
import { exportGame } from "./files.js";
import { Stage } from "./stage.js";
import { Tree } from "./tree.js";
import { Values, lead } from "./values.js";

/**
 * @typedef {object} Listed
 * @property {number} number
 * @property {import("./api.js").Names} names
 * @property {number} score
 * @property {string | null} forfeit
 * @property {number} opening
 * @property {string[] | null} moves
 * @property {string | null} fault Why there are no moves.
 */

/** @typedef {"points" | "games" | "wins" | "draws" | "losses" | "byes" | "buchholz" | "forfeits" | "discs"} Figure */
/** @typedef {Record<Figure | "rank", number> & { name: string, against: (number | null)[] }} Row */

/**
 * @typedef {object} Survey
 * @property {string} stamp
 * @property {keyof typeof SYSTEMS} system
 * @property {number} size
 * @property {number} played
 * @property {number} scheduled
 * @property {boolean} decided
 * @property {Record<"estimate" | "lower" | "upper", number | null> | null} elo
 * @property {string[]} entrants
 * @property {number[]} ranking The entrant of each row.
 * @property {Row[]} rows
 * @property {string} tieBreak
 * @property {Listed[]} games
 * @property {boolean} hasEarlier
 */

const SYSTEMS = { match: "Match", "round-robin": "Round robin", gauntlet: "Gauntlet", swiss: "Swiss" };
/** @type {[Figure, string][]} */
const FIGURES = [
  ["points", "Points"],
  ["games", "Games"],
  ["wins", "Won"],
  ["draws", "Drawn"],
  ["losses", "Lost"],
  ["byes", "Byes"],
  ["buchholz", "Buchholz"],
  ["forfeits", "Forfeits"],
  ["discs", "Discs"],
];
const POLL_MS = 1000;
/** A large folder is read less often, so that watching takes at most this share of a core. */
const POLL_SHARE = 0.1;

/** @param {number} value */
const signed = (value) => `${value > 0 ? "+" : ""}${Math.round(value)}`;

/**
 * @param {string} label
 * @param {string} kind
 * @param {import("./dom.js").Child[]} headings
 * @param {HTMLElement[]} rows
 */
function table(label, kind, headings, rows) {
  const head = h("thead", {}, h("tr", {}, ...headings));
  return h("table", { class: kind, "aria-label": label }, head, h("tbody", {}, ...rows));
}

/**
 * @param {string | number} text
 * @param {string} [kind]
 */
const heading = (text, kind) => h("th", { scope: "col", class: kind }, text);

/** @param {Listed} game */
const resultOf = ({ score, forfeit }) =>
  forfeit ? `${score > 0 ? "Black" : "White"}, by forfeit` : lead(score, true);

/** @param {string} label */
const scroller = (label) => h("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 });

export class Tournaments {
  #app;
  #polls = new Latest();
  #question = { event: 0, players: /** @type {number[]} */ ([]), from: /** @type {number | null} */ (null) };
  #isShown = false;
  /** @type {{ event: number, game: Listed } | null} */
  #replayed = null;

  #title = h("h1");
  #picker;
  #state = h("span", { class: "badge" });
  #summary = h("p", { class: "muted" });
  #fault = h("p", { class: "fault", role: "alert" });
  #standings = scroller("Standings");
  #footnote = h("p", { class: "small muted" });
  #cross = scroller("Cross table");
  #games = scroller("Games");
  #gamesTitle = h("h2");
  #paging = h("span", { class: "buttons" });
  #overview;

  #stage = new Stage({
    changed: () => this.#values.follow(this.#isShown && !this.#replay.hidden),
    mayMove: () => false,
  });
  /** @type {Values} */
  #values = new Values(this.#stage, 1);
  #caption = h("div");
  /** @type {HTMLElement} */
  #replay;

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    const stage = this.#stage;
    this.#picker = select(
      app.about.events.map((name, index) => [index, name]),
      0,
    );
    Object.assign(this.#picker, { ariaLabel: "Event", hidden: app.about.events.length < 2 });
    this.#picker.onchange = () => (location.hash = `tournaments/${this.#picker.value}`);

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
      location.hash = `tournaments/${this.#question.event}/${number.valueAsNumber}`;
    };
    const finder = h("form", { class: "buttons", onsubmit }, number, h("button", {}, "Replay"), this.#paging);
    /** @param {HTMLElement[]} contents */
    const card = (...contents) => h("div", { class: "card stack" }, ...contents);
    this.#overview = h(
      "div",
      { class: "event" },
      h("header", {}, this.#title, this.#state, this.#summary, this.#picker, this.#fault),
      h(
        "div",
        { class: "stack" },
        card(h("h2", {}, "Standings"), this.#standings, this.#footnote),
        card(h("h2", {}, "Cross table"), this.#cross),
      ),
      card(this.#gamesTitle, finder, this.#games),
    );

    const game = () => ({ ...stage.game, opening: this.#replayed?.game.opening });
    const tools = buttons(
      button("Analyse", () => app.analyse(game(), stage.current.number)),
      button("Review", () => app.review(game())),
      button("Export", () => exportGame(game())),
    );
    stage.readOnly();
    this.#replay = stage.layOut(
      h(
        "div",
        { class: "panel card" },
        this.#caption,
        this.#values.element,
        stage.status,
        stage.moves.element,
        tools,
      ),
    );
    this.#replay.hidden = true;

    const advice = h(
      "div",
      { class: "card sheet" },
      h("h1", {}, "Follow a match or a tournament"),
      h("p", {}, "Name its results folder when you start the server. It may still be running."),
      h("p", {}, h("code", {}, "outflank match engine minimax --games 20 --out results")),
      h("p", {}, h("code", {}, "outflank serve results")),
    );
    this.element = h("section", {}, ...(app.about.events.length ? [this.#overview, this.#replay] : [advice]));
  }

  async load() {}

  /**
   * @param {boolean} isShown
   * @param {string[]} place The event's index and a game's number, from the address.
   */
  async show(isShown, [event = "0", game] = []) {
    this.#isShown = isShown;
    const signal = this.#polls.begin();
    this.#values.follow(false);
    if (!isShown || !this.#app.about.events.length) return;
    if (Number(event) !== this.#question.event)
      this.#question = { event: Number(event), players: [], from: null };
    try {
      if (game) await this.#openGame(Number(game), signal);
    } catch (error) {
      if (!signal.aborted) location.replace(`#tournaments/${event}`);
      throw error;
    }
    const isSwitch = this.#replay.hidden === !!game;
    [this.#overview.hidden, this.#replay.hidden] = [!!game, !game];
    if (game) this.#stage.refresh();
    if (game && isSwitch) this.#caption.querySelector("a")?.focus();
    if (!game) void this.#poll(signal);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return !this.#replay.hidden && this.#stage.key(event);
  }

  /**
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async #openGame(number, signal) {
    const { event } = this.#question;
    if (this.#replayed?.event === event && this.#replayed.game.number === number) return;
    /** @type {Survey} */
    const { games, size } = await call("event", { event, players: [], from: number });
    const [game] = games;
    if (game?.number !== number) throw new Error(`Game ${number} has not been played`);
    if (!game.moves) throw new Error(`Game ${number} is damaged: ${game.fault}`);
    const tree = await Tree.restore({ start: `${size}`, lines: [game.moves], at: [] });
    signal.throwIfAborted();
    this.#replayed = { event, game };
    fill(
      this.#caption,
      h("a", { href: `#tournaments/${event}`, class: "small" }, "‹ Standings"),
      h("h1", {}, `Game ${number}: ${resultOf(game)}`),
      game.forfeit && h("p", { class: "fault" }, game.forfeit),
      game.opening > 0 &&
        h("p", { class: "small muted" }, `The first ${game.opening} moves are a set opening.`),
    );
    this.#stage.load(tree, game.names);
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    let seen = null;
    this.#title.textContent = this.#app.about.events[this.#question.event] ?? "No such event";
    this.#picker.value = `${this.#question.event}`;
    while (!signal.aborted) {
      const started = performance.now();
      try {
        /** @type {Survey | null} */
        const survey = await call("event", { ...this.#question, seen });
        if (survey && !signal.aborted) this.#draw(survey);
        seen = survey?.stamp ?? seen;
        say(this.#fault, "");
      } catch (error) {
        say(this.#fault, sentence(error));
      }
      await pause(Math.max(POLL_MS, (performance.now() - started) / POLL_SHARE));
    }
  }

  /**
   * Lists other games.
   * @param {number[]} players
   * @param {number | null} from
   */
  #list(players, from = null) {
    Object.assign(this.#question, { players, from });
    this.#games.scrollTop = 0;
    this.#gamesTitle.scrollIntoView({ block: "nearest" });
    void guarded(() => this.#poll(this.#polls.begin()))();
  }

  /** @param {Survey} survey */
  #draw(survey) {
    const { system, size, played, scheduled, elo, entrants } = survey;
    const counts = [played, scheduled].map((count) => count.toLocaleString("en"));
    this.#state.textContent = played >= scheduled || survey.decided ? "Finished" : "In progress";
    this.#summary.textContent = `${SYSTEMS[system]} · ${size} × ${size} · ${counts.join(" of ")} games`;
    const bound = (/** @type {number | null} */ value) => (value === null ? "unbounded" : signed(value));
    const rating =
      elo?.estimate != null &&
      `Elo of ${entrants[0]}: ${signed(elo.estimate)} (95%: ${bound(elo.lower)} to ${bound(elo.upper)}). `;
    fill(this.#footnote, rating, `Tie-break: ${survey.tieBreak}.`);
    this.#drawStandings(survey);
    this.#drawCross(survey);
    this.#drawGames(survey);
  }

  /** @param {Survey} survey */
  #drawStandings({ rows, ranking, system }) {
    const figures = FIGURES.filter(
      ([figure]) => system === "swiss" || !["byes", "buchholz"].includes(figure),
    );
    const lines = rows.map((row, place) => {
      const player = ranking[place];
      const name = button(row.name, () => this.#list([player]), {
        class: "link",
        title: `Games of ${row.name}`,
        "data-key": player,
      });
      const cells = figures.map(([figure]) =>
        h("td", { class: figure }, figure === "discs" ? signed(row.discs) : row[figure]),
      );
      return h(
        "tr",
        {},
        h("td", { class: "rank" }, row.rank),
        h("th", { scope: "row", class: "who" }, name),
        ...cells,
      );
    });
    const headings = [
      heading("#", "rank"),
      heading("Player", "who"),
      ...figures.map(([, label]) => heading(label)),
    ];
    fill(this.#standings, table("Standings", "standings", headings, lines));
  }

  /** @param {Survey} survey */
  #drawCross({ rows, ranking }) {
    const crossed = rows.slice(0, rows[0].against.length);
    const lines = crossed.map((row, place) => {
      const cells = row.against.map((points, other) => {
        if (points === null) return h("td", { class: other === place && "self" });
        const pair = [ranking[place], ranking[other]];
        const label = `${points} for ${row.name} against ${rows[other].name}: list their games`;
        const games = button(`${points}`, () => this.#list(pair), {
          "aria-label": label,
          "data-key": `${pair}`,
        });
        return h("td", { class: points > (rows[other].against[place] ?? 0) && "ahead" }, games);
      });
      return h(
        "tr",
        {},
        h("td", { class: "rank" }, place + 1),
        h("th", { scope: "row", class: "who" }, row.name),
        ...cells,
      );
    });
    const headings = [
      heading("#", "rank"),
      heading("Player", "who"),
      ...crossed.map((_, place) => heading(place + 1)),
    ];
    const note =
      crossed.length < rows.length &&
      h("p", { class: "small muted" }, `The first ${crossed.length} players.`);
    fill(this.#cross, table("Points against each opponent", "cross", headings, lines), note);
  }

  /** @param {Survey} survey */
  #drawGames({ games, entrants, hasEarlier }) {
    const { event, players, from } = this.#question;
    const names = players.map((player) => entrants[player]).join(" and ");
    this.#gamesTitle.textContent = names ? `Games of ${names}` : "Games";
    const earlier = () => this.#list(players, games[games.length - 1].number - 1);
    fill(
      this.#paging,
      hasEarlier && button("Earlier", earlier, { "data-key": "earlier" }),
      (players.length > 0 || from !== null) &&
        button("All games", () => this.#list([]), { "data-key": "all" }),
    );
    const lines = games.map((game) => {
      const { number, names, score, forfeit } = game;
      const winner = score > 0 ? "Black" : score < 0 && "White";
      const link = h(
        "a",
        {
          href: `#tournaments/${event}/${number}`,
          "aria-label": `Replay game #${number}`,
          "data-key": number,
        },
        `#${number}`,
      );
      const sides = SIDES.map((side) =>
        h("td", { class: side === winner ? "who winner" : "who", title: names[side] }, names[side]),
      );
      const result = h("td", { title: forfeit }, resultOf(game));
      return h("tr", {}, h("td", {}, link), ...sides, result);
    });
    const headings = [heading("Game"), ...SIDES.map((side) => heading(side, "who")), heading("Result")];
    fill(
      this.#games,
      lines.length
        ? table("Games, latest first", "results", headings, lines)
        : h("p", { class: "muted" }, "None yet."),
    );
  }
}
