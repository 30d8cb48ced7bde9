// Analysis: any position, with live values and variations.

import { ask, button, buttons, enable, h } from "./dom.js";
import { Editor } from "./editor.js";
import { Importer, exportGame } from "./files.js";
import { Stage } from "./stage.js";
import { keep, restore } from "./store.js";
import { Tree } from "./tree.js";
import { Values } from "./values.js";

export class Analysis {
  #app;
  #isShown = false;
  #editor;

  /** @type {Stage} */
  #stage = new Stage({
    changed: () => this.#changed(),
    choose: (square, index) =>
      this.#editor.position ? this.#editor.paint(index) : this.#stage.attempt(square),
  });
  #values = new Values(this.#stage, 3);
  #promote = button("Make main line", () => {
    this.#stage.current.promote();
    this.#stage.refresh();
  });
  #delete = button("Delete from here", () => {
    this.#stage.current.remove();
    this.#stage.goTo(this.#stage.current.parent);
  });
  #edit = button("Set up", () => this.#openEditor(this.#stage.current.step.position));
  #review = button("Review", () => this.#app.review(this.#stage.game));
  #panel;

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    const stage = this.#stage;
    const view = { changed: () => this.#keep(), close: this.#closeEditor.bind(this) };
    this.#editor = new Editor(stage, app.about.sizes, view);
    const files = [button("Import", () => this.take()), button("Export", () => exportGame(stage.game))];
    const tools = h(
      "div",
      { class: "stack tools" },
      buttons(this.#promote, this.#delete),
      buttons(this.#edit, ...files, this.#review),
    );
    const title = h("h1", { class: "unseen" }, "Analysis");
    this.#panel = h(
      "div",
      { class: "panel card" },
      this.#values.element,
      stage.status,
      stage.moves.element,
      tools,
    );
    this.element = h("section", {}, title, stage.layOut(this.#panel, this.#editor.element));
    this.#values.isOn = true;
  }

  load() {
    /** @param {any} stored */
    const resume = async ({ tree, names, hasValues, editing }) => {
      this.#values.isOn = hasValues;
      this.#stage.load(await Tree.restore(tree), names);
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
   * @param {import("./api.js").Game} game
   * @param {number} at How many of its moves are to be on the board.
   */
  async open({ start, moves, names }, at = moves.length) {
    const tree = await Tree.restore({ start, lines: [moves], at: moves.slice(0, at) });
    this.#setEditing(false);
    this.#stage.load(tree, names);
  }

  /** @param {File[] | string} [given] What was pasted or dropped. */
  async take(given) {
    const importer = new Importer(this.#app.about, "Open", async (game) => {
      await this.open(game);
      dialog.close();
    });
    const dialog = ask("Import a game or a position", [importer.element]);
    if (given) await importer.take(given);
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
    if (position) await this.open({ start: position, moves: [] });
    this.#setEditing(false);
    this.#stage.refresh();
    this.#edit.focus();
  }

  #keep() {
    const { tree, names } = this.#stage;
    keep("analysis", { tree, names, hasValues: this.#values.isOn, editing: this.#editor.position });
  }

  #changed() {
    const { current } = this.#stage;
    this.#keep();
    enable(this.#promote, current.branch);
    enable(this.#delete, current.parent);
    enable(this.#review, current.end.number);
    this.#values.follow(this.#isShown);
  }
}
