// What a first visit downloads, and how soon the site answers with Chromium's processor slowed fourfold.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../tests/browser/browsers.js";
import { serveFiles } from "../tests/browser/file-server.js";
import { hiptrix, makeArchive, TODAY, winningLine } from "../tests/browser/hiptrix.js";
import { byMouse, cell, centreOf, open, play, sees } from "../tests/browser/player.js";

const SLOWDOWN = 4;
const PAST_DAYS = 364;
const USUAL_BOARDS = "3x4,3x4,3x4,3x4,3x4,4x6,4x6";
const PRACTICE_SEEDS = 8;
const MAKING_SEEDS = 3;
const BARE_TAPS = 15;
const GAMES = ["hip", "mathrix"];

function report(what, figure, unit, target) {
  console.log(`${what.padEnd(46)}${figure.toFixed(0).padStart(6)} ${unit}  at most ${target}: ${figure <= target ? "met" : "MISSED"}`);
}

function reportTimes(what, times, target) {
  times.sort((one, other) => one - other);
  report(`${what}, median of ${times.length}`, times[times.length >> 1], "ms", target);
  report("  slowest", times.at(-1), "ms", target);
}

/** Chromium slows only a page's own thread, so here the workers' code runs on that. */
function runWorkersOnThePage() {
  window.Worker = class extends EventTarget {
    constructor(url) {
      super();
      const reply = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      this.listener = fetch(url).then(async (response) => {
        let listener;
        new Function("addEventListener", "postMessage", await response.text())((_, given) => (listener = given), reply);
        return listener;
      });
    }

    async postMessage(data) {
      (await this.listener)({ data });
    }
  };
}

/** Notes the time from each click to the frame that shows a move on the board, or a hint, and takes the seed from the address. */
function instrument() {
  localStorage.setItem("hiptrix.progress /", JSON.stringify({ version: 3, lessons: ["hip", "mathrix"], puzzles: {} }));
  const seed = Number(new URLSearchParams(location.search).get("seed"));
  crypto.getRandomValues = (array) => array.fill(seed);
  window.times = { move: [], hint: [], board: [] };
  let clickedAt = 0;
  let left = 0;
  // This is the first task after the frame is painted.
  const afterFrame = (task) => requestAnimationFrame(() => window.scheduler.postTask(task, { priority: "user-blocking" }));
  const note = (kind, since) => afterFrame(() => window.times[kind].push(performance.now() - since));
  addEventListener("click", (event) => (clickedAt = event.timeStamp), { capture: true });
  new MutationObserver((changes) => {
    const now = document.querySelectorAll("#board .full").length;
    if (now !== left) note(left ? "move" : "board", clickedAt);
    else if (changes.some(({ target }) => target.matches?.("#status[data-tone=hint]"))) note("hint", clickedAt);
    left = now;
  }).observe(document, { childList: true, subtree: true, attributeFilter: ["class"] });
}

/** Taps at a person's pace, so that the page is idle before each tap and the driver is idle after it. */
const unhurried = {
  ...byMouse,
  async choose(page, name) {
    const place = await centreOf(cell(page, name));
    await page.mouse.move(...place);
    await sleep(300);
    await page.mouse.click(...place, { delay: 100 });
    await sleep(300);
  },
};

async function timesOf(page, kind, count) {
  await page.waitForFunction(([name, least]) => window.times[name].length >= least, [kind, count]);
  return page.evaluate((name) => window.times[name].splice(0), kind);
}

async function measureDownload(browser, files) {
  const page = await browser.newPage({ baseURL: files.origin });
  await open(page, "/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await open(page, "/daily/mathrix/");
  const fetched = new Map(files.requests.map(({ pathname, content }) => [pathname, gzipSync(content).length]));
  report("first visit, all that offline play needs", [...fetched.values()].reduce((sum, bytes) => sum + bytes) / 1000, "KB", 578);
  await page.close();
}

async function measurePlay(page, folder) {
  for (const game of GAMES) {
    const line = await winningLine(JSON.parse(await readFile(`${folder}/api/v1/daily/${game}/${TODAY}.json`)));
    await open(page, `/daily/${game}/`);
    await play(page, line, unhurried);
    reportTimes(`${game}, a move`, await timesOf(page, "move", line.length), 50);

    const hints = [];
    await open(page, `/daily/${game}/`);
    for (const move of line) {
      for (const answer of ["still win", "Look at", "Play "]) {
        await page.locator("#hint").click();
        await sees(page, "#status", answer);
        hints.push((await timesOf(page, "hint", 1))[0]);
      }
      await page.keyboard.press("Escape");
      await play(page, [move]);
      await page.evaluate(() => (window.times.hint = []));
    }
    reportTimes(`${game}, a hint`, hints, 1000);
  }
}

/** The least that this computer needs from a tap to a frame, whatever the page. */
async function measureBarePage(page) {
  await open(page, "/more/");
  await page.evaluate(() => {
    const board = Object.assign(document.createElement("p"), { id: "board" });
    const addPiece = () => board.append(Object.assign(document.createElement("b"), { className: "full", textContent: "o" }));
    addPiece();
    document.body.replaceChildren(board);
    addEventListener("click", addPiece);
  });
  for (let taps = 0; taps < BARE_TAPS; taps++) {
    await sleep(300);
    await page.mouse.click(100, 300, { delay: 100 });
    await sleep(300);
  }
  reportTimes("a bare page, one letter", await timesOf(page, "move", BARE_TAPS), 50);
}

async function measurePractice(page) {
  for (const game of GAMES) {
    const times = [];
    for (const grade of ["easy", "medium", "hard", "expert"]) {
      for (let seed = 1; seed <= PRACTICE_SEEDS; seed++) {
        await open(page, `/practice/?game=${game}&grade=${grade}&seed=${seed}`);
        times.push(...(await timesOf(page, "board", 1)));
      }
    }
    reportTimes(`${game}, practice with its page`, times, 3000);
  }
}

/** The time runs from the click, with the page open and its first sheet shown. */
async function measureMaking(page) {
  for (const [game, rules] of [["mathrix", "sums"], ["mathrix", "classic"], ["hip", "sums"], ["both", "sums"]]) {
    const times = [];
    for (let seed = 1; seed <= MAKING_SEEDS; seed++) {
      await open(page, `/make/?game=${game}&rules=${rules}&grades=easy&sheets=28&seed=${seed}`);
      await page.locator("#preview img").waitFor();
      const began = performance.now();
      await page.locator("#start").click({ timeout: 0 });
      await page.locator("#downloads a").first().waitFor({ timeout: 0 });
      times.push(performance.now() - began);
    }
    reportTimes(`28 easy sheets, ${game === "mathrix" ? rules : game}`, times, 15_000);
  }
}

const directory = await mkdtemp(path.join(tmpdir(), "hiptrix-bench-"));
const [archive, folder] = ["archive.sqlite", "site"].map((name) => path.join(directory, name));
await makeArchive(archive, PAST_DAYS, { boards: USUAL_BOARDS });
await hiptrix(["export", "--archive", archive, "--site", folder]);
const files = await serveFiles(folder);
const browser = await launchChromium();
try {
  await measureDownload(browser, files);
  const page = await browser.newPage({ baseURL: files.origin, bypassCSP: true, viewport: { width: 360, height: 640 } });
  await page.addInitScript(runWorkersOnThePage);
  await page.addInitScript(instrument);
  await open(page, "/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await measureBarePage(page);
  await measurePlay(page, folder);
  await measurePractice(page);
  await measureMaking(page);
} finally {
  await browser.close();
  files.stop();
  await rm(directory, { recursive: true });
}
