// How soon values reach the board, alone and among twenty tabs. scripts/web-benchmark runs this.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { eventually, launch, paste, serve, squaresOf } from "./harness.js";
import { clickAndWait, summary, timed } from "./timing.js";

const TABS = 20;
const MOVES = Number(process.argv[2] ?? 40);
/** Between moves, so that each one interrupts a search that is well under way. */
const THINKING_MS = 250;

const folder = mkdtempSync(join(tmpdir(), "outflank-"));
process.once("exit", () => rmSync(folder, { recursive: true }));
const [server, browser] = await Promise.all([serve(join(folder, "library.sqlite")), launch()]);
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

/** Runs in the page: the time from a key to the frame after the one that shows move `at`. */
async function stepAndWait(at) {
  const [started, frame] = [performance.now(), () => new Promise(requestAnimationFrame)];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  while (!document.querySelector(`.moves [data-at="${at}"][aria-current]`)) await frame();
  await frame();
  return performance.now() - started;
}

/** So many random games as the variations of one chapter. */
async function measureStudy(count) {
  const [out, name] = [join(folder, `games-${count}`), `${count} lines`];
  const outflank = (...words) =>
    execFileSync(process.env.OUTFLANK, words, { encoding: "utf8", stdio: "pipe" });
  outflank(...`match random random --games ${count} --opening-moves 0 --seed 1 --out`.split(" "), out);
  const games = outflank("convert", join(out, "games.jsonl"), "--to", "transcript").trim().split("\n");
  const edits = games.flatMap((game) => [{ kind: "rewind" }, { kind: "play", squares: squaresOf(game) }]);
  const page = await browser.newPage();
  const ask = async (route, data) => (await page.request.post(`${server.url}api/${route}`, { data })).json();
  const { game, rows } = await ask("board", { game: { start: "8", moves: [] }, edits });
  await ask("studies", { kind: "save", game, at: 0, study: `Study of ${name}`, name });
  await page.goto(`${server.url}#library/studies`);
  await page.getByText(`Study of ${name}`).click();
  const chapter = page.getByRole("button", { name: new RegExp(`^${name} `) });
  await chapter.waitFor();
  const opening = await chapter.evaluate(async (button) => {
    const [started, frame] = [performance.now(), () => new Promise(requestAnimationFrame)];
    button.click();
    while (!document.querySelector('.moves [data-at="20"]')) await frame();
    await frame();
    return performance.now() - started;
  });
  const positions = rows.flatMap((row) => row.parts).filter((part) => part.square).length;
  const steps = [];
  for (let at = 1; at <= 20; at++) {
    await pause(THINKING_MS);
    steps.push(await page.evaluate(stepAndWait, at));
  }
  console.log(
    `A chapter of ${positions} positions opens in ${opening.toFixed(0)} ms. A step: ${summary(steps)}`,
  );
  await page.close();
}

try {
  for (const count of [2, 180]) await measureStudy(count);
  for (const size of [8, 20]) await measure(size, "one tab");

  const others = [];
  for (let tab = 1; tab < TABS; tab++) others.push(await openTab(tab % 4 ? 8 : 20));
  // A search ends by itself in time, so each is started afresh.
  const twice = (/** @type {HTMLElement} */ box) => [0, 1].map(() => box.click());
  const restart = () => Promise.all(others.map((page) => page.getByRole("switch").evaluate(twice)));
  await restart();
  await measure(8, `${TABS} tabs`);
  await restart();
  await pause(THINKING_MS);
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
