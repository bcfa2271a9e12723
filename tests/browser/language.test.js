// A site in its editor's language and colours.

import assert from "node:assert/strict";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { hiptrix } from "./hiptrix.js";
import { assertAccessible, button, byMouse, cell, importText, open, play, sees } from "./player.js";
import { closeDialog, inspect, tour, twoDaysWon } from "./screens.js";
import { NARROW, SLOW, useExport } from "./site.js";

const site = useExport({ pastDays: 2 });

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 24"><rect width="24" height="24" fill="#c8102e"/>
  <text x="27" y="19" font-size="20" font-weight="bold" font-family="sans-serif">RE</text></svg>`;
const ASSETS = new URL("../../crates/site/assets/", import.meta.url);

const fetchedWords = () => [...new Set(site.files.requests.splice(0).flatMap(({ pathname }) => pathname.match(/words\/(\w+)/)?.[1] ?? []))];

async function exportInGerman(accent = "c8102e") {
  await writeFile(`${site.directory}/logo.svg`, LOGO);
  const identity = ["--title", "Rätselecke", "--logo", `${site.directory}/logo.svg`, "--accent", accent, "--link", "Impressum=https://example.org/impressum"];
  await site.export("--language", "de", ...identity);
}

/** All that can be seen or heard on the page, but for the names of languages, which are each in their own. */
function wordsOn(page) {
  return page.evaluate(() => {
    const nodes = [...document.querySelectorAll("title, meta, body *")].filter((node) => !node.closest("#language > *, [name=lang] > *, noscript, .if-outdated"));
    const texts = nodes.flatMap((node) => [...node.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE).map(({ data }) => data));
    const labels = nodes.flatMap((node) => ["aria-label", "title", "placeholder", "alt"].map((name) => node.getAttribute(name) ?? ""));
    const previews = [...document.querySelectorAll("meta[name=description], meta[property='og:title']")].map(({ content }) => content);
    return [...texts, ...labels, ...previews, ...nodes.map((node) => getComputedStyle(node, "::before").content.replace(/^(none|normal)$/, ""))].join(" ");
  });
}

test("in a pseudo-language, no page, dialog, hint or refusal has a word of English", async (t) => {
  const english = await hiptrix(["catalogue"]);
  const swapped = english.replace(/(?<=^[\w-]+ =|\]).*/gm, (text) => text.replace(/\{.*?\}|[a-z]/gi, (part) => (part.length > 1 ? part : "ж")));
  await writeFile(`${site.directory}/pseudo.ftl`, swapped.replace(/^language-tag.*/m, "language-tag = ru"));
  await site.export("--language", `${site.directory}/pseudo.ftl`, "--title", "Жж", "--link", "none");
  const page = await site.newPage(t, { stored: await twoDaysWon(site), expectedError: /404/ });
  const look = async (name) => {
    // What is left is notation: addresses, ids, boards, and the names of functions.
    const words = (await wordsOn(page)).replace(/http\S+|[x.]{3,}|\b(a?(sin|cos|tan)h?|a?log_?|ln|exp|root)\b/g, "");
    assert.deepEqual(words.match(/[a-z]{2,}/gi), null, name);
  };
  await tour(site, page, look);

  const refused = async (name, selector = "#status") => {
    await sees(page, `${selector}[data-tone=bad]`);
    await look(name);
  };
  await importText(page, "{");
  await refused("import", "#progress-message");
  await page.locator("#custom-position").fill("123/1");
  await page.locator("#custom button").click();
  await refused("position", "#custom-message");
  await open(page, "/p/?id=h1-66-08t02080g");
  for (const name of ["c2", "b1"]) await cell(page, name).click();
  await refused("step");
  await page.locator("#solution").click();
  await look("giving up");
  await page.locator("dialog .primary").click();
  await sees(page, "#status[data-tone=hint]");
  await look("solution");
  await open(page, "/p/?id=m1c-13-5bt");
  for (const equation of ["3+=3", "√3=3", "ln(3)=3", "3=3+1"]) {
    await page.keyboard.press("Escape");
    for (const name of ["a1", "b1"]) await cell(page, name).click();
    await page.locator("#equation").fill(equation);
    await page.locator("#check").click();
    await refused(equation);
  }
  await page.locator("#turn").click();
  await sees(page, "dialog");
  await closeDialog(page);
  await cell(page, "a1").click();
  await sees(page, "#moves", "a1");
  await look("from the end");
});

test("every phrase that a script or a page names is in the catalogue", async () => {
  const known = new Set((await hiptrix(["catalogue"])).match(/^[\w-]+(?= =)/gm));
  const names = (await readdir(ASSETS, { recursive: true })).filter((name) => /\.(js|html)$/.test(name));
  const sources = (await Promise.all(names.map((name) => readFile(new URL(name, ASSETS), "utf8")))).join();
  const named = sources.match(/(?<=(?<!\.)\bsay\("|data-(say|label|title)=")[\w-]+/g);
  assert.ok(named.length > 200);
  assert.deepEqual(named.filter((id) => !known.has(id)), []);
});

test("a German site with a logo, a colour and an imprint survives a plain export, and is won on a narrow phone", SLOW, async (t) => {
  await exportInGerman();
  await site.export();
  const page = await site.newPage(t, { stored: await twoDaysWon(site), viewport: NARROW, expectedError: /404/ });
  const inGermanSigns = { ...byMouse, write: (_, equation) => byMouse.write(page, equation, { "×": "·", "÷": ":" }) };
  await tour(site, page, (name) => inspect(page, `german-${name}`), inGermanSigns);
  await open(page, "/");
  await sees(page, "#today-date", "Sonntag, 1. August 2027");
  await sees(page, ".standing", /Gelöst in \d.*3 Tage in Folge/);
  assert.equal(await page.getByRole("link", { name: "Impressum" }).getAttribute("href"), "https://example.org/impressum");
  assert.equal(await page.locator(".wordmark img").evaluate((logo) => logo.naturalWidth), 160);
  assert.equal(await page.locator(".countdown a").evaluate((link) => getComputedStyle(link).color), "rgb(200, 16, 46)");

  await open(page, "/more/");
  await page.locator("#custom-game").selectOption("mathrix");
  await page.locator("#custom-position").fill("4221");
  await page.locator("#custom button").click();
  for (const name of ["a1", "c1"]) await cell(page, name).click();
  await page.locator("#equation").fill("√2=2×4");
  await button(page, "Prüfen").click();
  await sees(page, "#status", "Die linke Seite ist etwa 1,414, die rechte ist 8.");
  await page.keyboard.press("Escape");
  await play(page, ["4÷2=2 [a1]", "2÷2=1 [d1]"], inGermanSigns);
  await page.reload();
  await sees(page, "#moves", "4:2=2 [a1]");
});

for (const language of ["es", "fr"]) {
  test(`every screen fits a narrow phone in the language ${language}`, SLOW, async (t) => {
    await site.export("--language", language);
    const page = await site.newPage(t, { stored: await twoDaysWon(site), viewport: NARROW, expectedError: /404/ });
    await tour(site, page, (name) => inspect(page, `${language}-${name}`));
  });
}

test("the palest and the darkest colours can be read in both themes", SLOW, async (t) => {
  for (const [accent, colorScheme] of [["yellow", "light"], ["navy", "dark"]]) {
    await exportInGerman(accent);
    const page = await site.newPage(t, { colorScheme });
    for (const path of ["/calendar/", "/daily/mathrix/"]) {
      await open(page, path);
      await assertAccessible(page);
    }
  }
});

test("a reader downloads only the language that they choose, and keeps it offline after an update", async (t) => {
  await exportInGerman();
  fetchedWords();
  const page = await site.newPage(t, { serviceWorkers: "allow", locale: "es", expectedError: /ERR_/ });
  await open(page, "/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual(fetchedWords(), ["site"]);
  await page.getByLabel("Sprache").selectOption("Français");
  await sees(page, "h1", "Les casse-tête du jour");
  assert.deepEqual(fetchedWords(), ["fr"]);

  await site.export("--title", "Knobelecke");
  await page.evaluate(() => new Promise((resolve) => {
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    navigator.serviceWorker.ready.then((registration) => registration.update());
  }).then(() => null));
  site.files.isDown = true;
  t.after(() => (site.files.isDown = false));
  await open(page, "/practice/");
  assert.deepEqual([await page.title(), await page.locator("html").getAttribute("lang")], ["Entraînement · Knobelecke", "fr"]);
});
