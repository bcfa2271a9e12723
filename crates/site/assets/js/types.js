// The shapes that the API and the stored progress share. This file holds no code.

/** @typedef {"hip" | "mathrix"} Game */
/** @typedef {"sums" | "arithmetic" | "powers" | "classic" | "open"} Rules */
/** @typedef {"plain" | "good" | "bad" | "hint"} Tone */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string | null} date Set for a released daily puzzle.
 * @property {Game} game
 * @property {string} position
 * @property {Rules | null} rules
 * @property {string | null} grade
 */

/**
 * @typedef {object} Calendar
 * @property {string} today
 * @property {string | null} first
 * @property {string} time_zone
 * @property {number} seconds_until_next
 * @property {string} month
 * @property {Puzzle[]} puzzles
 */

/**
 * A move, and what the server said that it does.
 * @typedef {object} Step
 * @property {string} move
 * @property {string} position The position after the move.
 * @property {string[]} removed
 * @property {string[][]} squares
 * @property {boolean} solved
 * @property {boolean} stuck
 */

/**
 * One run of the clock on a puzzle.
 * @typedef {object} Attempt
 * @property {Step[]} steps
 * @property {number} played How many steps are on the board; the others can be redone.
 * @property {number} elapsedMs
 * @property {number} hints
 * @property {"playing" | "won" | "revealed"} state
 * @property {number} savedAt Decides which attempt survives an import, and nothing else.
 */

/**
 * @typedef {object} PuzzleRecord
 * @property {Game} game
 * @property {string | null} date
 * @property {string} openedOn The server's day when the puzzle was first opened.
 * @property {boolean} solved
 * @property {boolean} onTime Whether it counts towards a streak.
 * @property {boolean} gaveUp
 * @property {number | null} bestMs
 * @property {number | null} fewest
 * @property {Attempt} attempt
 */

/** @typedef {{version: number, lessons: Game[], puzzles: Record<string, PuzzleRecord>}} Progress */

export {};
