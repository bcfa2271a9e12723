import { addDays } from "../dates.js";
import { hasMoves } from "./attempt.js";

/** @import { Days } from "../days.js" */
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
 * Yesterday's puzzle, if the player is in the middle of it and it can still count towards their streak.
 * @param {Progress} progress
 * @param {string | undefined} game
 * @param {Days} days
 */
export function unfinishedDaily({ puzzles }, game, days) {
  const listing = days.daily(game, addDays(days.today, -1));
  const record = listing && listing !== days.daily(game) ? puzzles[listing.id] : undefined;
  return record && standingOf(record) === "started" && !record.gaveUp && isOnTime(record, days.today) ? listing : undefined;
}

/**
 * A win's time is that of the first, as a replay is from memory. Some old records have only their best.
 * @param {PuzzleRecord} record
 */
export const timeOfWin = ({ result, bestMs }) => result?.elapsedMs ?? bestMs ?? 0;

/** @type {(progress: Progress, game: Game) => [string, PuzzleRecord][]} */
export const winsOf = ({ puzzles }, game) => Object.entries(puzzles).filter(([, record]) => record.game === game && record.solved);

/**
 * For each day of a streak, how long the streak was by then.
 * @type {(progress: Progress, game: Game) => Map<string, number>}
 */
export function streaksOf(progress, game) {
  const days = winsOf(progress, game).flatMap(([, { onTime, date }]) => (onTime && date ? [date] : [])).sort();
  const streaks = new Map();
  for (const day of days) streaks.set(day, (streaks.get(addDays(day, -1)) ?? 0) + 1);
  return streaks;
}

/**
 * A streak lives until today has been missed.
 * @type {(streaks: Map<string, number>, today: string) => number}
 */
export const currentStreak = (streaks, today) => streaks.get(today) ?? streaks.get(addDays(today, -1)) ?? 0;
