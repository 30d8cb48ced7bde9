// What a player expects of a board, with a mouse or a finger, on a screen of any size.

import assert from "node:assert/strict";

import { doubleClick, tap } from "./gestures.js";
import { drop, eventually, paste, press, square, squaresOf } from "./harness.js";
import {
  CLOSE_GAME,
  PHONE,
  PROBLEM,
  WITH_A_PASS,
  assertAccessible,
  cell,
  hear,
  newGame,
  scenario,
} from "./scenario.js";

const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };

async function assertInView(page, locator) {
  const [{ x, y, width, height }, window] = [await locator.boundingBox(), page.viewportSize()];
  assert.ok(x >= 0 && y >= 0 && x + width <= window.width && y + height <= window.height, `${locator}`);
}

scenario("problems are set up, listed and practised", "analysis", async (page) => {
  const line = `${PROBLEM}; D4:+8; B1:-4;`;
  await press(page, "Set up");
  await page.getByRole("textbox", { name: "As text" }).fill(`% A problem\n${line}`);
  await press(page, "Analyse this position");
  await cell(page, "d4, legal move, exactly +8, best");
  assert.equal(await square(page, "d2").getAttribute("data-grade"), "blunder");
  // The space bar is the board's, whichever button was clicked last.
  await doubleClick(page.getByRole("switch"));
  await cell(page, "d4, legal move, exactly +8, best");
  await page.keyboard.press(" ");
  await hear(page, "White plays d4.");

  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("button", { name: "Choose a file" }).waitFor();
  await drop(page, ["mistakes.obf", `${line}\n${line}\n`]);
  await page.getByRole("button", { name: "Problem 1 White to move" }).click();
  await hear(page, "Find the best move.");
  await square(page, "d2").click();
  await hear(page, "No: d2 loses 24 discs.");
  await square(page, "d4").click();
  await hear(page, "Yes: d4 is best, worth +8.");
  await assertAccessible(page);
  await press(page, "Next");
  await page.getByRole("heading", { name: "Problem 2 of 2" }).waitFor();
  await press(page, "Answer");
  await hear(page, "The best move is d4, worth +8.");
});

scenario("a mistake is shown while the choice is still there", "review", async (page) => {
  await paste(page, `${PROBLEM};d2`);
  await hear(page, "Here White played d2");
  await press(page, "Go to the end");
  await hear(page, "That was d2, a blunder that loses 24 discs: it is worth -16, and d4 is worth +8.");
  await page.getByRole("button", { name: "loses 24" }).click();
  await page.locator('.legal.wrong[data-square="d2"]').waitFor();
});

scenario("Review fits a low window and a phone held sideways", "review", async (page) => {
  await paste(page, CLOSE_GAME);
  await hear(page, "The review is ready.");
  await page.keyboard.press("End");
  await page.locator(".scores").getByText("33-31").waitFor();
  for (const [width, height] of [
    [1024, 600],
    [1366, 768],
    [667, 375],
  ]) {
    await page.setViewportSize({ width, height });
    await assertInView(page, page.locator(".frame:visible"));
    await assertInView(page, page.getByRole("button", { name: height > 500 ? "Export" : "Step back" }));
  }
});

scenario(
  "a small phone shows a pass, and asks before it plays a small square",
  "play",
  async (page) => {
    await newGame(page, { Opponent: "A second person" });
    await page.getByText("60 empty").waitFor();
    await page.clock.install();
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 10_000));
    for (const name of squaresOf(WITH_A_PASS)) await tap(square(page, name));
    assert.equal(await page.locator(".banner").evaluate((banner) => getComputedStyle(banner).opacity), "1");
    await page.clock.resume();
    await page.evaluate(() => scrollTo(0, 0));
    await assertInView(page, page.getByText("Black passed"));
    await assertInView(page, page.locator(".steps"));

    await newGame(page, { Board: "20 × 20" });
    await tap(square(page, "j9"));
    await tap(square(page, "l11"));
    await tap(page.getByRole("button", { name: "Play l11" }));
    await hear(page, "Black plays l11.");
  },
  SMALL_PHONE,
);

scenario("Wythoff's game does only what is meant", "wythoff", async (page) => {
  const begin = async (opponent, heaps) => {
    await press(page, "New game");
    await page.getByRole("combobox", { name: "Opponent" }).selectOption(opponent);
    for (const name of ["Heap A", "Heap B"]) await page.getByRole("spinbutton", { name }).fill(heaps);
    await press(page, "Start");
  };
  await begin("person", "9");
  await page.locator('[data-leaves="6,6"]').hover();
  await doubleClick(page.getByRole("button", { name: "Take 1 from A" }), 100);
  await hear(page, "Player 2 is to move.");
  await page.locator(".marble").first().click();
  await page.getByRole("alert").getByText("That is not a move.").waitFor();
  assert.equal(await page.locator(".story li").count(), 1);

  await page.clock.install();
  await begin("perfect", "9");
  await hear(page, "Your move.");
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 10_000));
  await press(page, "Take 1 from A");
  await hear(page, "The computer is to move.");
  await begin("perfect", "0");
  await page.getByRole("alert").getByText("at least one marble").waitFor();
  await page.clock.resume();
  await eventually(async () => (await page.locator(".story li").count()) === 2);
});
