// The large files: the modules, the weights and the books. scripts/build-site lists them in files.json.

import { complain } from "./dom.js";
import { Unreachable } from "./errors.js";
import { release } from "./release.js";

/** @typedef {Record<string, { path: string, integrity: string }>} Listing */

/** The service worker clears what no release needs any more. */
const DATA_CACHE = `outflank data ${new URL(".", import.meta.url).pathname}`;
/** A shorter wait needs no explanation. */
const SLOW_MS = 1500;

/**
 * Calls `load` once for each name, and again only if it has failed.
 * @template T
 * @param {(name: string) => Promise<T>} load
 * @returns {(name: string) => Promise<T>}
 */
function once(load) {
  const results = new Map();
  return (name) => {
    if (!results.has(name))
      results
        .set(name, load(name))
        .get(name)
        .catch(() => results.delete(name));
    return results.get(name);
  };
}

/**
 * @param {string} what
 * @param {string} path
 * @param {string} [integrity]
 */
async function download(what, path, integrity) {
  const notice = setTimeout(() => complain(`Downloading ${what}`), SLOW_MS);
  try {
    const response = await fetch(path, { integrity, cache: integrity ? "default" : "no-cache" });
    if (!response.ok) throw new Error();
    return await response.blob();
  } catch {
    throw new Unreachable(`The download of ${what} failed. Check the connection`);
  } finally {
    clearTimeout(notice);
  }
}

/** @type {(name: string) => Promise<{ app: Listing, data: Listing }>} */
const readJson = once(async (name) => JSON.parse(await (await download("the page", name)).text()));
const files = () => readJson("files.json");

/** The modules are stored compressed, since a plain file server would send them as they are. */
export const compiled = once(async (name) => {
  const { path, integrity } = (await files()).app[`${name}.module`];
  const packed = await download(name === "rules" ? "the board" : "the engine", path, integrity);
  const bytes = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  return WebAssembly.compile(bytes).finally(() => release(bytes));
});

/** Empty for the book of a board that has none. */
export const dataFile = once(async (name) => {
  const file = (await files()).data[name];
  if (!file) return new Blob();
  // Without a cache, or room in it, the file is only downloaded again next time.
  const cache = await globalThis.caches?.open(DATA_CACHE).catch(() => null);
  const kept = await cache?.match(file.path);
  if (kept) return kept.blob();
  const what = name.endsWith(".book") ? "the opening book" : "the engine's weights";
  const blob = await download(what, file.path, file.integrity);
  // Leaving the page cuts a write short, so whatever has been used must be kept already.
  await cache?.put(file.path, new Response(blob)).catch(() => {});
  return blob;
});

/** So that an installed app works offline on every board. */
export async function fetchEverything() {
  for (const name of Object.keys((await files()).data)) await dataFile(name);
}
