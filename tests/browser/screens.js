// A tour of every screen, in any language.

import assert from "node:assert/strict";
import { daysAfter, winningLine } from "./hiptrix.js";
import { assertAccessible, byMouse, cell, open, play, progressOf, screenshot, sees, wonRecord } from "./player.js";
import { NARROW } from "./site.js";

const PAGES = { today: "/", practice: "/practice/", calendar: "/calendar/?month=2027-07", failure: "/p/?id=x", missing: "/404.html", make: "/make/?seed=1", more: "/more/" };

export async function twoDaysWon(site) {
  const puzzles = await Promise.all([1, 2].flatMap((daysAgo) => ["hip", "mathrix"].map((game) => site.daily(game, daysAfter(site.today, -daysAgo)))));
  return JSON.stringify({ ...JSON.parse(progressOf(Object.fromEntries(puzzles.map((puzzle, index) => [puzzle.id, wonRecord(puzzle, 50 + 200 * index)])))), lessons: [] });
}

/** The words that begin on one line and end on the next. Only an address may do that. */
function brokenWords() {
  const nodes = [...document.querySelectorAll("body :not(.share-text)")].flatMap((element) => [...element.childNodes]);
  return nodes.filter(({ nodeType }) => nodeType === Node.TEXT_NODE).flatMap((node) => [...node.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range.getClientRects().length > 1 ? [word] : [];
  }));
}

/** Keeps a picture of the screen, and fails if axe finds anything on it, or anything is cut off or split. */
export async function inspect(page, name, fontSize) {
  const isWhole = (await page.locator("dialog").count()) === 0;
  await screenshot(page, name, { fullPage: isWhole && !fontSize });
  // A picture of a whole page would put the size of the text back, so the window grows for that instead.
  if (isWhole && fontSize) {
    await page.setViewportSize({ ...NARROW, height: await page.evaluate(() => document.documentElement.scrollHeight) });
    await screenshot(page, name);
    await page.setViewportSize(NARROW);
  }
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).fontSize), `${fontSize ?? 16}px`);
  await assertAccessible(page);
  const cut = (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent);
  assert.deepEqual(await page.locator("#site-name, dialog, button").evaluateAll(cut), [], name);
  if (!fontSize) assert.deepEqual(await page.evaluate(brokenWords), [], name);
}

export async function closeDialog(page) {
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** Wins both of today's puzzles as a newcomer, and opens every page and dialog. `look` is called at each. */
export async function tour(site, page, look, hands = byMouse) {
  const lookAtDialog = async (name) => {
    await sees(page, "dialog");
    await look(name);
    await closeDialog(page);
  };
  for (const game of ["hip", "mathrix"]) {
    const line = await winningLine(await site.daily(game, site.today));
    await open(page, `/daily/${game}/`);
    await lookAtDialog(`${game}-lesson`);
    await play(page, line.slice(0, 1), hands);
    for (const step of [/./, /[a-f]\d/, /[a-f]\d-|=/]) {
      await page.locator("#hint").click();
      await sees(page, "#status[data-tone=hint]", step);
    }
    await look(game);
    await page.keyboard.press("Escape");
    if (game === "mathrix") {
      for (const name of ["a3", "c3"]) await cell(page, name).click();
      await page.locator("#keypad .functions").click();
      await lookAtDialog("functions");
      await page.locator("#clear").click();
    }
    await play(page, line.slice(1), hands);
    await lookAtDialog(`${game}-result`);
    await look(`${game}-won`);
  }
  for (const [name, path] of Object.entries(PAGES)) {
    await open(page, path);
    if (name === "today") await page.locator(".daily.mathrix .board").waitFor();
    if (name === "make") await page.locator("#preview img").waitFor();
    await look(name);
  }
  await page.locator("#erase").click();
  await lookAtDialog("question");
  await page.locator("#carry").click();
  await page.locator(".code svg").waitFor();
  await lookAtDialog("code");
}
