// The export dialog.

import { call } from "./api.js";
import { ask, button, field, h, pause, select } from "./dom.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Export} Export */

/** Pixels for each unit of a diagram, as in `outflank diagram`. */
const PNG_SCALE = 2;

/** @param {Game} game */
export function title({ names }) {
  return names?.Black || names?.White ? `${names.Black || "Black"} – ${names.White || "White"}` : null;
}

/**
 * The players or the first moves, then today's date.
 * @param {Game} game
 */
function fileName(game) {
  const words = (title(game) ?? `othello ${game.moves.slice(0, 6).join("")}`).match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${[...words.join("-")].slice(0, 60).join("")}-${new Date().toLocaleDateString("sv")}`;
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
    const contents = extension === "png" ? await png(text) : text;
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    h("a", { href, download: `${fileName(game)}.${extension}` }).click();
    void pause(60_000).then(() => URL.revokeObjectURL(href));
  };
  ask("Export", [field("Format", format), dropped, preview], { label: "Download", confirm });
}
