import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAfter } from "./hiptrix.js";
import { button, erase, exportText, fixture, importText, open, play, sees, storedText, totals } from "./player.js";
import { useServer } from "./site.js";

const site = useServer({ pastDays: 1 });

const VERSION_1 = await fixture("progress-v1.json");
const HIP_ID = "h1-66-08t02080g";
const NEWER = JSON.stringify({ version: 4, games: [] });

/** Each grade's wins, and its best and median time. */
const times = (page) => page.locator("#statistics .times td").allTextContents();

async function winTinyMathrix(page) {
  await open(page, await site.pathOf("mathrix", "33"));
  await play(page, ["3=3 [a1]"]);
}

test("version 1 progress opens, and its game can be finished", async (t) => {
  const page = await site.newPage(t, { stored: VERSION_1 });
  assert.deepEqual(await totals(page), [1, 0, 1, 1, 0, 0]);
  assert.deepEqual(await times(page), ["1", "1:23", "1:23", "1", "5:05", "5:05"]);
  await open(page, `/p/${HIP_ID}`);
  await sees(page, "#time", /^7:/);
  await play(page, ["f5-e5", "e3-d4"]);
  await sees(page, "dialog h2", "Solved!");
});

test("an export merges into another browser, keeping the best of both", async (t) => {
  const exported = await exportText(await site.newPage(t, { stored: VERSION_1 }));
  const page = await site.newPage(t);
  await winTinyMathrix(page);
  await open(page, `/p/${HIP_ID}`);
  await play(page, ["c2-c3", "f5-e5", "e3-d4"]);
  await open(page, "/more");
  const { bestMs } = JSON.parse(await storedText(page)).puzzles[HIP_ID];
  await importText(page, exported);
  await sees(page, "#progress-message", "Imported 2 puzzles");
  const { puzzles } = JSON.parse(await storedText(page));
  assert.equal(Object.keys(puzzles).length, 3);
  assert.deepEqual([puzzles[HIP_ID].bestMs, puzzles[HIP_ID].onTime], [bestMs, true]);
});

test("a file that Windows has saved again is imported", async (t) => {
  const page = await site.newPage(t);
  for (const encoding of ["utf8", "utf16le"]) {
    await open(page, "/more");
    await importText(page, Buffer.from(`\uFEFF${VERSION_1.replaceAll("\n", "\r\n")}`, encoding));
    await sees(page, "#progress-message", "Imported 2 puzzles");
  }
});

test("a damaged or newer import is refused, and nothing is lost", async (t) => {
  const page = await site.newPage(t, { stored: VERSION_1 });
  const before = await exportText(page);
  const refusals = [
    [VERSION_1.slice(0, 200), "damaged"],
    [VERSION_1.replace('"played": 1', '"played": 9'), "damaged"],
    [VERSION_1.replace("83000", '"fast"'), "no valid “bestMs”"],
    [VERSION_1.replace("2026-11-30", "2026-13-45"), "damaged"],
    [VERSION_1.replace("2026-11-30", "2027-02-31"), "date that does not exist"],
    [VERSION_1.replace(HIP_ID, "h1-66-08t02080h"), "no valid id"],
    [VERSION_1.replace("...x../..x..x/", "...x../"), "position that its moves do not give"],
    [VERSION_1.replace("c2-c3", "c2-c4"), "illegal move"],
    ["", "is empty"],
    ["null", "damaged"],
    [NEWER, "newer version"],
  ];
  for (const [text, reason] of refusals) {
    await open(page, "/more");
    await importText(page, text);
    await sees(page, "#progress-message", reason);
    assert.equal(await storedText(page), before);
  }
});

test("stored progress that cannot be read is kept until the player erases it", async (t) => {
  for (const [stored, reason] of [[NEWER, "newer version"], ["{broken", "damaged"]]) {
    const page = await site.newPage(t, { stored });
    await open(page, `/p/${HIP_ID}`);
    await button(page, "Skip").click();
    await play(page, ["c2-c3"]);
    await sees(page, "#storage-warning", reason);
    assert.equal(await exportText(page), stored);
    await importText(page, VERSION_1);
    await sees(page, "#progress-message", "Press Erase, then import");
    await erase(page);
    assert.equal(await storedText(page), null);
    await importText(page, VERSION_1);
    await sees(page, "#progress-message", "Imported 2 puzzles");
  }
});

test("two tabs keep each other's progress", async (t) => {
  const page = await site.newPage(t);
  await open(page, `/p/${HIP_ID}`);
  await winTinyMathrix(await page.context().newPage());
  await play(page, ["c2-c3"]);
  const { puzzles } = JSON.parse(await storedText(page));
  assert.deepEqual(Object.values(puzzles).map(({ fewest }) => fewest).sort(), [1, 5]);
});

test("a second tab on the same puzzle follows the game, and leaving it loses no move", async (t) => {
  const idle = await site.newPage(t);
  const active = await idle.context().newPage();
  for (const page of [idle, active]) await open(page, `/p/${HIP_ID}`);
  await play(active, ["c2-c3", "f5-e5"]);
  await sees(idle, "#status", "f5-e5 captures");
  await open(idle, "/more");
  assert.equal(JSON.parse(await storedText(idle)).puzzles[HIP_ID].attempt.line.played, 2);
});

