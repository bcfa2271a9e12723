// Records go to another browser by a link or by QR codes.

import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import { daysAfter, winningLine } from "./hiptrix.js";
import { assertAccessible, button, fixture, open, play, progressOf, sees, storedRecords, totals, wonRecord } from "./player.js";
import { PHONE, SLOW, useServer } from "./site.js";

const site = useServer({ pastDays: 2 });

const daily = (daysAgo) => site.api(`/daily/hip/${daysAfter(site.today, -daysAgo)}`);

async function winsOf(...daysAgo) {
  return Object.fromEntries((await Promise.all(daysAgo.map(daily))).map((puzzle) => [puzzle.id, wonRecord(puzzle)]));
}

/** Reads the code from a picture of the screen, as a camera would. */
async function scan(page) {
  const picture = (await page.locator(".code svg").screenshot()).toString("base64");
  const { pixels, width, height } = await page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const grey = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, index) => index % 4 === 0);
    return { pixels: grey.join(), width: image.width, height: image.height };
  }, picture);
  return jsQR(Uint8ClampedArray.from(pixels.split(",").flatMap((grey) => [grey, grey, grey, 255])), width, height).data;
}

async function follow(page, link) {
  await page.goto(link);
  await button(page, "Add them").click();
  await page.locator("#progress-message[data-tone=good], #progress-message[data-tone=bad]").waitFor();
}

test("a streak that the browser may forget is offered a copy, whose link restores it elsewhere", async (t) => {
  for (const isPersistent of [true, false]) {
    const page = await site.newPage(t, { stored: progressOf(await winsOf(1, 2)) });
    await page.addInitScript((answer) => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return answer;
      };
      navigator.storage.persisted = async () => answer;
    }, isPersistent);
    await open(page, "/daily/hip/");
    await play(page, await winningLine(await daily(0)));
    await sees(page, ".share-text", "3-day streak");
    assert.ok(await page.evaluate(() => window.wasAsked));
    assert.equal(await button(page, "Keep a copy").count(), isPersistent ? 0 : 1);
    if (isPersistent) continue;
    await button(page, "Keep a copy").click();
    await button(page, "Copy link").click();
    await sees(page, ".carrying .copied", "Copied");
    const other = await site.newPage(t, { stored: null });
    const requests = [];
    other.on("request", (request) => requests.push(`${request.url().split("#")[0]} ${request.postData()}`));
    await follow(other, await page.evaluate(() => navigator.clipboard.readText()));
    assert.equal(other.url(), `${site.url}more/`);
    assert.deepEqual(await totals(other), [3, 3, 3, 0, 0, 0]);
    assert.deepEqual(requests.filter((request) => request.includes("progress=")), []);
  }
});

test("more records than one QR code holds go in several, which together restore every one", SLOW, async (t) => {
  const puzzles = await winsOf(0, 1, 2);
  for (let index = 0; index < 150; index++) {
    const { puzzle } = await site.api("/positions", { game: "mathrix", position: `33${(7919 * index % 1296).toString(6).padStart(4, "0")}/${(104_729 * index % 46_656).toString(6).padStart(6, "0")}` });
    puzzles[puzzle.id] = { ...wonRecord(puzzle, 7919 * index % 1000), gaveUp: index % 7 === 0 };
  }
  const page = await site.newPage(t, { stored: progressOf(puzzles), viewport: PHONE, deviceScaleFactor: 2, colorScheme: "dark" });
  await open(page, "/more/");
  await button(page, "Take it by link or QR code").click();
  const count = Number((await page.locator(".pager span").textContent()).match(/\d+/));
  assert.ok(count > 1);
  await assertAccessible(page);
  const other = await site.newPage(t, { stored: null });
  for (let index = 0; index < count; index++) {
    const code = await page.locator(".code svg").elementHandle();
    await follow(other, await scan(page));
    await button(page, "Next code").click();
    await code.waitForElementState("hidden");
  }
  assert.deepEqual(await storedRecords(other), await storedRecords(page));
});

test("a link of version 1 can be pasted into the installed app, and a damaged or unwanted one adds nothing", async (t) => {
  const link = `${site.url}more/${(await fixture("link-v1.txt")).trim()}`;
  const page = await site.newPage(t);
  await page.goto(link);
  await button(page, "Cancel").click();
  for (const [pasted, answer] of [
    [link.slice(0, -9), "cut short. Nothing was changed"],
    [link.replace("=1.", "=2."), "newer version"],
    [site.url, "holds no progress"],
  ]) {
    await page.getByLabel("A link from another browser").fill(pasted);
    await button(page, "Add").click();
    await sees(page, "#progress-message", answer);
  }
  assert.deepEqual(await storedRecords(page), {});
  await page.getByLabel("A link from another browser").fill(`${link.slice(0, 70)} ${link.slice(70)}`);
  await button(page, "Add").click();
  await sees(page, "#progress-message", "Imported 3 puzzles");
  assert.deepEqual(await totals(page), [2, 1, 1, 0, 0, 0]);
});

test("a link from another site awards none of this one's puzzles", async (t) => {
  const page = await site.newPage(t, { stored: progressOf({ "h1-66-08t02080g": wonRecord(await daily(1)) }) });
  const list = await site.api("/days.json");
  await page.route("**/days.json", (route) => route.fulfill({ json: { ...list, puzzles: [{ ...list.puzzles[0], id: "h1-66-08t02080g", game: "hip", date: daysAfter(site.today, -1) }] } }));
  await open(page, "/more/");
  await button(page, "Take it by link or QR code").click();
  const other = await site.newPage(t);
  await follow(other, await page.locator(".long-link").textContent());
  await sees(other, "#progress-message", "which this site does not list");
});
