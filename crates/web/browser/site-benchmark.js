// The static site in Chromium: what it downloads, how soon it answers, and its memory.
// `scripts/web-benchmark --site DIR` runs this.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { serveFiles } from "./file-server.js";
import { launch, paste, square, squaresOf } from "./harness.js";
import { clickAndWait, summary, timed } from "./timing.js";

const THINKING_MS = 250;
const SAMPLE_MS = 20;
const outflank = (line) => `${execFileSync(process.env.OUTFLANK, line.split(" "))}`;
const play = (seed) => {
  const game = outflank(`play --plain --black engine:level=6 --white engine:level=6 --seed ${seed}`);
  return squaresOf(game.split("Transcript: ")[1]);
};

/** Runs in the page: the nodes and seconds that it takes to prove the score of every move. */
async function solve(moves) {
  const { call, search } = await import("./api.js");
  const { position } = (await call("line", { start: "8", moves })).steps.at(-1);
  const started = performance.now();
  const { nodes } = await search({ kind: "values", position, deep: true }, new AbortController().signal);
  return { nodes, seconds: (performance.now() - started) / 1000 };
}

/** Watches the largest renderer. Linux keeps no peak of a process's own memory, so that is sampled. */
async function watchMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const files = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const kilobytes = (file, field) => readFileSync(file, "utf8").match(`${field}:\\s*(\\d+)`)?.[1] ?? 0;
  const most = (field) => Math.max(...files.filter(existsSync).map((file) => kilobytes(file, field))) >> 10;
  let own = 0;
  setInterval(() => (own = Math.max(own, most("RssAnon"))), SAMPLE_MS).unref();
  return () => ({ own, all: most("VmHWM") });
}

const [server, browser] = await Promise.all([serveFiles(process.argv[2]), launch()]);
try {
  const page = await browser.newPage();
  // The engine is fetched as soon as the board is there, so it is held back to see what that took.
  server.withholds = (path) => path === "service.module";
  await page.goto(server.url);
  await square(page, "f5").click();
  await page.locator('.last[data-square="f5"]').waitFor();
  const bytes = server.sent.reduce((sum, [, length]) => sum + length, 0);
  console.log(`Sent before the first move was on the board: ${(bytes / 1e6).toFixed(2)} MB`);

  const memory = process.platform === "linux" && (await watchMemory(browser));
  server.withholds = () => false;
  await page.goto(`${server.url}?#analysis`);
  await page.locator(".legal.best").first().waitFor();
  const times = [];
  for (const name of play(1).slice(0, 40)) {
    times.push(await page.evaluate(clickAndWait, name));
    await pause(THINKING_MS);
  }
  console.log(`First values on 8x8, ${times.length} moves: ${summary(times)}`);

  await page.getByRole("link", { name: "Review", exact: true }).click();
  const reviews = [];
  const games = [2, 3, 4, 5, 6].map(play);
  for (const game of games) {
    const ready = page.getByRole("status").filter({ hasText: "The review is ready." });
    const review = async () => {
      await paste(page, game.join(""));
      await ready.waitFor({ state: "hidden" });
      await ready.waitFor();
    };
    reviews.push(await timed(review));
  }
  console.log(`A review, ${reviews.length} games: ${summary(reviews)}`);

  // This view starts no search of its own.
  await page.getByRole("link", { name: "Wythoff" }).click();
  const [site, native] = [[], []];
  for (const moves of games.map((game) => game.slice(0, 38))) {
    site.push(await page.evaluate(solve, moves));
    native.push(
      JSON.parse(
        outflank(`analyze ${moves.join("")} --move-time 600 --threads 1 --hash 32 --no-avx512 --json`),
      ),
    );
  }
  const total = (solves, field) => solves.reduce((sum, one) => sum + one[field], 0);
  const speed = (solves) => (total(solves, "nodes") / total(solves, "seconds") / 1e6).toFixed(1);
  console.log(
    `Endgames of 22 empty squares: ${speed(site)} M nodes a second, and ${speed(native)} M natively`,
  );

  if (memory) {
    const { own, all } = memory();
    console.log(`The tab's peak memory: ${own} MB of its own, and ${all} MB with the browser's shared code`);
  }
} finally {
  await browser.close();
  server.stop();
}
