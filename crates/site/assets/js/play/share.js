import { nameDate } from "../dates.js";
import { siteName } from "../dom.js";
import { duration, nameGame, nameGrade } from "../wording.js";
import { say } from "../words.js";

/** @import { Playthrough } from "./playthrough.js" */

/** @type {Record<string, string>} */
const SQUARES = { ".": "🟩", r: "🟧", h: "🟨" };
/** @type {Record<string, string>} These differ in shape, for those who cannot tell red from green. */
const SHAPES = { ".": "🟦", r: "🔶", h: "💡" };
const WIDEST_ROW = 8;

/** @param {string} mark */
const symbolOf = (mark) => (document.documentElement.dataset.colours === "distinct" ? SHAPES : SQUARES)[mark];

export const legend = () => say("legend", { first: symbolOf("."), second: symbolOf("r"), hinted: symbolOf("h") });

/**
 * A square for each move, in rows that are as even as can be.
 * @param {string} marks
 */
function picture(marks) {
  const width = Math.ceil(marks.length / Math.ceil(marks.length / WIDEST_ROW));
  return [...marks].map((mark, index) => (index > 0 && index % width === 0 ? "\n" : "") + symbolOf(mark)).join("");
}

/** @param {Playthrough} playthrough */
function outcome({ record, attempt }) {
  const { result, solved, bestMs } = record;
  if (result) return `✅ ${say("solved-in", { time: duration(result.elapsedMs) })}, ${say("hints-taken", { count: result.hints })}`;
  if (solved) return `✅ ${say("solved-at-best", { time: duration(bestMs ?? 0) })}`;
  return attempt.state === "won" ? `👀 ${say("solved-after-solution")}` : `🏳️ ${say("beaten")}`;
}

/**
 * Says how it went, and names no cell, coin or move. The streak is the one that this puzzle made.
 * @type {(playthrough: Playthrough, streak: number, par: number | null) => string}
 */
export function shareText(playthrough, streak, par) {
  const { puzzle, record } = playthrough;
  const marks = record.result?.marks ?? "";
  return [
    [siteName(), nameGame(puzzle.game), puzzle.date && nameDate(puzzle.date, { dateStyle: "medium" }), nameGrade(puzzle.grade)].filter(Boolean).join(" · "),
    outcome(playthrough),
    picture(marks),
    par !== null && marks ? `⛳ ${say("moves-made", { count: marks.length })}, ${say("par-of", { count: par })}` : "",
    streak > 1 ? `🔥 ${say("streak-of", { count: streak })}` : "",
    new URL(puzzle.path, document.baseURI).href,
  ].filter(Boolean).join("\n");
}
