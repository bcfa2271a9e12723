// Starts the real server and a real browser for one test file.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 640 };
export const DESKTOP = { width: 1200, height: 760 };
export const STORAGE_KEY = "hiptrix.progress";

const HIPTRIX = process.env.HIPTRIX ?? fileURLToPath(new URL("../../target/release/hiptrix", import.meta.url));
const QUIET_BROWSER = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const DAY_MS = 86_400_000;
// A Sunday, so the puzzles are the hardest, and yesterday is in another month.
const TODAY = "2027-08-01";
const NOW = `${TODAY}T12:00:00Z`;
const ENVIRONMENT = { ...process.env, HIPTRIX_TEST_NOW: NOW };
// Every puzzle follows from an archive's secret, so a copy of this one gives the same on every run.
const ARCHIVE = new URL("../data/archive-v1.sqlite", import.meta.url);
const LESSONS_SEEN = JSON.stringify({ version: 1, lessons: ["hip", "mathrix"], puzzles: {} });

export const daysAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

async function hiptrix(...args) {
  return (await promisify(execFile)(HIPTRIX, args, { env: ENVIRONMENT })).stdout;
}

/** A winning line from the command line, so that no test depends on the site's hints. */
export async function winningLine({ game, id }) {
  return JSON.parse(await hiptrix("solve", game, id, "--json")).line;
}

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((directory) =>
    ["chromium", "chromium-browser"].map((name) => path.join(directory, name)),
  );
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync);
  assert.ok(found, "Chromium was not found. Install it, or set CHROMIUM to its path.");
  return found;
}

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    assert.match(line, /^listening on http:\/\/127\.0\.0\.1:\d+$/);
    return line.replace("listening on ", "");
  }
  assert.fail("The server stopped before it listened.");
}

/** The calendar is filled from `pastDays` ago until tomorrow. */
export function useSite({ pastDays = 0 } = {}) {
  let directory, server, browser;

  const site = {
    today: TODAY,

    async api(route, body) {
      const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
      const response = await fetch(`${site.origin}/api/v1${route}`, body && post);
      assert.equal(response.status, 200, route);
      return response.json();
    },

    /** The address of a position that a test has chosen. */
    async pathOf(game, position) {
      return `/p/${(await site.api("/positions", { game, position })).puzzle.id}`;
    },

    /** A page in a browser profile of its own. The test fails on any console error that it does not expect. */
    async newPage(test, { stored = LESSONS_SEEN, expectedError, ...options } = {}) {
      const localStorage = stored === null ? [] : [{ name: STORAGE_KEY, value: stored }];
      const context = await browser.newContext({
        baseURL: site.origin,
        viewport: DESKTOP,
        reducedMotion: "reduce",
        permissions: ["clipboard-read", "clipboard-write"],
        storageState: { cookies: [], origins: [{ origin: site.origin, localStorage }] },
        ...options,
      });
      await context.clock.install({ time: NOW });
      // This only keeps a broken test from hanging.
      context.setDefaultTimeout(60_000);
      const errors = [];
      context.on("weberror", (failure) => errors.push(failure.error().stack));
      context.on("console", (message) => {
        if (message.type() === "error" && !expectedError?.test(message.text())) errors.push(message.text());
      });
      test.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      return context.newPage();
    },
  };

  before(async () => {
    assert.ok(existsSync(HIPTRIX), `${HIPTRIX} is missing. Run "cargo build --release", or set HIPTRIX.`);
    const executablePath = findChromium();
    directory = await mkdtemp(path.join(tmpdir(), "hiptrix-browser-"));
    const archive = path.join(directory, "archive.sqlite");
    await copyFile(ARCHIVE, archive);
    const days = ["--from", daysAfter(TODAY, -pastDays), "--days", String(pastDays + 2)];
    await hiptrix("publish", "--archive", archive, "--rules", "classic", ...days);
    const serve = ["serve", "--archive", archive, "--listen", "127.0.0.1:0"];
    server = spawn(HIPTRIX, serve, { env: ENVIRONMENT, stdio: ["ignore", "pipe", "inherit"] });
    site.origin = await addressOf(server);
    assert.equal((await site.api("/calendar")).today, TODAY, "The server's clock is not the tests'.");
    browser = await chromium.launch({ executablePath, args: QUIET_BROWSER });
  });

  after(async () => {
    await browser?.close();
    if (server?.kill()) await once(server, "exit");
    if (directory) await rm(directory, { recursive: true });
  });

  return site;
}
