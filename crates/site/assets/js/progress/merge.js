import { emptyLine, hasMoves } from "./attempt.js";

/** @import { Attempt, Line, Progress, PuzzleRecord } from "../types.js" */

/** @type {(one: number | null, other: number | null) => number | null} */
export const least = (one, other) => (one === null || other === null ? (one ?? other) : Math.min(one, other));

/**
 * A win was on time only for the date that its record had.
 * @type {(record: PuzzleRecord, date: string | null) => PuzzleRecord}
 */
export const redated = (record, date) => ({ ...record, date, onTime: record.onTime && record.date === date });

/**
 * Keeps the best of each achievement. Their date counts, so that a good file mends a wrong one.
 * @type {(ours: PuzzleRecord | undefined, theirs: PuzzleRecord) => PuzzleRecord}
 */
function mergeRecords(ours, theirs) {
  if (!ours) return theirs;
  const date = theirs.date ?? ours.date;
  return {
    game: ours.game,
    date,
    grade: ours.grade ?? theirs.grade,
    openedOn: ours.openedOn < theirs.openedOn ? ours.openedOn : theirs.openedOn,
    solved: ours.solved || theirs.solved,
    onTime: redated(ours, date).onTime || redated(theirs, date).onTime,
    gaveUp: ours.gaveUp || theirs.gaveUp,
    bestMs: least(ours.bestMs, theirs.bestMs),
    fewest: least(ours.fewest, theirs.fewest),
    result: ours.result ?? theirs.result,
    attempt: mergeAttempts(ours.attempt, theirs.attempt),
  };
}

/** @type {(ours: Progress, theirs: Progress) => void} */
export function mergeInto(ours, { lessons, puzzles }) {
  ours.lessons = [...new Set([...ours.lessons, ...lessons])];
  for (const [id, record] of Object.entries(puzzles)) ours.puzzles[id] = mergeRecords(ours.puzzles[id], record);
}

/** @param {Attempt} attempt A solution that was shown is worth less than any move of the player's own. */
const worth = (attempt) => ({ won: 3, playing: hasMoves(attempt) ? 2 : 0, revealed: 1 })[attempt.state];

/** @type {(attempt: Attempt, backward: boolean) => Line} */
const lineOf = (attempt, backward) => (attempt.backward === backward ? attempt.line : attempt.shelved) ?? emptyLine();

/** @type {(ours: Line, theirs: Line) => Line} */
const longer = (ours, theirs) => ((theirs.played - ours.played || theirs.moves.length - ours.moves.length) > 0 ? theirs : ours);

/**
 * When an attempt was saved counts for nothing, as merely opening a puzzle saves it.
 * @type {(ours: Attempt | undefined, theirs: Attempt | undefined) => Attempt | undefined}
 */
function mergeAttempts(ours, theirs) {
  if (!ours || !theirs) return ours ?? theirs;
  if (worth(ours) !== worth(theirs)) return worth(theirs) > worth(ours) ? theirs : ours;
  if (ours.state !== "playing") return ours;
  const further = longer(ours.line, theirs.line) === ours.line ? ours : theirs;
  const best = (/** @type {boolean} */ backward) => longer(lineOf(ours, backward), lineOf(theirs, backward));
  const hinted = [...new Set([...ours.hinted, ...theirs.hinted])];
  const hints = Math.max(ours.hints, theirs.hints, hinted.length);
  return { ...further, line: best(further.backward), shelved: best(!further.backward), hints, hinted };
}
