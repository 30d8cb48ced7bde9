// The replay of one game of a match or a tournament.

import { Latest, call, search } from "./api.js";
import { button, buttons, count, enable, fill, guarded, h } from "./dom.js";
import { resultOf } from "./event-tables.js";
import { exportGame } from "./export.js";
import { Graph } from "./graph.js";
import { Stage } from "./stage.js";
import { Values } from "./values.js";

/** @param {import("./event-tables.js").Forfeit} forfeit */
function explanation({ player, reason, reply, legal }) {
  const facts = [
    reply !== null && `Its reply: ${reply}`,
    legal.length > 0 && `Legal moves: ${legal.join(" ")}`,
  ];
  return h("p", { class: "fault" }, [`${player} forfeits: ${reason}.`, ...facts].filter(Boolean).join("\n"));
}

export class Replay {
  #isShown = false;
  /** @type {Stage} */
  #stage = new Stage({
    changed: () => this.#changed(),
    remark: ({ step }) => this.#remark(step),
    mayMove: () => false,
  });
  #values = new Values(this.#stage, 1);
  #caption = h("div");
  #graph = new Graph((number) => this.#stage.goTo(number));
  #legend = h(
    "p",
    { class: "small muted" },
    "The area is Outflank's review. The solid blue line is what Black thought, and the dashed orange one what White thought.",
  );
  #reviews = new Latest();
  /** @type {import("./event-tables.js").Listed["searches"]} */
  #searches = [];
  #review;
  /** What is on the board, so that coming back to it keeps the move. */
  #shown = "";

  /** @param {import("./types.js").App} app */
  constructor(app) {
    const stage = this.#stage;
    this.#review = button("Review", () => app.review(stage.game));
    const tools = buttons(
      button("Analyse", () => app.analyse(stage.game, stage.place.at)),
      this.#review,
      button("Export", () => exportGame(stage.game)),
    );
    stage.readOnly();
    const parts = [
      this.#caption,
      this.#graph.element,
      this.#legend,
      this.#values.element,
      stage.status,
      stage.moves.element,
      tools,
    ];
    this.element = stage.layOut(h("div", { class: "panel card" }, ...parts));
    this.element.hidden = true;
  }

  /** @param {boolean} isShown */
  show(isShown) {
    const isNew = isShown && this.element.hidden;
    [this.#isShown, this.element.hidden] = [isShown, !isShown];
    this.#stage.refresh();
    if (isNew) this.#caption.querySelector("a")?.focus();
  }

  pause() {
    this.#isShown = false;
    this.#values.follow(false);
  }

  #changed() {
    this.#values.follow(this.#isShown);
    this.#graph.mark(this.#stage.place.at);
  }

  /** @param {import("./types.js").Step} step */
  #remark({ square, result }) {
    const own = this.#searches.find(({ move }) => move === square);
    if (!own) return undefined;
    const value =
      own.value === undefined ? "" : `, and valued it at ${own.value > 0 ? "+" : ""}${own.value.toFixed(1)}`;
    const depth = own.depth === undefined ? "" : ` at depth ${own.depth}`;
    return `${result ? `The score is ${result}. ` : ""}The player took ${own.seconds.toFixed(2)} s${value}${depth}.`;
  }

  /** Draws the values that the players reported over those of a review. */
  async #compare() {
    const [{ game, place }, signal] = [this.#stage, this.#reviews.begin()];
    this.#graph.element.hidden = this.#legend.hidden = true;
    /** @type {Record<string, [number, number][]>} */
    const lines = {};
    for (const { move, side, value } of this.#searches)
      if (value !== undefined)
        (lines[side] ??= []).push([game.moves.indexOf(move) + 1, side === "black" ? value : -value]);
    if (!Object.keys(lines).length) return;
    const { moves } = await search({ kind: "review", game }, signal);
    this.#graph.draw(moves, place.step.size, lines);
    this.#graph.element.hidden = this.#legend.hidden = false;
    this.#graph.mark(this.#stage.place.at);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return !this.element.hidden && this.#stage.key(event);
  }

  /**
   * The game is always read again, because its folder may hold another run by now.
   * @param {{ name: string, address: string }} event
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async open({ name, address }, number, signal) {
    /** @type {Partial<import("./event-tables.js").Summary>} */
    const { games, size = 0 } = await call("event", { name, players: [], from: number });
    const listed = games?.at(0);
    signal.throwIfAborted();
    if (listed?.number !== number) throw new Error(`Game ${number} has not been played`);
    if (!listed.game) throw new Error(`Game ${number} is damaged: ${listed.fault}`);
    const text = JSON.stringify([name, listed]);
    if (text !== this.#shown) {
      this.#searches = listed.searches;
      await this.#stage.document.open(listed.game, 0);
      void guarded(() => this.#compare())();
    }
    this.#shown = text;
    enable(this.#review, listed.game.moves.length);
    fill(
      this.#caption,
      h("a", { href: address, class: "small" }, "‹ Standings"),
      h("h1", {}, `Game ${number}: ${resultOf(listed, size)}`),
      ...listed.forfeits.map(explanation),
      listed.opening > 0 &&
        h("p", { class: "small muted" }, `The opening of ${count(listed.opening, "move")} was given.`),
    );
  }
}
