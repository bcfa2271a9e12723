/** @import { Progress, PuzzleRecord } from "../types.js" */

/** @type {(one: number | null, other: number | null) => number | null} */
export const least = (one, other) => (one === null || other === null ? (one ?? other) : Math.min(one, other));

/**
 * Keeps the best of each achievement, and the later attempt.
 * @type {(ours: PuzzleRecord | undefined, theirs: PuzzleRecord) => PuzzleRecord}
 */
export function mergeRecords(ours, theirs) {
  if (!ours) return theirs;
  return {
    game: ours.game,
    date: ours.date ?? theirs.date,
    openedOn: ours.openedOn < theirs.openedOn ? ours.openedOn : theirs.openedOn,
    solved: ours.solved || theirs.solved,
    onTime: ours.onTime || theirs.onTime,
    gaveUp: ours.gaveUp || theirs.gaveUp,
    bestMs: least(ours.bestMs, theirs.bestMs),
    fewest: least(ours.fewest, theirs.fewest),
    attempt: theirs.attempt.savedAt >= ours.attempt.savedAt ? theirs.attempt : ours.attempt,
  };
}

/** @type {(ours: Progress, theirs: Partial<Progress>) => Progress} */
export function mergeProgress(ours, { lessons = [], puzzles = {} }) {
  const merged = Object.entries(puzzles).map(([id, record]) => [id, mergeRecords(ours.puzzles[id], record)]);
  return {
    version: ours.version,
    lessons: [...new Set([...ours.lessons, ...lessons])],
    puzzles: { ...ours.puzzles, ...Object.fromEntries(merged) },
  };
}
