// Carries requests to the WebAssembly modules, in place of the page's file of this name.

import { complain } from "./dom.js";
import { compiled, fetchEverything } from "./downloads.js";
import { keepOffline } from "./offline.js";
import { Runner } from "./runner.js";

export const HAS_SERVER = false;

/** Several copies of the site may share an origin, and they share this library too. */
const FOLDER = "outflank";
const MAX_FILE_BYTES = 64 << 20;
const LIBRARY_REQUESTS = ["import", "library", "practice", "studies"];
const LIBRARY_SEARCHES = ["dossier", "examine"];
const NO_STORAGE = "This browser does not let the page store your games, so export what you want to keep";

/** Null on plain HTTP, and in some private windows. */
const storage = (navigator.locks && navigator.storage?.getDirectory?.().catch(() => null)) ?? null;

const rules = new Runner("rules");
const library = new Runner("service");
/** @type {Runner[]} */
const searchers = [new Runner("service")];

export async function mayHaveLibrary() {
  return !!(await (await storage)?.getDirectoryHandle(FOLDER).catch(() => null));
}

/**
 * The address may have `?seed=N&depth=D`, which mean what the flags of `outflank serve` do.
 * @param {unknown} work
 */
function taskText(work) {
  const query = new URLSearchParams(location.search);
  const [seed, depth] = ["seed", "depth"].map((name) => query.get(name) && Number(query.get(name)));
  return JSON.stringify({ work, seed: seed ?? Math.floor(Math.random() * 2 ** 48), depth });
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {Record<string, string | number>} [query] What goes with a file.
 * @returns {Promise<any>}
 */
export async function call(route, body, query) {
  if (route === "about") {
    const about = await rules.run({ text: taskText(route) });
    if (!(await storage)) complain(NO_STORAGE);
    return { ...about, events: [], maxFileBytes: MAX_FILE_BYTES, library: (await storage) && "this browser" };
  }
  const file = body instanceof Blob ? await body.arrayBuffer() : undefined;
  const task = { text: taskText({ [route]: file ? query : body }), file };
  if (!LIBRARY_REQUESTS.includes(route)) return rules.run(task);
  // Otherwise a browser that is short of space may clear the library without asking.
  if (route === "import") void navigator.storage?.persist?.();
  return library.run({ ...task, folder: (await storage) ? FOLDER : undefined });
}

/**
 * Runs a search until it ends or `signal` cancels it.
 * @param {any} job
 * @param {AbortSignal} signal
 * @param {(news: any) => void} hear
 * @returns {Promise<any>}
 */
export async function search(job, signal, hear = () => {}) {
  const task = { text: taskText(job), isSearch: true };
  if (LIBRARY_SEARCHES.includes(job.kind)) {
    const folder = (await storage) ? FOLDER : undefined;
    // A module's memory never shrinks, so it is started afresh, unless the library is in it.
    return library.run({ ...task, folder }, signal, hear).finally(() => folder && library.retire());
  }
  const searcher = searchers.find((one) => one.isFree) ?? new Runner("service");
  if (!searchers.includes(searcher)) searchers.push(searcher);
  return searcher.run(task, signal, hear).finally(() => {
    // One worker stays ready, with its weights unpacked.
    for (const spare of searchers.filter((one) => one.isFree).slice(1)) spare.retire();
  });
}

/** Fetches the engine before the first search needs it. */
export function warmUp() {
  // If this fails, whatever needs the engine tries again, and says why.
  void compiled("service").then(keepOffline, () => {});
  addEventListener("appinstalled", () => fetchEverything().catch(complain));
}
