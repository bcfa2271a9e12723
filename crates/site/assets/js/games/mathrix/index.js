import { judgeEquation } from "../../rules/index.js";
import { counted } from "../../wording.js";
import { MathrixInput } from "./input.js";
import { KEYS } from "./keys.js";

/** @import { GameModule } from "../index.js" */
/** @import { Rules } from "../../types.js" */
/** @import { Key } from "./keys.js" */

/** @type {Record<Rules, string>} */
export const OPERATIONS = {
  sums: "+ and − only",
  arithmetic: "+ − × ÷ and brackets",
  powers: "+ − × ÷, powers, √ and !",
  classic: "+ − × ÷, powers, √, ! and functions",
  open: "any function, of any number",
};

/**
 * A puzzle has a key if its rules accept that key's example, so the page need not know what a rule set allows.
 * @type {(rules: Rules) => Promise<Key[]>}
 */
async function allowedKeys(rules) {
  const coinsOf = (/** @type {string} */ equation) => [...equation.replace(/\D/g, "")].map(Number);
  const verdicts = await Promise.allSettled(KEYS.map(({ example }) => judgeEquation(example, coinsOf(example), rules)));
  return KEYS.filter((_, index) => verdicts[index].status === "fulfilled");
}

/**
 * Splits a move such as `5-4=1 [e4]`. The last coin of a plan has no equation.
 * @param {string} move
 */
function partsOf(move) {
  const bracket = move.lastIndexOf("[");
  return { equation: move.slice(0, bracket).trim(), cell: move.slice(bracket + 1, -1) };
}

/** @type {(withEquation: (equation: string, cell: string) => string, alone: (cell: string) => string) => (move: string) => string} */
const worded = (withEquation, alone) => (move) => {
  const { equation, cell } = partsOf(move);
  return equation ? withEquation(equation, cell) : alone(cell);
};

const describeReturn = worded((equation, cell) => `${equation} puts ${cell} back.`, (cell) => `${cell} is the last coin. Choose a string with one coin missing.`);

/** @type {GameModule} */
export const mathrix = {
  name: "The Mathrix",
  forward: {
    goal: "Turn a line of coins into an equation to remove one. Leave one coin.",
    prompt: "Choose the first and last coins of a string.",
    left: (count) => `${counted(count, "coin")} left`,
    describe: ({ move, removed }) => `${partsOf(move).equation} removes ${removed[0]}.`,
    advise: (move) => `Play ${partsOf(move).equation} and remove ${partsOf(move).cell}.`,
    arrivals: () => [],
  },
  backward: {
    goal: "Place the last coin, then put the others back, each by an equation. Fill the board.",
    prompt: "Choose the coin that will be left at the end.",
    left: (count) => (count === 0 ? "the board is full" : `${counted(count, "coin")} to go`),
    describe: ({ move }) => describeReturn(move),
    advise: worded((equation, cell) => `Play ${equation} to put ${cell} back.`, (cell) => `Choose ${cell} as the last coin.`),
    arrivals: (move) => [partsOf(move).cell],
  },
  hasPar: false,
  format: { help: "One row to a line: coins from 0 to 5, a dot for a gap. Up to 6 by 6.", example: "1123\n1101" },
  allowance: (rules) => `You may use ${OPERATIONS[rules ?? "classic"]}.`,
  keys: (rules) => allowedKeys(rules ?? "classic"),
  lesson: (keys) => [
    {
      text: "Choose a string: two or more coins side by side in a row or column. Tap its two ends, or drag along it.",
      position: "2541/3302",
      marks: [["chosen", ["b2", "c2", "d2"]]],
    },
    {
      text: `Make a true equation of its coins, in order. Just tap the signs: − and = give 5 − 4 = 1. Equal coins, such as 3 = 3, need no signs.${keys.some(({ label }) => label === "√") ? " Pairs such as 0! = 1 and √4 = 2 work too." : ""}`,
      position: "2541/3302",
      marks: [["removable", ["b2", "c2", "d2"]]],
    },
    {
      text: "Then remove any one coin of the string. Strings cannot cross a gap, so keep the coins connected. Get down to one coin and you win.",
      position: "254./3302",
      marks: [["removed", ["d2"]]],
    },
    {
      text: "Good players plan from the end, and “From end” lets you play that way. The board starts empty, and you choose the coin that will be left last.",
      position: "..../3...",
      whole: "2541/3302",
      marks: [["moved", ["a1"]]],
    },
    {
      text: "Then choose a string with just one coin missing. Its equation puts that coin back: here 3 = 3. No such move can do harm. Fill the board and you win.",
      position: "..../33..",
      whole: "2541/3302",
      marks: [["moved", ["b1"]]],
    },
  ],
  input: (table) => new MathrixInput(table),
};
