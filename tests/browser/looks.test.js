// Every screen, on every kind of display and with only what the oldest browsers have, and the settings that change how it looks.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { winningLine } from "./hiptrix.js";
import { asTheOldestBrowsers } from "./oldest.js";
import { fixture, open, play, sees } from "./player.js";
import { inspect, tour, twoDaysWon } from "./screens.js";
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

for (const [display, { fontSize, settings, ...options }] of Object.entries(DISPLAYS)) {
  test(`axe finds nothing on any screen, and none scrolls sideways: ${display}`, display === "large-text" ? {} : SLOW, async (t) => {
    await site.export("--title", TITLE);
    const page = await site.newPage(t, { stored: await twoDaysWon(site), expectedError: /404/, ...options });
    if (fontSize) await (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: fontSize } });
    await asTheOldestBrowsers(page);
    if (settings) await storeSettings(page, JSON.stringify(settings));
    await tour(site, page, (name) => inspect(page, `${display}-${name}`, fontSize));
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
