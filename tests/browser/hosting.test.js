// The site wherever it is put: as files, offline, under a sub-path, in a frame, and in another browser.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchFirefox } from "./browsers.js";
import { serveFiles } from "./file-server.js";
import { daysAfter, hiptrix, startServer, winningLine } from "./hiptrix.js";
import { button, cell, centreOf, erase, figures, findString, open, play, progressOf, screenshot, sees, skipLesson, totals, wonRecord } from "./player.js";
import { DESKTOP, SLOW, useExport } from "./site.js";

const site = useExport({ pastDays: 2 });
// This day was released when the export was made, so it is open whatever a browser's clock says.
const FRIDAY = daysAfter(site.today, -2);
const GAMES = ["hip", "mathrix"];

async function win(page, game) {
  await play(page, await winningLine(await site.daily(game, FRIDAY)));
  await sees(page, "dialog h2", "Solved!");
}

const untilInstalled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** Another site, whose page holds the snippet of docs/hosting.md. */
async function startBlog(t) {
  const blog = await serveFiles(site.directory);
  t.after(blog.stop);
  blog.embed = async (page, url, above = 0) => {
    const frame = `<iframe src="${url}" title="Today’s puzzle" allow="clipboard-write" style="width: 100%; max-width: 30rem; height: 46rem; border: 0"></iframe>`;
    await writeFile(`${site.directory}/blog.html`, `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><h1 style="margin-bottom: ${above}px">A blog</h1>${frame}`);
    await page.goto(`${blog.origin}/blog.html`);
    return page.frameLocator("iframe");
  };
  return blog;
}

test("an export is won in both games, and again with the network off, and asks for nothing outside its folder", async (t) => {
  const page = await site.newPage(t, { serviceWorkers: "allow", expectedError: /ERR_FAILED/ });
  const requested = [];
  page.context().on("request", (request) => requested.push(request.url()));
  for (const game of GAMES) {
    await open(page, `/daily/${game}/${FRIDAY}/`);
    await win(page, game);
  }
  await untilInstalled(page);
  await page.context().setOffline(true);
  site.files.isDown = true;
  t.after(() => (site.files.isDown = false));
  await page.reload();
  for (const game of GAMES) {
    await open(page, `/daily/${game}/${FRIDAY}/`);
    await button(page, "Restart").click();
    await win(page, game);
  }
  // Neither of these was visited with the network on.
  await open(page, "/practice/?game=mathrix&grade=medium");
  await open(page, "/");
  await sees(page, `a[href="daily/hip/${site.today}/"]`);
  assert.deepEqual(requested.filter((url) => !url.startsWith(site.url)), []);
  assert.deepEqual(site.files.requests.filter(({ pathname, content }) => !pathname.startsWith("/a/b/") || !content), []);
});

test("Chromium finds the site installable", async (t) => {
  const page = await site.newPage(t, { serviceWorkers: "allow" });
  await open(page, "/calendar/");
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
  // A test's profile is a private one, in which nothing can be installed.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
});

test("an update leaves an open game alone, and the next page has only new files", async (t) => {
  const page = await site.newPage(t, { serviceWorkers: "allow" });
  const line = await winningLine(await site.daily("hip", FRIDAY));
  const linked = () => page.locator("link[href^=assets], script").evaluateAll((nodes) => [...new Set(nodes.map((node) => (node.href ?? node.src).match(/assets\/\w+/)[0]))]);
  await open(page, `/daily/hip/${FRIDAY}/`);
  await untilInstalled(page);
  await play(page, line.slice(0, 1));
  const [old] = await linked();

  await site.export("--title", "Łamigłówki <b>");
  t.after(() => site.export("--title", "Hiptrix"));
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await Promise.all([(await navigator.serviceWorker.ready).update(), changed]);
  });
  await play(page, line.slice(1));
  await sees(page, ".share-text", "Hiptrix · Hip Solitaire");

  const loaded = [];
  page.on("request", (request) => loaded.push(...(request.url().match(/assets\/\w+/) ?? [])));
  await open(page, "/daily/hip/");
  await sees(page, "#site-name", "Łamigłówki <b>");
  assert.deepEqual([...new Set(loaded)], await linked());
  assert.ok(!loaded.includes(old));
});

test("both games are won in Firefox", async (t) => {
  const firefox = await launchFirefox();
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.setViewport(DESKTOP);
  page.setDefaultTimeout(60_000);
  const choose = (name) => page.click(`#board [data-cell="${name}"]`);
  for (const game of GAMES) {
    await page.goto(`${site.url}daily/${game}/${FRIDAY}/`);
    await page.locator("dialog button").click();
    await page.waitForSelector("dialog", { hidden: true });
    for (const [index, move] of (await winningLine(await site.daily(game, FRIDAY))).entries()) {
      const [, equation, removed] = move.match(/^(.+) \[(\w+)\]$/) ?? [];
      for (const name of equation ? await findString(page, equation, removed) : move.split("-")) await choose(name);
      if (equation) {
        await page.keyboard.type(equation);
        await choose(removed);
      }
      await page.waitForSelector(`#moves li:nth-child(${index + 1})`);
    }
    await page.waitForSelector("dialog .share-text::-p-text(Solved)");
  }
  await untilInstalled(page);
  await screenshot(page, "firefox");
});

