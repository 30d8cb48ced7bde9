// The library on the page: games, the explorer, dossiers and studies.

import assert from "node:assert/strict";

import { downloaded } from "./gestures.js";
import { drop, paste, press, square } from "./harness.js";
import {
  HOSTILE,
  PHONE,
  assertAccessible,
  cell,
  hear,
  outflank,
  restart,
  scenario,
  serverScenario,
  server,
  type,
  visit,
} from "./scenario.js";

const game = (white, year, moves) =>
  `[Black "Ada"][White "${white}"][Date "${year}"][Result "1-0"]\n${moves}\n\n`;
const GAMES = game(HOSTILE, 2019, "f5d6c3d3") + game("Suède Eva", 2024, "c4c5d6c3").repeat(3);
const exported = (study) => outflank("library", "export", "--study", study, "--library", server.library);
const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();

async function name(page, study, chapter) {
  await page.getByRole("combobox", { name: "Study" }).fill(study);
  await page.getByRole("textbox", { name: "Chapter" }).fill(chapter);
  await press(page, "Save");
  await page.getByText(`${study} › ${chapter}`).waitFor();
}

for (const [device, options] of Object.entries({ "a desktop": {}, "a phone": PHONE })) {
  scenario(
    `games are imported, found, explored and made a dossier on ${device}`,
    "library",
    async (page) => {
      await drop(page, ["club.pgn", GAMES], ["bad.pgn", "1. f5 a1"]);
      await hear(page, "Added 4 games. 1 could not be read.");
      await page.getByRole("alert").getByText("bad.pgn: ").waitFor();
      await page.getByRole("combobox", { name: "Player" }).fill("eva SUEDE");
      await hear(page, "3 of 4 games.");
      await assertAccessible(page);

      await visit(page, "Dossier");
      await page.getByRole("combobox", { name: "Player" }).fill("Suede");
      await page.getByRole("combobox", { name: "Colour" }).selectOption("White");
      await press(page, "Prepare");
      await hear(page, "Suède Eva with White. 3 games in 2024");
      await assertAccessible(page);
      const report = await downloaded(page, "Download a report to print");
      assert.match(report.text, /Plays f4 at move 2 in 3 of 3 games/);
      await press(page, "f5f4");
      await hear(page, "White plays f4.");

      await press(page, "Step back");
      await page.getByRole("row", { name: /^f4 Parallel 3 0% -\d+\.\d depth \d+$/ }).waitFor();
      await page.getByText("Filter", { exact: true }).click();
      await page.getByRole("spinbutton", { name: "Since" }).fill("2020");
      await page.getByRole("heading", { name: "Explorer: 3 games" }).waitFor();
      await page.getByRole("spinbutton", { name: "Since" }).fill("");
      await page.getByRole("button", { name: HOSTILE }).click();
      await page.locator(".scores").getByText(HOSTILE).waitFor();
      await cell(page, "f5, Black, last move");
      await page.getByRole("table").getByRole("button", { name: "d6" }).click();
      await hear(page, "White plays d6.");
      await assertAccessible(page);
    },
    options,
  );
}

serverScenario("two tabs and a killed server lose no edit of a chapter", "library/studies", async (page) => {
  await press(page, "New study");
  await name(page, HOSTILE, "Tiger");
  await type(page, "f5");
  await saved(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await hear(second, "Black plays f5.");
  await type(second, "f6");
  await saved(second);
  await type(page, "d6");
  await page.getByText("Tiger (copy)").waitFor();
  await type(page, "c3");
  await saved(page);
  await restart(() =>
    assert.match(exported(HOSTILE), /"Tiger".*1\. f5 f6 \*.*"Tiger \(copy\)".*1\. f5 d6 2\. c3 \*/s),
  );

  // An edit that is made but not saved waits in the tab, across a reload, and is not replaced.
  await page.route("**/api/studies", (route) => route.abort());
  await type(page, "d3");
  await page.getByText("Not saved").waitFor();
  await paste(page, "c4");
  await page.getByRole("alert").getByText("is not saved").waitFor();
  await page.reload();
  await hear(page, "White plays d3.");
  await page.unroute("**/api/studies");
  await saved(page);
  assert.match(exported(HOSTILE), /2\. c3 d3 \*/);

  await press(page, "Studies");
  await press(page, "Delete Tiger");
  await hear(page, "Tiger is in the Bin.");
  await assertAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: /^Tiger \w+ \d/ }).click();
  await hear(page, "White plays f6.");
  await square(page, "e6").click();
  await press(page, "Save as");
  await name(page, "Black", "Diagonal");
  assert.match(exported("Black"), /1\. f5 f6 2\. e6 \*/);
});
