import { addDays } from "../dates.js";
import { startOf } from "../play/start.js";
import { puzzleWithId, replay } from "../rules/index.js";
import { parseProgress } from "./format.js";
import { storedPositions } from "./version-1.js";

/** @import { PuzzleRecord } from "../types.js" */

/**
 * Names the first thing in a record that the calendar or the rules do not bear out.
 * @type {(id: string, record: PuzzleRecord, positions: string[]) => Promise<string | null>}
 */
async function faultOf(id, { game, date, openedOn, attempt }, positions) {
  if ([date, openedOn].some((day) => day !== null && addDays(day, 0) !== day)) return "has a date that does not exist";
  const puzzle = await puzzleWithId(id).catch(() => null);
  if (puzzle?.id !== id || puzzle.game !== game) return "has no valid id";
  if (!attempt) return null;
  const steps = await replay(startOf(puzzle, attempt.backward), attempt.line.moves);
  const shelved = attempt.shelved?.moves ?? [];
  const shelvedSteps = await replay(startOf(puzzle, !attempt.backward), shelved);
  if (steps.length < attempt.line.moves.length || shelvedSteps.length < shelved.length) return "has an illegal move";
  return positions.some((position, index) => position !== steps[index]?.position) ? "has a position that its moves do not give" : null;
}

/**
 * Reads a file, and replays every game in it. The error's message completes "The file …".
 * @param {string} text
 */
export async function verifiedProgress(text) {
  const progress = parseProgress(text);
  const data = JSON.parse(text);
  for (const [id, record] of Object.entries(progress.puzzles)) {
    const fault = await faultOf(id, record, storedPositions(data, id));
    if (fault) throw new Error(`is damaged (puzzle ${id} ${fault})`);
  }
  return progress;
}
