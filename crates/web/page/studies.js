// The studies in the library, with their chapters.

import { call } from "./api.js";
import { ask, button, count, field, fill, h } from "./dom.js";
import { download } from "./export.js";

/** @typedef {import("./types.js").Study} Study */
/** @typedef {import("./types.js").Chapter} Chapter */

/** Deleting a chapter moves it to this study, from which it can be taken back. */
const BIN = "Bin";
/** The page saves into these by itself, so their latest chapters come first. */
const AUTOMATIC = ["Analysis", "Play", "Review", BIN];

/** @param {object} request */
const studies = (request) => call("studies", request);

/**
 * Asks for a study and a chapter's name.
 * @param {string} title
 * @param {{ study: string, name: string }} given
 * @param {(study: string, name: string) => Promise<unknown>} confirm
 */
export async function askForNames(title, given, confirm) {
  /** @type {Study[]} */
  const all = await studies({ kind: "list" });
  const study = h("input", { value: given.study, list: "studies", required: true, maxlength: 200 });
  const name = h("input", { value: given.name, required: true, maxlength: 200 });
  const known = h("datalist", { id: "studies" }, ...all.map((one) => h("option", { value: one.name })));
  const action = { label: "Save", confirm: () => confirm(study.value, name.value) };
  ask(title, [field("Study", study), known, field("Chapter", name)], action);
}

export class StudyList {
  element = h("div", { class: "stack studies" });
  #list = h("div");
  #news = h("p", { class: "small", role: "status" });
  #app;
  #open;
  #only;
  /** @type {Set<string>} */
  #unfolded = new Set();

  /**
   * @param {import("./types.js").App} app
   * @param {(chapter: Chapter) => unknown} open
   * @param {{ only?: string, current?: string }} options `only` is the one study to list.
   */
  constructor(app, open, { only, current } = {}) {
    this.#app = app;
    this.#open = open;
    this.#only = only;
    this.#unfolded.add(only ?? current ?? "");
    const start = button("New study", () => this.#newChapter(""), { class: "primary" });
    fill(this.element, !only && h("div", { class: "buttons" }, start), this.#news, this.#list);
  }

  async refresh() {
    /** @type {Study[]} */
    const all = await studies({ kind: "list" });
    const listed = all.filter(({ name }) => name === (this.#only ?? name));
    listed.sort((one, other) => Number(one.name === BIN) - Number(other.name === BIN));
    const none = h(
      "p",
      { class: "muted" },
      "There are none yet. Whatever you play or analyse is saved here.",
    );
    fill(this.#list, ...listed.map((study) => this.#study(study)), !listed.length && none);
  }

  /** @param {Study} study */
  #study({ name, chapters }) {
    const fold = () => {
      this.#unfolded[details.open ? "add" : "delete"](name);
      if (!details.open || details.children.length > 1) return;
      const sorted = AUTOMATIC.includes(name)
        ? chapters.toReversed().sort((a, b) => b.changed - a.changed)
        : chapters;
      const entries = sorted.map((chapter) => this.#chapter(name, chapter));
      details.append(h("ol", { class: "games" }, ...entries), this.#actions(name));
    };
    const size = h("span", { class: "small muted" }, count(chapters.length, "chapter"));
    const summary = h("summary", { "data-key": name }, h("bdi", {}, name), " ", size);
    /** @type {HTMLDetailsElement} */
    const details = h("details", { open: this.#unfolded.has(name), ontoggle: fold }, summary);
    fold();
    return details;
  }

  /** @param {string} study */
  #actions(study) {
    const rename = () => {
      const name = h("input", { value: study, required: true, maxlength: 200 });
      const confirm = async () => {
        await studies({ kind: "rename", old: study, new: name.value });
        this.#unfolded.add(name.value.trim());
        await this.refresh();
      };
      ask("Rename the study", [field("Study", name)], { label: "Save", confirm });
    };
    const drill = (/** @type {string} */ color) =>
      button(`Drill as ${color}`, async () => {
        await call("practice", { kind: "repertoire", study, color, drilled: true });
        this.element.closest("dialog")?.close();
        location.hash = "practice";
      });
    const save = async () => download(study, "pgn", await studies({ kind: "export", study }));
    const own = [
      button("New chapter", () => this.#newChapter(study)),
      button("Rename", rename),
      drill("Black"),
      drill("White"),
    ];
    return h(
      "div",
      { class: "buttons" },
      ...(study === BIN || this.#only ? [] : own),
      button("Download", save),
    );
  }

  /** @param {string} study */
  #newChapter(study) {
    return askForNames(study ? "New chapter" : "New study", { study, name: "" }, async (study, name) => {
      const game = { start: "8", moves: [] };
      const { id } = await studies({ kind: "save", game, at: 0, study, name });
      await this.#app.study(await studies({ kind: "open", id }));
      this.element.closest("dialog")?.close();
    });
  }

  /**
   * @param {string} study
   * @param {Study["chapters"][number]} chapter
   */
  #chapter(study, { id, name, moves, changed }) {
    const date = new Date(1000 * changed).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const onclick = async () => {
      await this.#open(await studies({ kind: "open", id }));
      this.element.closest("dialog")?.close();
    };
    /**
     * @param {string} study
     * @param {string} [name]
     */
    const move = async (study, name) => {
      await studies({ kind: "move", id, study, name });
      this.#news.replaceChildren();
      await this.refresh();
    };
    const bin = async () => {
      await move(BIN);
      const undo = button("Undo", () => move(study), { class: "link" });
      fill(this.#news, h("bdi", {}, name), " is in the Bin. ", undo);
      undo.focus();
    };
    const destroy = () => {
      const confirm = () => studies({ kind: "delete", id }).then(() => this.refresh());
      ask("Delete this chapter for good?", [h("p", {}, `${name}, ${date}`)], { label: "Delete", confirm });
    };
    const label = h("span", {}, h("b", {}, name), h("span", { class: "small muted" }, date));
    const action = (/** @type {string} */ verb, /** @type {() => unknown} */ act) =>
      button(verb, act, { class: "link small", "aria-label": `${verb} ${name}` });
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, label, h("span", {}, count(moves, "move"))),
      action("Move", () => askForNames("Move or rename the chapter", { study, name }, move)),
      action("Delete", study === BIN ? destroy : bin),
    );
  }
}

/**
 * @param {string} title
 * @param {ConstructorParameters<typeof StudyList>} parts
 */
export async function offerStudies(title, ...parts) {
  const list = new StudyList(...parts);
  await list.refresh();
  ask(title, [list.element]).classList.add("broad");
}
