// What only the static site does. .ci/site runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { FIREFOX, eventually, paste, press, serve, square } from "./harness.js";
import {
  CLOSE_GAME,
  SITE,
  folder,
  hear,
  newGame,
  outflank,
  scenario,
  server,
  type,
  visit,
} from "./scenario.js";

const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();
const alert = (page, text) => page.getByRole("alert").getByText(text).waitFor();
const valued = (page) => page.locator(".legal.best").first().waitFor();
const controlled = (page) => eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller));
const dataSent = () => server.sent.flatMap(([path]) => path.match(/^data\/\w+-(.*)/)?.[1] ?? []).sort();

/** Runs in the page: the values at `depth` after a transcript. */
async function valuesAt([size, moves, depth]) {
  const { call, search } = await import("./api.js");
  const { position } = (await call("line", { start: `${size}`, moves })).steps.at(-1);
  const enough = new AbortController();
  return new Promise((resolve) => {
    const hear = (values) => values.depth === depth && (resolve(values), enough.abort());
    search({ kind: "values", position, deep: false }, enough.signal, hear).catch(() => {});
  });
}

/** The same from `outflank serve`. */
async function binaryValues(context, question) {
  const own = await serve(join(folder, "values.sqlite"));
  const page = await context.newPage();
  await page.goto(`${own.url}#wythoff`);
  return page.evaluate(valuesAt, question).finally(own.stop);
}

scenario("values and node counts are the binary's, in every frame", "wythoff", async (page) => {
  for (const [size, played, depth] of [
    [6, 8, 8],
    [8, 20, 10],
    [10, 30, 6],
    [14, 40, 5],
    [20, 60, 4],
    // These are solved.
    [8, 44, 16],
    [10, 82, 14],
    [20, 383, 13],
  ]) {
    const game = outflank(...`play --plain --size ${size} --black random --white random --seed 1`.split(" "));
    const question = [
      size,
      game
        .split("Transcript: ")[1]
        .match(/[a-t]\d+/g)
        .slice(0, played),
      depth,
    ];
    assert.deepEqual(await page.evaluate(valuesAt, question), await binaryValues(page.context(), question));
  }
});

scenario("a review is the binary's", "wythoff", async (page) => {
  const { moves } = await page.evaluate(async (moves) => {
    const { search } = await import("./api.js");
    return search({ kind: "review", game: { start: "8", moves } }, new AbortController().signal);
  }, CLOSE_GAME.match(/../g));
  const expected = JSON.parse(outflank("review", CLOSE_GAME, "--depth", "4", "--json")).moves;
  const [ours, theirs] = [moves, expected].map((list) => list.map(({ best, loss }) => [best, loss]));
  assert.deepEqual(ours, theirs);
});

scenario("only the size in use is fetched, and a failed download is tried again", "wythoff", async (page) => {
  server.withholds = (path) => path.endsWith(".weights");
  await visit(page, "Play");
  await newGame(page, { Board: "6 × 6" });
  await square(page, "e4").click();
  await alert(page, "The download of the engine's weights failed");
  await hear(page, "Black plays e4.");
  server.withholds = () => false;
  await hear(page, "White plays");
  assert.deepEqual(dataSent(), ["small.weights"]);
});

scenario("it works with the network off", "analysis", async (page) => {
  await type(page, "f5");
  await Promise.all([valued(page), saved(page), controlled(page)]);
  await eventually(() => dataSent().includes("8x8.book"));
  await page.getByRole("row", { name: /^d6 .* depth/ }).waitFor();
  server.stop();
  await page.context().setOffline(true);
  await page.reload();
  await hear(page, "Black plays f5.");
  await type(page, "d6");
  await Promise.all([valued(page), saved(page)]);
  await visit(page, "Review");
  await paste(page, CLOSE_GAME);
  await hear(page, "The review is ready.");
});

scenario("a cancelled search makes way at once", "wythoff", async (page) => {
  // Each would take ten minutes, and they take turns in one worker.
  const answers = await page.evaluate(async () => {
    const { call, search } = await import("./api.js");
    const { steps } = await call("line", { start: "8", moves: ["f5", "d6", "c3"] });
    const counts = [];
    for (const { position, legal } of steps) {
      const job = new AbortController();
      const { moves } = await new Promise((resolve) => {
        search({ kind: "values", position, deep: true }, job.signal, resolve).catch(() => {});
      });
      job.abort();
      counts.push(
        moves
          .map(({ square }) => square)
          .sort()
          .join() === legal.sort().join(),
      );
    }
    return counts;
  });
  assert.deepEqual(answers, [true, true, true, true]);
});

scenario("two tabs share the library, and neither overwrites the other", "analysis", async (page) => {
  await type(page, "f5");
  await saved(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await hear(second, "Black plays f5.");
  await Promise.all([type(second, "f6"), type(page, "d6")]);
  await Promise.all([saved(second), saved(page)]);
  await Promise.all([second.close(), page.reload()]);
  const pgn = await page.evaluate(async () => {
    const { call } = await import("./api.js");
    return call("studies", { kind: "export", study: "Analysis" });
  });
  assert.ok(pgn.includes("1. f5 f6") && pgn.includes("1. f5 d6"), pgn);
});

scenario("refused storage is said, and the boards still work", "wythoff", async (page) => {
  await page.addInitScript(() => {
    navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));
  });
  await page.reload();
  await alert(page, "does not let the page store your games");
  await visit(page, "Analysis");
  await page.getByRole("button", { name: "Set up" }).waitFor();
  await type(page, "f5");
  await Promise.all([valued(page), page.getByText("Not saved").waitFor()]);
});

scenario("full storage is said, and the move is saved once there is room", "analysis", async (page, test) => {
  if (FIREFOX) return test.skip("only Chromium lets a test set the quota");
  await type(page, "f5");
  await saved(page);
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(server.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await type(page, "d6");
  await page.getByText("Not saved").waitFor();
  await alert(page, /full/);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await type(page, "c3");
  await saved(page);
});

/** A copy of the site with another word in its masthead, listed afresh. */
function nextVersion() {
  const [next, data] = [0, 1].map(() => mkdtempSync(join(folder, "site-")));
  cpSync(SITE, next, { recursive: true });
  const listed = Object.entries(JSON.parse(readFileSync(join(next, "files.json"), "utf8")).data);
  for (const [name, { path }] of listed) renameSync(join(next, path), join(data, name));
  for (const name of ["data", "files.json"]) rmSync(join(next, name), { recursive: true });
  cpSync(new URL("../site/service-worker.js", import.meta.url), join(next, "service-worker.js"));
  const index = join(next, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("Outflank</span>", "Next</span>"));
  execFileSync("python3", ["list_site.py", next, ...listed.map(([name]) => join(data, name))]);
  return next;
}

scenario("a new version comes whole or not at all, and keeps the user's work", "analysis", async (page) => {
  await type(page, "f5");
  await Promise.all([valued(page), saved(page), controlled(page)]);
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
      while (installing?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 10));
      return installing?.state;
    });
  [server.folder, server.withholds] = [nextVersion(), (path) => path === "play.js"];
  assert.equal(await update(), "redundant");
  server.withholds = () => false;
  await update();
  await alert(page, "A new version is ready");
  await page.locator(".brand", { hasText: "Outflank" }).waitFor();
  await page.reload();
  await page.locator(".brand", { hasText: "Next" }).waitFor();
  await valued(page);
  await press(page, "Studies");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Delete / })
    .waitFor();
  assert.equal(dataSent().filter((name) => name === "standard.weights").length, 1);
});
