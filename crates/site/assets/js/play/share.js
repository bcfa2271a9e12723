import { siteName } from "../dom.js";
import { GAMES } from "../games/index.js";
import { counted, duration } from "../wording.js";

/** @import { Playthrough } from "./playthrough.js" */

/** @type {Record<string, string>} */
const SQUARES = { ".": "🟩", r: "🟧", h: "🟨" };
/** @type {Record<string, string>} These differ in shape, for those who cannot tell red from green. */
const SHAPES = { ".": "🟦", r: "🔶", h: "💡" };
const WIDEST_ROW = 8;

/** @param {string} mark */
const symbolOf = (mark) => (document.documentElement.dataset.colours === "distinct" ? SHAPES : SQUARES)[mark];

export const legend = () => `${symbolOf(".")} first choice · ${symbolOf("r")} second thoughts · ${symbolOf("h")} hint`;

/** @param {number} hints */
export const hintsTaken = (hints) => (hints === 0 ? "no hints" : counted(hints, "hint"));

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
  if (result) return `✅ Solved in ${duration(result.elapsedMs)}, ${hintsTaken(result.hints)}`;
  if (solved) return `✅ Solved, at best in ${duration(bestMs ?? 0)}`;
  return attempt.state === "won" ? "👀 Solved after seeing the solution" : "🏳️ This one beat me";
}

/**
 * Says how it went, and names no cell, coin or move. The streak is the one that this puzzle made.
 * @type {(playthrough: Playthrough, streak: number, par: number | null) => string}
 */
export function shareText(playthrough, streak, par) {
  const { puzzle, record } = playthrough;
  const marks = record.result?.marks ?? "";
  return [
    [siteName(), GAMES[puzzle.game].name, puzzle.date, puzzle.grade].filter(Boolean).join(" · "),
    outcome(playthrough),
    picture(marks),
    par !== null && marks ? `⛳ ${counted(marks.length, "move")}, par ${par}` : "",
    streak > 1 ? `🔥 ${streak}-day streak` : "",
    new URL(puzzle.path, document.baseURI).href,
  ].filter(Boolean).join("\n");
}
