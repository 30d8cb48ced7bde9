// The page's one way to the service, which holds the rules, the game trees and the engine.

/** @type {import("./types.js").Side[]} */
export const SIDES = ["Black", "White"];

const GONE = "Outflank is not answering. Your games are kept: start outflank serve again";

/** The server has heard the request, and will not do it. */
export class Refusal extends Error {}

export class Unreachable extends Error {}

/**
 * @param {string} route
 * @param {object} [body] Sent as JSON, unless it is a file.
 * @returns {Promise<any>}
 */
export async function call(route, body) {
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const request = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`api/${route}`, request).catch(() => Promise.reject(new Unreachable(GONE)));
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/** @type {Map<number, { resolve: (result: any) => void, reject: (cause: unknown) => void, hear: (news: any) => void }>} */
const jobs = new Map();
let lastId = 0;
/** @type {Promise<WebSocket> | null} */
let connection = null;

function connect() {
  return (connection ??= new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/api/socket`);
    socket.onopen = () => resolve(socket);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const job = jobs.get(message.id);
      if ("news" in message) return job?.hear(message.news);
      jobs.delete(message.id);
      if ("error" in message) job?.reject(new Refusal(message.error));
      else job?.resolve(message.done);
    };
    socket.onclose = () => {
      connection = null;
      for (const job of jobs.values()) job.reject(new Unreachable(GONE));
      jobs.clear();
    };
  }));
}

/** Has the socket ready before the first search needs it. */
export function warmUp() {
  void connect();
}

/**
 * Runs a search on the server until it ends or `signal` cancels it.
 * @param {object} job
 * @param {AbortSignal} signal
 * @param {(news: any) => void} hear
 * @returns {Promise<any>}
 */
export function search(job, signal, hear = () => {}) {
  const id = ++lastId;
  /** @param {object} message */
  const send = (message) => connect().then((socket) => socket.send(JSON.stringify(message)));
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    jobs.set(id, { resolve, reject, hear });
    void send({ id, job });
    signal.addEventListener("abort", () => {
      if (jobs.delete(id)) void send({ id });
      reject(signal.reason);
    });
  });
}

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();

  /** Cancels what was begun before, and gives the signal for what comes now. */
  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}
