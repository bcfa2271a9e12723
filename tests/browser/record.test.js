// What the site says that a player has done must be what they did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAfter, winningLine } from "./hiptrix.js";
import { askForTheMove, button, erase, exportText, figures, importText, open, play, progressOf, sees, skipLesson, storedRecords, totals, wonRecord } from "./player.js";
import { useServer } from "./site.js";

const site = useServer({ pastDays: 4, rules: "sums" });

const SMALL_ID = "h1-66-08t02080g";
const SMALL_LINE = ["c2-c3", "f5-e5", "e3-d4"];

const hipOf = (daysAgo) => site.api(`/daily/hip/${daysAfter(site.today, -daysAgo)}`);
const shared = (page) => page.locator("dialog .share-text").textContent();

async function winsOf(...daysAgo) {
  const puzzles = await Promise.all(daysAgo.map(hipOf));
  return Object.fromEntries(puzzles.map((puzzle) => [puzzle.id, wonRecord(puzzle)]));
}

test("a hint in a position that was left marks no move of the win", async (t) => {
  const page = await site.newPage(t);
  await open(page, "/p/h1-66-022h8c02p");
  await play(page, ["a3-b4", "a4-b5", "b3-a4", "c5-b5"]);
  await button(page, "Hint").click();
  await button(page, "Go back").click();
  await sees(page, "#status", "You can win from here");
  const position = await page.locator("#board .rank").evaluateAll((ranks) => ranks.map(({ children }) => [...children].map((each) => (each.matches(".full") ? "x" : ".")).join("")).join("/"));
  await play(page, await winningLine({ game: "hip", id: position }));
  assert.match(await shared(page), /, 1 hint\n🟩*🟧🟩*\n/u);
});

test("a second win by another line is told apart from the first", async (t) => {
  const page = await site.newPage(t);
  await open(page, await site.pathOf("mathrix", "333"));
  await play(page, ["3=3 [a1]", "3=3 [b1]"]);
  const first = [await figures(page), await shared(page)];
  await button(page, "Close").click();
  for (let moves = 0; moves < 2; moves++) await button(page, "Undo").click();
  await askForTheMove(page);
  await page.clock.fastForward("02:00");
  await play(page, ["3=3 [c1]", "3=3 [b1]"]);
  await sees(page, ".later-win", /This time: 2:\d\d, 2 moves, 3 hints/);
  assert.deepEqual([await figures(page), await shared(page)], first);
});

test("replaying a solution that was shown sets no time, and Today gives that of the first win", async (t) => {
  const page = await site.newPage(t);
  const line = await winningLine(await hipOf(0));
  await open(page, "/daily/hip/");
  for (const [wait, best, showsSolution] of [["09:00", /^9:/], ["05:00", /^5:/, true], ["00:00", /^5:/]]) {
    await page.clock.fastForward(wait);
    await play(page, line);
    assert.match((await figures(page)).Best, best);
    await button(page, "Close").click();
    await button(page, "Restart").click();
    if (!showsSolution) continue;
    await button(page, "Solution").click();
    await sees(page, "#status", "Here is a solution");
    await button(page, "Restart").click();
  }
  await open(page, "/");
  await sees(page, ".daily.hip .standing", "Solved in 9:");
});

test("an old puzzle is shared with the streak that it made", async (t) => {
  const page = await site.newPage(t, { stored: progressOf(await winsOf(0, 1, 2, 3)) });
  await open(page, `/daily/hip/${daysAfter(site.today, -2)}/`);
  await button(page, "Share").click();
  assert.match(await shared(page), /🔥 2-day streak/);
});

test("the clock stands while the lesson is open", async (t) => {
  const page = await site.newPage(t);
  await open(page, `/p/${SMALL_ID}`);
  await button(page, "How to play").click();
  await page.clock.fastForward("10:00");
  await skipLesson(page);
  await page.clock.fastForward("01:00");
  await play(page, SMALL_LINE);
  assert.match((await figures(page)).Time, /^1:/);
});

