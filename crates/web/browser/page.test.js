// The page in Chromium, against the real server. `cargo test` runs every such file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { tap } from "./gestures.js";
import { FIREFOX, drop, eventually, paste, press, square, squaresOf } from "./harness.js";
import {
  CLOSE_GAME,
  HOSTILE,
  PHONE,
  PROBLEM,
  SITE,
  WITH_A_PASS,
  assertAccessible,
  cell,
  download,
  hear,
  newGame,
  outflank,
  results,
  scenario,
  serverScenario,
  scores,
  server,
  type,
  visit,
} from "./scenario.js";

scenario("two people play a whole game with a pass, across a reload", "play", async (page) => {
  await newGame(page, { Opponent: "A second person" });
  for (const name of squaresOf(WITH_A_PASS)) await square(page, name).click();
  await hear(page, "White plays c1. Black has no move and passes. White to move.");
  await press(page, "Undo");
  await cell(page, "a1, Black, last move");
  await page.reload();
  await press(page, "Redo");
  await cell(page, "c1, White, last move");
  await square(page, "h8").click();
  await page.getByRole("alert").getByText("h8 flips no disc for White.").waitFor();

  let transcript = WITH_A_PASS;
  for (const legal = page.locator(".legal"); await legal.count();) {
    const name = await legal.first().getAttribute("data-square");
    await type(page, name);
    transcript += name;
  }
  const referee = execFileSync(process.env.OUTFLANK, ["play", "--white", "human"], {
    input: squaresOf(transcript).join("\n"),
  });
  const [, black, white, result] = `${referee}`.match(/Black (\d+), White (\d+)\.\n(.*)\nTranscript/);
  await hear(page, result);
  await scores(page, [black, white]);
  assert.equal(await download(page, "Transcript"), `${transcript}\n`);
});

scenario(
  "a level replies on 20x20, and the flips are animated",
  "play",
  async (page) => {
    await newGame(page, { Board: "20 × 20", Opponent: "Level 1 (beginner)", "You play": "White" });
    await hear(page, "White to move.");
    assert.equal(await page.getByRole("gridcell").count(), 400);
    await page.evaluate(() =>
      addEventListener("animationstart", (event) => document.body.classList.add(event.animationName)),
    );
    await page.locator(".legal").first().click();
    // Playwright cannot turn Firefox's reduced motion off for one test.
    if (!FIREFOX) await page.locator("body.flip").waitFor();
    await page.getByRole("button", { name: /^3 Black/ }).waitFor();
    await press(page, "Hints");
    await page.locator(".legal.best").first().waitFor();
    await press(page, "Undo");
    await scores(page, ["4", "1"]);

    const game = outflank(..."play --size 20 --black random --white greedy --seed 1".split(" "));
    await page.getByRole("link", { name: "Analysis" }).click();
    await page.locator(".line").first().waitFor();
    await paste(page, game.split("Transcript: ")[1]);
    await hear(page, game.split("\n").at(-3));
  },
  { reducedMotion: "no-preference" },
);

scenario(
  "a key counts even if a dialog that has just closed still has the focus",
  "analysis",
  async (page) => {
    await paste(page, "f5d6");
    await hear(page, "White plays d6.");
    await page.getByRole("button", { name: "Keys" }).click();
    await page.getByRole("dialog").evaluate((dialog) => {
      dialog.close();
      dialog.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
    });
    await hear(page, "Black plays f5.");
  },
);

scenario("the keyboard alone plays a move and walks the variations", "analysis", async (page) => {
  while (!(await page.evaluate(() => document.activeElement.role === "gridcell")))
    await page.keyboard.press("Tab");
  for (const key of ["ArrowUp", "Enter", "Escape"]) await page.keyboard.press(key);
  await hear(page, "Black plays d3.");
  await type(page, "c3");
  await page.keyboard.press("ArrowLeft");
  await type(page, "e3");
  await page.locator(".variation").getByRole("button", { name: "2 White e3" }).waitFor();
  await page.reload();
  await hear(page, "White plays e3.");
  await page.keyboard.press("ArrowUp");
  await hear(page, "White plays c3.");
  await page.keyboard.press("ArrowDown");
  await page.getByRole("button", { name: "Make main line" }).press("Enter");
  await page.locator(".variation").getByRole("button", { name: "2 White c3" }).waitFor();
  await page.getByRole("button", { name: "Delete from here" }).press("Enter");
  await page.locator(".variation").waitFor({ state: "detached" });
  assert.equal(await download(page, "Transcript"), "d3c3\n");
});

