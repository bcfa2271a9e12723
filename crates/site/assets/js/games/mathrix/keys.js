// The keypad's keys.

/** @typedef {"between" | "before" | "after" | "around"} Place Where a sign stands to a coin. */
/**
 * @typedef {object} Key
 * @property {string} label
 * @property {string} name A sign's name is that of its phrase.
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
  ["÷", "divide", "between", "4÷2=2"],
  ["(", "open", "before", "(1+1)=2"],
  [")", "close", "after", "(1+1)=2"],
  ["=", "equals", "between", "1=1"],
  ["±", "negative", "before", "−1=−1", "−"],
  ["|", "bar", "around", "|1|=1"],
  ["^", "power", "between", "2^2=4"],
  ["√", "root", "before", "√4=2"],
  ["!", "factorial", "after", "0!=1"],
  [",", "comma", "between", "C(2,1)=2"],
];

/** Each function is named by the start of its example. */
const FUNCTIONS = [
  ["log(1)=0", "alog(0)=1", "ln(1)=0", "exp(0)=1"],
  ["sin(0)=0", "asin(0)=0", "sinh(0)=0", "asinh(0)=0"],
  ["cos(0)=1", "acos(1)=0", "cosh(0)=1", "acosh(1)=0"],
  ["tan(0)=0", "atan(0)=0", "tanh(0)=0", "atanh(0)=0"],
  ["C(2,1)=2", "P(2,1)=2", "root(2,4)=2", "log_2(4)=2"],
  ["floor(1)=1", "ceil(1)=1", "sgn(1)=1"],
].flat();

/** @type {Key[]} */
export const KEYS = [
  ...SIGNS.map(([label, name, place, example, text = label]) => ({ label, name, text, place, example, isFunction: false })),
  ...FUNCTIONS.map((example) => {
    const [text] = example.split(/\d/);
    const name = text.replace("(", "");
    return /** @type {Key} */ ({ label: name, name, text, place: "before", example, isFunction: true });
  }),
];
