// Every game that was played or analysed, each under a key of its own in the browser's storage.
// So neither opening another game nor working in a second tab can replace one.

import { ask, button, count, h } from "./dom.js";
import { title } from "./export.js";
import { keyOf, tryToStore } from "./store.js";

/**
 * @typedef {object} Saved
 * @property {string} view Where it was made.
 * @property {import("./types.js").Game} game
 * @property {number} at
 * @property {unknown} [settings] Of that view.
 */

const PREFIX = keyOf("saved.");

/** @returns {(Saved & { time: number }) | null} */
function read(/** @type {string} */ id) {
  try {
    const saved = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return Array.isArray(saved?.game?.moves) ? saved : null;
  } catch {
    return null;
  }
}

/** The latest comes first. */
function all() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const games = keys.flatMap((key) => {
    const id = key.slice(PREFIX.length);
    const saved = read(id);
    return saved ? [{ id, ...saved }] : [];
  });
  return games.sort((one, other) => other.time - one.time);
}

/**
 * Saves a game, and gives its id. If another tab has changed the game with this id, both are kept.
 * @param {Saved} saved
 * @param {string | null} id
 * @param {string | undefined} previous The record that this tab last saw under that id.
 */
export function save(saved, id, previous) {
  tryToStore(() => {
    if (!id || read(id)?.game.record !== previous) {
      const same = all().find(({ view, game }) => view === saved.view && game.record === saved.game.record);
      id = same?.id ?? crypto.randomUUID();
    }
    localStorage.setItem(PREFIX + id, JSON.stringify({ ...saved, time: Date.now() }));
  });
  return id;
}

/**
 * @param {(saved: Saved) => boolean} isWanted
 * @param {(saved: Saved) => unknown} open
 */
export function offerSaved(isWanted, open) {
  const entries = all()
    .filter(isWanted)
    .map((saved) => {
      const { id, view, game, time } = saved;
      const name = title(game) ?? (game.moves.slice(0, 6).join(" ") || "A position");
      const date = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const facts = h("span", { class: "small muted" }, `${view}, ${date}`);
      const onclick = async () => {
        await open(saved);
        dialog.close();
      };
      const label = [h("span", {}, h("b", {}, name), facts), h("span", {}, count(game.moves.length, "move"))];
      const remove = () => {
        const confirm = () => {
          localStorage.removeItem(PREFIX + id);
          entry.remove();
        };
        ask("Delete this game?", [h("p", {}, `${name}, ${date}`)], { label: "Delete", confirm });
      };
      /** @type {HTMLElement} */
      const entry = h(
        "li",
        {},
        h("button", { type: "button", onclick }, ...label),
        button("Delete", remove, { class: "link small", "aria-label": `Delete ${name}` }),
      );
      return entry;
    });
  const dialog = ask("Saved games", [
    h("p", { class: "muted" }, "This browser saves your games as you play and analyse them."),
    entries.length ? h("ol", { class: "games" }, ...entries) : h("p", {}, "There are none yet."),
  ]);
}
