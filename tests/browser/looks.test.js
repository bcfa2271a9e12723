// Every screen, on every kind of display and with only what the oldest browsers have, and the settings that change how it looks.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { daysAfter, winningLine } from "./hiptrix.js";
import { asTheOldestBrowsers } from "./oldest.js";
import { askForTheMove, assertAccessible, button, cell, fixture, open, play, progressOf, screenshot, sees, skipLesson, wonRecord } from "./player.js";
import { NARROW, SIDEWAYS, SLOW, useExport } from "./site.js";

const site = useExport({ pastDays: 2 });

const TITLE = "The Gazette’s Puzzles";
const DISPLAYS = {
  narrow: { viewport: NARROW },
  sideways: { viewport: SIDEWAYS },
  dark: { viewport: NARROW, colorScheme: "dark" },
  "large-text": { viewport: NARROW, fontSize: 32 },
  distinct: { settings: { colours: "distinct" } },
  "distinct-dark": { settings: { colours: "distinct", theme: "dark" } },
};

const choose = (page, label) => page.getByLabel(label, { exact: true }).check();
const paper = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const storeSettings = (page, text) => page.addInitScript((given) => localStorage.setItem("hiptrix.settings /a/b/", given), text);

async function twoDaysWon() {
  const puzzles = await Promise.all([1, 2].flatMap((daysAgo) => ["hip", "mathrix"].map((game) => site.daily(game, daysAfter(site.today, -daysAgo)))));
  return JSON.stringify({ ...JSON.parse(progressOf(Object.fromEntries(puzzles.map((puzzle, index) => [puzzle.id, wonRecord(puzzle, 50 + 200 * index)])))), lessons: [] });
}

for (const [display, { fontSize, settings, ...options }] of Object.entries(DISPLAYS)) {
  test(`axe finds nothing on any screen, and none scrolls sideways: ${display}`, display === "large-text" ? {} : SLOW, async (t) => {
    await site.export("--title", TITLE);
    const page = await site.newPage(t, { stored: await twoDaysWon(), expectedError: /404/, ...options });
    if (fontSize) await (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: fontSize } });
    await asTheOldestBrowsers(page);
    if (settings) await storeSettings(page, JSON.stringify(settings));
    const inspect = async (name) => {
      const isWhole = (await page.locator("dialog").count()) === 0;
      await screenshot(page, `${display}-${name}`, { fullPage: isWhole && !fontSize });
      // A picture of a whole page would put the size of the text back, so the window grows for that instead.
      if (isWhole && fontSize) {
        await page.setViewportSize({ ...NARROW, height: await page.evaluate(() => document.documentElement.scrollHeight) });
        await screenshot(page, `${display}-${name}`);
        await page.setViewportSize(NARROW);
      }
      assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).fontSize), `${fontSize ?? 16}px`);
      await assertAccessible(page);
      const cut = (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent);
      assert.deepEqual(await page.locator("#site-name, dialog, button").evaluateAll(cut), [], name);
    };
    for (const game of ["hip", "mathrix"]) {
      const line = await winningLine(await site.daily(game, site.today));
      await open(page, `/daily/${game}/`);
      await sees(page, "dialog");
      await inspect(`${game}-lesson`);
      await skipLesson(page);
      await play(page, line.slice(0, 1));
      await askForTheMove(page);
      await inspect(game);
      await page.keyboard.press("Escape");
      if (game === "mathrix") {
        for (const name of ["a3", "c3"]) await cell(page, name).click();
        await button(page, "sin and other functions").click();
        await inspect("functions");
        await button(page, "Cancel").click();
        await button(page, "Choose another string").click();
      }
      await play(page, line.slice(1));
      await sees(page, "dialog h2", "Solved!");
      await inspect(`${game}-result`);
      await button(page, "Close").click();
      await inspect(`${game}-won`);
    }
    for (const [name, path] of Object.entries({ today: "/", practice: "/practice/", calendar: "/calendar/?month=2027-07", failure: "/p/?id=x", missing: "/404.html", more: "/more/" })) {
      await open(page, path);
      if (name === "today") await page.locator(".daily.mathrix .board").waitFor();
      await inspect(name);
    }
    await button(page, "Erase").click();
    await inspect("question");
    await button(page, "Cancel").click();
    await button(page, "Take it by link or QR code").click();
    await page.locator(".code svg").waitFor();
    await inspect("code");
  });
}

test("the settings choose the theme, hide the clock and change the shared picture, and they last", async (t) => {
  const page = await site.newPage(t, { colorScheme: "dark" });
  await open(page, "/more/");
  const dark = await paper(page);
  await choose(page, "Light");
  const light = await paper(page);
  assert.notEqual(light, dark);
  await choose(page, "Hidden");
  await choose(page, "No red against green");
  await open(page, "/daily/hip/");
  assert.deepEqual([await paper(page), await page.locator("#time").isVisible()], [light, false]);
  await play(page, await winningLine(await site.daily("hip", site.today)));
  await sees(page, ".share-text", /Solved in \d:\d\d, no hints\s🟦🟦/);
  await open(page, "/more/");
  await choose(page, "As the system");
  assert.equal(await paper(page), dark);
});

test("settings of version 1 open", async (t) => {
  const page = await site.newPage(t);
  await storeSettings(page, await fixture("settings-v1.json"));
  await open(page, "/more/");
  assert.deepEqual(await page.locator("#settings :checked").evaluateAll((all) => all.map(({ value }) => value)), ["dark", "distinct", "hidden"]);
});

test("a browser that is too old is told which are not, and they are the ones that the linters check", async (t) => {
  const page = await site.newPage(t);
  await page.addInitScript(() => delete AbortSignal.timeout && delete window.CompressionStream);
  await page.goto("./");
  const told = await page.locator("main").innerText();
  const { browserslist } = JSON.parse(await readFile(new URL("../../package.json", import.meta.url)));
  for (const oldest of browserslist) assert.match(told, new RegExp(oldest.replace("_saf", "").replace(" >=", ""), "i"));
});

test("the screens are tried without what the oldest browsers lack", async (t) => {
  const page = await site.newPage(t);
  await asTheOldestBrowsers(page);
  await open(page, "/");
  const present = await page.evaluate(() => [AbortSignal.timeout, AbortSignal.any, URL.canParse, document.body.checkVisibility].map(Boolean));
  assert.deepEqual(present, [true, false, false, false]);
});
