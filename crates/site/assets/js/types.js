// The shapes that the rules, the site's list and the stored progress share. This file holds no code.

/** @import { Key } from "./games/mathrix/keys.js" */

/** @typedef {"hip" | "mathrix"} Game */
/** @typedef {"sums" | "arithmetic" | "powers" | "classic" | "open"} Rules */
/** @typedef {"plain" | "good" | "bad" | "hint"} Tone */

/** @typedef {{id: string, game: Game, position: string, rules: Rules | null}} Puzzle */
/** @typedef {{id: string, game: Game, date: string | null, grade: string | null}} Listing What a site says of a puzzle. */
/** @typedef {Puzzle & Listing & {path: string}} PlacedPuzzle A puzzle on its page, with the address to share. */
/** @typedef {PlacedPuzzle & {keys: Key[]}} OpenPuzzle A puzzle in play, with the keypad's keys that its rules allow. */
/** @typedef {{game: Game, rules: Rules | null, position: string, deal?: string}} Situation Only a plan from the end has a `deal`. */

/**
 * A move, and what the rules say that it does.
 * @typedef {object} Step
 * @property {string} move
 * @property {string} position The position after the move.
 * @property {number} remaining
 * @property {string[]} removed
 * @property {string[][]} squares
 * @property {string[]} stranded The coins that show that the game is lost.
 * @property {boolean} solved
 * @property {boolean} stuck
 */

/** @typedef {"winnable" | "where" | "move" | "solution"} HintStep */
/** @typedef {{winnable: boolean | null, cells?: string[], move?: string, line?: {move: string}[]}} Hint */

/**
 * The moves made in one direction.
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {number} played How many are on the board; the others can be redone.
 * @property {string} marks A letter for each move, which goes when its move does: r if it replaced another, or else a dot.
 */

/**
 * One run of the clock on a puzzle.
 * @typedef {object} Attempt
 * @property {boolean} backward Whether `line` is planned from the end.
 * @property {Line} line
 * @property {Line | null} shelved The line in the other direction.
 * @property {number} elapsedMs
 * @property {number} hints
 * @property {string[]} hinted The hints that have been counted, each as its step and position.
 * @property {"playing" | "won" | "revealed"} state It is won only if one of its lines wins.
 * @property {number} savedAt The oldest attempts are the first to be dropped.
 */

/** @typedef {{elapsedMs: number, hints: number, marks: string}} Result How a win went. A move that had a hint is marked h. */

/**
 * @typedef {object} PuzzleRecord
 * @property {Game} game
 * @property {string | null} date
 * @property {string | null} grade
 * @property {string} openedOn The site's day when the puzzle was first opened.
 * @property {boolean} solved
 * @property {boolean} onTime Whether it counts towards a streak.
 * @property {boolean} gaveUp Whether a solution has been shown, before a win or after it.
 * @property {number | null} bestMs
 * @property {number | null} fewest
 * @property {Attempt} [attempt] Only the more recent records keep this.
 * @property {Result} [result] The first win.
 */

/** @typedef {{version: number, lessons: string[], puzzles: Record<string, PuzzleRecord>}} Progress */

export {};
