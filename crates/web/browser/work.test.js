// No click, paste, reload, second tab or restart of the server may lose a move or a comment.

import assert from "node:assert/strict";
import { join } from "node:path";

import { doubleClick, downloaded } from "./gestures.js";
import { drop, paste, press, square, squaresOf } from "./harness.js";
import {
  CLOSE_GAME,
  PROBLEM,
  assertAccessible,
  cell,
  browser,
  download,
  folder,
  hear,
  newGame,
  outflank,
  restart,
  scenario,
  server,
  serverScenario,
  type,
  visit,
} from "./scenario.js";

const NOTES = "1. f5 {my note} d6 (1... f6 2. e6 f4) 2. c3 {<b>Tiger</b> next} d3 *";
const movetext = async (page) => (await download(page, "PGN")).split("\n\n")[1].replaceAll("\n", " ");
const setVisibility = (page) => page.evaluate(() => dispatchEvent(new Event("visibilitychange")));

scenario("an untouched tab does not replace later moves", "play", async (page) => {
  await newGame(page, { Opponent: "A second person" });
  await type(page, "f5d6");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await hear(second, "White plays d6.");
  await type(second, "c3d3");
  await second.close();
  await setVisibility(page);
  await press(page, "Step back");
  await hear(page, "Black plays f5.");
  const third = await page.context().newPage();
  await third.goto(page.url());
  await hear(third, "White plays d3.");
  // When both tabs have played on, both games are saved.
  await type(page, "f6");
  await press(page, "Saved games");
  await page.getByRole("button", { name: /^f5 f6 \w+ \d/ }).waitFor();
  await assertAccessible(page);
  await page.getByRole("button", { name: /^f5 d6 c3 d3 / }).click();
  await hear(page, "White plays d3.");
});

scenario(
  "comments and variations come in, survive whatever is opened, and go out",
  "analysis",
  async (page) => {
    await paste(page, NOTES);
    await page.getByText("<b>Tiger</b> next").waitFor();
    await page.getByRole("button", { name: "3 Black e6" }).click();
    await hear(page, "Black plays e6.");
    await page.keyboard.press("ArrowUp");
    await hear(page, "Black plays c3.");
    await doubleClick(page.getByRole("button", { name: "Delete from here" }));
    await hear(page, "White plays d6.");
    await press(page, "Undo");
    await hear(page, "Black plays c3.");
    assert.equal(await movetext(page), NOTES);

    await paste(page, PROBLEM);
    await hear(page, /^White to move/);
    await press(page, "Undo");
    await hear(page, "Black plays c3.");
    await press(page, "Comment");
    await page.getByRole("textbox", { name: "Comment" }).fill("Tiger");
    await page.getByRole("combobox", { name: "Mark" }).selectOption("1");
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "3 Black c3!" }).waitFor();

    await visit(page, "Play");
    await press(page, "Analyse");
    await page.getByRole("button", { name: "Set up" }).waitFor();
    await page.reload();
    await press(page, "Studies");
    await page.getByRole("button", { name: /^f5 d6 c3 d3 / }).click();
    await hear(page, "Black plays c3.");
    assert.equal(await movetext(page), NOTES.replace(" {<b>Tiger</b> next}", "! {Tiger}"));
    await press(page, "Export");
    await page.getByRole("combobox", { name: "Format" }).selectOption({ label: "GGF" });
    await hear(page, "This format leaves out: comments, marks on moves, variations.");
    await page.getByRole("combobox", { name: "Format" }).selectOption({ label: "Diagram (PNG)" });
    const file = await downloaded(page, "Download");
    assert.match(file.name, /^othello-f5d6c3d3-\d{4}-\d\d-\d\d\.png$/);
  },
);

scenario("the variations that the first release stored are opened", "play", async (page) => {
  const tree = {
    start: "8",
    lines: [
      ["f5", "d6", "c3"],
      ["f5", "f6"],
    ],
    at: ["f5", "f6"],
  };
  const stored = JSON.stringify({
    tree,
    names: { Black: "Ada", White: null },
    hasValues: false,
    editing: null,
  });
  await page.evaluate((text) => localStorage.setItem("outflank.1.analysis", text), stored);
  await visit(page, "Analysis");
  await hear(page, "White plays f6.");
  await page.locator(".scores").getByText("Ada").waitFor();
  assert.equal(await movetext(page), "1. f5 d6 (1... f6) 2. c3 *");
  await press(page, "Studies");
  await page.getByRole("button", { name: /^Ada – White / }).waitFor();
});

scenario("a game keeps its details from Review to Analysis and back", "review", async (page) => {
  await paste(page, `[Site "Oslo"][Date "2026.01.02"][Variant "xot"]\n${CLOSE_GAME.slice(0, 24)}`);
  await hear(page, "The review is ready.");
  await press(page, "Analyse");
  await page.getByRole("button", { name: "Set up" }).waitFor();
  await press(page, "Review");
  const given = page.getByRole("checkbox", { name: "were given" });
  assert.ok(await given.isChecked());
  assert.match(await download(page, "PGN"), /Site "Oslo".*Date "2026.01.02".*GivenMoves "8"/s);
});