test("the lesson is shown once, and again on request", async (t) => {
  const page = await site.newPage(t, { stored: null });
  await open(page, `/p/${HIP_ID}`);
  await button(page, "Skip").click();
  await page.locator("dialog").waitFor({ state: "detached" });
  await open(page, page.url());
  assert.equal(await page.locator("dialog").count(), 0);
  await button(page, "How to play").click();
  await sees(page, "dialog", "Step 1 of 3");
});

test("an import in either direction keeps a game under way, and a won one, over one that was only opened", async (t) => {
  for (const [moves, expected] of [[["c2-c3", "f5-e5"], "f5-e5 captures"], [["c2-c3", "f5-e5", "e3-d4"], "Solved"]]) {
    const [player, onlooker] = [await site.newPage(t), await site.newPage(t, { now: "2027-08-01T18:00:00Z" })];
    for (const page of [player, onlooker]) await open(page, `/p/${HIP_ID}`);
    await play(player, moves);
    const [played, opened] = [await exportText(player), await exportText(onlooker)];
    for (const [page, text] of [[player, opened], [onlooker, played]]) {
      await importText(page, text);
      await sees(page, "#progress-message", "Imported 1 puzzle");
      await open(page, `/p/${HIP_ID}`);
      await sees(page, "#status", expected);
    }
  }
});

test("version 2 progress opens, with its result and the moves of both directions", async (t) => {
  const page = await site.newPage(t, { stored: await fixture("progress-v2.json") });
  await open(page, `/p/${HIP_ID}`);
  await button(page, "Share").click();
  await sees(page, ".share-text", /1:23, 1 hint\s🟩🟨🟧/);
  await open(page, await site.pathOf("mathrix", "333"));
  await sees(page, "#status", "a1 is the last coin");
  await button(page, "Forward").click();
  await sees(page, "#moves", "3=3 [c1]");
});

test("version 3 progress opens, with its grade and the hints of its game", async (t) => {
  const page = await site.newPage(t);
  await open(page, "/more");
  await importText(page, await fixture("progress-v3.json"));
  await sees(page, "#progress-message", "Imported 1 puzzle");
  await sees(page, "#statistics .times tr", /easy\s*1\s*1:23/);
  await open(page, `/p/${HIP_ID}`);
  await play(page, ["f5-e5", "e3-d4"]);
  await sees(page, ".later-win", "3 moves, 1 hint");
});

test("three years of version 1 keep every record in a small part of the room, and an old unfinished game", async (t) => {
  const { puzzles: listed } = await site.api("/days.json");
  const days = 3 * 365;
  const { attempt, ...record } = JSON.parse(VERSION_1).puzzles[HIP_ID];
  const puzzles = { [HIP_ID]: { ...record, onTime: false, attempt: { ...attempt, savedAt: 1 } } };
  for (let day = 1; day <= days; day++) {
    const date = daysAfter(site.today, -day);
    for (const game of ["hip", "mathrix"]) {
      const won = { ...attempt, steps: Array(10).fill(attempt.steps[0]), played: 10, state: "won", savedAt: Date.parse(date) };
      const own = listed.find((each) => each.game === game && each.date === date);
      puzzles[own?.id ?? `${game[0]}1-66-${date}`] = { ...record, game, date, openedOn: date, attempt: won };
    }
  }
  const stored = JSON.stringify({ version: 1, lessons: ["hip", "mathrix"], puzzles });
  const page = await site.newPage(t, { stored });
  await winTinyMathrix(page);
  assert.deepEqual(await totals(page), [days + 1, days, days, days + 1, days, days]);
  const { length } = await storedText(page);
  t.diagnostic(`${stored.length} characters became ${length}`);
  assert.ok(length < 600_000);
  await open(page, `/p/${HIP_ID}`);
  await sees(page, "#status", "c2-c3 captures");
});

test("an import keeps the moves of both directions, and never prefers a solution that was shown", async (t) => {
  const progress = JSON.parse(await fixture("progress-v2.json"));
  const { attempt } = progress.puzzles["m1c-13-5bt"];
  const withAttempt = (changes) =>
    JSON.stringify({ ...progress, puzzles: { "m1c-13-5bt": { ...progress.puzzles["m1c-13-5bt"], attempt: { ...attempt, shelved: null, ...changes } } } });
  const solution = { moves: ["3=3 [a1]", "3=3 [b1]"], played: 2, marks: "" };
  const page = await site.newPage(t, { stored: withAttempt({}) });
  for (const changes of [{ backward: false, line: attempt.shelved }, { backward: false, line: solution, state: "revealed" }]) {
    await open(page, "/more");
    await importText(page, withAttempt(changes));
    await sees(page, "#progress-message", "Imported");
    const { line, shelved } = JSON.parse(await storedText(page)).puzzles["m1c-13-5bt"].attempt;
    assert.deepEqual([line, shelved], [attempt.line, attempt.shelved]);
  }
});
