// What survives a reload. A tab keeps its own games, and a new tab starts from the latest of any.

import { Refusal } from "./api.js";
import { complain } from "./dom.js";

/** Part of each key, so that a release with another layout leaves these alone, and can read them. */
const FORMAT = 1;

/** @param {string} name */
const keyOf = (name) => `outflank.${FORMAT}.${name}`;

let hasWarned = false;

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    if (!hasWarned) complain("This browser stores nothing for the page, so a reload will lose the game");
    hasWarned = true;
  }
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
