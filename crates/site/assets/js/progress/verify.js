import { addDays } from "../dates.js";
import { startOf } from "../play/start.js";
import { nullIfRefused, puzzleWithId, replay } from "../rules/index.js";
import { BadProgress, parseProgress, VERSION } from "./format.js";
import { redated } from "./merge.js";
import { storedPositions } from "./version-1.js";

/** @import { Days } from "../days.js" */
/** @import { Attempt, Puzzle, PuzzleRecord, Step } from "../types.js" */

/** @type {(puzzle: Puzzle, attempt: Attempt) => Promise<Step[][]>} */
const replayBothLines = (puzzle, { backward, line, shelved }) =>
  Promise.all([replay(startOf(puzzle, backward), line.moves), replay(startOf(puzzle, !backward), shelved?.moves ?? [])]);

/** @param {Step[][]} lines */
const hasWin = (lines) => lines.some((steps) => steps.at(-1)?.solved);

/**
 * Up to version 2, a game stayed won after its player had gone back and left the winning line.
 * @type {(id: string, record: PuzzleRecord) => Promise<void>}
 */
export async function reopenUnlessWon(id, { attempt, bestMs, gaveUp }) {
  if (attempt?.state !== "won" || (bestMs === null && !gaveUp)) return;
  const puzzle = await puzzleWithId(id).catch(nullIfRefused);
  if (puzzle && !hasWin(await replayBothLines(puzzle, attempt))) attempt.state = "playing";
}

/**
 * Names the first thing in a record that the calendar, the site or the rules do not bear out.
 * @type {(id: string, record: PuzzleRecord, positions: string[], days: Days) => Promise<string | null>}
 */
async function faultOf(id, { game, date, openedOn, attempt }, positions, days) {
  if ([date, openedOn].some((day) => day !== null && addDays(day, 0) !== day)) return "no-such-date";
  const puzzle = await puzzleWithId(id).catch(nullIfRefused);
  if (puzzle?.id !== id || puzzle.game !== game) return "id";
  if (date && days.withId(id)?.date && days.idOn(game, date) !== id) return "wrong-date";
  if (!attempt) return null;
  const [steps, shelved] = await replayBothLines(puzzle, attempt);
  if (steps.length < attempt.line.moves.length || shelved.length < (attempt.shelved?.moves.length ?? 0)) return "illegal-move";
  if (attempt.state === "won" && !hasWin([steps, shelved])) return "no-win";
  return positions.some((position, index) => position !== steps[index]?.position) ? "position" : null;
}

/**
 * Reads progress from elsewhere, and replays every game in it.
 * @param {string} text
 * @param {Days} days
 */
export async function verifiedProgress(text, days) {
  const progress = parseProgress(text);
  const data = JSON.parse(text);
  for (const [id, record] of Object.entries(progress.puzzles)) {
    if (data.version < VERSION) await reopenUnlessWon(id, record);
    const fault = await faultOf(id, record, storedPositions(data, id), days);
    if (fault) throw new BadProgress(fault, { id, date: record.date ?? "", listed: days.withId(id)?.date ?? "" });
    // Another site's daily puzzle is a win here too, but no day of a streak.
    if (days.isForeign(id, record)) progress.puzzles[id] = redated(record, null);
  }
  return progress;
}
