import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAfter, winningLine } from "./hiptrix.js";
import { askForTheMove, assertAccessible, button, byMouse, cell, centreOf, marked, open, plan, play, screenshot, sees, skipLesson } from "./player.js";
import { NARROW, PHONE, SLOW, TOUCH_PHONE, useServer } from "./site.js";

const site = useServer({ pastDays: 6 });

const MOST_TAPS = 70;

async function start(t, position, { rules, ...options } = {}) {
  const page = await site.newPage(t, options);
  await open(page, await site.pathOf("mathrix", position, rules));
  return page;
}

const equation = (page) => page.getByLabel("Equation").inputValue();

async function choose(page, ...names) {
  for (const name of names) await cell(page, name).click();
}

test(`each weekday's deal takes at most ${MOST_TAPS} taps`, SLOW, async (t) => {
  const page = await site.newPage(t, { viewport: PHONE });
  await page.addInitScript(() => addEventListener("click", () => (window.taps = (window.taps ?? 0) + 1), { capture: true }));
  for (let daysAgo = 6; daysAgo >= 2; daysAgo--) {
    const date = daysAfter(site.today, -daysAgo);
    await open(page, `/daily/mathrix/${date}/`);
    await play(page, await winningLine(await site.api(`/daily/mathrix/${date}`)));
    const taps = await page.evaluate(() => window.taps);
    t.diagnostic(`${date}: ${taps} taps`);
    assert.ok(taps <= MOST_TAPS, `${date} took ${taps}`);
  }
});

test("a deal is won from the end, after a lesson in that, and each direction keeps its moves", SLOW, async (t) => {
  const page = await site.newPage(t, { viewport: PHONE });
  const date = daysAfter(site.today, -2);
  const line = await winningLine(await site.api(`/daily/mathrix/${date}`));
  await open(page, `/daily/mathrix/${date}/`);
  await play(page, line.slice(0, 2));
  await button(page, "From end").click();
  await sees(page, "dialog", "plan from the end");
  await skipLesson(page);
  await button(page, "Forward").click();
  await sees(page, "#remaining", "10");
  await button(page, "From end").click();
  await sees(page, "#remaining", "12");
  await open(page, page.url());
  await assertAccessible(page);
  await plan(page, line);
  await sees(page, "#status", "the board is full");
  await sees(page, ".share-text", "✅ Solved");
});

test("from the end, a string needs just one missing coin, hints work, and a wrong last coin is found out", async (t) => {
  const page = await start(t, "4/2/2", { rules: "sums", viewport: PHONE });
  await button(page, "From end").click();
  await skipLesson(page);
  await choose(page, "a3");
  await sees(page, "#status", "No move remains");
  await button(page, "Go back").click();
  await sees(page, "#status", "You can win from here");
  await askForTheMove(page);
  await choose(page, ...(await marked(page, "hinted")));
  await sees(page, "#status", "is the last coin");
  await choose(page, "a1", "a3");
  await sees(page, "#status", "exactly one coin missing");
});

test("a stranded coin is marked at once, and one tap goes back to where the deal could be won", async (t) => {
  const page = await start(t, "33333", { viewport: PHONE, rules: "sums" });
  await play(page, ["3=3 [c1]"]);
  assert.deepEqual(await marked(page, "stranded"), []);
  await play(page, ["3=3 [a1]"]);
  assert.deepEqual(await marked(page, "stranded"), ["b1"]);
  await assertAccessible(page);
  await screenshot(page, "phone-stranded");
  await button(page, "Go back").click();
  await sees(page, "#status", "Went back 2 moves");
  await play(page, ["3=3 [a1]", "3=3 [b1]", "3=3 [c1]", "3=3 [d1]"]);
  await sees(page, ".share-text", "🟧🟩🟩🟩");
});

test("the keypad writes the coins, in either order, and a coin that is tapped as well is not doubled", async (t) => {
  const page = await start(t, "541");
  for (const [keys, written] of [
    [["minus", "equals"], "5−4=1"],
    [["coin 5", "minus", "coin 4", "equals", "coin 1"], "5−4=1"],
    [["coin 1", "plus", "equals"], "1+4=5"],
    [["negative", "plus", "square root", "delete", "equals", "negative"], "−5+4=−1"],
    [["equals", "absolute value bar", "plus", "absolute value bar"], "5=|4+1|"],
  ]) {
    await choose(page, "a1", "c1");
    for (const key of keys) await button(page, key).click();
    assert.equal(await equation(page), written);
    await sees(page, "#status", "True.");
    await button(page, "Choose another string").click();
  }
});

