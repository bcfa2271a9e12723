// The rules are Hiptrix's own Rust code, as WebAssembly. This is the only module that talks to it, and
// crates/browser is the other half. A refusal is an Error, whose message is for the player.

import { download } from "../download.js";

/** @import { Game, Hint, HintStep, Puzzle, Rules, Situation, Step } from "../types.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** Only some file servers give the type that compiling from a stream needs. */
export function loadRules() {
  compiling ??= download(new URL("../../rules.wasm", import.meta.url), async (response) =>
    WebAssembly.compile(await response.arrayBuffer()),
  );
  return compiling;
}

/** A worker, which answers its questions in order. */
class Adviser {
  #worker = new Worker(new URL("worker.js", import.meta.url));
  /** @type {((reply: {answer?: any, refusal?: string}) => void)[]} */
  #waiting = [];
  #isBroken = false;
  /** @type {Promise<void> | undefined} */
  #ready;

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    this.#worker.addEventListener("error", () => {
      this.#isBroken = true;
      for (const settle of this.#waiting.splice(0)) settle({});
    });
  }

  /** @param {object} question */
  async ask(question) {
    await (this.#ready ??= loadRules().then((compiled) => this.#worker.postMessage(compiled)));
    const { answer, refusal } = await new Promise((resolve) => {
      if (this.#isBroken) return resolve({});
      this.#waiting.push(resolve);
      return this.#worker.postMessage(question);
    });
    if (answer === undefined) throw new Error(refusal ?? "The rules could not be loaded. Reload the page.");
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

/** @type {() => Promise<Puzzle>} */
export const shuffledDeal = () => solver.ask({ shuffle: randomSeed() });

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

/** @type {(situation: Situation, step: HintStep) => Promise<Hint>} */
export const findHint = (situation, step) => solver.ask({ hint: { ...situation, step } });

/**
 * The fewest moves that win, or null if the puzzle is too large to say.
 * @type {(id: string) => Promise<number | null>}
 */
export const findPar = (id) => solver.ask({ par: id });
