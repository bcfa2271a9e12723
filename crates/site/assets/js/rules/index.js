// The rules are Hiptrix's own Rust code, as WebAssembly. crates/browser is the other half.
// Every error's message is for the player.

import { download } from "../download.js";
import { inSigns, locale, say } from "../words.js";

/** @import { Game, Hint, HintStep, Puzzle, Rules, Situation, Step } from "../types.js" */

/** @typedef {{phrase: string, values: [string, string | {decimal: string} | Reason][], figure: string[] | null}} Reason */

/** @type {(value: Reason["values"][0][1]) => string} */
function worded(value) {
  if (typeof value === "string") return inSigns(value);
  if ("decimal" in value) return inSigns(value.decimal.replace(".", (0.5).toLocaleString(locale())[1]));
  return say(value.phrase, Object.fromEntries(value.values.map(([name, inner]) => [name, worded(inner)])));
}

/** The rules have said no. Any other error means that they could not be asked. */
export class Refusal extends Error {
  /** @param {Reason} reason */
  constructor(reason) {
    super(worded(reason));
    /** The corners of a square that the reason names, or of what was taken for one. */
    this.figure = reason.figure;
  }
}

/** @param {unknown} error */
export function nullIfRefused(error) {
  if (error instanceof Refusal) return null;
  throw error;
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** Only some file servers give the type that compiling from a stream needs. */
export function loadRules() {
  const compile = async (/** @type {Response} */ response) => WebAssembly.compile(await response.arrayBuffer());
  compiling ??= download(new URL("../../rules.wasm", import.meta.url), compile).catch((error) => {
    // The next question tries again.
    compiling = undefined;
    throw error;
  });
  return compiling;
}

/** A worker, which answers its questions in order. */
export class Adviser {
  #worker = new Worker(new URL("worker.js", import.meta.url));
  /** @type {((reply: {answer?: any, refusal?: Reason, failure?: string}) => void)[]} */
  #waiting = [];
  #isBroken = false;
  #hasRules = false;
  #load;

  constructor(load = loadRules) {
    this.#load = load;
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    this.#worker.addEventListener("error", () => {
      this.#isBroken = true;
      for (const settle of this.#waiting.splice(0)) settle({});
    });
  }

  /** @param {object} question */
  async ask(question) {
    const compiled = await this.#load();
    if (!this.#hasRules) this.#worker.postMessage(compiled);
    this.#hasRules = true;
    const { answer, refusal, failure } = await new Promise((resolve) => {
      if (this.#isBroken) return resolve({});
      this.#waiting.push(resolve);
      return this.#worker.postMessage(question);
    });
    if (refusal) throw new Refusal(refusal);
    if (answer === undefined) throw new Error(say(failure ?? "rules-not-loaded"));
    return answer;
  }
}

// There are two, so that a move never waits behind a search.
const judge = new Adviser();
const solver = new Adviser();

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @type {(id: string) => Promise<Puzzle>} */
export const puzzleWithId = (id) => judge.ask({ puzzle: id });

/** @type {(game: Game, rules: Rules | null, position: string) => Promise<Puzzle>} */
export const readPuzzle = (game, rules, position) => judge.ask({ read: { game, rules, position } });

/** @type {(game: Game) => Promise<Puzzle>} */
export const originalPuzzle = (game) => judge.ask({ original: game });

/** @type {(rules: Rules) => Promise<Puzzle>} */
export const shuffledDeal = (rules) => solver.ask({ shuffle: { rules, seed: randomSeed() } });

/** @type {(game: Game, grade: string, rules: Rules) => Promise<Puzzle>} */
export const practicePuzzle = (game, grade, rules) => solver.ask({ practice: { game, grade, rules, seed: randomSeed() } });

/** @type {(situation: Situation, move: string) => Promise<Step>} */
export const judgeMove = (situation, move) => judge.ask({ move: { ...situation, move } });

/**
 * Stops before the first move that is illegal.
 * @type {(situation: Situation, moves: string[]) => Promise<Step[]>}
 */
export const replay = (situation, moves) => judge.ask({ replay: { situation, moves } });

/** @type {(equation: string, coins: number[], rules: Rules) => Promise<null>} */
export const judgeEquation = (equation, coins, rules) => judge.ask({ equation: { equation, coins, rules } });

/** @type {(situation: Situation, step: HintStep, id?: string) => Promise<Hint>} */
export const findHint = (situation, step, id) => solver.ask({ hint: { ...situation, step, id } });

/**
 * The fewest moves that win, or null if the puzzle is too large to say.
 * @type {(id: string) => Promise<number | null>}
 */
export const findPar = (id) => solver.ask({ par: id });

/**
 * The rows of a QR code, with true for dark.
 * @type {(link: string) => Promise<boolean[][]>}
 */
export const codeOf = (link) => judge.ask({ code: link });
