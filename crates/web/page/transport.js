// Carries requests to `outflank serve`. The static site has its own file of this name.

import { Refusal, Unreachable } from "./errors.js";

const GONE = "Outflank is not answering. Your games are kept: start outflank serve again";

export const HAS_SERVER = true;

/** False if asking the library would only be a long wait for nothing. */
export const mayHaveLibrary = async () => true;

/**
 * @param {string} route
 * @param {object} [body] Sent as JSON, unless it is a file.
 * @param {Record<string, string | number>} [query] What goes with a file.
 * @returns {Promise<any>}
 */
export async function call(route, body, query) {
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const request = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const fields = Object.entries(query ?? {}).map(([name, value]) => [name, `${value}`]);
  const address = `api/${route}${query ? `?${new URLSearchParams(fields)}` : ""}`;
  const response = await fetch(address, request).catch(() => Promise.reject(new Unreachable(GONE)));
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
