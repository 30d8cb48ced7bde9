// The main jobs in WebKit, which Playwright cannot drive as Debian builds it.
// `node browser/webkit.js SITE` needs WebKitWebDriver and a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { serveFiles } from "./file-server.js";
import { PATIENCE_MS, eventually, serve } from "./harness.js";

const GAME = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1d7f3f6";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Gives `steps` a function that sends a command to a fresh WebDriver session. */
async function withSession(steps) {
  const port = await freePort();
  const child = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  await once(child, "spawn");
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  try {
    await eventually(() => send("status", undefined, "GET").catch(() => false));
    const session = `session/${(await send("session", { capabilities: {} })).sessionId}`;
    await steps((path, body = {}) => send(`${session}/${path}`, body)).finally(() =>
      send(session, undefined, "DELETE"),
    );
  } finally {
    child.kill();
  }
}

async function mainJobs(command, url) {
  const run = (script, ...args) => command("execute/sync", { script, args });
  const text = () => run("return document.body.textContent");
  const see = (words) =>
    eventually(async () => words.test(await text())).catch(async () =>
      assert.fail(`${words}: ${await text()}`),
    );
  const find = (selector) => eventually(() => run("return !!document.querySelector(arguments[0])", selector));
  const click = async (value) => {
    await find(value);
    const [id] = Object.values(await command("element", { using: "css selector", value }));
    await command(`element/${id}/click`);
  };
  await command("timeouts", { script: PATIENCE_MS });

  await command("url", { url });
  await click('[data-square="f5"]');
  await see(/White plays/);
  await click('a[href="#analysis"]');
  await see(/Set up/);
  await click('[data-square="d3"]');
  await see(/Black plays d3/);
  await find(".legal.best");
  await see(/Saved(?! games)|Not saved/);
  await command("refresh");
  await see(/Black plays d3/);
  await find(".legal.best");

  await command("url", { url: `${url}#game/8/${GAME}` });
  await see(/White plays f6/);
  await run("[...document.querySelectorAll('button')].find((one) => one.textContent === 'Review').click()");
  await see(/The review is ready/);
  await click('a[href="#wythoff"]');
  await see(/Take/);
}

test("the main jobs on the static site", async () => {
  const files = await serveFiles(process.argv[2]);
  await withSession((command) => mainJobs(command, files.url)).finally(files.stop);
});

test("the main jobs on the server", async () => {
  const folder = mkdtempSync(join(tmpdir(), "outflank-"));
  const server = await serve(join(folder, "library.sqlite"));
  await withSession((command) => mainJobs(command, server.url)).finally(server.stop);
  rmSync(folder, { recursive: true });
});
