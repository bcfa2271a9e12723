// The server knows the rules and the date; this is the only module that talks to it.

/** @import { Calendar, Game, Puzzle, Rules, Step } from "./types.js" */
/** @typedef {{game: Game, position: string, rules: Rules | null}} Situation */
/** @typedef {{legal: false, reason: string} | ({legal: true} & Omit<Step, "move">)} MoveVerdict */
/** @typedef {{winnable: boolean | null, cells?: string[], move?: string, line?: Omit<Step, "solved" | "stuck">[]}} Hint */

const TIMEOUT_MS = 30_000;

/**
 * @param {string} path
 * @param {object} [body]
 */
async function request(path, body) {
  // A cached calendar would give yesterday's date, so every GET is revalidated.
  /** @type {RequestInit} */
  const options = body
    ? { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }
    : { cache: "no-cache" };
  const response = await fetch(`/api/v1${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new Error("The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response.json();
  if (response.status === 503) throw new Error("The server is busy. Try again in a moment.");
  const failure = await response.json().catch(() => null);
  throw new Error(failure?.error?.message ?? `The server answered with error ${response.status}.`);
}

/** @type {(month?: string | null) => Promise<Calendar>} */
export const fetchCalendar = (month) => request(month ? `/calendar?month=${encodeURIComponent(month)}` : "/calendar");

/** @type {(game: string, date: string) => Promise<Puzzle>} */
export const fetchDaily = (game, date) => request(`/daily/${game}/${date}`);

/** @type {(id: string) => Promise<Puzzle>} */
export const fetchPuzzle = (id) => request(`/puzzles/${id}`);

/** @type {(game: Game) => Promise<Puzzle>} */
export const fetchOriginal = (game) => request(`/originals/${game}`);

/** @type {() => Promise<Puzzle>} */
export const fetchShuffle = () => request("/shuffle");

/** @type {(typed: Situation) => Promise<{valid: true, puzzle: Puzzle} | {valid: false, reason: string}>} */
export const readPosition = (typed) => request("/positions", typed);

/** @type {(situation: Situation, move: string) => Promise<MoveVerdict>} */
export const judgeMove = (situation, move) => request("/move", { ...situation, move });

/** @type {(equation: string, coins: number[], rules: Rules | null) => Promise<{valid: true} | {valid: false, reason: string}>} */
export const judgeEquation = (equation, coins, rules) => request("/equation", { equation, coins, rules });

/** @type {(situation: Situation, step: "winnable" | "where" | "move" | "solution") => Promise<Hint>} */
export const fetchHint = (situation, step) => request("/hint", { ...situation, step });
