import { openDialog, whenClosed } from "../dialog.js";
import { button, byId, element } from "../dom.js";

/** @import { Rules } from "../types.js" */

/** @type {Rules[]} Each rule set has the keys of those before it. */
const RULE_SETS = ["sums", "arithmetic", "powers", "classic", "open"];

/** @type {[symbol: string, name: string, since: Rules][]} */
const SYMBOLS = [
  ["+", "plus", "sums"],
  ["−", "minus", "sums"],
  ["×", "times", "arithmetic"],
  ["÷", "divided by", "arithmetic"],
  ["(", "open bracket", "arithmetic"],
  [")", "close bracket", "arithmetic"],
  ["=", "equals", "sums"],
  ["|", "absolute value bar", "arithmetic"],
  ["^", "to the power", "powers"],
  ["√", "square root", "powers"],
  ["!", "factorial", "powers"],
  [",", "comma", "classic"],
];

const TRIGONOMETRY = ["sin", "cos", "tan"].flatMap((name) => [name, `a${name}`, `${name}h`, `a${name}h`]);
const CLASSIC_FUNCTIONS = ["log", "alog", "ln", "exp", ...TRIGONOMETRY, "C", "P", "root"];
const OPEN_FUNCTIONS = ["floor", "ceil", "sgn"];

/** Keys that write into the equation field, starting with the coins of the chosen string. */
export class Keypad {
  #element = byId("keypad");
  #coinKeys = element("div", { class: "coins" });
  /** @type {number[]} */
  #coins = [];
  #field;

  /**
   * @param {HTMLInputElement} field
   * @param {Rules} rules
   */
  constructor(field, rules) {
    this.#field = field;
    const offers = (/** @type {Rules} */ since) => RULE_SETS.indexOf(since) <= RULE_SETS.indexOf(rules);
    const symbolKeys = SYMBOLS.filter(([, , since]) => offers(since)).map(([symbol, name]) =>
      button(symbol, () => this.#write(symbol), { "aria-label": name }),
    );
    this.#element.append(this.#coinKeys, button("⌫", () => this.#erase(), { "aria-label": "delete" }), ...symbolKeys);
    if (offers("classic")) {
      const names = offers("open") ? [...CLASSIC_FUNCTIONS, ...OPEN_FUNCTIONS] : CLASSIC_FUNCTIONS;
      this.#element.append(button("Functions", () => this.#pickFunction(names), { class: "functions" }));
    }
    this.#element.hidden = false;
    // Pressing a key must leave the caret where it is.
    this.#element.addEventListener("mousedown", (event) => event.preventDefault());
    this.#element.addEventListener("keydown", (event) => this.#moveFocus(event));
    field.addEventListener("input", () => this.#highlightNextCoin());
  }

  /** @param {number[]} coins None turns the keypad off. */
  holdCoins(coins) {
    this.#coins = coins;
    this.#coinKeys.replaceChildren(
      ...coins.map(String).map((coin) => button(coin, () => this.#write(coin), { class: "coin", "aria-label": `coin ${coin}` })),
    );
    this.#keys.forEach((key, index) => {
      key.disabled = coins.length === 0;
      key.tabIndex = index === 0 ? 0 : -1;
    });
    this.#highlightNextCoin();
  }

  get #keys() {
    return [...this.#element.querySelectorAll("button")];
  }

  #highlightNextCoin() {
    const written = this.#field.value.replace(/\D/g, "");
    const forwards = this.#coins.join("").startsWith(written);
    const next = forwards ? written.length : this.#coins.length - 1 - written.length;
    [...this.#coinKeys.children].forEach((key, index) => key.classList.toggle("primary", index === next));
  }

  /** @type {(text: string, start?: number) => void} */
  #write(text, start = this.#field.selectionStart ?? 0) {
    this.#field.setRangeText(text, start, this.#field.selectionEnd ?? start, "end");
    this.#field.dispatchEvent(new Event("input"));
  }

  /** Deletes the selection, or else one symbol or function name. */
  #erase() {
    const start = this.#field.selectionStart ?? 0;
    const previous = this.#field.value.slice(0, start).match(/([a-z]+\(|.)$/i)?.[0] ?? "";
    this.#write("", start === this.#field.selectionEnd ? start - previous.length : start);
  }

  /** @param {string[]} names */
  async #pickFunction(names) {
    const { selectionStart, selectionEnd } = this.#field;
    const dialog = openDialog(
      "Functions",
      element("div", { class: "function-keys" }, ...names.map((name) => button(name, () => dialog.close(name)))),
      element("p", { class: "muted" }, "Angles are in radians. With two coins: C(5,2), P(5,2), root(2,4), log(2,4)."),
      button("Cancel", () => dialog.close()),
    );
    const name = await whenClosed(dialog);
    // Chromium gives the focus back with the caret at the start.
    this.#field.setSelectionRange(selectionStart, selectionEnd);
    if (name && !this.#field.disabled) this.#write(`${name}(`);
  }

  /**
   * The keypad is one stop for Tab, and arrows move within it.
   * @param {KeyboardEvent} event
   */
  #moveFocus(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const keys = this.#keys;
    const current = keys.findIndex((key) => key === event.target);
    const next = keys[(current + step + keys.length) % keys.length];
    for (const key of keys) key.tabIndex = key === next ? 0 : -1;
    next.focus();
  }
}
