import assert from "node:assert/strict";
import { test } from "node:test";
import { askForTheMove, assertAccessible, button, byMouse, cell, centreOf, dragOver, marked, open, play, screenshot, sees, storedText } from "./player.js";
import { PHONE, SIDEWAYS, TOUCH_PHONE, useServer } from "./site.js";

const site = useServer();

const THOMPSON = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x";
const RODEFFER = "101455/043233/225251/441030";
const SMALL_HIP = "...x../..x.xx/....../....x./..x.../......";
const SMALL_HIP_LINE = ["c2-c3", "f5-e5", "e3-d4"];
const FUNCTIONS = "sin and other functions";

async function start(t, game, position, options) {
  const page = await site.newPage(t, options);
  await open(page, await site.pathOf(game, position));
  return page;
}

const left = (page) => page.locator("#remaining").textContent();

test("dragging a piece previews its squares, and dropping it captures", async (t) => {
  const page = await start(t, "hip", THOMPSON, { reducedMotion: "no-preference" });
  await dragOver(page, "c3", "b3");
  await sees(page, "#board .doomed");
  assert.deepEqual(await marked(page, "doomed"), ["b1", "f3"]);
  assert.equal(await left(page), "18");
  await page.mouse.up();
  await sees(page, "#status", "c3-b3 captures b1 and f3. 16 pieces left.");
  assert.equal(await page.locator(".squares:not(.preview) polygon").count(), 2);
  assert.deepEqual(await marked(page, "chosen"), []);
});

