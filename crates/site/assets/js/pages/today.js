import { fetchCalendar } from "../api.js";
import { Board } from "../board/board.js";
import { nameDate } from "../dates.js";
import { byId, element, showPage } from "../dom.js";
import { standingOf, statisticsOf } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { duration, GAME_TEXT, GAMES, puzzlePath } from "../wording.js";

/** @import { Calendar, Game, Progress } from "../types.js" */

const RETRY_MS = 5000;
const INVITATIONS = { new: "Play", started: "Continue", solved: "Revisit" };

export async function showToday() {
  let calendar = await fetchCalendar();
  let askedAt = performance.now();
  let nextDayAt = askedAt + calendar.seconds_until_next * 1000;
  showPage("today-page", "Today’s puzzles");
  drawDay(calendar);

  async function refresh() {
    askedAt = performance.now();
    // On failure the old day stays up, and the next tick tries again.
    const latest = await fetchCalendar().catch(() => null);
    if (!latest) return;
    if (latest.today !== calendar.today || latest.puzzles.length !== calendar.puzzles.length) drawDay(latest);
    calendar = latest;
    nextDayAt = performance.now() + latest.seconds_until_next * 1000;
  }

  function tick() {
    const now = performance.now();
    byId("countdown").textContent = `New puzzles in ${duration(Math.max(0, nextDayAt - now))} (midnight, ${calendar.time_zone})`;
    const incomplete = GAMES.some((game) => !todaysPuzzle(calendar, game));
    if ((now >= nextDayAt || incomplete) && now - askedAt >= RETRY_MS) refresh();
  }

  tick();
  setInterval(tick, 1000);
  // The monotonic clock may stand still while a device sleeps.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("storage", () => drawDay(calendar));
}

/**
 * @param {Calendar} calendar
 * @param {Game} game
 */
function todaysPuzzle({ puzzles, today }, game) {
  return puzzles.find((puzzle) => puzzle.game === game && puzzle.date === today);
}

/** @param {Calendar} calendar */
function drawDay(calendar) {
  const progress = loadProgress();
  byId("today-date").textContent = nameDate(calendar.today);
  byId("today-cards").replaceChildren(...GAMES.map((game) => card(calendar, game, progress)));
}

/** @type {(calendar: Calendar, game: Game, progress: Progress) => HTMLElement} */
function card(calendar, game, progress) {
  const { name, goal } = GAME_TEXT[game];
  const puzzle = todaysPuzzle(calendar, game);
  if (!puzzle) return element("section", { class: "card" }, element("h2", {}, name), element("p", {}, "Today’s puzzle is not out yet."));
  const record = progress.puzzles[puzzle.id];
  const { streak } = statisticsOf(progress, game, calendar.today);
  const standing = [
    record?.solved ? `✓ Solved in ${duration(record.bestMs ?? 0)}` : "",
    streak > 0 ? `${streak}-day streak` : "",
  ];
  return element(
    "section",
    { class: `card daily ${game}` },
    new Board(game, puzzle.position).asPicture(`Today’s board for ${name}`),
    element(
      "div",
      { class: "summary" },
      element("p", { class: "eyebrow" }, puzzle.grade ?? ""),
      element("h2", {}, name),
      element("p", { class: "muted" }, goal),
      element("p", { class: "standing" }, ...standing.filter(Boolean).map((fact) => element("span", {}, fact, " "))),
    ),
    element(
      "a",
      { class: record?.solved ? "button" : "button primary", href: puzzlePath(puzzle) },
      `${INVITATIONS[standingOf(record)]} ${name}`,
    ),
  );
}