scenario("an edited position gets exact values and a line to step through", "analysis", async (page) => {
  await press(page, "Set up");
  await page.getByRole("textbox", { name: "As text" }).fill("XO");
  await press(page, "Analyse this position");
  await page.getByRole("alert").getByText("the position has 2 squares").waitFor();
  await page.getByRole("textbox", { name: "As text" }).clear();
  await page.keyboard.type(PROBLEM.replace("O", "-"));
  await press(page, "White");
  await cell(page, "a2, Black");
  await square(page, "b4").click();
  await cell(page, "b4, White");
  await page.reload();
  await press(page, "Analyse this position");
  await cell(page, "d4, legal move, exactly +8, best");
  await cell(page, "d2, legal move, exactly -16");
  assert.equal(await page.locator(".square.exact").count(), 3);
  await page.locator(".line").nth(1).getByRole("button").nth(1).click();
  await page.getByRole("button", { name: /^2 / }).waitFor();
  await page.getByText("Black +4", { exact: true }).waitFor();
});

serverScenario(
  "moving on, leaving the view and closing the tab each stop the search",
  "analysis",
  async (page) => {
    // Well before the time at which a search ends by itself.
    const settlesAt = async (count) => {
      const started = Date.now();
      await eventually(async () => (await server.searches()) === count);
      assert.ok(Date.now() - started < 15_000);
    };
    await type(page, "f5d6c3d3c4");
    await page.locator(".opening").getByText("Tiger").waitFor();
    await page.locator(".legal.best").first().waitFor();
    await settlesAt(1);
    await page.getByRole("link", { name: "Play" }).click();
    await settlesAt(0);
    await page.goBack();
    await settlesAt(1);
    await page.close();
    await settlesAt(0);
  },
);

