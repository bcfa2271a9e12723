// A real site and a real browser, for one test file.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { launchChromium } from "./browsers.js";
import { serveFiles } from "./file-server.js";
import { daysAfter, hiptrix, makeArchive, NOW, startServer, TODAY } from "./hiptrix.js";

export const NARROW = { width: 320, height: 640 };
export const PHONE = { width: 360, height: 640 };
export const SIDEWAYS = { width: 667, height: 331 };
export const DESKTOP = { width: 1200, height: 760 };
export const TOUCH_PHONE = { viewport: PHONE, hasTouch: true, isMobile: true };
/** The options of a slow test that .ci/run leaves to .ci/release. */
export const SLOW = { skip: process.env.QUICK !== undefined && "QUICK is set" };
/** Earlier releases kept the progress of all a host's sites here. A site now adds a space and its path. */
export const SHARED_KEY = "hiptrix.progress";

const LESSONS_SEEN = JSON.stringify({ version: 1, lessons: ["hip", "mathrix"], puzzles: {} });

/** Runs in the page. Playwright's `storageState` closes its own page so soon that a large value can be lost. */
function storeOnce({ origin, key, stored }) {
  if (location.origin !== origin || localStorage.getItem("seeded")) return;
  localStorage.setItem(key, stored);
  localStorage.setItem("seeded", "yes");
}

/** `start` gives the site its `url`, and returns what stops it. */
function useBrowser({ pastDays = 0, rules }, start) {
  let browser, stop;

  const site = {
    today: TODAY,

    /** A page in a browser profile of its own. The test fails on any console error that it does not expect. */
    async newPage(test, { stored = LESSONS_SEEN, expectedError, now = NOW, ...options } = {}) {
      const context = await browser.newContext({
        baseURL: site.url,
        viewport: DESKTOP,
        reducedMotion: "reduce",
        serviceWorkers: "block",
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      if (stored !== null) await context.addInitScript(storeOnce, { origin: new URL(site.url).origin, key: SHARED_KEY, stored });
      await context.clock.install({ time: now });
      // This only keeps a broken test from hanging.
      context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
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
    site.directory = await mkdtemp(path.join(tmpdir(), "hiptrix-browser-"));
    site.archive = path.join(site.directory, "archive.sqlite");
    await makeArchive(site.archive, pastDays, { rules });
    stop = await start(site);
    browser = await launchChromium();
  });

  after(async () => {
    await browser?.close();
    await stop?.();
    if (site.directory) await rm(site.directory, { recursive: true });
  });

  return site;
}

/** `hiptrix serve`, whose calendar is filled from `pastDays` ago. */
export function useServer(calendar = {}) {
  return useBrowser(calendar, async (site) => {
    const { origin, stop } = await startServer(["--archive", site.archive]);
    site.url = `${origin}/`;
    site.api = async (route, body) => {
      const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
      const response = await fetch(`${site.url}api/v1${route}`, body && post);
      assert.equal(response.status, 200, route);
      return response.json();
    };
    /** The address of a position that a test has chosen. */
    site.pathOf = async (game, position, rules) => `/p/${(await site.api("/positions", { game, position, rules })).puzzle.id}`;
    return stop;
  });
}

/** An export that was made `pastDays` ago, with the days through today, under /a/b/ of a plain file server. */
export function useExport({ pastDays = 0 } = {}) {
  return useBrowser({ pastDays }, async (site) => {
    const folder = path.join(site.directory, "a/b");
    const firstDay = daysAfter(TODAY, -pastDays);
    const days = ["--from", firstDay, "--through", TODAY];
    site.export = (...options) => hiptrix(["export", "--archive", site.archive, "--site", folder, ...days, ...options], `${firstDay}T12:00Z`);
    site.daily = async (game, date) => JSON.parse(await readFile(`${folder}/api/v1/daily/${game}/${date}.json`));
    await site.export();
    site.files = await serveFiles(site.directory);
    site.url = `${site.files.origin}/a/b/`;
    return site.files.stop;
  });
}
