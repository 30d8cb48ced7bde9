// How soon values reach the board, alone and among twenty tabs. scripts/web-benchmark runs this.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { eventually, launch, paste, serve } from "./harness.js";

const TABS = 20;
const MOVES = Number(process.argv[2] ?? 40);
/** Between moves, so that each one interrupts a search that is well under way. */
const THINKING_MS = 250;

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${sorted[sorted.length - 1].toFixed(0)} ms`;
}

/** @param {() => Promise<unknown>} action */
async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

/**
 * Runs in the page: the time from a click to the frame after the first in which every legal move
 * has a value.
 * @param {string} name
 */
async function clickAndWait(name) {
  const started = performance.now();
  const cell = /** @type {HTMLElement} */ (document.querySelector(`[data-square="${name}"]`));
  const frame = () => new Promise(requestAnimationFrame);
  cell.click();
  while (!cell.matches(".last") || document.querySelector(".legal:not([data-worth])")) await frame();
  await frame();
  return performance.now() - started;
}

const [server, browser] = await Promise.all([serve(), launch()]);
const context = await browser.newContext();

/** @param {number} size */
async function openTab(size) {
  const page = await context.newPage();
  await page.goto(`${server.url}#analysis`);
  await page.locator(".board").waitFor();
  const answer = await page.request.post(`${server.url}api/line`, { data: { start: `${size}`, moves: [] } });
  await paste(page, (await answer.json()).start);
  await page.waitForFunction(
    (area) =>
      !document.querySelector("dialog[open]") && document.querySelectorAll(".empty").length === area - 4,
    size * size,
  );
  return page;
}

/**
 * @param {number} size
 * @param {string} label
 */
async function measure(size, label) {
  const words = `play --plain --size ${size} --black random --white random --seed 1`.split(" ");
  const transcript = `${execFileSync(`${process.env.OUTFLANK}`, words)}`.split("Transcript: ")[1];
  const page = await openTab(size);
  const times = [];
  for (const name of transcript.match(/[a-t]\d+/g)?.slice(0, MOVES) ?? []) {
    times.push(await page.evaluate(clickAndWait, name));
    await pause(THINKING_MS);
  }
  console.log(`First values on ${size}x${size}, ${label}, ${times.length} moves: ${summary(times)}`);
  await page.close();
}

try {
  for (const size of [8, 20]) await measure(size, "one tab");

  const others = [];
  for (let tab = 1; tab < TABS; tab++) others.push(await openTab(tab % 4 ? 8 : 20));
  // A search ends by itself in time, so each is started afresh.
  for (const page of others)
    await page
      .getByRole("switch")
      .evaluate((box) => [0, 1].map(() => /** @type {HTMLElement} */ (box).click()));
  await measure(8, `${TABS} tabs`);
  const waits = [];
  for (let request = 0; request < 50; request++) waits.push(await timed(server.searches));
  console.log(`A request, with ${await server.searches()} searches running: ${summary(waits)}`);

  const stopping = await timed(async () => {
    await context.close();
    await eventually(async () => (await server.searches()) === 0);
  });
  console.log(`From closing the tabs to the end of the last search: ${stopping.toFixed(0)} ms`);
  if (process.platform === "linux") {
    const peak = readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
    console.log(`The server's peak memory: ${(Number(peak) / 1024).toFixed(0)} MB`);
  }
} finally {
  await browser.close();
  server.stop();
}
