// Library: the user's games, their studies, and dossiers on opponents.

import { Dossier } from "./dossier.js";
import { fill, h } from "./dom.js";
import { Games } from "./games.js";
import { StudyList } from "./studies.js";

export class Library {
  #app;
  #parts;
  #tabs = h("nav", { class: "parts", "aria-label": "Parts of the library" });
  #body = h("div");

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#parts = {
      Games: new Games(app),
      Studies: new StudyList(app, (chapter) => app.study(chapter)),
      Dossier: new Dossier(app),
    };
    const { library } = app.about;
    const place = library
      ? h("p", { class: "small muted" }, "Your library is the file ", h("bdi", {}, library))
      : h(
          "p",
          { class: "fault" },
          "The library could not be opened, so nothing here outlasts the server. Its terminal says why.",
        );
    this.element = h(
      "section",
      {},
      h("div", { class: "card sheet broad" }, h("h1", {}, "Library"), this.#tabs, this.#body, place),
    );
  }

  load() {
    return this.#app.loadBoards();
  }

  /**
   * @param {boolean} isShown
   * @param {string[]} place
   */
  async show(isShown, [asked] = []) {
    if (!isShown) return;
    const parts = Object.entries(this.#parts);
    const [shown, part] = parts.find(([name]) => name.toLowerCase() === asked) ?? parts[0];
    const link = (/** @type {string} */ name) =>
      h(
        "a",
        {
          href: `#library/${name.toLowerCase()}`,
          "aria-current": name === shown && "page",
          "data-key": name,
        },
        name,
      );
    fill(this.#tabs, ...Object.keys(this.#parts).map(link));
    if (this.#body.firstChild !== part.element) fill(this.#body, part.element);
    await part.refresh();
  }

  /** @param {File[] | string} given What was pasted or dropped. */
  take(given) {
    location.hash = "library";
    return this.#parts.Games.take(given);
  }
}
