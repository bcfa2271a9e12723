// What a player does and sees.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { SHARED_KEY } from "./site.js";

export const cell = (page, name) => page.locator(`#board [data-cell="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const storedText = (page) => page.evaluate((key) => localStorage.getItem(`${key} ${new URL(document.baseURI).pathname}`), SHARED_KEY);
export const storedRecords = async (page) => JSON.parse(await storedText(page)).puzzles;
export const fixture = (name) => readFile(new URL(name, import.meta.url), "utf8");

export function marked(page, mark) {
  return page.locator(`#board .${mark}`).evaluateAll((cells) => cells.map((each) => each.dataset.cell).sort());
}

/** A path is taken from the top of the site, wherever that is. */
export async function open(page, path) {
  await page.goto(path.replace(/^\//, "./"));
  await page.locator("h1").waitFor();
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Leaves the button down, so that a test can look before it lets go. */
export async function dragOver(page, from, to) {
  await page.mouse.move(...(await centreOf(cell(page, from))));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(cell(page, to))), { steps: 4 });
}

export const byMouse = {
  async activate(locator) {
    await locator.click();
  },
  async choose(page, name) {
    await cell(page, name).click({ force: true });
  },
  /** Taps only the signs, as the keypad writes the coins. */
  async write(page, equation, signs = {}) {
    for (const key of keysFor(equation)) {
      const isFunction = key.length > 1;
      await page.locator("#keypad > button").getByText(isFunction ? "sin…" : (signs[key] ?? key), { exact: true }).click({ force: true });
      if (isFunction) {
        await button(page, key.slice(0, -1)).click();
        await page.locator("dialog").waitFor({ state: "detached" });
      }
    }
  },
};

function keysFor(equation) {
  const signed = equation.replace(/(?<=^|[=(,^×÷+])-/g, "±").replaceAll("-", "−");
  return signed.replace(/log_(\d|\(.+?\))\(/g, "log($1,").match(/[a-z]+\(|[^\d\s]/gi);
}

async function tabTo(locator) {
  for (let presses = 0; presses < 30; presses++) {
    if (await locator.evaluate((node) => node.contains(document.activeElement))) return;
    await locator.page().keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${locator}.`);
}

export const byKeyboard = {
  async activate(locator) {
    await tabTo(locator);
    await locator.page().keyboard.press("Enter");
  },
  /** Finds its way by the spoken labels, as the user of a screen reader would. */
  async choose(page, name) {
    await tabTo(page.locator("[role=grid]"));
    const here = await page.evaluate(() => document.activeElement.getAttribute("aria-label"));
    for (const [axis, less, more] of [[0, "ArrowLeft", "ArrowRight"], [1, "ArrowDown", "ArrowUp"]]) {
      const distance = name.charCodeAt(axis) - here.charCodeAt(axis);
      for (let step = 0; step < Math.abs(distance); step++) await page.keyboard.press(distance < 0 ? less : more);
    }
    await page.keyboard.press("Enter");
  },
  async write(page, equation) {
    await page.keyboard.type(equation);
    await page.keyboard.press("Enter");
    await page.locator("#board :focus").waitFor();
  },
};

/** The ends of a string that spells the equation's coins and holds the coin to remove. */
export async function findString(page, equation, removed) {
  const coinsOf = (cells) => Object.fromEntries(cells.map((each) => [each.dataset.cell, each.textContent]));
  const selector = `#board .full, #board [data-cell="${removed}"]`;
  // Puppeteer's pages and Playwright's frames have different words for this.
  const coins = await (page.$$eval?.(selector, coinsOf) ?? page.locator(selector).evaluateAll(coinsOf));
  const wanted = equation.match(/\d/g);
  for (const start of Object.keys(coins)) {
    for (const [across, up] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      const cells = wanted.map((_, index) =>
        String.fromCharCode(start.charCodeAt(0) + index * across, start.charCodeAt(1) + index * up),
      );
      if (cells.includes(removed) && cells.every((name, index) => coins[name] === wanted[index])) return [start, cells.at(-1)];
    }
  }
  assert.fail(`No string through ${removed} spells ${equation}.`);
}

/** Waits for what `act` does to change the number of pieces left. */
async function untilPlayed(page, move, act) {
  const before = await page.locator("#remaining").textContent();
  await act();
  // A time-out alone would not say which move failed, or why.
  await page.locator(`#remaining:not(:text-is("${before}"))`).waitFor().catch(async () => {
    assert.fail(`${move} was not played. The page says: ${await page.locator("#status").textContent()}`);
  });
}

async function makeEquation(page, equation, coin, hands) {
  for (const end of await findString(page, equation, coin)) await hands.choose(page, end);
  if (!/^(\d)=\1$/.test(equation)) await hands.write(page, equation);
}

export async function play(page, moves, hands = byMouse) {
  for (const move of moves) {
    const [, equation, removed] = move.match(/^(.+) \[(\w+)\]$/) ?? [];
    await untilPlayed(page, move, async () => {
      if (equation) await makeEquation(page, equation, removed, hands);
      for (const name of equation ? [removed] : move.split("-")) await hands.choose(page, name);
    });
  }
}

/** Plays a winning line of The Mathrix from its end. */
export async function plan(page, line) {
  const moves = line.map((move) => move.match(/^(.+) \[(\w+)\]$/)).reverse();
  const [last] = (await marked(page, "ghost")).filter((name) => moves.every(([, , coin]) => coin !== name));
  await untilPlayed(page, last, () => byMouse.choose(page, last));
  for (const [move, equation, coin] of moves) await untilPlayed(page, move, () => makeEquation(page, equation, coin, byMouse));
}

export async function streakAfter(page, moves) {
  await play(page, moves);
  return page.locator("dialog dt:text-is('Streak') + dd").textContent();
}

export async function askForTheMove(page) {
  for (const [name, answer] of [["Hint", "still win"], ["Where?", "Look at"], ["Move?", /Play |Choose /]]) {
    await button(page, name).click();
    await sees(page, "#status", answer);
  }
}

/** The figures of the result, by name. */
export async function figures(page) {
  await sees(page, "dialog .figures");
  return Object.fromEntries(await page.locator("dialog .figures div").evaluateAll((all) => all.map(({ children }) => [...children].map((each) => each.textContent))));
}

/** Each game's wins, streak and longest streak. */
export async function totals(page) {
  await open(page, "/more/");
  return (await page.locator("#statistics dd").allTextContents()).map((figure) => Number(figure.replaceAll(",", "")));
}

export function importText(page, text) {
  return page.locator("#import-file").setInputFiles({ name: "progress.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

export async function exportText(page) {
  await open(page, "/more/");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  return readFile(await download.path(), "utf8");
}

export async function erase(page) {
  await open(page, "/more/");
  await button(page, "Erase").click();
  await button(page, "Erase everything").click();
  await sees(page, "#progress-message", "erased");
}

/** A record of version 2 of the format, of a puzzle that was won on its day. */
export function wonRecord({ game, date }, seconds = 90) {
  const result = { elapsedMs: 1000 * seconds, hints: 0, marks: "..r..." };
  return { game, date, openedOn: date ?? "2027-01-01", solved: true, onTime: date !== null, gaveUp: false, bestMs: result.elapsedMs, fewest: 3, result };
}

export const progressOf = (puzzles) => JSON.stringify({ version: 2, lessons: ["hip", "mathrix"], puzzles });

export async function skipLesson(page) {
  await button(page, "Skip").click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "The page scrolls sideways.");
}

/** Kept for people to look at; no test compares them. */
export function screenshot(page, name, options = {}) {
  return page.screenshot({ ...options, path: fileURLToPath(new URL(`screenshots/${name}.png`, import.meta.url)) });
}
