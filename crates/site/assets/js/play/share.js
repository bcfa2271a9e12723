import { siteName } from "../dom.js";
import { GAMES } from "../games/index.js";
import { counted, duration } from "../wording.js";

/** @import { Playthrough } from "./playthrough.js" */

/** @type {Record<string, string>} */
const SQUARES = { ".": "🟩", h: "🟨", r: "🟧" };
export const LEGEND = "🟩 first choice · 🟧 second thoughts · 🟨 hint";
const WIDEST_ROW = 8;

/**
 * A square for each move, in rows that are as even as can be.
 * @param {string} marks
 */
function picture(marks) {
  const width = Math.ceil(marks.length / Math.ceil(marks.length / WIDEST_ROW));
  return [...marks].map((mark, index) => (index > 0 && index % width === 0 ? "\n" : "") + SQUARES[mark]).join("");
}

/** @param {Playthrough} playthrough */
function outcome({ record, attempt }) {
  const { result, solved, bestMs } = record;
  if (result) return `✅ Solved in ${duration(result.elapsedMs)}, ${result.hints === 0 ? "no hints" : counted(result.hints, "hint")}`;
  if (solved) return `✅ Solved, at best in ${duration(bestMs ?? 0)}`;
  return attempt.state === "won" ? "👀 Solved after seeing the solution" : "🏳️ This one beat me";
}

/**
 * Says how it went, and names no cell, coin or move.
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
    record.onTime && streak > 1 ? `🔥 ${streak}-day streak` : "",
    new URL(puzzle.path, document.baseURI).href,
  ].filter(Boolean).join("\n");
}
