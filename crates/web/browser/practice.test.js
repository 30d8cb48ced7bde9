// Practice: puzzles, drills, the weakness report, and sparring with a clock.

import assert from "node:assert/strict";
import { join } from "node:path";

import { tap } from "./gestures.js";
import { drop, paste, press, square } from "./harness.js";
import {
  PHONE,
  PROBLEM,
  SITE,
  assertAccessible,
  download,
  hear,
  newGame,
  outflank,
  restart,
  results,
  scenario,
  server,
  type,
  visit,
} from "./scenario.js";

scenario(
  "a reviewed mistake becomes a puzzle, which is played out and then scheduled",
  "review",
  async (page) => {
    await paste(page, `${PROBLEM};d2`);
    await hear(page, "a blunder");
    await press(page, "Make puzzles");
    await hear(page, "White to move. Find the one best move.");
    await tap(square(page, "d2"));
    await hear(page, "No: d2 was the move in the game.");
    await tap(square(page, "d4"));
    await hear(page, "Yes: d4 is best, worth +8. It comes back in 1 day.");
    await assertAccessible(page);
    const answer = page.getByRole("button", { name: "Answer", disabled: false });
    const end = page.getByRole("status").filter({ hasText: "The game ends 4-12." });
    while ((await answer.or(end).waitFor(), !(await end.count()))) await tap(answer);
    await press(page, "Next");
    await hear(page, "You solved 0 of 1 puzzle");
    await page.getByText("No puzzle is due").waitFor();
    await page.clock.setFixedTime(Date.now() + 36 * 3600 * 1000);
    await page.reload();
    await press(page, "Solve");
    await hear(page, "Find the one best move.");
  },
  PHONE,
);

scenario(
  "a weakness report leads to its drills, and the page opens on what is due",
  "practice",
  async (page) => {
    await visit(page, "Library");
    await page.getByRole("combobox", { name: "Player" }).waitFor();
    await drop(page, ["games.pgn", outflank("convert", join(results, "games.jsonl"), "--to", "pgn")]);
    await hear(page, "Added 6 games.");
    await visit(page, "Practice");
    await page.getByRole("button", { name: "Make puzzles" }).waitFor();
    await page.getByRole("combobox", { name: "Player" }).fill("greedy");
    await press(page, "Make puzzles");
    await page.getByRole("heading", { name: /^greedy loses [\d.]+ discs a move in 4 games$/ }).waitFor();
    await assertAccessible(page);
    const drills = page.getByRole("list", { name: "Things to practise" }).getByRole("button");
    assert.equal(await drills.count(), 3);
    await drills.first().click();
    await page.getByText("greedy went wrong here").waitFor();

    if (!SITE) await restart(undefined, []);
    await page.goto(server.url);
    await page.getByRole("button", { name: "Solve", exact: true }).waitFor();
  },
);

scenario("a repertoire and a count are drilled by keyboard", "analysis", async (page) => {
  await type(page, "f5d6");
  await press(page, "Studies");
  await press(page, "Drill as White");
  await page.getByText("1 of 1 position due").waitFor();
  await page.getByRole("button", { name: "Drill", exact: true }).press("Enter");
  await hear(page, "Play your move.");
  const first = await page.locator(".square.last").getAttribute("data-square");
  const [right, wrong] = { f5: ["d6", "f6"], e6: ["f4", "f6"], d3: ["c5", "c3"], c4: ["e3", "c3"] }[first];
  await page.keyboard.type(`${wrong}\n`);
  await hear(page, `${wrong} is not in the study.`);
  await type(page, right);
  await hear(page, "That line had 1 slip. Nothing more is due today.");
  await press(page, "Done");

  await page.getByRole("button", { name: "Count" }).press("Enter");
  await hear(page, "How many discs does Black end with?");
  assert.equal(await page.locator("[data-order]").count(), 4);
  await assertAccessible(page);
  await page.keyboard.type("0\n");
  await hear(page, "No, not 0");
  await hear(page, `Black ends with ${await page.locator(".scores .chip.Black").textContent()}.`);
});

scenario("sparring starts from an opening or any position, and a flag ends it", "play", async (page) => {
  await newGame(page, { Opponent: "A second person", From: "A random even opening", Board: "6 × 6" });
  assert.match(await download(page, "PGN"), /GivenMoves "6"/);
  await page.clock.install();
  await page.reload();
  await newGame(page, { Opponent: "Level 10 (full)", "You play": "White", From: "Tiger", Clock: "1 min" });
  await page.locator(".clock.running").waitFor();
  await type(page, "f4");
  await hear(page, "White to move.");
  await assertAccessible(page);
  await page.clock.fastForward(61_000);
  await hear(page, "White has lost on time.");
  assert.match(await download(page, "PGN"), /Result "1-0".*Termination "time forfeit"/s);
  await press(page, "Review");
  await hear(page, "The review is ready.");

  await visit(page, "Analysis");
  await page.getByRole("button", { name: "Set up" }).waitFor();
  await paste(page, PROBLEM);
  await hear(page, /^White to move/);
  await press(page, "Play from here");
  await page.getByRole("combobox", { name: "You play" }).selectOption("Black");
  await press(page, "Start");
  await hear(page, "White plays d4.");
});
