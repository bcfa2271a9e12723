import { addDays } from "../dates.js";
import { hasMoves } from "./attempt.js";
import { least } from "./merge.js";

/** @import { Game, Progress, PuzzleRecord } from "../types.js" */

/**
 * A daily puzzle opened on its own day may be finished after midnight, until the next day ends.
 * @type {(record: PuzzleRecord, today: string) => boolean}
 */
export function isOnTime({ date, openedOn }, today) {
  return date !== null && openedOn <= date && today <= addDays(date, 1);
}

/** @param {PuzzleRecord | undefined} record */
export function standingOf(record) {
  if (record?.solved) return "solved";
  return record && (record.fewest !== null || record.gaveUp || hasMoves(record.attempt)) ? "started" : "new";
}

/**
 * @param {Progress} progress
 * @param {Game} game
 * @param {string} today
 */
export function statisticsOf(progress, game, today) {
  const solved = Object.values(progress.puzzles).filter((record) => record.game === game && record.solved);
  const days = solved.flatMap(({ onTime, date }) => (onTime && date ? [date] : [])).sort();
  /** @type {Map<string, number>} */
  const runEndingOn = new Map();
  for (const day of days) runEndingOn.set(day, (runEndingOn.get(addDays(day, -1)) ?? 0) + 1);
  return {
    solved: solved.length,
    // A streak lives until today has been missed.
    streak: runEndingOn.get(today) ?? runEndingOn.get(addDays(today, -1)) ?? 0,
    longest: Math.max(0, ...runEndingOn.values()),
    // Daily puzzles only: a position of one's own can be as short as one likes.
    bestMs: solved.filter(({ date }) => date).map(({ bestMs }) => bestMs).reduce(least, null),
  };
}