test("an import refuses a wrong date for a daily, and a good one mends a date that is wrong already", async (t) => {
  const { id, date } = await hipOf(0);
  const good = progressOf(await winsOf(0));
  const wrong = good.replace(`"date":"${date}"`, '"date":"2020-01-01"');
  const page = await site.newPage(t, { stored: wrong });
  await open(page, "/more/");
  await importText(page, wrong);
  await sees(page, "#progress-message", `is this site’s for ${date}`);
  await importText(page, good);
  await sees(page, "#progress-message", "Imported");
  assert.equal((await storedRecords(page))[id].date, date);
  assert.deepEqual(await totals(page), [1, 1, 1, 0, 0, 0]);
});

test("a won game whose moves do not win is refused, unless an earlier release could have written it", async (t) => {
  const page = await site.newPage(t);
  await open(page, `/p/${SMALL_ID}`);
  await play(page, SMALL_LINE);
  const progress = JSON.parse(await exportText(page));
  progress.puzzles[SMALL_ID].attempt.line = { moves: SMALL_LINE.slice(0, 1), played: 1, marks: "" };
  await importText(page, JSON.stringify(progress));
  await sees(page, "#progress-message", "its moves do not win");

  const upgraded = await site.newPage(t, { stored: JSON.stringify({ ...progress, version: 2 }) });
  const exported = await exportText(upgraded);
  assert.equal(JSON.parse(exported).puzzles[SMALL_ID].attempt.state, "playing");
  for (const text of [exported, JSON.stringify({ ...progress, version: 2 })]) {
    await open(page, "/more/");
    await importText(page, text);
    await sees(page, "#progress-message", "Imported 1 puzzle");
  }
});

test("a good file is not called damaged when the rules have not arrived, and works once they can", async (t) => {
  const page = await site.newPage(t, { expectedError: /502/ });
  const good = progressOf(await winsOf(0));
  await page.route("**/rules.wasm", (route) => route.fulfill({ status: 502 }));
  await open(page, "/more/");
  await importText(page, good);
  await sees(page, "#progress-message", "could not be checked. The site answered with error 502");
  await page.unroute("**/rules.wasm");
  await importText(page, good);
  await sees(page, "#progress-message", "Imported 1 puzzle");
});

test("no other tab brings back what was erased, even one that was asleep", async (t) => {
  for (const isAsleep of [false, true]) {
    const page = await site.newPage(t);
    if (isAsleep) await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    await open(page, `/p/${SMALL_ID}`);
    await play(page, SMALL_LINE);
    await button(page, "Close").click();
    const other = await page.context().newPage();
    await erase(other);
    await page.keyboard.press("u");
    await sees(page, "#remaining", "6");
    assert.deepEqual(await totals(other), [0, 0, 0, 0, 0, 0]);
  }
});

test("the statistics give each grade's wins, its best and median time, and their spread", async (t) => {
  const puzzles = await Promise.all([0, 1, 2, 3, 4].map(hipOf));
  const page = await site.newPage(t, { stored: progressOf(Object.fromEntries(puzzles.map((puzzle, index) => [puzzle.id, wonRecord(puzzle, 50 + 100 * index)]))) });
  await open(page, "/practice/?game=hip&grade=easy");
  await play(page, await winningLine({ game: "hip", id: new URL(page.url()).searchParams.get("id") }));
  await open(page, "/more/");
  const rows = (table) => page.locator(`#statistics .hip ${table} tbody tr`).evaluateAll((all) => all.map(({ children }) => [...children].map((each) => each.textContent).join(" ")));
  assert.deepEqual(puzzles.map(({ grade }) => grade), ["expert", "expert", "hard", "hard", "medium"]);
  assert.deepEqual((await rows(".times")).slice(1), ["medium 1 7:30 7:30", "hard 2 4:10 5:00", "expert 2 0:50 1:40"]);
  assert.deepEqual(await rows(".spread"), ["easy 1 0 0 0 0 0", "medium 0 0 0 1 0 0", "hard 0 0 1 1 0 0", "expert 1 0 1 0 0 0"]);
});

test("a shuffled deal and a position of one's own have the site's rules", async (t) => {
  const page = await site.newPage(t);
  await open(page, "/more/");
  assert.equal(await page.locator("#custom-rules").inputValue(), "sums");
  await button(page, "Shuffle and play").click();
  await sees(page, "#goal", "+ and − only");
});
