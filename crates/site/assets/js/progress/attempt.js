/** @import { Attempt, Line, Result } from "../types.js" */

/** @returns {Line} */
export const emptyLine = () => ({ moves: [], played: 0, marks: "" });

/** @returns {Attempt} */
export const freshAttempt = () => ({
  backward: false,
  line: emptyLine(),
  shelved: null,
  elapsedMs: 0,
  hints: 0,
  hinted: [],
  state: "playing",
  savedAt: -1,
});

/** @param {Attempt | undefined} attempt */
export const hasMoves = (attempt) => [attempt?.line, attempt?.shelved].some((line) => line?.moves.length);

/**
 * Marks the move that is about to be made. A hint outranks second thoughts.
 * @type {(line: Line, mark: "h" | "r") => string}
 */
export function withMark({ marks, played }, mark) {
  return marks[played] === "h" ? marks : marks.slice(0, played).padEnd(played, ".") + mark + marks.slice(played + 1);
}

/** @type {(attempt: Attempt) => Result} */
export function resultOf({ elapsedMs, hints, line }) {
  return { elapsedMs, hints, marks: line.marks.padEnd(line.moves.length, ".").slice(0, line.moves.length) };
}
