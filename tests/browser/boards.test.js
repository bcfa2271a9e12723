// The feel of both boards: nothing moves or is wiped under a player's hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { winningLine } from "./hiptrix.js";
import { askForTheMove, button, cell, centreOf, figures, marked, open, play, sees, storedRecords } from "./player.js";
import { NARROW, SIDEWAYS, SLOW, TOUCH_PHONE, useServer } from "./site.js";

const site = useServer();

const THOMPSON = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x";
const SMALL_HIP = "...x../..x.xx/....../....x./..x.../......";
const SMALL_HIP_LINE = ["c2-c3", "f5-e5", "e3-d4"];

async function start(t, game, position, options) {
  const page = await site.newPage(t, options);
  await open(page, await site.pathOf(game, position));
  return page;
}

const placesOf = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect()).map(({ x, y, width }) => [x, y + scrollY, width]));

/** Both taps carry their own times, so a slow computer cannot part them. */
async function doubleTap(page, locator, between) {
  const screen = await page.context().newCDPSession(page);
  const [x, y] = await centreOf(locator);
  let timestamp = Date.now() / 1000 + 5;
  const tap = async () => {
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp: (timestamp += 0.1) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: (timestamp += 0.05) });
  };
  await tap();
  await between();
  await tap();
}

test("Thompson's start shows its moves and its par, which stay in view with Another once the result is closed", async (t) => {
  const page = await start(t, "hip", THOMPSON, { viewport: NARROW });
  const line = await winningLine({ game: "hip", id: THOMPSON });
  await sees(page, "#par", "par 8");
  await play(page, line);
  const { Moves, Par } = await figures(page);
  assert.deepEqual([Moves, Par], [String(line.length), "8"]);
  await button(page, "Close").click();
  await sees(page, "#moves-made", String(line.length));
  const { y, height } = await page.getByRole("link", { name: "Another" }).boundingBox();
  assert.ok(y + height <= NARROW.height);
});

test("a double tap spends one hint, and does not pick up the piece that it moved", async (t) => {
  const page = await start(t, "hip", SMALL_HIP, TOUCH_PHONE);
  await doubleTap(page, button(page, "Hint"), () => sees(page, "#status", "still win"));
  await cell(page, "c2").click();
  await doubleTap(page, cell(page, "c3"), () => sees(page, "#status", "captures"));
  assert.deepEqual(await marked(page, "chosen"), []);
  await sees(page, "#status", "c2-c3 captures");
  assert.equal(Object.values(await storedRecords(page))[0].attempt.hints, 1);
});

test("choosing a piece leaves the news of a win", async (t) => {
  for (const [game, position, line, last] of [["hip", SMALL_HIP, SMALL_HIP_LINE, "d4"], ["mathrix", "33", ["3=3 [a1]"], "b1"]]) {
    const page = await start(t, game, position);
    await play(page, line);
    await button(page, "Close").click();
    await cell(page, last).click();
    assert.match(await page.locator("#status").textContent(), /Solved/);
  }
});

test("the board has the focus after the first lesson, whose buttons never move", async (t) => {
  const page = await start(t, "mathrix", "333", { stored: null, viewport: NARROW });
  await sees(page, "dialog", "Step 1");
  const places = await placesOf(page, "dialog button");
  for (let turns = 0; turns < 4; turns++) {
    await page.keyboard.press("Enter");
    assert.deepEqual(await placesOf(page, "dialog button"), places);
  }
  await page.keyboard.press("Enter");
  await page.locator("#board :focus").waitFor();
});

test("no message, hint or win moves a button or the board", SLOW, async (t) => {
  for (const viewport of [NARROW, SIDEWAYS]) {
    for (const [game, position] of [["hip", THOMPSON], ["mathrix", "541/551"]]) {
      const page = await start(t, game, position, { viewport });
      const places = () => placesOf(page, "#board .board, #keypad > button, .actions button:not([hidden])");
      const before = await places();
      await askForTheMove(page);
      assert.deepEqual(await places(), before);
      await page.keyboard.press("Escape");
      await play(page, await winningLine({ game, id: position }));
      await button(page, "Close").click();
      assert.deepEqual(await places(), before);
    }
  }
});

test("a reason that names a square draws it", async (t) => {
  const page = await start(t, "hip", SMALL_HIP);
  for (const name of ["e3", "e4"]) await cell(page, name).click();
  await sees(page, "#status[data-tone=bad]");
  await page.mouse.move(0, 0);
  const [named] = (await page.locator("#status").textContent()).match(/(?:[a-h]\d ){4}/);
  const corners = named.trim().split(" ").map((name) => `${name.charCodeAt(0) - 96.5},${6.5 - name[1]}`);
  assert.equal(await page.locator("#board polygon").getAttribute("points"), corners.join(" "));
});
