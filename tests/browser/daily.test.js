import assert from "node:assert/strict";
import { test } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import { daysAfter, hiptrix, winningLine } from "./hiptrix.js";
import { assertAccessible, button, byKeyboard, byMouse, cell, open, play, screenshot, sees, streakAfter } from "./player.js";
import { DESKTOP, PHONE, SIDEWAYS, SLOW, useServer } from "./site.js";

const site = useServer({ pastDays: 2 });

for (const [size, viewport] of Object.entries({ phone: PHONE, "sideways-phone": SIDEWAYS, desktop: DESKTOP })) {
  for (const [device, hands] of Object.entries({ mouse: byMouse, keyboard: byKeyboard })) {
    const colorScheme = device === "mouse" ? "light" : "dark";
    const options = ["mouse phone", "keyboard desktop"].includes(`${device} ${size}`) ? {} : SLOW;

    test(`a newcomer wins both of today's puzzles by ${device} on a ${size}, in ${colorScheme} colours`, options, async (t) => {
      const page = await site.newPage(t, { viewport, colorScheme, stored: null });
      const inspect = async (name) => {
        await assertAccessible(page);
        await screenshot(page, `${size}-${colorScheme}-${name}`);
      };
      await open(page, "/");
      await page.locator(".daily.mathrix .board").waitFor();
      await inspect("welcome");
      for (const game of ["hip", "mathrix"]) {
        const line = await winningLine(await site.api(`/daily/${game}/${site.today}`));
        await hands.activate(page.locator(`.daily.${game} a`));
        for (let turns = game === "hip" ? 2 : 4; turns > 0; turns--) await hands.activate(button(page, "Next"));
        await inspect(`${game}-lesson`);
        await hands.activate(button(page, "Play"));
        await play(page, line.slice(0, 1), hands);
        await inspect(game);
        await play(page, line.slice(1), hands);
        await sees(page, "dialog h2", "Solved!");
        if (game === "hip") await inspect("result");
        await hands.activate(page.locator("dialog a").last());
        await sees(page, `.daily.${game} .standing`, /Solved in \d+:\d\d 1-day streak/);
      }
      await inspect("today");
      for (const name of ["calendar", "more", "practice"]) {
        await open(page, `/${name}`);
        await inspect(name);
      }
    });
  }
}

async function openHip(page, date) {
  await open(page, `/daily/hip/${date}`);
  return winningLine(await site.api(`/daily/hip/${date}`));
}

test("catching up on an old day extends no streak, whatever the browser's clock says", async (t) => {
  const page = await site.newPage(t);
  const yesterday = daysAfter(site.today, -1);
  await page.clock.setSystemTime(`${yesterday}T12:00:00Z`);
  assert.equal(await streakAfter(page, await openHip(page, yesterday)), "0");
  assert.equal(await streakAfter(page, await openHip(page, site.today)), "1");
});

test("the share text gives the result, a picture, par and the link, and no move", async (t) => {
  const page = await site.newPage(t);
  const line = await openHip(page, site.today);
  await button(page, "Hint").click();
  await sees(page, "#status", "can still win");
  await play(page, line);
  await button(page, "Copy result").click();
  await sees(page, ".copied", "Copied");
  const { grade, id } = await site.api(`/daily/hip/${site.today}`);
  const par = JSON.parse(await hiptrix(["grade", "hip", id, "--json"])).facts.shortest;
  const shared = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(shared.replace(/in \d:\d\d/, "in TIME").replace("🟩\n🟩", "🟩🟩").split("\n"), [
    `Hiptrix · Hip Solitaire · 1 Aug 2027 · ${grade}`,
    "✅ Solved in TIME, 1 hint",
    "🟨" + "🟩".repeat(line.length - 1),
    `⛳ ${line.length} moves, par ${par}`,
    `${site.url}daily/hip/${site.today}/`,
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
  assert.ok(bodies.length >= 8);
  assert.doesNotMatch(bodies.join("\n"), new RegExp(`\\b[a-h][1-8]-[a-h][1-8]\\b|\\[[a-f][1-6]\\]|${daysAfter(site.today, 1)}`));
});

test("the calendar leads to a past puzzle, and that to its permanent link", async (t) => {
  const page = await site.newPage(t);
  const yesterday = daysAfter(site.today, -1);
  const puzzle = await site.api(`/daily/hip/${yesterday}`);
  const link = `a[href="daily/hip/${yesterday}/"]`;
  await open(page, `/calendar?month=${yesterday.slice(0, 7)}`);
  await page.locator(link).click();
  await page.getByRole("link", { name: "Permanent link" }).click();
  await page.waitForURL(`${site.url}p/?id=${puzzle.id}`);
  await cell(page, "a1").waitFor();
  await play(page, await winningLine(puzzle));
  await open(page, `/calendar?month=${yesterday.slice(0, 7)}`);
  assert.match(await page.locator(link).getAttribute("aria-label"), /Solved$/);
});

test("tomorrow's address shows no board", async (t) => {
  const page = await site.newPage(t);
  await open(page, `/daily/hip/${daysAfter(site.today, 1)}`);
  assert.equal(await page.locator("h1").textContent(), "Nothing to show");
});

test("a newcomer at the weekend is offered an easy puzzle, made in the browser, and then another", async (t) => {
  const page = await site.newPage(t);
  await open(page, "/");
  await page.getByRole("link", { name: "Easy Hip Solitaire" }).click();
  await sees(page, "#puzzle-caption", "Practice · easy");
  const first = page.url();
  const id = new URL(first).searchParams.get("id");
  assert.equal(JSON.parse(await hiptrix(["grade", "hip", id, "--json"])).grade, "easy");
  await play(page, await winningLine({ game: "hip", id }));
  await page.getByRole("link", { name: "Another" }).click();
  await page.waitForURL((url) => url.searchParams.has("id") && url.href !== first);
  await open(page, "/");
  assert.ok(await page.locator("#welcome").isHidden());
});

test("an unknown address is a page, and so is one with a final slash", async (t) => {
  const page = await site.newPage(t, { expectedError: /404/ });
  await open(page, "/no/such/page");
  await sees(page, "[role=alert].message", "no page at this address");
  await screenshot(page, "desktop-light-failure");
  await open(page, "/calendar/");
  await sees(page, "h1", "August 2027");
});

test("a load that fails, or brings something else, says so and can be tried again", async (t) => {
  const page = await site.newPage(t, { expectedError: /ERR_FAILED|502/ });
  for (const [file, fail, reason] of [
    ["days.json", (route) => route.abort(), "cannot be reached"],
    ["days.json", (route) => route.fulfill({ body: "<h1>Log in</h1>" }), "not what the site sent"],
    ["rules.wasm", (route) => route.fulfill({ body: "<h1>Log in</h1>" }), "not what the site sent"],
    ["rules.wasm", (route) => route.fulfill({ status: 502 }), "error 502"],
  ]) {
    await page.route(`**/${file}`, fail);
    await open(page, "/daily/hip/");
    await sees(page, "[role=alert].message", reason);
    await page.unroute(`**/${file}`);
    await button(page, "Try again").click();
    await cell(page, "a1").waitFor();
  }
});

test("once a puzzle is open, winning it asks nothing of the server", async (t) => {
  const page = await site.newPage(t);
  const line = await openHip(page, site.today);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  assert.equal(await streakAfter(page, line), "1");
  assert.deepEqual(requests.filter((url) => url.includes("/api/")), []);
});

test("the API's description is valid OpenAPI", async () => {
  const description = await site.api("/openapi.json");
  assert.deepEqual(await new Validator().validate(description), { valid: true });
});
