// The page's end of a Web Worker: one task at a time, in the order in which they were asked for.

import { compiled, dataFile } from "./downloads.js";
import { Refusal, Unreachable } from "./errors.js";

/**
 * @typedef {object} Task
 * @property {string} text The request or the search, as JSON.
 * @property {boolean} [isSearch]
 * @property {ArrayBuffer} [file] An upload.
 * @property {string} [folder] Of the library's file, if the task needs that.
 */

/** @param {AbortSignal} signal */
const abortion = (signal) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason), { once: true }));

export class Runner {
  #name;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #idle = Promise.resolve();
  /** @type {Set<{ signal: AbortSignal }>} */
  #tasks = new Set();

  /** @param {"rules" | "service"} name Of the module. */
  constructor(name) {
    this.#name = name;
  }

  /** Whether a new task would wait for nothing but the end of cancelled ones. */
  get isFree() {
    return [...this.#tasks].every(({ signal }) => signal.aborted);
  }

  /**
   * @param {Task} task
   * @param {(news: any) => void} hear
   * @returns {Promise<any>}
   */
  async run(task, signal = new AbortController().signal, hear = () => {}) {
    signal.throwIfAborted();
    const [entry, aborted] = [{ signal }, abortion(signal)];
    this.#tasks.add(entry);
    const done = this.#idle
      .then(() => this.#complete(task, signal, aborted, hear))
      .finally(() => this.#tasks.delete(entry));
    this.#idle = done.catch(() => {});
    return Promise.race([done, aborted]);
  }

  /** Frees the worker's memory after its present tasks. The next one starts another. */
  retire() {
    this.#idle = this.#idle.then(() => this.#end());
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  /**
   * @param {Task} task
   * @param {AbortSignal} signal
   * @param {Promise<unknown>} aborted
   * @param {(news: any) => void} hear
   */
  async #complete(task, signal, aborted, hear) {
    /** @type {<T>(download: Promise<T>) => Promise<T>} The download goes on for the next task. */
    const unlessAborted = (download) => /** @type {any} */ (Promise.race([aborted, download]));
    const module = await unlessAborted(compiled(this.#name));
    for (let names = /** @type {string[]} */ ([]); ;) {
      const contents = await unlessAborted(Promise.all(names.map(dataFile)));
      const data = names.map((name, at) => [name, contents[at]]);
      const outcome = await this.#post({ ...task, name: this.#name, module, data }, signal, hear);
      if ("done" in outcome) return outcome.done;
      if ("error" in outcome) throw new Refusal(outcome.error);
      if ("unreachable" in outcome) throw new Unreachable(outcome.unreachable);
      names = outcome.needs;
    }
  }

  /**
   * @param {Task & Record<string, unknown>} message
   * @param {AbortSignal} signal
   * @param {(news: any) => void} hear
   * @returns {Promise<any>}
   */
  #post(message, signal, hear) {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    // A busy worker hears no message, and a plain file server allows no shared memory. But the worker
    // can find out at any time that this address is gone.
    const lease = message.isSearch ? URL.createObjectURL(new Blob()) : "";
    const revoke = () => lease && URL.revokeObjectURL(lease);
    signal.addEventListener("abort", revoke);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        const reply = JSON.parse(data);
        if ("news" in reply) return signal.aborted || hear(reply.news);
        if (reply.isBroken) this.#end();
        resolve(reply);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        this.#end();
        resolve({ unreachable: "The engine could not be started. Check the connection" });
      };
      worker.postMessage({ ...message, lease });
    }).finally(() => {
      signal.removeEventListener("abort", revoke);
      revoke();
    });
  }
}