test("an equation that turns green can be played, though it looks like a numbered move", async (t) => {
  const page = await start(t, "422");
  await choose(page, "a1", "c1");
  await page.keyboard.type("4: 2 = 2");
  await sees(page, "#status", "True.");
  await choose(page, "a1");
  await sees(page, "#status", "4: 2 = 2 removes a1");
});

test("neither a tap beside the string nor a swipe erases the equation, but a second tap does", async (t) => {
  const page = await start(t, "224/135", TOUCH_PHONE);
  await cell(page, "a2").tap();
  await cell(page, "c2").tap();
  await button(page, "times").tap();
  const screen = await page.context().newCDPSession(page);
  for (const [type, name] of [["touchStart", "b1"], ["touchMove", "b2"], ["touchEnd"]]) {
    const [x, y] = name ? await centreOf(cell(page, name)) : [];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: name ? [{ x, y }] : [] });
  }
  await choose(page, "a1");
  await sees(page, "#status", "Your equation is kept");
  assert.equal(await equation(page), "2×2");
  await choose(page, "a1");
  assert.deepEqual(await marked(page, "chosen"), ["a1"]);
});

test("a long equation stays inside its field, and six coins move no key", async (t) => {
  const page = await start(t, "043233", { viewport: NARROW });
  const place = () => button(page, "equals").boundingBox();
  const before = await place();
  await choose(page, "a1", "f1");
  const long = "alog(0)+√4×(log(3!+2))=cosh(3−3)";
  await byMouse.write(page, long);
  assert.equal(await equation(page), long);
  assert.ok(await page.getByLabel("Equation").evaluate((field) => field.scrollWidth <= field.clientWidth && field.scrollHeight <= field.clientHeight));
  assert.deepEqual(await place(), before);
  await screenshot(page, "narrow-long-equation");
});

test("after a hint, typing goes to the equation and fires no shortcut", async (t) => {
  const page = await start(t, "2244");
  await play(page, ["2=2 [a1]"]);
  await choose(page, "b1", "c1");
  await button(page, "Hint").click();
  await sees(page, "#status", "still win");
  await page.keyboard.type("2=sqrt(4)hu");
  assert.equal(await equation(page), "2=sqrt(4)hu");
  assert.equal(await page.locator("#remaining").textContent(), "3");
});

test("a hinted move has its string chosen, and its text is not shown over another", async (t) => {
  const page = await start(t, "541/551");
  await askForTheMove(page);
  const hinted = await marked(page, "hinted");
  assert.deepEqual(await marked(page, "chosen"), hinted);
  await button(page, "Choose another string").click();
  await choose(page, "a2", "b2");
  await sees(page, "#status", "Make an equation of 5, 4");
});

test("under arithmetic, the lesson teaches no factorial and a refusal names no rule set", async (t) => {
  const page = await start(t, "0011", { rules: "arithmetic", stored: null });
  await button(page, "Next").click();
  assert.doesNotMatch(await page.locator("dialog").textContent(), /[!√]/);
  await skipLesson(page);
  await choose(page, "b1", "c1");
  await page.keyboard.type("0!=1\n");
  await sees(page, "#status", "is not allowed in this puzzle");
  assert.doesNotMatch(await page.locator("main").textContent(), /arithmetic|powers|classic/);
});

test("the last coin's key reverses a string whose ends are equal", async (t) => {
  const page = await start(t, "1321");
  await choose(page, "a1", "d1");
  await button(page, "coin 1").last().click();
  await button(page, "plus").click();
  assert.equal(await equation(page), "1+2");
});

test("a hint leaves an equation in progress alone, and is still there when the player lets that go", async (t) => {
  const page = await start(t, "541/551");
  await choose(page, "a2", "b2");
  await button(page, "plus").click();
  await askForTheMove(page);
  const [hinted, advice] = [await marked(page, "hinted"), await page.locator("#status").textContent()];
  assert.equal(await equation(page), "5+4");
  await button(page, "Choose another string").click();
  assert.deepEqual([await marked(page, "hinted"), await page.locator("#status").textContent()], [hinted, advice]);
});

test("an equation that is tapped as it is written is that equation", SLOW, async (t) => {
  for (const [position, keys, written] of [
    ["24", ["square root", "coin 4", "equals", "coin 2"], "√4=2"],
    ["10", ["cos", "coin 0", "close bracket", "equals", "coin 1"], "cos(0)=1"],
    ["531", ["coin 5", "minus", "coin 3", "factorial", "equals", "minus", "coin 1"], "5−3!=−1"],
    ["44", ["coin 4", "equals", "coin 4"], "4=4"],
    ["410", ["log_", "coin 4", "open bracket", "coin 1", "close bracket", "equals", "coin 0"], "log_4(1)=0"],
  ]) {
    const page = await start(t, position);
    await choose(page, "a1", `${"abc"[position.length - 1]}1`);
    for (const key of keys) {
      if (["cos", "log_"].includes(key)) await button(page, "sin and other functions").click();
      await button(page, key).first().click();
      await page.locator("dialog").waitFor({ state: "detached" });
    }
    assert.equal(await equation(page), written);
    await sees(page, "#status", "True.");
  }
});

