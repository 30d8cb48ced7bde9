// The tournament view, with folders that begin, stop, change and break while they are shown.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { press, serve } from "./harness.js";
import {
  PHONE,
  assertAccessible,
  download,
  folder,
  freshLibrary,
  outflank,
  results,
  serverScenario,
} from "./scenario.js";

const POLL_MS = 1000;

const see = (page, text) => page.getByText(text).first().waitFor();

async function following(page, folders, steps) {
  const own = await serve(freshLibrary(), ...folders);
  try {
    await page.goto(own.url);
    await steps(own);
  } finally {
    await own.stop();
  }
}

serverScenario("a folder is followed from before its event until after it is replaced", "play", (page) => {
  const out = join(folder, "later on");
  const play = (black, ...options) =>
    outflank(
      "match",
      black,
      "greedy",
      "--size",
      "4",
      "--games",
      "4",
      "--opening-moves",
      "0",
      "--out",
      out,
      ...options,
    );
  return following(page, [out, results], async ({ url }) => {
    await see(page, "Not begun");
    play("engine:depth=2", "--sprt", "0,50");
    await see(page, "Finished");
    await see(page, /distinct/);
    await see(page, "there is no verdict yet");
    await page.getByRole("link", { name: "Replay game #1" }).click();
    await page.locator(".scores").getByText("engine").waitFor();
    await page.locator(".graph .own.black").waitFor({ state: "attached" });
    assert.equal(page.url(), `${url}#tournaments/later%20on/1`);

    rmSync(out, { recursive: true });
    play(`bad=gtp:sh -c 'while read line; do printf "= a1\\n\\n"; done'`);
    await page.goBack();
    await see(page, /Elo of bad: below [-+]\d+/);
    await page.goForward();
    await see(page, /Its reply: a1\s+Legal moves: b1 a2 d3 c4/);
    assert.equal(await page.getByRole("button", { name: "Review" }).getAttribute("aria-disabled"), "true");
    assert.match(await download(page, "PGN"), /Result "0-16".*Termination "forfeit"/s);

    const games = join(out, "games.jsonl");
    writeFileSync(games, `${readFileSync(games, "utf8").split("\n")[0]}\n`);
    await page.goto(`${url}#tournaments/later%20on/x`);
    await see(page, "does not end in the number of a game");
    await see(page, "Stopped");
    writeFileSync(join(out, "event.json"), "{");
    await see(page, "damaged");
    assert.equal(await page.getByRole("table").count(), 0);
    await page.goto(`${url}#tournaments/nonsense`);
    await see(page, "No such event");
  });
});

serverScenario(
  "thirty players with like names can be told apart, and clicked while live",
  "play",
  (page) => {
    const [file, out] = [join(folder, "class.toml"), join(folder, "class")];
    const name = (number) => `a-long-name-for-the-submission-of-student-${number}`;
    const players = Array.from({ length: 30 }, (_, index) => `${name(index + 10)}=random`);
    writeFileSync(file, `system = "swiss"\nrounds = 3\nsize = 4\nplayers = ${JSON.stringify(players)}`);
    outflank("tournament", file, "--out", out);
    return following(page, [out], async () => {
      await see(page, "round 3 of 3");
      await assertAccessible(page);
      const cross = page.getByRole("region", { name: "Cross table" });
      await cross.evaluate((region) => region.scrollTo(400, 400));
      const [frame, label] = [
        await cross.boundingBox(),
        await cross.getByRole("columnheader").first().boundingBox(),
      ];
      assert.ok(Math.abs(frame.x - label.x) < 2 && Math.abs(frame.y - label.y) < 2);

      const player = page.getByRole("button", { name: name(17), exact: true });
      assert.ok(await player.evaluate((button) => button.scrollWidth <= button.clientWidth));
      await player.hover();
      // The page asks no more while a button is held, so the change must come first.
      const games = join(out, "games.jsonl");
      writeFileSync(games, readFileSync(games));
      await page.mouse.down();
      await page.waitForTimeout(2 * POLL_MS);
      await page.mouse.up();
      const title = await page.getByRole("heading", { name: `Games of ${name(17)}` }).boundingBox();
      assert.ok(title.y > -1 && title.y < page.viewportSize().height - 100);
      await press(page, "All games");
    });
  },
  PHONE,
);
