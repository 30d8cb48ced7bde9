// The dossier on an opponent. The service words it, as it does the report that is printed.

import { Latest, search } from "./api.js";
import { button, field, fill, h, say, sentence, sizeSelect } from "./dom.js";
import { download } from "./export.js";
import { FilterFields } from "./filters.js";

export class Dossier {
  #app;
  #searches = new Latest();
  #filter = new FilterFields(true);
  #size;
  #status = h("p", { role: "status" });
  #report = h("div", { class: "stack dossier" });

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#size = sizeSelect(app.about.sizes);
    this.#filter.player.required = true;
    this.#filter.element.append(field("Board", this.#size));
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      return this.#prepare();
    };
    const advice = h(
      "p",
      { class: "muted" },
      "Name tomorrow's opponent, and the colour that they will have.",
    );
    const submit = h("div", { class: "buttons" }, h("button", { class: "primary" }, "Prepare"));
    const form = h("form", { class: "stack", onsubmit }, advice, this.#filter.element, submit);
    this.element = h("div", { class: "stack" }, form, this.#status, this.#report);
  }

  refresh() {}

  async #prepare() {
    const [signal, size] = [this.#searches.begin(), this.#size.value];
    fill(this.#report);
    say(this.#status, "Going through their games…");
    try {
      this.#show(
        await search({ kind: "dossier", filter: this.#filter.value, size: Number(size) }, signal),
        size,
      );
    } catch (error) {
      if (!signal.aborted) say(this.#status, sentence(error));
    }
  }

  /**
   * @param {import("./types.js").DossierReport} dossier
   * @param {string} start
   */
  #show({ title, summary, sections, html }, start) {
    say(this.#status, `${title}. ${summary}`);
    const parts = sections.map(({ heading, note, items }) => {
      const entries = items.map(({ indent, moves, label, text }) => {
        const open = () => this.#app.analyse({ start, moves }, moves.length, true);
        const entry = h("li", {}, button(label, open, { class: "link" }), " ", text);
        entry.style.setProperty("--indent", `${indent}`);
        return entry;
      });
      return h(
        "div",
        {},
        h("h2", {}, heading),
        h("p", { class: "small muted" }, note),
        h("ol", {}, ...entries),
      );
    });
    const print = button("Download a report to print", () => download(title, "html", html));
    fill(this.#report, h("div", { class: "buttons" }, print), ...parts);
  }
}