async function fromTheEnd(t, position, options) {
  const page = await start(t, position, options);
  await button(page, "From end").click();
  await skipLesson(page);
  return page;
}

test("from the end, Enter after a typed equation plays it and chooses nothing", async (t) => {
  const page = await fromTheEnd(t, "244");
  await choose(page, "b1");
  await sees(page, "#status", "is the last coin");
  await choose(page, "a1", "b1");
  await page.keyboard.type("2=sqrt(4)");
  await sees(page, "#status[data-tone=good], #moves li:nth-child(2)");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "puts a1 back");
  assert.deepEqual(await marked(page, "chosen"), []);
});

test("from the end, a player who is told to try another last coin can just tap it", async (t) => {
  const page = await fromTheEnd(t, "4/2/2", { rules: "sums" });
  await choose(page, "a3");
  await sees(page, "#status", "Try another last coin");
  await choose(page, "a1");
  await sees(page, "#status", "a1 is the last coin");
});

test("after a hint on equal coins, tapping their ends chooses them and removes neither", async (t) => {
  const page = await start(t, "333");
  await askForTheMove(page);
  const [, coin] = (await page.locator("#status").textContent()).match(/remove (\w\d)/);
  const ends = await marked(page, "hinted");
  await choose(page, ...ends.toSorted((one) => (one === coin ? 1 : -1)));
  await sees(page, "#status", "True.");
  await choose(page, coin);
  await sees(page, "#status", `removes ${coin}. 2 coins left`);
});

test("a refusal speaks of what was written, and counts no characters", async (t) => {
  const page = await start(t, "541");
  await choose(page, "a1", "c1");
  for (const [written, reason] of [["", "Write an equation first"], ["=1", "At the start, a coin"], ["5-(4=1", "After “5-(4”, a bracket"]]) {
    await page.getByLabel("Equation").fill(written);
    await button(page, "Check").click();
    await sees(page, "#status", reason);
  }
});

test("giving up in one direction keeps the moves of the other, and all the buttons still fit a phone", async (t) => {
  const page = await start(t, "3333", { viewport: PHONE });
  await play(page, ["3=3 [a1]"]);
  await button(page, "From end").click();
  await skipLesson(page);
  await button(page, "Give up").click();
  await button(page, "Show the solution").click();
  await sees(page, "#status", "Here is a solution");
  await button(page, "Forward").click();
  await sees(page, "#moves", "3=3 [a1]");
  await askForTheMove(page);
  await assertAccessible(page);
  await screenshot(page, "phone-all-buttons");
});

test("the keypad has the keys that a puzzle's rules allow, and no others", SLOW, async (t) => {
  const trigonometry = "sin asin sinh asinh cos acos cosh acosh tan atan tanh atanh";
  const classic = `log alog ln exp ${trigonometry} C P root log_`;
  for (const [rules, signs, functions] of [
    ["sums", "+ − ="],
    ["arithmetic", "+ − × ÷ ( ) = ± |"],
    ["powers", "+ − × ÷ ( ) = ± | ^ √ !"],
    ["classic", "+ − × ÷ ( ) = ± | ^ √ ! , sin…", classic],
    ["open", "+ − × ÷ ( ) = ± | ^ √ ! , sin…", `${classic} floor ceil sgn`],
  ]) {
    const page = await start(t, "112", { rules });
    await choose(page, "a1", "c1");
    assert.equal((await page.locator("#keypad > button").allTextContents()).join(" "), `⌫ ${signs}`, rules);
    if (!functions) continue;
    await button(page, "sin and other functions").click();
    assert.equal((await page.locator(".function-keys button").allTextContents()).join(" "), functions, rules);
  }
});

test("each press of delete changes the equation, and one clears that of equal coins", async (t) => {
  const page = await start(t, "5411");
  await choose(page, "a1", "c1");
  for (const key of ["coin 5", "minus", "coin 4", "equals", "coin 1"]) await button(page, key).click();
  for (const left of ["5−4", "5", ""]) {
    await button(page, "delete").click();
    assert.equal(await equation(page), left);
  }
  await page.keyboard.press("Escape");
  await choose(page, "c1", "d1");
  await button(page, "delete").click();
  assert.equal(await equation(page), "");
});
