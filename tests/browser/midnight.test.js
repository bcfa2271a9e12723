// An export has no clock of its own, so its days turn by the device's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAfter, winningLine } from "./hiptrix.js";
import { open, play, sees, storedText, streakAfter } from "./player.js";
import { useExport } from "./site.js";

const site = useExport({ pastDays: 2 });
const yesterday = daysAfter(site.today, -1);
const TWO_MINUTES_TO_MIDNIGHT = { now: `${yesterday}T23:58:00+02:00`, timezoneId: "America/Los_Angeles" };

async function openHip(page, date) {
  await open(page, `/daily/hip/${date}/`);
  return winningLine(await site.daily("hip", date));
}

test("a puzzle begun at 23:58 and finished at 00:03 is credited to its own day", async (t) => {
  const page = await site.newPage(t, TWO_MINUTES_TO_MIDNIGHT);
  const line = await openHip(page, yesterday);
  await play(page, line.slice(0, 1));
  await page.clock.fastForward("05:00");
  assert.equal(await streakAfter(page, line.slice(1)), "1");
  assert.equal(await streakAfter(page, await openHip(page, site.today)), "2");
});

test("a tab left open for two days earns no streak day", async (t) => {
  const date = daysAfter(site.today, -2);
  const page = await site.newPage(t, { now: `${date}T12:00:00Z` });
  const line = await openHip(page, date);
  await page.clock.fastForward("48:00:00");
  await play(page, line);
  const [{ solved, onTime }] = Object.values(JSON.parse(await storedText(page)).puzzles);
  assert.deepEqual({ solved, onTime }, { solved: true, onTime: false });
});

test("a day that was exported early opens at the site's midnight, and not before", async (t) => {
  const page = await site.newPage(t, { ...TWO_MINUTES_TO_MIDNIGHT, now: `${yesterday}T23:00:00+02:00` });
  await open(page, `/daily/hip/${site.today}/`);
  await sees(page, "h1", "Nothing to show");
  await open(page, "/");
  await sees(page, `a[href="daily/hip/${yesterday}/"]`);
  await sees(page, "#countdown", /in (1:00:00|5\d:\d\d) \(midnight, Central European Time/);
  await page.clock.fastForward("01:00:01");
  await sees(page, `a[href="daily/hip/${site.today}/"]`);
});

test("a site that has run out of days shows its latest", async (t) => {
  const page = await site.newPage(t, { now: "2027-12-25T12:00:00Z" });
  await open(page, "/");
  await sees(page, "h1", "The latest puzzles");
  await sees(page, `a[href="daily/mathrix/${site.today}/"]`);
});