scenario("a pasted game is reviewed", "play", async (page) => {
  await paste(page, "f5d6a1");
  await page.getByRole("alert").getByText("a1 flips no disc for Black").waitFor();
  assert.match(page.url(), /#play$/);
  await paste(page, `[Black "${HOSTILE}"]\n[White "Ben"]\n${CLOSE_GAME}`);
  const graph = page.getByRole("slider", { name: "Evaluation graph" });
  const { width } = await graph.boundingBox();
  await graph.click({ position: { x: (width * 53.5) / 61, y: 50 } });
  await cell(page, "b3, Black, last move");
  assert.equal(await graph.getAttribute("aria-valuetext"), "53. b3: Black +2");
  await page.keyboard.press("End");
  await scores(page, ["33", "31"]);
  await page.getByRole("rowheader", { name: HOSTILE }).waitFor();
  await assertAccessible(page);
  assert.match(await download(page, "GGF"), /B\[B3\/2\.00\]/);
  assert.ok((await download(page, "Report (HTML)")).includes("&lt;script&gt;"));
});

scenario(
  "a dropped file offers its games, and a mistake can be retried",
  "review",
  async (page) => {
    const file = outflank("convert", `${PROBLEM};d2`, "--to", "pgn").replace(
      /\[White ".*"\]/,
      '[White "Ada"]',
    );
    await drop(page, ["games.pgn", `[Black "Ben"]\n1. f5 d6\n\n${file}`]);
    await hear(page, "2 games.");
    await page.getByRole("searchbox").fill("ada");
    await hear(page, "1 of 2 games.");
    await page.getByRole("button", { name: "Ada" }).click();
    await page.getByRole("button", { name: "Retry move 1" }).waitFor();
    await page.reload();
    await press(page, "Retry move 1");
    await hear(page, "White played d2 at move 1, and lost 24 discs.");
    assert.equal(await page.locator("[data-worth]").count(), 0);
    await tap(square(page, "b1"));
    await hear(page, "No: b1 loses 12 discs.");
    await assertAccessible(page);
    await tap(square(page, "d4"));
    await hear(page, "Yes: d4 is best, worth +8.");
  },
  PHONE,
);

serverScenario("a tournament's standings are live, and its games replay", "tournaments", async (page) => {
  const path = join(results, "games.jsonl");
  const whole = readFileSync(path, "utf8");
  await page.getByRole("table", { name: "Standings" }).getByText(HOSTILE).waitFor();
  writeFileSync(path, whole.slice(0, whole.indexOf("\n") + 30));
  await page.getByText("1 of 6 games").waitFor();
  writeFileSync(path, whole);
  await page.getByText("6 of 6 games").waitFor();

  const { standings } = JSON.parse(readFileSync(join(results, "standings.json"), "utf8"));
  assert.deepEqual(
    await page.locator("td.points").allTextContents(),
    standings.map((row) => `${row.points}`),
  );
  await page.getByRole("button", { name: `for greedy against ${HOSTILE}` }).click();
  await eventually(async () => (await page.getByRole("link", { name: "Replay game" }).count()) === 2);
  await page.getByRole("link", { name: "Replay game #1" }).click();
  const game = JSON.parse(whole.split("\n")[0]);
  await page.locator(".scores").getByText(HOSTILE).waitFor();
  await page.keyboard.press("ArrowRight");
  await hear(page, `Black plays ${squaresOf(game.moves)[0]}.`);
  await page.reload();
  await press(page, "Go to the end");
  await hear(page, game.score ? `wins by ${Math.abs(game.score)}` : "draw");
  await assertAccessible(page);
});

scenario("Wythoff's game is won by following its map", "wythoff", async (page) => {
  await press(page, "New game");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("classic");
  await page.getByRole("spinbutton", { name: "Heap A" }).fill("4");
  await page.getByRole("spinbutton", { name: "Heap B" }).fill("5");
  await press(page, "Start");
  await page.getByRole("img", { name: "3 and 5; 2 and 1; 1 and 2; 0 and 0." }).waitFor();
  await press(page, "Hints");
  await hear(page, "To win, take 1 from A, or 3 from both.");
  await page.locator('[data-leaves="1,2"]').click();
  await hear(page, "The computer takes 1 from B. Your move.");
  await page.reload();
  await press(page, "Both");
  await press(page, "Take 1 from both");
  await hear(page, "You win.");
});

scenario("each tab keeps its own game, and damaged storage is survived", "analysis", async (page) => {
  await type(page, "f5");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await hear(other, "Black plays f5.");
  await type(other, "d6");
  await page.reload();
  await hear(page, "Black plays f5.");
  // Later releases must open what this one stores.
  const stored = (moves) => ({
    terms: { level: 0, side: "Black" },
    tree: { start: "6", lines: [moves], at: moves },
  });
  for (const [moves, said] of [
    [["e4"], "Black plays e4."],
    [["a1"], /^Black to move/],
  ]) {
    await page.addInitScript(
      // Firefox runs this in a blank page too, which has no storage.
      (value) => location.host && sessionStorage.setItem("outflank.1.play", JSON.stringify(value)),
      stored(moves),
    );
    await page.goto(`${server.url}?${moves}#play`);
    await hear(page, said);
  }
});

for (const [name, options] of Object.entries({ "a desktop in light": {}, "a phone in dark": PHONE })) {
  scenario(
    `every view passes the accessibility audit, and fits, on ${name}`,
    "play",
    async (page) => {
      const marks = {
        Play: ".legal",
        Analysis: ".line",
        Review: "textarea",
        Library: ".parts a",
        Practice: ".tasks li",
        ...(SITE ? {} : { Tournaments: ".results" }),
        Wythoff: ".lost",
      };
      for (const [view, mark] of Object.entries(marks)) {
        await visit(page, view);
        await page.locator(mark).first().waitFor();
        await assertAccessible(page);
      }
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const first = await paper();
      await press(page, "Switch between light and dark");
      await page.reload();
      await page.locator(".lost").first().waitFor();
      assert.notEqual(await paper(), first);
    },
    options,
  );
}
