// What the browser tests share: a server, a browser, a tournament's folder and common steps.
// If $OUTFLANK_SITE names a build of the static site, they run against that.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import axe from "axe-core";

import { serveFiles } from "./file-server.js";
import { downloaded } from "./gestures.js";
import { FIREFOX, PATIENCE_MS, eventually, launch, press, serve, squaresOf } from "./harness.js";

/** Black has to pass after the eighth move. */
export const WITH_A_PASS = "d3c3b3b2f5a3a1c1";
/** Move 53 is worth +2, the last ten lose nothing, and it ends 33-31. */
export const CLOSE_GAME =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";
/** From this position d4 wins by 8, b1 loses by 4 and d2 by 16. */
export const PROBLEM = "----XXX--XX--OX- O";
export const HOSTILE = "<script>alert(1)</script>";
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
};

/** Firefox reports these as the page's errors, even when the page has dealt with them. */
const LOST_CONNECTION =
  /connection to (the server at )?ws:|respondWith\(\) that rejected with .TypeError: NetworkError/;

export const folder = mkdtempSync(join(tmpdir(), "outflank-"));
export const results = join(folder, "league");
export const outflank = (...words) =>
  execFileSync(process.env.OUTFLANK, words, { encoding: "utf8", stdio: "pipe" });
const SERVER_OPTIONS = [results, "--seed", "1", "--depth", "4"];
export const SITE = process.env.OUTFLANK_SITE;
export let server, browser;

before(async () => {
  const players = JSON.stringify([`${HOSTILE}=random`, "greedy", "minimax"]);
  writeFileSync(join(folder, "league.toml"), `size = 6\ngames = 2\nplayers = ${players}`);
  outflank("tournament", join(folder, "league.toml"), "--out", results, "--seed", "1", "--jobs", "1");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export const freshLibrary = () => join(mkdtempSync(join(folder, "library-")), "library.sqlite");

/** Kills the server, does something while it is away, and starts it again on its port. */
export async function restart(meanwhile = () => {}, options = SERVER_OPTIONS) {
  await server.stop();
  await meanwhile();
  server = await serve(server.library, ...options, "--port", server.port);
}

/** A test in a fresh profile, with a server and a library of its own. An error, a script's dialog or a request to another host fails it. */
export function scenario(name, view, steps, options = {}) {
  test(name, async (running) => {
    server = await (SITE ? serveFiles(SITE) : serve(freshLibrary(), ...SERVER_OPTIONS));
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (event) => {
      if (!(FIREFOX && LOST_CONNECTION.test(event.error()))) faults.push(event.error());
    });
    context.on("dialog", (dialog) => faults.push(dialog.message()));
    context.on(
      "request",
      (request) =>
        /^((blob:)?http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(request.url()),
    );
    context.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    try {
      const page = await context.newPage();
      await page.goto(`${server.url}${SITE ? "?seed=1&depth=4" : ""}#${view}`);
      await page.locator("main section").waitFor();
      await steps(page, running);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      await server.stop();
    }
  });
}

/** A test of what only `outflank serve` has: its process, its library's file or its events. */
export function serverScenario(name, ...rest) {
  if (SITE) test(name, { skip: "the static site has no server" });
  else scenario(name, ...rest);
}

export const hear = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** Waits for the view, since until then a paste or a key goes to the one before. */
export async function visit(page, name) {
  const link = page.getByRole("link", { name, exact: true }).first();
  await link.click();
  await link.and(page.locator("[aria-current]")).waitFor();
}

export const cell = (page, name) => page.getByRole("gridcell", { name, exact: true }).waitFor();

/** Waits for the disc counts, since a step is drawn only once the service has answered. */
export const scores = (page, expected) =>
  eventually(async () => `${await page.locator(".scores .chip").allTextContents()}` === `${expected}`);

export async function type(page, transcript) {
  for (const name of squaresOf(transcript)) {
    await page.keyboard.type(`${name}\n`);
    await hear(page, `plays ${name}.`);
  }
}

export async function newGame(page, choices) {
  await press(page, "New game");
  for (const [name, label] of Object.entries(choices))
    await page.getByRole("combobox", { name }).selectOption({ label });
  await press(page, "Start");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

export async function download(page, label) {
  await press(page, "Export");
  await page.getByRole("combobox", { name: "Format" }).selectOption({ label });
  return (await downloaded(page, "Download")).text;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
}
