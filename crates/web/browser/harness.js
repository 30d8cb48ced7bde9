// A server and a browser of our own, for the tests and the benchmark. $OUTFLANK names the binary
// and $CHROMIUM the browser, unless $FIREFOX names that one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

/** It only turns a hang into a failure. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export const FIREFOX = process.env.FIREFOX;

/** Where Firefox is to put its downloads. */
export const DOWNLOADS = FIREFOX && mkdtempSync(join(tmpdir(), "outflank-downloads-"));
if (DOWNLOADS) process.once("exit", () => rmSync(DOWNLOADS, { recursive: true, force: true }));

/** Every server has a library of the test's own, and never that of whoever runs it. */
export async function serve(library, ...options) {
  const words = ["serve", ...(options.includes("--port") ? [] : ["--port", "0"]), "--no-open", ...options];
  const child = spawn(process.env.OUTFLANK, [...words, "--library", library], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const stop = () => (child.kill("SIGKILL") ? once(child, "exit") : null);
  process.once("exit", stop);
  child.once("exit", () => process.off("exit", stop));
  const [line] = await once(createInterface(child.stdout), "line");
  const [url] = line.match(/http:\S+/);
  const searches = async () => (await (await fetch(`${url}api/about`)).json()).searches;
  return { library, url, port: new URL(url).port, pid: child.pid, searches, stop };
}

export function launch() {
  // This channel drives an ordinary Firefox. From 1.65, Playwright needs a newer one than the ESR.
  const options = { channel: "moz-firefox", executablePath: FIREFOX, downloadsPath: DOWNLOADS };
  if (FIREFOX) return firefox.launch({ ...options, firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } });
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

export async function eventually(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`It never happened: ${condition}`);
    await pause(10);
  }
}

export const squaresOf = (transcript) => transcript.match(/[a-t]\d+/g);

export const square = (page, name) => page.locator(`[data-square="${name}"]`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** As files that are dropped reach the page. Each is a name and its text or bytes. */
export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, contents] of files)
      transfer.items.add(new File([Array.isArray(contents) ? Uint8Array.from(contents) : contents], name));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** As a paste from the clipboard reaches the page. */
export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    // Firefox's constructor would drop the data.
    const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
    document.body.dispatchEvent(event);
  }, text);
}
