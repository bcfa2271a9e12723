// All that differs from one game to the other is in that game's folder.

import { hip } from "./hip/index.js";
import { mathrix } from "./mathrix/index.js";

/** @import { Mark } from "../board/board.js" */
/** @import { Gestures } from "../board/gestures.js" */
/** @import { Table } from "../play/table.js" */
/** @import { Game, Rules, Step } from "../types.js" */
/** @import { Key } from "./mathrix/keys.js" */

/**
 * @typedef {object} Slide
 * @property {string} text
 * @property {string} position
 * @property {[Mark, string[]][]} marks
 * @property {string[][]} [squares]
 * @property {string} [whole] The whole deal, on a slide about planning from the end.
 */

/**
 * How a game is worded, in one direction of play.
 * @typedef {object} Direction
 * @property {string} phrases Those for its goal, its prompt and what is left begin with this.
 * @property {(step: Step) => string} describe Says what a move did.
 * @property {(move: string) => string} advise Tells the player to make a move.
 * @property {(move: string) => string[]} arrivals The cells that a move puts a piece on.
 */

/**
 * @typedef {object} GameModule
 * @property {Direction} forward
 * @property {Direction} [backward] Is there if the game can be planned from the end.
 * @property {boolean} hasPar Whether some wins are shorter than others.
 * @property {string} example Shows how to type a position.
 * @property {(rules: Rules | null) => Promise<Key[]>} keys Asks the rules which keys the keypad has.
 * @property {(keys: Key[]) => Slide[]} lesson
 * @property {(table: Table) => Gestures} input
 */

/** @type {Record<Game, GameModule>} */
export const GAMES = { hip, mathrix };

export const GAME_KEYS = /** @type {Game[]} */ (Object.keys(GAMES));
