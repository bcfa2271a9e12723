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
  savedAt: 0,
});

/** @param {Attempt | undefined} attempt */
export const hasMoves = (attempt) => [attempt?.line, attempt?.shelved].some((line) => line?.moves.length);

/** @type {(step: string, position: string) => string} */
export const nameOfHint = (step, position) => `${step} ${position}`;

/**
 * A hint belongs to the position in which it was given, and outranks second thoughts.
 * @param {Attempt} attempt
 * @param {string[]} positions Those from which the line's moves were made.
 * @returns {Result}
 */
export function resultOf({ elapsedMs, hints, hinted, line }, positions) {
  const helped = new Set(hinted.map((hint) => hint.split(" ")[1]));
  const markOf = (/** @type {number} */ index) => (helped.has(positions[index]) ? "h" : line.marks[index] === "r" ? "r" : ".");
  return { elapsedMs, hints, marks: line.moves.map((_, index) => markOf(index)).join("") };
}
