import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, byKeyboard, byMouse, cell, open, play, screenshot, sees, storedText } from "./player.js";
import { daysAfter, DESKTOP, PHONE, useSite, winningLine } from "./site.js";

const site = useSite({ pastDays: 2 });

for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  for (const [device, hands] of Object.entries({ mouse: byMouse, keyboard: byKeyboard })) {
    const colorScheme = device === "mouse" ? "light" : "dark";

    test(`a newcomer wins both of today's puzzles by ${device} on a ${size}, in ${colorScheme} colours`, async (t) => {
      const page = await site.newPage(t, { viewport, colorScheme, stored: null });
      const inspect = async (name) => {
        await assertAccessible(page);
        await screenshot(page, `${size}-${colorScheme}-${name}`);
      };
      await open(page, "/");
      for (const game of ["hip", "mathrix"]) {
        const line = await winningLine(await site.api(`/daily/${game}/${site.today}`));
        await hands.activate(page.locator(`.daily.${game} a`));
        await hands.activate(button(page, "Next"));
        if (game === "mathrix") await inspect("lesson");
        await hands.activate(button(page, "Next"));
        await hands.activate(button(page, "Play"));
        await play(page, line.slice(0, 1), hands);
        await inspect(game);
        await play(page, line.slice(1), hands);
        await sees(page, "dialog h2", "Solved!");
        if (game === "hip") await inspect("result");
        await hands.activate(page.locator("dialog a"));
        await sees(page, `.daily.${game} .standing`, /Solved in \d+:\d\d 1-day streak/);
      }
      await inspect("today");
      for (const name of ["calendar", "more"]) {
        await open(page, `/${name}`);
        await inspect(name);
      }
    });
  }
}

/** Makes the server's calendar say that it is another day, until the returned function is called. */
async function pretendItIs(page, today, secondsLeft = 120) {
  const real = await site.api(`/calendar?month=${today.slice(0, 7)}`);
  const json = { ...real, today, seconds_until_next: secondsLeft, puzzles: real.puzzles.filter(({ date }) => date <= today) };
  await page.route("**/api/v1/calendar", (route) => route.fulfill({ json }));
  return () => page.unroute("**/api/v1/calendar");
}

async function openHip(page, date) {
  await open(page, `/daily/hip/${date}`);
  return winningLine(await site.api(`/daily/hip/${date}`));
}

async function streakAfter(page, moves) {
  await play(page, moves);
  return page.locator("dialog dt:text-is('Streak') + dd").textContent();
}

test("a puzzle begun at 23:58 and finished at 00:03 is credited to its own day", async (t) => {
  const page = await site.newPage(t);
  const yesterday = daysAfter(site.today, -1);
  const passMidnight = await pretendItIs(page, yesterday);
  const line = await openHip(page, yesterday);
  await play(page, line.slice(0, 1));
  await passMidnight();
  assert.equal(await streakAfter(page, line.slice(1)), "1");
  assert.equal(await streakAfter(page, await openHip(page, site.today)), "2");
});

test("catching up on an old day extends no streak, whatever the browser's clock says", async (t) => {
  const page = await site.newPage(t);
  const yesterday = daysAfter(site.today, -1);
  await page.clock.setSystemTime(`${yesterday}T12:00:00Z`);
  assert.equal(await streakAfter(page, await openHip(page, yesterday)), "0");
  assert.equal(await streakAfter(page, await openHip(page, site.today)), "1");
});

test("a tab left open for two days earns no streak day", async (t) => {
  const page = await site.newPage(t);
  const date = daysAfter(site.today, -2);
  const letTimePass = await pretendItIs(page, date);
  const line = await openHip(page, date);
  await letTimePass();
  await play(page, line);
  const [{ solved, onTime }] = Object.values(JSON.parse(await storedText(page)).puzzles);
  assert.deepEqual({ solved, onTime }, { solved: true, onTime: false });
});

test("the front page turns to the new day at midnight", async (t) => {
  const page = await site.newPage(t);
  const yesterday = daysAfter(site.today, -1);
  const passMidnight = await pretendItIs(page, yesterday);
  await open(page, "/");
  await sees(page, `a[href="/daily/hip/${yesterday}"]`);
  await passMidnight();
  await page.clock.fastForward("02:01");
  await sees(page, `a[href="/daily/hip/${site.today}"]`);
});

test("the share text gives the result and the link, and no move", async (t) => {
  const page = await site.newPage(t);
  const line = await openHip(page, site.today);
  await button(page, "Hint").click();
  await sees(page, "#status", "can still win");
  await play(page, line);
  await button(page, "Copy result").click();
  await sees(page, "#copy-message", "Copied");
  const { grade } = await site.api(`/daily/hip/${site.today}`);
  const shared = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(shared.replace(/in \d:\d\d/, "in TIME").split("\n"), [
    `Hiptrix · Hip Solitaire · ${site.today} · ${grade}`,
    "✅ Solved in TIME, 1 hint",
    `${site.origin}/daily/hip/${site.today}`,
  ]);
});

test("nothing fetched before solving holds a move or a later day", async (t) => {
  const page = await site.newPage(t);
  const bodies = [];
  await page.route("**/api/**", async (route) => {
    const response = await route.fetch();
    bodies.push(await response.text());
    await route.fulfill({ response });
  });
  for (const path of ["/", "/calendar", `/daily/hip/${site.today}`, `/daily/mathrix/${site.today}`]) {
    await open(page, path);
    bodies.push(await page.content());
  }
  assert.ok(bodies.length >= 10);
  assert.doesNotMatch(bodies.join("\n"), new RegExp(`\\b[a-h][1-8]-[a-h][1-8]\\b|\\[[a-f][1-6]\\]|${daysAfter(site.today, 1)}`));
});

test("the calendar leads to a past puzzle, and that to its permanent link", async (t) => {
  const page = await site.newPage(t);
  const yesterday = daysAfter(site.today, -1);
  const puzzle = await site.api(`/daily/hip/${yesterday}`);
  const link = `a[href="/daily/hip/${yesterday}"]`;
  await open(page, `/calendar?month=${yesterday.slice(0, 7)}`);
  await page.locator(link).click();
  await page.getByRole("link", { name: "Permanent link" }).click();
  await page.waitForURL(`**/p/${puzzle.id}`);
  await cell(page, "a1").waitFor();
  await play(page, await winningLine(puzzle));
  await open(page, `/calendar?month=${yesterday.slice(0, 7)}`);
  assert.match(await page.locator(link).getAttribute("aria-label"), /solved$/);
});

test("tomorrow's address shows no board", async (t) => {
  const page = await site.newPage(t, { expectedError: /404/ });
  await open(page, `/daily/hip/${daysAfter(site.today, 1)}`);
  assert.equal(await page.locator("h1").textContent(), "Nothing to show");
});
