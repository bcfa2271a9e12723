import { judgeEquation } from "../../rules/index.js";
import { inSigns, say } from "../../words.js";
import { MathrixInput } from "./input.js";
import { KEYS } from "./keys.js";

/** @import { GameModule } from "../index.js" */
/** @import { Rules } from "../../types.js" */
/** @import { Key } from "./keys.js" */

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

/** @type {(withEquation: string, move: string, alone?: string) => string} */
function worded(withEquation, move, alone = withEquation) {
  const { equation, cell } = partsOf(move);
  return say(equation ? withEquation : alone, { equation: inSigns(equation), cell });
}

/** @type {GameModule} */
export const mathrix = {
  forward: {
    phrases: "mathrix",
    describe: ({ move }) => worded("mathrix-played", move),
    advise: (move) => worded("mathrix-advice", move),
    arrivals: () => [],
  },
  backward: {
    phrases: "plan",
    describe: ({ move }) => worded("plan-played", move, "plan-began"),
    advise: (move) => worded("plan-advice", move, "plan-first-advice"),
    arrivals: (move) => [partsOf(move).cell],
  },
  hasPar: false,
  example: "1123\n1101",
  keys: (rules) => allowedKeys(rules ?? "classic"),
  lesson: (keys) => [
    {
      text: say("mathrix-lesson-string"),
      position: "2541/3302",
      marks: [["chosen", ["b2", "c2", "d2"]]],
    },
    {
      text: `${say("mathrix-lesson-equation")} ${keys.some(({ label }) => label === "√") ? say("mathrix-lesson-pairs") : ""}`.trim(),
      position: "2541/3302",
      marks: [["removable", ["b2", "c2", "d2"]]],
    },
    {
      text: say("mathrix-lesson-remove"),
      position: "254./3302",
      marks: [["removed", ["d2"]]],
    },
    {
      text: say("mathrix-lesson-last"),
      position: "..../3...",
      whole: "2541/3302",
      marks: [["moved", ["a1"]]],
    },
    {
      text: say("mathrix-lesson-return"),
      position: "..../33..",
      whole: "2541/3302",
      marks: [["moved", ["b1"]]],
    },
  ],
  input: (table) => new MathrixInput(table),
};
