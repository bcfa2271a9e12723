/** @import { Puzzle, Situation } from "../types.js" */

/**
 * A plan from the end starts on an empty board.
 * @type {(puzzle: Puzzle, backward: boolean) => Situation}
 */
export const startOf = ({ game, rules, position }, backward) =>
  backward ? { game, rules, position: position.replace(/\d/g, "."), deal: position } : { game, rules, position };
