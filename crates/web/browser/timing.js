// What the two benchmarks share.

/** @param {number[]} times */
export function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${sorted[sorted.length - 1].toFixed(0)} ms`;
}

/** @param {() => Promise<unknown>} action */
export async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

/**
 * Runs in the page: the time from a click to the frame after the first in which every legal move
 * has a value.
 * @param {string} name
 */
export async function clickAndWait(name) {
  const started = performance.now();
  const cell = /** @type {HTMLElement} */ (document.querySelector(`[data-square="${name}"]`));
  const frame = () => new Promise(requestAnimationFrame);
  cell.click();
  while (!cell.matches(".last") || document.querySelector(".legal:not([data-worth])")) await frame();
  await frame();
  return performance.now() - started;
}
