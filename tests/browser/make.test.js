// The Make page.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { hiptrix } from "./hiptrix.js";
import { button, open, sees } from "./player.js";
import { inspect } from "./screens.js";
import { NARROW, useExport } from "./site.js";

const site = useExport();

const field = (page, name) => page.locator(`form [name=${name}]`);
const previewed = (page) => page.locator("#preview:not([data-is-stale]) img").evaluate(async (image) => {
  await image.decode();
  return image.src;
});

async function makeFiles(page) {
  await page.locator("#start").click();
  await sees(page, "#make-message[data-tone=good]");
  const files = [];
  for (const link of await page.locator("#downloads a").all()) {
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    files.push(await readFile(await download.path()));
  }
  return files;
}

test("offline after one visit, a class set is the command's byte for byte, and its link repeats it", async (t) => {
  const logo = `${site.directory}/logo.svg`;
  await writeFile(logo, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 24"><rect width="24" height="24" fill="#c8102e"/></svg>`);
  const identity = ["--logo", logo, "--accent", "c8102e", "--link", "Imprint=https://example.org/"];
  await site.export(...identity);
  const page = await site.newPage(t, { serviceWorkers: "allow", expectedError: /ERR_/ });
  await open(page, "./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual(site.files.requests.filter(({ pathname }) => pathname.includes("/make/")), []);
  await page.locator("nav").getByRole("link", { name: "Make" }).click();
  await previewed(page);

  site.files.isDown = true;
  t.after(() => (site.files.isDown = false));
  await page.context().setOffline(true);
  await open(page, "make/?seed=5");
  const before = await previewed(page);
  await field(page, "game").selectOption("both");
  await field(page, "rules").selectOption("powers");
  await page.getByLabel("medium").check();
  await field(page, "sheets").fill("3");
  await field(page, "paper").selectOption("letter");
  await field(page, "lang").selectOption("de");
  await field(page, "title").fill("Klasse <4b> & Co");
  assert.notEqual(await previewed(page), before);
  const made = await makeFiles(page);
  assert.equal(await page.locator("h1").textContent(), "Make");
  await inspect(page, "make");

  const paths = ["sheets.pdf", "key.pdf"].map((name) => `${site.directory}/${name}`);
  const choices = "--layout class --rules powers --grade easy,medium --sheets 3 --paper letter --language de --seed 5".split(" ");
  await hiptrix(["export", ...choices, ...identity, "--title", "Klasse <4b> & Co", "--out", paths[0], "--key", paths[1]]);
  for (const [index, path] of paths.entries()) assert.ok(made[index].equals(await readFile(path)), path);

  await button(page, "Copy the link to this set").click();
  await open(page, await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual(await makeFiles(page), made);
});

test("too many sheets are refused at once, a long set can be stopped, and each refusal says what to change", async (t) => {
  const page = await site.newPage(t, { viewport: NARROW });
  await open(page, "make/?sheets=51");
  await page.locator("#start").click();
  await sees(page, "#make-message[data-tone=bad]", "from 1 to 50");
  assert.ok(await page.locator("#stop").isHidden());

  await open(page, "make/?game=hip&grades=expert&sheets=50&seed=1");
  await page.locator("#start").click();
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await button(page, "Stop").click();
  await sees(page, "#make-message", "Stopped.");
  assert.equal(await page.locator("#downloads a").count(), 0);

  for (const [query, reason] of [["grades=", "at least one grade"], ["board=4x6&perSheet=4&paper=a5", "do not fit"], ["grades=easy,hard&perSheet=1", "at least 2"], ["title=数", "has no “数”"], ["board=2x3&sheets=50", "Too few different"]]) {
    await open(page, `make/?seed=1&${query}`);
    await page.locator("#start").click();
    await sees(page, "#make-message[data-tone=bad]", reason);
  }
  await page.locator("#language").selectOption("de");
  await sees(page, "h1", "Drucken");
  assert.equal(await field(page, "lang").inputValue(), "de");
});