test("both games are won in another site's frame", SLOW, async (t) => {
  const page = await site.newPage(t);
  const blog = await startBlog(t);
  for (const game of GAMES) {
    const frame = await blog.embed(page, `${site.url}daily/${game}/${FRIDAY}/`);
    await frame.locator("#board").waitFor();
    await screenshot(page, `framed-${game}`);
    assert.ok(await frame.locator("nav").isHidden());
    await win(frame, game);
  }
});

test("a server works under a sub-path, and can be framed only by a site that its operator names", async (t) => {
  const [named, stranger] = [await startBlog(t), await startBlog(t)];
  const options = ["--public-url", "https://example.org/a/b/", "--embed-origin", named.origin];
  const server = await startServer(["--archive", site.archive, ...options]);
  t.after(server.stop);
  const url = `${server.origin}/a/b/daily/hip/${FRIDAY}/`;
  const page = await site.newPage(t, { expectedError: /frame-ancestors/ });
  const frame = await named.embed(page, url);
  await frame.locator("#board").click();
  await skipLesson(frame);
  await win(frame, "hip");
  const refusal = page.waitForEvent("console", (message) => message.text().includes("frame-ancestors"));
  await stranger.embed(page, url);
  await refusal;
});

test("a list of puzzles with no dates is a site too", async (t) => {
  const list = `${site.directory}/list.json`;
  await writeFile(list, await hiptrix(["generate", "mathrix", "--rules", "sums", "--board", "2x3", "--grade", "easy", "--count", "3", "--seed", "1", "--json"]));
  await hiptrix(["export", "--puzzles", list, "--site", `${site.directory}/class`, "--title", "Class 4"]);
  const page = await site.newPage(t);
  await open(page, `${site.files.origin}/class/`);
  assert.equal(await page.locator(".daily").count(), 3);
  await page.locator(".daily a").last().click();
  await sees(page, "#goal", "+ and − only");
});

test("a frame's first lesson waits to be touched, its clock stands off screen, and it links to the site", async (t) => {
  const page = await site.newPage(t, { stored: null });
  const url = `${site.url}daily/hip/${FRIDAY}/`;
  const frame = await (await startBlog(t)).embed(page, url, 3000);
  await frame.locator("#board .cell").first().waitFor();
  assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement.tagName]), [0, "BODY"]);
  await frame.locator("#board").click();
  await skipLesson(frame);
  const untilOnScreen = (wanted) => frame.locator("#board").evaluate((board, isWanted) => new Promise((resolve) => {
    new IntersectionObserver((changes) => changes.at(-1).isIntersecting === isWanted && setTimeout(resolve)).observe(board);
  }), wanted);
  await page.evaluate(() => scrollTo(0, 0));
  await untilOnScreen(false);
  await page.clock.fastForward("10:00");
  await win(frame, "hip");
  assert.match((await figures(frame)).Time, /^0:/);
  assert.equal(await frame.getByText("Play on Hiptrix").evaluate((link) => link.href), url);
});

test("in a frame, a newcomer's first drag opens the lesson, and makes no move off the clock", async (t) => {
  const page = await site.newPage(t, { stored: null, hasTouch: true });
  const frame = await (await startBlog(t)).embed(page, `${site.url}daily/hip/${FRIDAY}/`);
  const [move] = await winningLine(await site.daily("hip", FRIDAY));
  const [from, to] = await Promise.all(move.split("-").map(async (name) => centreOf(cell(frame, name))));
  const session = await page.context().newCDPSession(page);
  for (const [type, ...points] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  }
  await skipLesson(frame);
  assert.equal(await frame.locator("#moves-made").textContent(), "0");
});

test("a reload after midnight keeps the game in a frame, and each day's page leads to the other", SLOW, async (t) => {
  const yesterday = daysAfter(site.today, -1);
  const page = await site.newPage(t, { now: `${yesterday}T23:58:00+02:00` });
  const blog = await startBlog(t);
  const [move] = await winningLine(await site.daily("hip", yesterday));
  await play(await blog.embed(page, `${site.url}daily/hip/`), [move]);
  await page.clock.fastForward("05:00");
  const frame = await blog.embed(page, `${site.url}daily/hip/`);
  await sees(frame, "#status", `${move} captures`);
  await frame.getByText("Go to today’s puzzle").click();
  await frame.getByText("Finish yesterday’s game").click();
  await sees(frame, "#status", `${move} captures`);
  await open(page, "/");
  await page.getByText("Finish yesterday’s game").click();
  await sees(page, "#status", `${move} captures`);
});

