// Version 1 stored the whole board after every move, and had no result apart from the attempt.

import { freshAttempt, resultOf } from "./attempt.js";

/** @param {any} record It is checked afterwards, so a fault only has to survive this. */
function migrate(record) {
  const { steps, played, elapsedMs, hints, state, savedAt } = record?.attempt ?? {};
  const moves = Array.isArray(steps) ? steps.map((step) => step?.move) : null;
  if (!moves) return { ...record, attempt: null };
  const attempt = { ...freshAttempt(), line: { moves, played, marks: "" }, elapsedMs, hints, state, savedAt };
  // It did not note which moves had a hint, so a win with hints has no picture.
  const result = { ...resultOf(attempt, []), ...(hints > 0 && { marks: "" }) };
  return { ...record, attempt, ...(state === "won" && record.solved && { result }) };
}

/** @type {(puzzles: Record<string, any>) => Record<string, any>} */
export const fromVersion1 = (puzzles) => Object.fromEntries(Object.entries(puzzles).map(([id, record]) => [id, migrate(record)]));

/**
 * The boards that a file of version 1 gives for a puzzle's moves. A later version gives none.
 * @type {(data: any, id: string) => string[]}
 */
export const storedPositions = (data, id) => data.puzzles[id].attempt?.steps?.map((/** @type {any} */ step) => step.position) ?? [];
