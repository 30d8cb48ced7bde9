// The fields that choose among the library's games, and the lists of those games.

import { Latest, call } from "./api.js";
import { count, field, fill, h, select } from "./dom.js";

let lastId = 0;

export class FilterFields {
  #lookups = new Latest();
  #names = h("datalist", { id: `players-${++lastId}` });
  player = h("input", {
    type: "search",
    list: this.#names.id,
    autocomplete: "off",
    oninput: () => this.#suggest(),
  });
  color;
  since = h("input", { type: "number", min: 1900, max: 2155, placeholder: "Any" });

  /** @param {boolean} needsColor */
  constructor(needsColor = false) {
    /** @type {[string, string][]} */
    const colors = [
      ["", "Either"],
      ["Black", "Black"],
      ["White", "White"],
    ];
    this.color = select(colors.slice(Number(needsColor)), "");
    const fields = [field("Player", this.player), field("Colour", this.color), field("Since", this.since)];
    this.element = h("div", { class: "fields filter" }, ...fields, this.#names);
  }

  /** A year that is half typed is no filter yet. */
  get value() {
    const since = this.since.validity.valid ? Number(this.since.value) || null : null;
    return { player: this.player.value, color: this.color.value || null, since };
  }

  async #suggest() {
    const [signal, query] = [this.#lookups.begin(), this.player.value];
    /** @type {string[]} */
    const names = query.trim() ? await call("library", { kind: "players", query }) : [];
    if (!signal.aborted) fill(this.#names, ...names.map((value) => h("option", { value })));
  }
}

/** @param {import("./types.js").ListedGame} game */
export const players = ({ black, white }) => `${black ?? "Black"} – ${white ?? "White"}`;

/**
 * A game in a list.
 * @param {import("./types.js").ListedGame} game
 * @param {(game: import("./types.js").Game) => unknown} open
 */
export function gameButton(game, open) {
  const { id, event, date, opening, size, result, length } = game;
  const facts = [event, date, opening, size !== 8 && `${size} × ${size}`].filter(Boolean).join(", ");
  return h(
    "button",
    { type: "button", onclick: async () => open(await call("library", { kind: "game", id })) },
    h("span", {}, h("b", {}, players(game)), h("span", { class: "small muted" }, facts)),
    h("span", { class: "muted" }, result ?? count(length, "move")),
  );
}
