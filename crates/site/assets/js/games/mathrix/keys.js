// The keypad's keys, and what each does to an equation. The coins come in order, so a key writes them
// too: with 5 4 1 chosen, − and = give 5−4=1.

/** @import { Rules } from "../../types.js" */
/** @typedef {"between" | "before" | "after" | "around"} Place Where a sign stands to a coin. */
/** @typedef {{label: string, name: string, text: string, place: Place}} Key */

/** @type {Rules[]} Each rule set has the keys of those before it. */
const RULE_SETS = ["sums", "arithmetic", "powers", "classic", "open"];

/** @type {(rules: Rules, since: Rules) => boolean} */
export const offers = (rules, since) => RULE_SETS.indexOf(since) <= RULE_SETS.indexOf(rules);

/** @type {[label: string, name: string, place: Place, since: Rules, text?: string][]} */
const SIGNS = [
  ["+", "plus", "between", "sums"],
  ["−", "minus", "between", "sums"],
  ["×", "times", "between", "arithmetic"],
  ["÷", "divided by", "between", "arithmetic"],
  ["(", "open bracket", "before", "arithmetic"],
  [")", "close bracket", "after", "arithmetic"],
  ["=", "equals", "between", "sums"],
  ["±", "negative", "before", "arithmetic", "−"],
  ["|", "absolute value bar", "around", "arithmetic"],
  ["^", "to the power", "between", "powers"],
  ["√", "square root", "before", "powers"],
  ["!", "factorial", "after", "powers"],
  [",", "comma", "between", "classic"],
];

const TRIGONOMETRY = ["sin", "cos", "tan"].flatMap((name) => [name, `a${name}`, `${name}h`, `a${name}h`]);
const CLASSIC_FUNCTIONS = ["log", "alog", "ln", "exp", ...TRIGONOMETRY, "C", "P", "root"];
const OPEN_FUNCTIONS = ["floor", "ceil", "sgn"];

/** @type {(rules: Rules) => Key[]} */
export const signKeys = (rules) =>
  SIGNS.filter(([, , , since]) => offers(rules, since)).map(([label, name, place, , text = label]) => ({ label, name, text, place }));

/** @type {(rules: Rules) => Key[]} */
export function functionKeys(rules) {
  const names = [...(offers(rules, "classic") ? CLASSIC_FUNCTIONS : []), ...(offers(rules, "open") ? OPEN_FUNCTIONS : [])];
  return names.map((name) => ({ label: name, name, text: `${name}(`, place: "before" }));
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
