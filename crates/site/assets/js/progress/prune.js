import { hasMoves } from "./attempt.js";

/** @import { PuzzleRecord } from "../types.js" */

/** So many games under way keep their moves, and as many again of the others. */
const ATTEMPTS_KEPT = 300;

/** @param {PuzzleRecord} record */
const isUnderWay = ({ attempt }) => attempt?.state === "playing" && hasMoves(attempt);

/**
 * Drops the moves of the games that were touched longest ago. Results, streaks and times are never dropped.
 * @param {Record<string, PuzzleRecord>} puzzles
 */
export function prune(puzzles) {
  const attempted = Object.entries(puzzles).filter(([, record]) => record.attempt);
  attempted.sort(([, one], [, other]) => (other.attempt?.savedAt ?? 0) - (one.attempt?.savedAt ?? 0));
  for (const underWay of [true, false]) {
    for (const [id, record] of attempted.filter(([, each]) => each.attempt && isUnderWay(each) === underWay).slice(ATTEMPTS_KEPT)) {
      delete record.attempt;
      if (!record.solved && !record.gaveUp && record.fewest === null) delete puzzles[id];
    }
  }
}
