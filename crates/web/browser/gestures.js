// What Playwright does for Chromium but not for an ordinary Firefox: touch, double clicks and downloads.

import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { DOWNLOADS, FIREFOX, eventually } from "./harness.js";

export async function tap(target) {
  if (!FIREFOX) return target.tap();
  await target.click({ trial: true });
  await target.evaluate((element) => {
    for (const type of ["pointerdown", "pointerup", "click"])
      element.dispatchEvent(new PointerEvent(type, { pointerType: "touch", detail: 1, bubbles: true }));
  });
}

export async function doubleClick(target, delay = 0) {
  if (!FIREFOX) return target.dblclick({ delay });
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await target.click();
  await pause(delay);
  await target.page().evaluate(
    ([x, y]) => {
      const click = new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true });
      document.elementFromPoint(x, y).dispatchEvent(click);
    },
    [x + width / 2, y + height / 2],
  );
}

/** Presses a button, and gives the name and text of the file that it downloads. */
export async function downloaded(page, label) {
  const button = page.getByRole("button", { name: label, exact: true });
  if (!FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  await button.click();
  // The file is empty until its part is renamed to it.
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(DOWNLOADS, name)).size > 0;
  await eventually(() => readdirSync(DOWNLOADS).some(isWhole));
  const name = readdirSync(DOWNLOADS).find(isWhole);
  const text = readFileSync(join(DOWNLOADS, name), "utf8");
  rmSync(join(DOWNLOADS, name));
  return { name, text };
}
