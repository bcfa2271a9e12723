import { linesOf } from "./attempt.js";

/** @import { Attempt, PuzzleRecord } from "../types.js" */

/** @type {(one: number | null, other: number | null) => number | null} */
export const least = (one, other) => (one === null || other === null ? (one ?? other) : Math.min(one, other));

/**
 * Keeps the best of each achievement, and our attempt.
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
    result: ours.result ?? theirs.result,
    attempt: ours.attempt,
  };
}

/**
 * A win comes first, then the most moves. When it was saved counts last, as merely opening a puzzle saves it.
 * @type {(attempt: Attempt) => number[]}
 */
function standing(attempt) {
  const lines = linesOf(attempt);
  const played = Math.max(...lines.map((line) => line.played));
  const known = Math.max(...lines.map((line) => line.moves.length));
  return [Number(attempt.state === "won"), played, known, attempt.savedAt];
}

/** @type {(ours: Attempt | undefined, theirs: Attempt | undefined) => Attempt | undefined} */
export function furtherAlong(ours, theirs) {
  if (!ours || !theirs) return ours ?? theirs;
  const ourStanding = standing(ours);
  const lead = standing(theirs).map((figure, index) => figure - ourStanding[index]).find((difference) => difference !== 0);
  return lead && lead > 0 ? theirs : ours;
}
