import { Board } from "../board/board.js";
import { nameDate, nameZone } from "../dates.js";
import { downloadDays } from "../days.js";
import { byId, element, showPage } from "../dom.js";
import { GAME_KEYS } from "../games/index.js";
import { listingPath, practicePath } from "../paths.js";
import { currentStreak, standingOf, streaksOf, timeOfWin, unfinishedDaily } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { puzzleWithId } from "../rules/index.js";
import { duration, nameGame, nameGrade } from "../wording.js";
import { say } from "../words.js";

/** @import { Days } from "../days.js" */
/** @import { Listing, Progress } from "../types.js" */

const RETRY_MS = 30_000;

/**
 * The latest day's puzzles, and any that belong to no day.
 * @param {Days} days
 */
function featured({ open }) {
  const latest = open.at(-1)?.date ?? null;
  const undated = open.filter(({ date }) => date === null);
  return { latest, listings: [...open.filter(({ date }) => date && date === latest), ...undated] };
}

/** @param {Days} days */
export function showToday(days) {
  let askedOn = days.today;
  let askedAt = performance.now();
  let drawn = "";

  function draw() {
    drawn = JSON.stringify([days.today, featured(days)]);
    drawDay(days);
  }

  async function refresh(arriving = downloadDays()) {
    askedOn = days.today;
    askedAt = performance.now();
    // On failure the list in hand stays up, and a later tick tries again.
    days = await arriving.catch(() => days);
    if (drawn !== JSON.stringify([days.today, featured(days)])) draw();
  }

  const zone = nameZone(days.timeZone);

  function tick() {
    const { latest } = featured(days);
    const isCurrent = days.hasToday;
    byId("countdown").textContent = isCurrent ? say("countdown", { time: duration(days.msUntilTomorrow), zone }) : "";
    const isOverdue = latest !== null && !isCurrent && performance.now() - askedAt >= RETRY_MS;
    if (askedOn !== days.today || isOverdue) refresh();
  }

  showPage("today-page", say("todays-puzzles"));
  draw();
  tick();
  refresh(days.fresh);
  setInterval(tick, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("storage", draw);
}

/** @param {Days} days */
function drawDay(days) {
  const progress = loadProgress();
  const { latest, listings } = featured(days);
  byId("today-heading").textContent = latest === days.today ? say("todays-puzzles") : latest ? say("latest-puzzles") : say("puzzles");
  byId("today-date").textContent = latest ? nameDate(latest) : "";
  byId("today-cards").replaceChildren(...listings.map((listing) => card(listing, days, progress)));

  const hasWon = Object.values(progress.puzzles).some(({ solved }) => solved);
  const offersEasy = listings.some(({ grade }) => grade === "easy");
  byId("welcome").hidden = hasWon || offersEasy;
  byId("welcome-links").replaceChildren(
    ...GAME_KEYS.map((game) => element("a", { class: `button ${game}`, href: practicePath(game, "easy") }, say(`${game}-easy`))),
  );
}

/**
 * The card does not wait for the rules, which know what board an id holds.
 * @param {Listing} listing
 */
function picture({ id, game }) {
  const frame = element("div", { class: "picture" });
  puzzleWithId(id).then(
    ({ position }) => frame.replaceWith(new Board(game, position).asPicture(say("board-of", { game: nameGame(game) }))),
    // The puzzle's own page says what is wrong, and offers to try again.
    () => null,
  );
  return frame;
}

/** @type {(listing: Listing, days: Days, progress: Progress) => HTMLElement} */
function card(listing, days, progress) {
  const name = nameGame(listing.game);
  const record = progress.puzzles[listing.id];
  const streak = listing.date ? currentStreak(streaksOf(progress, listing.game), days.today) : 0;
  const unfinished = listing.date ? unfinishedDaily(progress, listing.game, days) : undefined;
  const standing = [
    record?.solved ? `✓ ${say("solved-in", { time: duration(timeOfWin(record)) })}` : "",
    streak > 0 ? say("streak-of", { count: streak }) : "",
  ];
  return element(
    "section",
    { class: `card daily ${listing.game}` },
    picture(listing),
    element(
      "div",
      { class: "summary" },
      element("p", { class: "eyebrow" }, nameGrade(listing.grade)),
      element("h2", {}, name),
      element("p", { class: "muted" }, say(`${listing.game}-goal`)),
      element("p", { class: "standing" }, ...standing.filter(Boolean).map((fact) => element("span", {}, fact, " "))),
    ),
    element(
      "a",
      { class: record?.solved ? "button" : "button primary", href: listingPath(listing) },
      say(`invite-${standingOf(record)}`, { game: name }),
    ),
    ...(unfinished ? [element("a", { class: "button", href: listingPath(unfinished) }, say("finish-yesterday"))] : []),
  );
}
