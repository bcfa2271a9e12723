// The keypad's keys, and what each does to an equation. The coins come in order, so a key writes them
// too: with 5 4 1 chosen, − and = give 5−4=1.

import { judgeEquation } from "../../rules/index.js";

/** @import { Rules } from "../../types.js" */
/** @typedef {"between" | "before" | "after" | "around"} Place Where a sign stands to a coin. */
/**
 * @typedef {object} Key
 * @property {string} label
 * @property {string} name
 * @property {string} text
 * @property {Place} place
 * @property {boolean} isFunction
 * @property {string} example A true equation that uses this key.
 */

/** @type {[label: string, name: string, place: Place, example: string, text?: string][]} */
const SIGNS = [
  ["+", "plus", "between", "1+1=2"],
  ["−", "minus", "between", "2−1=1"],
  ["×", "times", "between", "2×2=4"],
  ["÷", "divided by", "between", "4÷2=2"],
  ["(", "open bracket", "before", "(1+1)=2"],
  [")", "close bracket", "after", "(1+1)=2"],
  ["=", "equals", "between", "1=1"],
  ["±", "negative", "before", "−1=−1", "−"],
  ["|", "absolute value bar", "around", "|1|=1"],
  ["^", "to the power", "between", "2^2=4"],
  ["√", "square root", "before", "√4=2"],
  ["!", "factorial", "after", "0!=1"],
  [",", "comma", "between", "C(2,1)=2"],
];

/** Each function is named by the start of its example. */
const FUNCTIONS = [
  ["log(1)=0", "alog(0)=1", "ln(1)=0", "exp(0)=1"],
  ["sin(0)=0", "asin(0)=0", "sinh(0)=0", "asinh(0)=0"],
  ["cos(0)=1", "acos(1)=0", "cosh(0)=1", "acosh(1)=0"],
  ["tan(0)=0", "atan(0)=0", "tanh(0)=0", "atanh(0)=0"],
  ["C(2,1)=2", "P(2,1)=2", "root(2,4)=2"],
  ["floor(1)=1", "ceil(1)=1", "sgn(1)=1"],
].flat();

/** @type {Key[]} */
const KEYS = [
  ...SIGNS.map(([label, name, place, example, text = label]) => ({ label, name, text, place, example, isFunction: false })),
  ...FUNCTIONS.map((example) => {
    const [name] = example.split("(");
    return /** @type {Key} */ ({ label: name, name, text: `${name}(`, place: "before", example, isFunction: true });
  }),
];

/**
 * A puzzle has a key if its rules accept that key's example, so the page need not know what a rule set allows.
 * @type {(rules: Rules) => Promise<Key[]>}
 */
export async function allowedKeys(rules) {
  const coinsOf = (/** @type {string} */ equation) => [...equation.replace(/\D/g, "")].map(Number);
  const verdicts = await Promise.allSettled(KEYS.map(({ example }) => judgeEquation(example, coinsOf(example), rules)));
  return KEYS.filter((_, index) => verdicts[index].status === "fulfilled");
}

/**
 * The places in the string of the coins, in the order in which this equation takes them.
 * @type {(equation: string, coins: number[]) => {written: number[], coming: number[]}}
 */
export function orderOfCoins(equation, coins) {
  const digits = equation.replace(/\D/g, "");
  const order = [...coins.keys()];
  if (!coins.join("").startsWith(digits)) order.reverse();
  return { written: order.slice(0, digits.length), coming: order.slice(digits.length) };
}

/** @type {(equation: string, coins: number[]) => string} */
const withNextCoin = (equation, coins) => equation + (coins[orderOfCoins(equation, coins).coming[0]] ?? "");

/** @param {string} equation */
const hasOpenBar = (equation) => equation.split("|").length % 2 === 0;

/** @param {string} equation */
const endsWithValue = (equation) => /[\d)!]\s*$/.test(equation) || (equation.endsWith("|") && !hasOpenBar(equation));

/**
 * Presses a key at the end of an equation.
 * @type {(equation: string, key: Key, coins: number[]) => string}
 */
export function afterKey(equation, { text, place }, coins) {
  const start = endsWithValue(equation) ? equation : withNextCoin(equation, coins);
  if (place === "between") return withNextCoin(start + text, coins);
  if (place === "after" || (place === "around" && hasOpenBar(start))) return start + text;
  return start.replace(/\d\D*$/, (lastCoin) => text + lastCoin);
}
