// The export dialog.

import { call } from "./api.js";
import { ask, button, field, h, pause, select } from "./dom.js";
import { linkTo } from "./link.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Export} Export */

/** Pixels for each unit of a diagram, as in `outflank diagram`. */
const PNG_SCALE = 2;

/** @param {Game} game */
export function title({ names }) {
  return names?.Black || names?.White ? `${names.Black || "Black"} – ${names.White || "White"}` : null;
}

/**
 * Hands the user a file, which is named after the words of `subject` and today's date.
 * @param {string} subject
 * @param {string} extension
 * @param {Blob | string} contents
 */
export function download(subject, extension, contents) {
  const words = subject.match(/[\p{L}\p{N}]+/gu) ?? ["othello"];
  const name = `${[...words.join("-")].slice(0, 60).join("")}-${new Date().toLocaleDateString("sv")}`;
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: `${name}.${extension}` }).click();
  void pause(60_000).then(() => URL.revokeObjectURL(href));
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function png(svg) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * @param {Game} game
 * @param {Export[]} [exports] If the service has made them already.
 */
export async function exportGame(game, exports) {
  /** @type {Export[]} */
  const texts = exports ?? (await call("export", game));
  const files = texts.flatMap((file) =>
    file.extension === "svg" ? [file, { ...file, label: "Diagram (PNG)", extension: "png" }] : [file],
  );
  const lossless = Math.max(
    0,
    files.findIndex(({ dropped }) => !dropped.length),
  );
  const format = select(
    files.map(({ label }, index) => [index, label]),
    lossless,
  );
  const text = h("textarea", { rows: 7, readonly: true });
  const dropped = h("p", { class: "mistake", role: "status" });
  const copy = button(
    "Copy",
    async () => {
      await navigator.clipboard.writeText(text.value);
      copy.textContent = "Copied";
    },
    { class: "link" },
  );
  const preview = h("div", { class: "stack" }, field("Text", text), h("p", {}, copy));
  const show = () => {
    const file = files[format.selectedIndex];
    [text.value, copy.textContent, preview.hidden] = [file.text, "Copy", file.extension === "png"];
    dropped.textContent = file.dropped.length ? `This format leaves out: ${file.dropped.join(", ")}.` : "";
  };
  format.onchange = show;
  show();
  const confirm = async () => {
    const { extension, text } = files[format.selectedIndex];
    const subject = title(game) ?? `othello ${game.moves.slice(0, 6).join("")}`;
    download(subject, extension, extension === "png" ? await png(text) : text);
  };
  const added = h("span", { role: "status" });
  const add = async () => {
    const { new: isNew } = await call("library", { kind: "add", game });
    added.textContent = isNew ? " Added." : " It is there already.";
  };
  const library = h("p", {}, button("Add to the library's games", add, { class: "link" }), added);
  const link = field("Link to the main line", h("input", { readonly: true, value: linkTo(game) }));
  ask("Export", [field("Format", format), dropped, preview, link, library], { label: "Download", confirm });
}
