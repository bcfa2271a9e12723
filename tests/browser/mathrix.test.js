import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAfter, winningLine } from "./hiptrix.js";
import { assertAccessible, button, byMouse, cell, centreOf, marked, open, plan, play, screenshot, sees, skipLesson } from "./player.js";
import { PHONE, SLOW, TOUCH_PHONE, useServer } from "./site.js";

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

async function askForTheMove(page) {
  for (const [name, answer] of [["Hint", "still win"], ["Where?", "Look at"], ["Move?", /Play |Choose /]]) {
    await button(page, name).click();
    await sees(page, "#status", answer);
  }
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

test("a deal is won from the end, after a lesson in that, and each direction keeps its moves", async (t) => {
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

test("a long equation stays inside its field", async (t) => {
  const page = await start(t, "043233", { viewport: PHONE });
  await choose(page, "a1", "f1");
  await byMouse.write(page, "cos(0)+√4×(3!−2)=3!+3");
  assert.equal(await equation(page), "cos(0)+√4×(3!−2)=3!+3");
  assert.ok(await page.getByLabel("Equation").evaluate((field) => field.scrollWidth <= field.clientWidth));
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

test("a hinted move takes the place of another string's equation", async (t) => {
  const page = await start(t, "541/551");
  await choose(page, "a2", "b2");
  await button(page, "plus").click();
  await askForTheMove(page);
  assert.deepEqual(await marked(page, "chosen"), await marked(page, "hinted"));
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

test("the keypad has the keys that a puzzle's rules allow, and no others", async (t) => {
  const trigonometry = "sin asin sinh asinh cos acos cosh acosh tan atan tanh atanh";
  const classic = `log alog ln exp ${trigonometry} C P root`;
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
