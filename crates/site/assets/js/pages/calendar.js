import { addDays, addMonths, daysSinceMonday, nameDate } from "../dates.js";
import { byId, element, showPage } from "../dom.js";
import { listingPath } from "../paths.js";
import { standingOf } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { nameGame, nameGrade } from "../wording.js";
import { say } from "../words.js";

/** @import { Days } from "../days.js" */
/** @import { Listing, Progress } from "../types.js" */

/**
 * @param {Days} days
 * @param {string | null} wanted The month, or null for that of the latest puzzle.
 */
export function showCalendar({ today, open }, wanted) {
  const dates = open.flatMap(({ date }) => date ?? []);
  const first = dates.at(0) ?? null;
  const latest = dates.at(-1) ?? today;
  const month = wanted ?? latest.slice(0, 7);
  if (!/^[1-9]\d{3}-(0[1-9]|1[0-2])$/.test(month)) throw new Error(say("bad-month"));
  const calendar = { month, today, puzzles: open };
  const firstDay = `${month}-01`;
  const title = nameDate(firstDay, { month: "long", year: "numeric" });
  showPage("calendar-page", title);
  byId("month-name").textContent = title;
  linkMonth("earlier", first !== null && first < firstDay ? addMonths(month, -1) : null);
  linkMonth("later", month < latest.slice(0, 7) ? addMonths(month, 1) : null);

  const progress = loadProgress();
  let monday = addDays(firstDay, -daysSinceMonday(firstDay));
  byId("weekdays").append(...Array.from({ length: 7 }, (_, index) => element("th", { scope: "col" }, nameDate(addDays(monday, index), { weekday: "short" }))));
  do {
    const days = Array.from({ length: 7 }, (_, index) => dayCell(addDays(monday, index), calendar, progress));
    byId("weeks").append(element("tr", {}, ...days));
    monday = addDays(monday, 7);
  } while (monday.startsWith(month));
}

/** @type {(id: string, month: string | null) => void} */
function linkMonth(id, month) {
  if (month) byId(id).setAttribute("href", `calendar/?month=${month}`);
}

/** @type {(date: string, calendar: {month: string, today: string, puzzles: Listing[]}, progress: Progress) => HTMLElement} */
function dayCell(date, { month, today, puzzles }, progress) {
  if (!date.startsWith(month)) return element("td");
  const cell = element("td", date === today ? { "aria-current": "date" } : {}, String(Number(date.slice(8))));
  const released = puzzles.filter((puzzle) => puzzle.date === date);
  if (released.length === 0) return cell;
  const grades = new Set(released.map(({ grade }) => nameGrade(grade)));
  cell.className = "released";
  cell.append(
    element("div", { class: "chips" }, ...released.map((puzzle) => chip(puzzle, date, progress))),
    element("span", { class: "grade" }, [...grades].join(", ")),
  );
  return cell;
}

/** @type {(puzzle: Listing, date: string, progress: Progress) => HTMLElement} */
function chip(puzzle, date, progress) {
  const standing = standingOf(progress.puzzles[puzzle.id]);
  const symbol = puzzle.game[0].toUpperCase() + (standing === "solved" ? "✓" : "");
  // Voice control needs the visible text to be part of the name.
  const label = [symbol, nameGame(puzzle.game), nameDate(date), nameGrade(puzzle.grade), say(`standing-${standing}`)].join(", ");
  return element(
    "a",
    { class: `chip ${puzzle.game} ${standing}`, href: listingPath(puzzle), "aria-label": label },
    symbol,
  );
}
