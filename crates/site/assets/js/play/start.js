/** @import { Puzzle, Situation } from "../types.js" */

/**
 * A plan from the end starts on an empty board.
 * @type {(puzzle: Puzzle, backward: boolean) => Situation}
 */
export const startOf = ({ id, position }, backward) => ({ id, backward, position: backward ? position.replace(/\d/g, ".") : position });