test("a finger can tap and drag", async (t) => {
  const page = await start(t, "hip", SMALL_HIP, TOUCH_PHONE);
  await cell(page, "c2").tap();
  await cell(page, "c3").tap();
  await sees(page, "#status", "c2-c3 captures e5");
  const screen = await page.context().newCDPSession(page);
  for (const [type, name] of [["touchStart", "f5"], ["touchMove", "e5"]]) {
    const [x, y] = await centreOf(cell(page, name));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await sees(page, "#status", "f5-e5 captures");
});

test("a refused step gives the rules' reason and changes nothing", async (t) => {
  const page = await start(t, "hip", SMALL_HIP);
  await cell(page, "c2").click();
  for (const to of ["b1", "a6"]) {
    const { reason } = await site.api("/move", { game: "hip", position: SMALL_HIP, rules: null, move: `c2-${to}` });
    await cell(page, to).click();
    await sees(page, "#status[data-tone=bad]", reason);
  }
  assert.equal(await left(page), "6");
  await assertAccessible(page);
});

test("undo, redo and restart work by button and key, and survive a reload", async (t) => {
  const page = await start(t, "hip", SMALL_HIP);
  await play(page, SMALL_HIP_LINE.slice(0, 2));
  await button(page, "Undo").click();
  await open(page, page.url());
  assert.equal(await left(page), "5");
  for (const [key, expected] of [["r", "4"], ["r", "4"], ["Control+z", "5"], ["u", "6"], ["u", "6"], ["Control+y", "5"]]) {
    await page.keyboard.press(key);
    assert.equal(await left(page), expected, key);
  }
  await button(page, "Restart").click();
  assert.equal(await left(page), "6");
  await sees(page, "#records", "Fewest left: 4");
});

test("the clock survives a reload, and only a faster win replaces the best time", async (t) => {
  const page = await site.newPage(t);
  await open(page, await site.pathOf("hip", SMALL_HIP));
  await page.clock.fastForward("05:00");
  await open(page, page.url());
  await sees(page, "#time", /^5:/);
  for (const [wait, best] of [["00:00", 5], ["02:00", 2], ["09:00", 2]]) {
    await page.clock.fastForward(wait);
    await play(page, SMALL_HIP_LINE);
    await button(page, "Close").click();
    await sees(page, "#records", `Best time: ${best}:`);
    await button(page, "Restart").click();
  }
});

test("hints come in three steps, and the last can be played", async (t) => {
  const page = await start(t, "hip", SMALL_HIP);
  await button(page, "Hint").click();
  await sees(page, "#status", "You can still win");
  assert.deepEqual(await marked(page, "hinted"), []);
  await button(page, "Where?").click();
  await sees(page, "#status", "Look at");
  const where = await marked(page, "hinted");
  await assertAccessible(page);
  await button(page, "Move?").click();
  await sees(page, "#status", "Play ");
  const [move, from] = (await page.locator("#status").textContent()).match(/(\w\d)-\w\d/);
  assert.deepEqual(where, [from]);
  assert.deepEqual(await marked(page, "hinted"), move.split("-").sort());
  await play(page, [move]);
  await button(page, "Hint").click();
  await sees(page, "#status", "You can still win");
});

test("a hinted equation stays in view while it is entered", async (t) => {
  const page = await start(t, "mathrix", "24");
  await askForTheMove(page);
  const advice = await page.locator("#status").textContent();
  await cell(page, "a1").click();
  await cell(page, "b1").click();
  await page.keyboard.type("2");
  assert.equal(await page.locator("#status").textContent(), advice);
});

test("a dead end is named, and giving up there shows a solution that sets no record", async (t) => {
  const page = await start(t, "mathrix", "333");
  await play(page, ["3=3 [b1]"]);
  await sees(page, "#status", "No move remains");
  await button(page, "Hint").click();
  await sees(page, "#status", "cannot win from here");
  await button(page, "Give up").click();
  await button(page, "Show the solution").click();
  await sees(page, "#status", "solution from the start");
  await button(page, "Redo").click();
  await button(page, "Redo").click();
  await sees(page, "#status", "That is the solution");
  await button(page, "Restart").click();
  await play(page, ["3=3 [a1]", "3=3 [b1]"]);
  await sees(page, "dialog", "after seeing the solution");
  const [{ solved, bestMs, fewest }] = Object.values(JSON.parse(await storedText(page)).puzzles);
  assert.deepEqual({ solved, bestMs, fewest }, { solved: false, bestMs: null, fewest: 2 });
});

test("any spelling of a true equation removes a coin", async (t) => {
  const page = await start(t, "mathrix", "224/135");
  for (const equation of ["2x2=4", "2 * 2 = 4", "4=2²"]) {
    await dragOver(page, "a2", "c2");
    await page.mouse.up();
    await page.keyboard.type(equation);
    await sees(page, "#status", "True.");
    assert.deepEqual(await marked(page, "removable"), ["a2", "b2", "c2"]);
    await cell(page, "c2").click();
    await sees(page, "#status", `${equation} removes c2`);
    await button(page, "Undo").click();
  }
});

test("a crooked string, a false equation and the wrong coins are each refused with a reason", async (t) => {
  const page = await start(t, "mathrix", "224/135");
  await cell(page, "b1").click();
  await cell(page, "a2").click();
  await sees(page, "#status", "one row or column");
  await cell(page, "b2").click();
  await cell(page, "c2").click();
  assert.deepEqual(await marked(page, "chosen"), ["a2", "b2", "c2"]);
  for (const equation of ["2-2=4", "2=2", "2<b>2</b>=2"]) {
    const reason = (await site.api("/equation", { equation, coins: [2, 2, 4], rules: "classic" })).reason.replace(/^at character \d: /, "");
    await page.getByLabel("Equation").fill(equation);
    await button(page, "Check").click();
    await sees(page, "#status[data-tone=bad]", reason);
    assert.deepEqual(await marked(page, "removable"), []);
  }
  assert.equal(await page.locator("main b").count(), 0);
});

test("choosing a gap keeps the news of the move, and a half-written equation", async (t) => {
  const page = await start(t, "mathrix", "224/135");
  await play(page, ["2×2=4 [c2]"]);
  await cell(page, "c2").click();
  await sees(page, "#status", "removes c2");
  await cell(page, "a2").click();
  await cell(page, "b2").click();
  await page.keyboard.type("2=");
  await cell(page, "c2").click();
  assert.equal(await page.getByLabel("Equation").inputValue(), "2=");
});

test("giving up a position that starts won says so", async (t) => {
  const page = await site.newPage(t);
  await open(page, "/p/m1c-11-3j");
  await button(page, "Give up").click();
  await button(page, "Show the solution").click();
  await sees(page, "#status", "already won");
});

test("the keypad writes functions, and deletes them whole", async (t) => {
  const page = await start(t, "mathrix", "01");
  await cell(page, "a1").click();
  await cell(page, "b1").click();
  await byMouse.write(page, "sin(⌫cos(0)=1");
  assert.equal(await page.getByLabel("Equation").inputValue(), "cos(0)=1");
  await sees(page, "#status", "True.");
});

test("the list of functions keeps the caret, whether one is chosen or not", async (t) => {
  const page = await start(t, "mathrix", "554");
  await cell(page, "a1").click();
  await cell(page, "c1").click();
  await page.keyboard.type("5=C(5,)");
  await page.keyboard.press("ArrowLeft");
  await button(page, FUNCTIONS).click();
  await button(page, "Cancel").click();
  await page.locator("dialog").waitFor({ state: "detached" });
  await button(page, "coin 4").click();
  assert.equal(await page.getByLabel("Equation").inputValue(), "5=C(5,4)");
});

test("an unfinished equation removes no coin, and is told what it lacks", async (t) => {
  const page = await start(t, "mathrix", "554");
  await cell(page, "a1").click();
  await cell(page, "c1").click();
  for (const [equation, reason] of [["5", "needs an ="], ["5=", "a coin is missing"], ["5=5", "must use 5 5 4"]]) {
    await page.getByLabel("Equation").fill(equation);
    await cell(page, "a1").click();
    await sees(page, "#status[data-tone=bad]", reason);
    assert.equal(await left(page), "3");
  }
  await page.keyboard.type("+root(");
  assert.equal(await page.getByLabel("Equation").inputValue(), "5=5+root(");
});

test("a double click on a function does not reach the board beneath it", async (t) => {
  const page = await start(t, "mathrix", RODEFFER);
  await cell(page, "d4").click();
  await cell(page, "f4").click();
  await byMouse.write(page, "5=");
  await button(page, FUNCTIONS).click();
  await button(page, "log").dblclick({ delay: 50 });
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.keyboard.type(",");
  assert.equal(await page.getByLabel("Equation").inputValue(), "4=log(5,");
});

test("on a phone the whole game fits, and the keyboard opens only on request and moves nothing", async (t) => {
  const page = await start(t, "mathrix", RODEFFER, TOUCH_PHONE);
  const field = page.getByLabel("Equation");
  const layout = async () => [await field.boundingBox(), await page.locator("#board").boundingBox(), await page.evaluate(() => scrollY)];
  const before = await layout();
  await cell(page, "b1").tap();
  await cell(page, "d1").tap();
  for (const key of ["coin 4", "times", "coin 1"]) await button(page, key).tap();
  assert.equal(await page.locator("#equation:focus").count(), 0);
  const actions = await page.locator(".actions").boundingBox();
  assert.ok(actions.y + actions.height <= PHONE.height);
  await assertAccessible(page);
  await screenshot(page, "phone-equation");

  // Headless Chromium has no on-screen keyboard, so this takes away the height that one would.
  const heightLeft = 300;
  await field.tap();
  await page.setViewportSize({ ...PHONE, height: heightLeft });
  await page.keyboard.type("=0");
  assert.deepEqual(await layout(), before);
  assert.ok(before[0].y + before[0].height < heightLeft);
});

test("the originals and a shuffled deal open from More", async (t) => {
  const page = await site.newPage(t);
  for (const [name, pieces] of [["Thompson’s start", "18"], ["Rodeffer’s deal", "24"], ["Shuffle and play", "24"]]) {
    await open(page, "/more");
    await button(page, name).click();
    assert.equal(await left(page), pieces);
  }
});

test("a position of one's own is refused with a reason, or played under the chosen rules", async (t) => {
  const page = await site.newPage(t, { viewport: PHONE });
  await open(page, "/more");
  await page.locator("#custom-game").selectOption("mathrix");
  await page.locator("#custom-rules").selectOption("arithmetic");
  await page.getByLabel("Position, puzzle id or link").fill("<i>9</i>");
  await button(page, "Play this position").click();
  await sees(page, "#custom-message", /^Row 1 \(.?<i>9<.*: It has a mark that does not stand for a cell/);
  await page.getByLabel("Position, puzzle id or link").fill("2 2\n. 2");
  await button(page, "Play this position").click();
  await sees(page, "#goal", "÷ and brackets");
  assert.equal(await button(page, "factorial").count(), 0);
  await play(page, ["2=2 [a2]", "2=2 [b1]"]);
  await sees(page, "dialog h2", "Solved!");
});

test("the largest and thinnest boards fit a phone", async (t) => {
  const page = await site.newPage(t, { viewport: PHONE });
  for (const [game, row, rows] of [["hip", "x..x.x..", 8], ["mathrix", "012345", 6], ["mathrix", "1", 6]]) {
    await open(page, await site.pathOf(game, Array(rows).fill(row).join("/")));
    const { width, height } = await cell(page, "a1").boundingBox();
    assert.ok(width >= 40 && Math.abs(width - height) < 1, `${width} by ${height}`);
    await assertAccessible(page);
  }
});

test("a phone held sideways shows the board with its status, and the field with its keypad", async (t) => {
  for (const [game, position] of [["hip", THOMPSON], ["mathrix", RODEFFER], ["mathrix", Array(6).fill("012345").join("/")]]) {
    const page = await start(t, game, position, { ...TOUCH_PHONE, viewport: SIDEWAYS });
    for (const part of ["#board .board", "#status", ".actions", ...(game === "hip" ? [] : ["#equation", "#keypad"])]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(y >= 0 && y + height <= SIDEWAYS.height && x + width <= SIDEWAYS.width, `${part} of ${position} ends at ${y + height}`);
    }
  }
});

test("a double tap on Give up forfeits nothing", async (t) => {
  const page = await start(t, "hip", SMALL_HIP, { ...TOUCH_PHONE, viewport: { width: 360, height: 800 } });
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await button(page, "Give up").tap();
  await page.touchscreen.tap(...(await centreOf(button(page, "Show the solution"))));
  await button(page, "Cancel").tap();
  assert.equal(Object.values(JSON.parse(await storedText(page)).puzzles)[0].gaveUp, false);
});

test("after giving up, the solution can be had again whatever is played", async (t) => {
  const page = await start(t, "mathrix", "333");
  await button(page, "Give up").click();
  await button(page, "Show the solution").click();
  await sees(page, "#status", "Here is a solution");
  await play(page, ["3=3 [b1]"]);
  await button(page, "Solution").click();
  await sees(page, "#status", "Here is a solution");
  assert.equal(await page.locator("#moves .ahead").count(), 2);
});

test("the first win is what is shared, after a restart and after a replay, and a repeated hint counts once", async (t) => {
  const page = await start(t, "hip", SMALL_HIP);
  for (let visits = 0; visits < 2; visits++) {
    await open(page, page.url());
    await button(page, "Hint").click();
    await sees(page, "#status", "can still win");
  }
  await play(page, SMALL_HIP_LINE);
  const first = await page.locator(".share-text").textContent();
  assert.match(first, /, 1 hint\n🟨🟩🟩\n/);
  await button(page, "Close").click();
  await button(page, "Restart").click();
  await button(page, "Share").click();
  assert.equal(await page.locator(".share-text").textContent(), first);
  await button(page, "Close").click();
  await play(page, SMALL_HIP_LINE);
  assert.equal(await page.locator(".share-text").textContent(), first);
});

test("a drag past the edge ends on the edge", async (t) => {
  const page = await start(t, "mathrix", "224/135");
  await dragOver(page, "a2", "c2");
  const [x, y] = await centreOf(cell(page, "c2"));
  await page.mouse.move(x + 200, y);
  await page.mouse.up();
  assert.deepEqual(await marked(page, "chosen"), ["a2", "b2", "c2"]);
});

test("the lesson can go back, dots what the board dots, and marks the piece that moved", async (t) => {
  const page = await start(t, "hip", "x.x./..../x..x", { stored: null });
  const inLesson = (mark) => page.locator(`dialog .shown .${mark}`).evaluateAll((cells) => cells.map((each) => each.dataset.cell).sort());
  await button(page, "Next").click();
  assert.deepEqual(await inLesson("moved"), ["c1"]);
  await button(page, "Back").click();
  const dotted = await inLesson("target");
  await button(page, "Skip").click();
  await cell(page, "d1").click();
  assert.deepEqual(await marked(page, "target"), dotted);
});

test("an id or a link keeps its game and rules, and Back keeps what was typed", async (t) => {
  const page = await site.newPage(t);
  const field = page.getByLabel("Position, puzzle id or link");
  const daily = await site.api("/daily/mathrix");
  await open(page, "/more");
  for (const [typed, id] of [
    ["m1a-34-00jzfgj6", "m1a-34-00jzfgj6"],
    ["https://example.org/p/m1a-34-00jzfgj6", "m1a-34-00jzfgj6"],
    [`${site.url}daily/mathrix/${site.today}/`, daily.id],
  ]) {
    await field.fill(typed);
    await button(page, "Play this position").click();
    await page.waitForURL(`${site.url}p/?id=${id}`);
    await page.goBack();
    assert.equal(await field.inputValue(), typed);
  }
});

test("the placeholder of each game can be won, under any rules", async (t) => {
  const page = await site.newPage(t);
  await open(page, "/more");
  for (const [game, rules] of [["hip", null], ["mathrix", "sums"]]) {
    await page.locator("#custom-game").selectOption(game);
    const position = await page.locator("#custom-position").getAttribute("placeholder");
    assert.equal((await site.api("/hint", { game, position, rules, step: "winnable" })).winnable, true, game);
  }
});
