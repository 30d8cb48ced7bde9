// A Web Worker around one of the WebAssembly modules. runner.js sends it one task at a time.

import { release } from "./release.js";

/** How often a search looks whether it is still wanted. A look takes about a millisecond. */
const POLL_MS = 25;

/** @type {any} */
let exported;
let [lease, isRevoked, nextPoll] = ["", false, 0];

/** The engine calls this every few hundred nodes. */
function isCancelled() {
  if (isRevoked || performance.now() < nextPoll) return isRevoked;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lease, false);
    request.send();
    isRevoked = request.status !== 200;
  } catch {
    isRevoked = true;
  }
  nextPoll = performance.now() + POLL_MS;
  return isRevoked;
}
Object.assign(globalThis, { isCancelled });

/**
 * @param {string} folder
 * @param {() => string} work
 * @returns {Promise<string>}
 */
async function withLibrary(folder, work) {
  return navigator.locks.request(`${folder} library`, async () => {
    try {
      await exported.attach(folder);
    } catch (error) {
      const unreachable = `The browser's storage cannot be opened, so export what you want to keep (${error})`;
      return JSON.stringify({ unreachable });
    }
    const outcome = work();
    exported.detach();
    return outcome;
  });
}

/** @param {any} task */
async function perform(task) {
  if (!exported) {
    const glue = await import(`./${task.name}.js`).catch(() => null);
    // A worker never tries a failed import again.
    const unreachable = "The engine could not be downloaded. Check the connection";
    if (!glue) return JSON.stringify({ unreachable, isBroken: true });
    await glue.default({ module_or_path: task.module });
    exported = glue;
  }
  for (const [name, blob] of task.data) {
    const bytes = await blob.arrayBuffer();
    exported.provide(name, new Uint8Array(bytes));
    release(bytes);
  }
  const report = (/** @type {string} */ news) => postMessage(`{"news":${news}}`);
  const work = () => {
    [lease, isRevoked, nextPoll] = [task.lease, false, 0];
    return task.isSearch
      ? exported.search(task.text, report)
      : exported.answer(task.text, new Uint8Array(task.file ?? []));
  };
  return task.folder ? withLibrary(task.folder, work) : work();
}

addEventListener("message", async ({ data }) => {
  // After a trap, such as for lack of memory, nothing in the module can be trusted.
  const failure = (/** @type {unknown} */ error) =>
    JSON.stringify({ error: `The engine failed, perhaps for lack of memory (${error})`, isBroken: true });
  postMessage(await perform(data).catch(failure));
});
