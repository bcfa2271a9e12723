import { byId, element, figure } from "../dom.js";
import { GAME_KEYS } from "../games/index.js";
import { currentStreak, streaksOf, timeOfWin, winsOf } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { duration, GRADES, nameGame, nameGrade } from "../wording.js";
import { locale, say } from "../words.js";

/** @import { Days } from "../days.js" */
/** @import { Game, Progress } from "../types.js" */
/** @typedef {[grade: string, sortedTimesMs: number[]]} Row */

const UNGRADED = "other";
/** Each bar of the chart begins at so many minutes. */
const BARS = [0, 1, 2, 5, 10, 20];

/** @param {number[]} sorted */
const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;

/** @type {(kind: string, caption: string, columns: string[], rows: [string, (Node | string)[]][]) => HTMLElement} */
function table(kind, caption, columns, rows) {
  const header = element("tr", {}, ...[say("grade"), ...columns].map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map(([grade, cells]) => element("tr", {}, element("th", { scope: "row" }, nameGrade(grade)), ...cells.map((cell) => element("td", {}, cell))));
  return element("table", { class: `statistics ${kind}` }, element("caption", {}, caption), element("thead", {}, header), element("tbody", {}, ...body));
}

/** @param {Row[]} rows */
function times(rows) {
  const figures = (/** @type {number[]} */ all) => [all.length.toLocaleString(locale()), duration(all[0]), duration(median(all))];
  return table("times", say("first-wins"), [say("won"), say("best"), say("median")], rows.map(([grade, all]) => [grade, figures(all)]));
}

/**
 * The chart is a table with a bar in each cell, so a screen reader can read it too.
 * @param {Row[]} rows
 */
function spread(rows) {
  /** @param {number[]} all */
  function bars(all) {
    const counts = BARS.map((start) => all.filter((ms) => BARS.findLast((minutes) => 60_000 * minutes <= ms) === start).length);
    return counts.map((count) => {
      const bar = element("span", { class: "bar" }, String(count));
      bar.style.setProperty("--share", String(count / Math.max(...counts)));
      return bar;
    });
  }
  const columns = BARS.map((start, index) => (index + 1 < BARS.length ? `${start}–${BARS[index + 1]}` : `${start}+`));
  return table("spread", say("wins-by-minutes"), columns, rows.map(([grade, all]) => [grade, bars(all)]));
}

/** @type {(game: Game, progress: Progress, days: Days) => HTMLElement} */
function card(game, progress, days) {
  const wins = winsOf(progress, game).map(([id, record]) => ({ grade: days.withId(id)?.grade ?? record.grade ?? UNGRADED, ms: timeOfWin(record) }));
  /** @type {Row[]} */
  const allRows = [...GRADES, UNGRADED].map((grade) => [grade, wins.filter((win) => win.grade === grade).map(({ ms }) => ms).sort((one, other) => one - other)]);
  const rows = allRows.filter(([, all]) => all.length > 0);
  const streaks = streaksOf(progress, game);
  const totals = [figure(say("won"), wins.length), figure(say("streak"), currentStreak(streaks, days.today)), figure(say("longest"), Math.max(0, ...streaks.values()))];
  return element(
    "section",
    { class: `card ${game}` },
    element("h3", {}, nameGame(game)),
    element("dl", { class: "figures" }, ...totals),
    ...(rows.length > 0 ? [times(rows), spread(rows)] : [element("p", { class: "muted" }, say("no-times-yet"))]),
  );
}

/** @param {Days} days */
export function drawStatistics(days) {
  const progress = loadProgress();
  byId("statistics").replaceChildren(...GAME_KEYS.map((game) => card(game, progress, days)));
}
