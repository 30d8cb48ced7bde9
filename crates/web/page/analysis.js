// Analysis: any position, with live values, variations and comments.

import { ask, button, buttons, enable, field, h, say, select, singleClickButton } from "./dom.js";
import { Editor } from "./editor.js";
import { exportGame } from "./export.js";
import { Explorer } from "./explorer.js";
import { Importer } from "./import.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { askForNames, offerStudies } from "./studies.js";
import { Values } from "./values.js";

/** @type {[number, string][]} By their numbers in PGN. */
const MARKS = [
  [0, "None"],
  [3, "!! Brilliant"],
  [1, "! Good"],
  [5, "!? Interesting"],
  [6, "?! Dubious"],
  [2, "? Mistake"],
  [4, "?? Blunder"],
];

export class Analysis {
  #app;
  #isShown = false;
  #editor;
  #importer;

  /** @type {Stage} */
  #stage = new Stage({
    changed: (isEdit) => this.#changed(isEdit),
    savedAs: () => ({ study: "Analysis" }),
    saved: () => this.#keep(false),
    choose: (square, index) =>
      this.#editor.position ? this.#editor.paint(index) : this.#stage.attempt(square),
  });
  #document = this.#stage.document;
  #values = new Values(this.#stage, 3);
  #explorer = new Explorer(this.#stage, (game, at) => this.open(game, at, { isSaved: true }));
  #place = h("bdi", { class: "small" });
  #saved = h("span", { class: "small muted" });
  #promote = button("Make main line", () => this.#document.edit([{ kind: "promote" }]));
  #delete = singleClickButton("Delete from here", () => this.#document.edit([{ kind: "delete" }]));
  #undo = button("Undo", () => this.#document.revert("undo"));
  #redo = button("Redo", () => this.#document.revert("redo"));
  #edit = button("Set up", () => this.#openEditor(this.#stage.place.step.position));
  #review = button("Review", async () =>
    this.#app.review(await this.#document.with({ kind: "isolate", moves: this.#stage.place.lineMoves })),
  );
  #panel;

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#app = app;
    const stage = this.#stage;
    const view = { changed: () => this.#keep(true), close: this.#closeEditor.bind(this) };
    this.#editor = new Editor(stage, app.about, view);
    this.#importer = new Importer(app.about, "Open", async (game) => {
      await this.open(game);
      this.#importer.element.closest("dialog")?.close();
    });
    const studies = () =>
      offerStudies("Studies", app, (chapter) => app.study(chapter), {
        current: this.#document.chapter?.study,
      });
    const rename = () => {
      const { study = "", name = "" } = this.#document.chapter?.name ? this.#document.chapter : {};
      return askForNames("Save in a study", { study, name }, (...names) => this.#document.saveAs(...names));
    };
    const spar = () => app.spar({ start: stage.game.start, moves: stage.place.moves });
    const tools = h(
      "div",
      { class: "stack tools" },
      buttons(
        button("Comment", () => this.#comment()),
        this.#promote,
        this.#delete,
        this.#undo,
        this.#redo,
      ),
      buttons(
        this.#edit,
        this.#review,
        button("Play from here", spar),
        button("Studies", studies),
        button("Import", () => this.take()),
        button("Export", () => exportGame(stage.game)),
      ),
    );
    const title = h("h1", { class: "unseen" }, "Analysis");
    const chapter = h(
      "p",
      { class: "chapter" },
      this.#place,
      this.#saved,
      button("Save as", rename, { class: "link small" }),
    );
    this.#panel = h(
      "div",
      { class: "panel card split" },
      h("div", { class: "panel overview" }, chapter, this.#values.element, stage.status, stage.moves.element),
      h("div", { class: "panel lists" }, this.#explorer.element),
      tools,
    );
    this.element = h("section", { class: "wide" }, title, stage.layOut(this.#panel, this.#editor.element));
    this.#values.isOn = true;
  }

  load() {
    /** @param {any} stored */
    const resume = async ({ tree, names, hasValues, editing }) => {
      this.#values.isOn = hasValues;
      await this.#document.restore(tree, { names });
      if (editing) await this.#openEditor(editing);
    };
    return restore("analysis", resume, () => this.open({ start: "8", moves: [] }));
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    if (!this.#editor.position) this.#stage.refresh();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return event.key === " " ? this.#values.playBest() : this.#stage.key(event);
  }

  /**
   * The game that was on the board stays in the library, and Undo brings it back.
   * @param {import("./types.js").Game} game
   * @param {number} [at]
   * @param {Parameters<Stage["document"]["open"]>[2]} [source]
   */
  open(game, at, source) {
    this.#setEditing(false);
    return this.#document.open(game, at, source);
  }

  /** @param {File[] | string} [given] What was pasted or dropped. */
  async take(given) {
    ask("Import a game or a position", [this.#importer.element]);
    await (given ? this.#importer.take(given) : this.#importer.restore());
  }

  #comment() {
    const { place } = this.#stage;
    const text = h("textarea", { rows: 6, class: "prose" }, place.comment);
    const mark = select(MARKS, place.glyph ?? 0);
    const confirm = () =>
      this.#document.edit(
        [{ kind: "annotate", comment: text.value, glyph: Number(mark.value) || null }],
        place,
      );
    const title = place.at ? `Move ${place.moves.length}, ${place.step.square}` : "Before the first move";
    const dialog = ask(title, [field("Comment", text), place.at > 0 && field("Mark", mark)], {
      label: "Save",
      confirm,
    });
    // Escape must not throw away what was typed.
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      dialog.querySelector("form")?.requestSubmit();
    });
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#editor.element.hidden = !isEditing;
    this.#panel.hidden = this.#stage.steps.hidden = isEditing;
    if (!isEditing) this.#editor.position = null;
  }

  /** @param {string} position */
  async #openEditor(position) {
    const hadFocus = document.activeElement === this.#edit;
    this.#values.follow(false);
    this.#setEditing(true);
    await this.#editor.open(position);
    if (hadFocus) this.#editor.element.querySelector("button")?.focus();
  }

  /** @param {string | null} position */
  async #closeEditor(position) {
    const hadFocus = this.#editor.element.querySelector("button:focus");
    if (position) await this.open({ start: position, moves: [] });
    this.#setEditing(false);
    this.#stage.refresh();
    if (hadFocus) this.#edit.focus();
  }

  /** @param {boolean} isEdit */
  #keep(isEdit) {
    const { chapter, isSaved, hasFailed } = this.#document;
    this.#place.textContent = chapter
      ? [chapter.study, chapter.name].filter(Boolean).join(" › ")
      : "No study yet";
    const isKept = this.#app.about.library && (isSaved || !hasFailed);
    say(this.#saved, isSaved && !chapter ? "" : !isKept ? "Not saved" : isSaved ? "Saved" : "Saving…");
    keep(
      "analysis",
      { tree: this.#document, hasValues: this.#values.isOn, editing: this.#editor.position },
      isEdit,
    );
  }

  /** @param {boolean} isEdit */
  #changed(isEdit) {
    const { at, mainMoves, lineMoves } = this.#stage.place;
    this.#keep(isEdit);
    enable(this.#promote, at !== mainMoves);
    enable(this.#delete, at);
    enable(this.#undo, this.#document.history.undo.length);
    enable(this.#redo, this.#document.history.redo.length);
    enable(this.#review, lineMoves);
    this.#values.follow(this.#isShown);
    return this.#isShown && this.#explorer.follow();
  }
}