test("two sites on one host each take their own records from the store that they shared, and then keep apart", async (t) => {
  const list = `${site.directory}/other.json`;
  const { puzzles: [made] } = JSON.parse(await hiptrix(["generate", "hip", "--grade", "easy", "--seed", "1", "--json"]));
  const [ours, theirs] = [await site.daily("hip", site.today), { ...made, date: daysAfter(site.today, -1) }];
  await writeFile(list, JSON.stringify({ puzzles: [theirs] }));
  await hiptrix(["export", "--puzzles", list, "--site", `${site.directory}/other`]);
  const page = await site.newPage(t, { stored: progressOf({ [ours.id]: wonRecord(ours), [theirs.id]: wonRecord(theirs) }) });
  const there = { goto: (path) => page.goto(`${site.files.origin}/other/${path}`), locator: page.locator.bind(page), getByRole: page.getByRole.bind(page) };
  assert.deepEqual(await totals(there), [1, 1, 1, 0, 0, 0]);
  await erase(there);
  assert.deepEqual(await page.evaluate(() => Object.keys(JSON.parse(localStorage.getItem("hiptrix.progress")).puzzles)), [ours.id]);
  assert.deepEqual(await totals(page), [1, 1, 1, 0, 0, 0]);
  await open(page, "/daily/mathrix/");
  await play(page, await winningLine(await site.daily("mathrix", site.today)));
  assert.deepEqual(await totals(there), [0, 0, 0, 0, 0, 0]);
});

test("a site that is new today takes no streak from the store that it shares", async (t) => {
  await hiptrix(["export", "--archive", site.archive, "--site", `${site.directory}/new`, "--from", site.today]);
  const theirs = await site.daily("hip", daysAfter(site.today, -1));
  const page = await site.newPage(t, { stored: progressOf({ [theirs.id]: wonRecord(theirs) }), baseURL: `${site.files.origin}/new/` });
  assert.deepEqual(await totals(page), [0, 0, 0, 0, 0, 0]);
});

/** A reader who has the site offline, and a host that answers as `intercept` says. */
async function returningReader(t, options) {
  const page = await site.newPage(t, { serviceWorkers: "allow", expectedError: /404|ERR_/, ...options });
  t.after(() => Object.assign(site.files, { intercept: null, isDown: false }));
  await open(page, "/");
  await untilInstalled(page);
  return page;
}

test("on a slow link, a returning reader gets today's puzzle, and Today shows it as soon as it arrives", SLOW, async (t) => {
  const days = await (await fetch(`${site.url}api/v1/days.json`)).json();
  const older = JSON.stringify({ ...days, puzzles: days.puzzles.filter(({ date }) => date < site.today) });
  for (const [path, selector] of [[`daily/hip/${site.today}/`, "#board .cell"], ["", `a[href="daily/hip/${site.today}/"]`]]) {
    site.files.intercept = (pathname, response) => pathname.endsWith("days.json") && response.end(older);
    const page = await returningReader(t);
    let release;
    const asked = new Promise((resolve) => (site.files.intercept = (pathname) => pathname.endsWith("days.json") && new Promise((answer) => resolve((release = answer)))));
    await page.goto(path || "./");
    await asked;
    // The page has by then given up waiting, and has only the stored list.
    await page.clock.runFor(12_000);
    // The test's clock does not reach the worker, so for that the host really is slow.
    await sleep(2000);
    release(false);
    await page.locator(selector).first().waitFor({ timeout: 15_000 });
  }
});

test("the service worker leaves the owner's own pages alone", async (t) => {
  const page = await returningReader(t);
  for (const path of ["p/notes/", "daily/about/"]) {
    await mkdir(`${site.directory}/a/b/${path}`, { recursive: true });
    await writeFile(`${site.directory}/a/b/${path}index.html`, '<link rel="icon" href="data:,"><h1>Mine</h1>');
    await open(page, path);
    assert.equal(await page.locator("h1").textContent(), "Mine");
  }
});

/** The test's clock does not reach the worker, so its note of when the site went is put back instead. */
const backdateAbsence = (page) => page.evaluate(async () => (await caches.open(`hiptrix ${location.href} data`)).put("missing-since", new Response("1")));

test("a passing 404 does not cost the offline copy, however long until the next visit", async (t) => {
  const page = await returningReader(t);
  site.files.intercept = (_, response) => response.writeHead(404).end();
  await open(page, "/");
  await backdateAbsence(page);
  site.files.intercept = null;
  await open(page, "/");
  site.files.isDown = true;
  await open(page, "/calendar/");
  assert.match(await page.locator("h1").textContent(), /2027/);
});

test("what takes the site's place gets through on a host that never sends 404, and a day later the worker is gone", async (t) => {
  const page = await returningReader(t);
  site.files.intercept = (_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<h1>For sale</h1>");
  await open(page, "/");
  await open(page, "/");
  assert.equal(await page.locator("h1").textContent(), "For sale");
  await backdateAbsence(page);
  await open(page, "/");
  assert.deepEqual(await page.evaluate(async () => [await caches.keys(), await navigator.serviceWorker.getRegistrations()]), [[], []]);
});
