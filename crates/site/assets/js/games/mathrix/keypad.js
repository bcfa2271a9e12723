import { openDialog, whenClosed } from "../../dialog.js";
import { button, byId, element } from "../../dom.js";
import { afterKey, orderOfCoins } from "./keys.js";

/** @import { Key } from "./keys.js" */

/** Keys that write into the equation field, below the coins of the chosen string. */
export class Keypad {
  #element = byId("keypad");
  #coinKeys = element("div", { class: "coins" });
  /** @type {number[]} */
  #coins = [];
  /** @type {string[]} The equation before each key that has been pressed since the last typing. */
  #earlier = [];
  /** Equal coins at both ends cannot show which came first, so the key that was pressed is remembered. */
  #isReversed = false;
  #field;

  /**
   * @param {HTMLInputElement} field
   * @param {Key[]} keys
   */
  constructor(field, keys) {
    this.#field = field;
    const signs = keys.filter((key) => !key.isFunction).map((key) => button(key.label, () => this.#press(key), { "aria-label": key.name }));
    this.#element.append(this.#coinKeys, button("⌫", () => this.#erase(), { "aria-label": "delete", class: "erase" }), ...signs);
    const functions = keys.filter((key) => key.isFunction);
    if (functions.length > 0) {
      this.#element.append(button("sin…", () => this.#pickFunction(functions), { class: "functions", "aria-label": "sin and other functions" }));
    }
    this.#element.hidden = false;
    // Pressing a key must leave the caret where it is.
    this.#element.addEventListener("mousedown", (event) => event.preventDefault());
    this.#element.addEventListener("keydown", (event) => this.#moveFocus(event));
    field.addEventListener("input", (event) => {
      if (event.isTrusted) this.#earlier = [];
      this.#showWrittenCoins();
    });
  }

  /** @param {number[]} coins None turns the keypad off. */
  holdCoins(coins) {
    this.#coins = coins;
    this.#isReversed = false;
    this.#earlier = [];
    this.#coinKeys.replaceChildren(
      ...coins.map((coin, index) => button(String(coin), () => this.#pressCoin(index), { class: "coin", "aria-label": `coin ${coin}` })),
    );
    this.#keys.forEach((key, index) => {
      key.disabled = coins.length === 0;
      key.tabIndex = index === 0 ? 0 : -1;
    });
    this.#showWrittenCoins();
  }

  get #keys() {
    return [...this.#element.querySelectorAll("button")];
  }

  /** Anywhere else, the player is mending the equation, and a key writes only itself. */
  get #isAtEnd() {
    return this.#field.selectionStart === this.#field.value.length;
  }

  get #coinsInOrder() {
    return this.#isReversed ? [...this.#coins].reverse() : this.#coins;
  }

  /** @param {number} index */
  #isWritten(index) {
    const place = this.#isReversed ? this.#coins.length - 1 - index : index;
    return orderOfCoins(this.#field.value, this.#coinsInOrder).written.includes(place);
  }

  #showWrittenCoins() {
    if (this.#field.value === "") this.#isReversed = false;
    [...this.#coinKeys.children].forEach((key, index) => key.classList.toggle("primary", this.#isWritten(index)));
  }

  /** @param {Key} key */
  #press(key) {
    if (this.#isAtEnd) this.#write(afterKey(this.#field.value, key, this.#coinsInOrder), 0);
    else this.#write(key.text);
  }

  /**
   * A player may tap the coins as well as the signs. One that a sign has already brought is not doubled.
   * @param {number} index
   */
  #pressCoin(index) {
    const coin = String(this.#coins[index]);
    const digits = this.#field.value.replace(/\D/g, "");
    if (digits === "") this.#isReversed = index === this.#coins.length - 1;
    const isWritten = digits.endsWith(coin) || this.#isWritten(index);
    if (!this.#isAtEnd || !isWritten || !/[\d)!|]$/.test(this.#field.value)) this.#write(coin);
  }

  /** @type {(text: string, start?: number) => void} */
  #write(text, start = this.#field.selectionStart ?? 0) {
    this.#earlier.push(this.#field.value);
    this.#replace(text, start);
  }

  /** @type {(text: string, start: number) => void} */
  #replace(text, start) {
    this.#field.setRangeText(text, start, this.#field.selectionEnd ?? start, "end");
    if (this.#isAtEnd) this.#field.scrollLeft = this.#field.scrollWidth;
    this.#field.dispatchEvent(new Event("input"));
  }

  /** Takes back the last key. After typing, it deletes the selection, or one symbol or function name. */
  #erase() {
    const earlier = this.#isAtEnd ? this.#earlier.pop() : undefined;
    if (earlier !== undefined) return this.#replace(earlier, 0);
    this.#earlier = [];
    const start = this.#field.selectionStart ?? 0;
    const previous = this.#field.value.slice(0, start).match(/([a-z]+\(|.)$/i)?.[0] ?? "";
    return this.#replace("", start === this.#field.selectionEnd ? start - previous.length : start);
  }

  /** @param {Key[]} keys */
  async #pickFunction(keys) {
    const { selectionStart, selectionEnd } = this.#field;
    const dialog = openDialog(
      "Functions",
      element("div", { class: "function-keys" }, ...keys.map(({ name }) => button(name, () => dialog.close(name)))),
      element("p", { class: "muted" }, "Angles are in radians. With two coins: C(5,2), P(5,2), root(2,4), log(2,4)."),
      button("Cancel", () => dialog.close()),
    );
    const chosen = await whenClosed(dialog);
    const key = keys.find(({ name }) => name === chosen);
    // Chromium gives the focus back with the caret at the start.
    this.#field.setSelectionRange(selectionStart, selectionEnd);
    if (key && !this.#field.disabled) this.#press(key);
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
