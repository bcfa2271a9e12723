// The site wherever it is put: as files, offline, under a sub-path, in a frame, and in another browser.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { launchFirefox } from "./browsers.js";
import { serveFiles } from "./file-server.js";
import { daysAfter, hiptrix, startServer, winningLine } from "./hiptrix.js";
import { button, findString, open, play, screenshot, sees, skipLesson } from "./player.js";
import { DESKTOP, useExport } from "./site.js";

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
  blog.embed = async (page, url) => {
    const frame = `<iframe src="${url}" title="Today’s puzzle" allow="clipboard-write" style="width: 100%; max-width: 30rem; height: 46rem; border: 0"></iframe>`;
    await writeFile(`${site.directory}/blog.html`, `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><h1>A blog</h1>${frame}`);
    await page.goto(`${blog.origin}/blog.html`);
    return page.frameLocator("iframe");
  };
  return blog;
}

test("an export is won in both games, and again with the network off, and asks for nothing outside its folder", async (t) => {
  const page = await site.newPage(t, { serviceWorkers: "allow" });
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

test("both games are won in another site's frame", async (t) => {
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
