// What survives a reload. A tab keeps its own games, and a new tab starts from the latest of any.

import { Refusal } from "./api.js";
import { complain } from "./dom.js";

/** Part of each key, so that a release with another layout leaves these alone, and can read them. */
const FORMAT = 1;

/** @param {string} name */
export const keyOf = (name) => `outflank.${FORMAT}.${name}`;

let hasWarned = false;

/** @param {() => void} write */
export function tryToStore(write) {
  try {
    write();
  } catch {
    if (!hasWarned)
      complain("This browser's storage is full or switched off, so export what you want to keep");
    hasWarned = true;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {boolean} isWork Only new work may take the place of what another tab has kept since.
 */
export function keep(name, value, isWork = true) {
  const [key, text] = [keyOf(name), JSON.stringify(value)];
  tryToStore(() => {
    const isLatest = localStorage.getItem(key) === sessionStorage.getItem(key);
    sessionStorage.setItem(key, text);
    if (isWork || isLatest) localStorage.setItem(key, text);
  });
}

/**
 * @param {string} name
 * @returns {any} Null if nothing readable is kept.
 */
export function kept(name) {
  try {
    const text = sessionStorage.getItem(keyOf(name)) ?? localStorage.getItem(keyOf(name));
    if (text) sessionStorage.setItem(keyOf(name), text);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * Takes up what was kept, or else starts afresh. A server that does not answer is no reason to.
 * @param {string} name
 * @param {(value: any) => Promise<unknown>} resume
 * @param {() => unknown} startAfresh
 */
export async function restore(name, resume, startAfresh) {
  const value = kept(name);
  try {
    if (value) return void (await resume(value));
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof TypeError)) throw error;
    complain("What this browser had stored was damaged, so this view starts afresh");
  }
  await startAfresh();
}

/**
 * Files are too large for the storage above, so they go into IndexedDB. Without that, a reload
 * only means choosing the file again.
 * @param {(files: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
function withFiles(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(keyOf("files"));
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/** @typedef {{ name: string, bytes: ArrayBuffer }} StoredFile */

/**
 * @param {string} name
 * @param {StoredFile[]} files
 */
export const keepFiles = (name, files) => withFiles((store) => store.put(files, name));

/**
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export const keptFiles = async (name) => (await withFiles((store) => store.get(name))) ?? [];