scenario("Play keeps what is played again, and reviews only what stands", "play", async (page) => {
  await newGame(page, { Opponent: "A second person" });
  await type(page, "f5d6c3d3");
  await press(page, "Go to the start");
  await hear(page, /^Black to move/);
  await type(page, "f5");
  assert.equal(await download(page, "Transcript"), "f5d6c3d3\n");
  await press(page, "Go to the end");
  await press(page, "Undo");
  await hear(page, "Black plays c3.");
  await press(page, "Review");
  await hear(page, "The review is ready.");
  assert.equal(await download(page, "Transcript"), "f5d6c3\n");
});

serverScenario("the computer plays on after a step back and after a restart", "play", async (page) => {
  // Time stands still in the page, so that the server surely goes while the reply is awaited.
  await page.clock.install();
  await page.reload();
  await square(page, "f5").click();
  await hear(page, "Black to move.");
  await page.getByRole("button", { name: /^2 White/ }).waitFor();
  await press(page, "Step back");
  await hear(page, "The game is paused");
  await press(page, "Play on");
  await hear(page, "Black to move.");

  for (const [view, move, reply] of [
    ["Play", () => page.locator(".legal").first().click(), /^4 White/],
    ["Wythoff", () => page.getByRole("button", { name: /^Take 1/ }).click(), /^The computer takes/],
  ]) {
    await visit(page, view);
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 10_000));
    await move();
    await hear(page, view === "Play" ? "White to move." : "The computer is to move.");
    await restart(async () => {
      await page.clock.resume();
      await page.getByRole("alert").getByText("not answering").waitFor();
    });
    await page.getByRole("button", { name: reply }).or(page.getByRole("listitem").getByText(reply)).waitFor();
  }
});

scenario("a file's games stay listed, and are found by any spelling", "review", async (page) => {
  const header = (games, names) => [20, 26, 1, 2, games, 0, 0, 0, names, 0, 0xea, 7, 0, 0, 24, 0];
  const padded = (bytes, length) => [...bytes, ...Array(length - bytes.length).fill(0)];
  const game = (player) => padded([0, 0, player, 0, 0, 0, 32, 32, 56, 64], 68);
  const names = ["???", "Tastet Marc", "Su\xe8de Eva"].flatMap((name) =>
    padded(Buffer.from(name, "latin1"), 20),
  );
  await drop(page, ["a.wtb", [...header(2, 0), ...game(1), ...game(2)]]);
  await page.getByRole("button", { name: "Player 1" }).waitFor();
  await drop(page, ["WTHOR.JOU", [...header(0, 3), ...names]]);
  await page.getByRole("button", { name: "Tastet Marc" }).waitFor();
  await press(page, "Review");
  await page.reload();
  for (const [query, name, other] of [
    ["Suede", "Eva", "Marc"],
    ["Tastet, Marc", "Marc", "Eva"],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await page.getByRole("button", { name: other }).waitFor({ state: "hidden" });
    await page.getByRole("button", { name }).waitFor();
  }
  await page.getByRole("button", { name: "Marc" }).click();
  await page.getByRole("button", { name: "Go to the end" }).click();
  await cell(page, "d6, White, last move");
});

scenario("a game and a position are shared as links", "analysis", async (page) => {
  const follow = async () => {
    await press(page, "Export");
    const other = await (await browser.newContext()).newPage();
    await other.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
    await page.keyboard.press("Escape");
    return other;
  };
  await type(page, "f5d6c3");
  const other = await follow();
  await hear(other, "Black plays c3.");
  await other.goto(`${server.url}#game/8/f5a1`);
  await other.getByRole("alert").getByText("a1 flips no disc").waitFor();
  await hear(other, "Black plays c3.");
  await paste(page, PROBLEM);
  await hear(page, /^White to move/);
  await (await follow()).getByRole("gridcell", { name: /^d4, .*\+8/ }).waitFor();
});

scenario("a large chapter folds the variations that the board is not in", "analysis", async (page) => {
  const out = join(folder, "variations");
  outflank(..."match random random --games 30 --opening-moves 0 --seed 1 --out".split(" "), out);
  const games = outflank("convert", join(out, "games.jsonl"), "--to", "transcript").trim().split("\n");
  const [[first, ...rest], ...others] = games.map(squaresOf);
  const variations = others.map(
    (squares, index) => `(1. ${squares.join(" ")}${index === 1 ? " {far down}" : ""})`,
  );
  await paste(page, `1. ${first} ${variations.join(" ")} ${rest.join(" ")} *`);
  const folds = page.getByRole("button", { name: /^\d+ more…$/ });
  await folds.first().waitFor();
  assert.equal(await folds.count(), others.length);
  assert.equal(await page.getByText("far down").count(), 0);
  await assertAccessible(page);

  await folds.nth(1).click();
  await hear(page, `plays ${others[1][2]}.`);
  await page.getByText("far down").waitFor();
  assert.equal(await folds.count(), others.length - 1);
  await page.keyboard.press("ArrowDown");
  await page.getByText("far down").waitFor({ state: "detached" });
  assert.equal(squaresOf(await movetext(page)).length, squaresOf(games.join("")).length);
});
