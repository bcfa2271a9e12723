import { openDialog, whenClosed } from "../../dialog.js";
import { button, byId, element } from "../../dom.js";
import { inSigns, say } from "../../words.js";
import { keyed } from "./keying.js";

/** @import { Tap } from "./keying.js" */
/** @import { Key } from "./keys.js" */

/** Keys that write into the equation field, below the coins of the chosen string. */
export class Keypad {
  #element = byId("keypad");
  #coinKeys = element("div", { class: "coins", "data-placeholder": say("coins-appear-here") });
  /** @type {number[]} */
  #coins = [];
  #typed = "";
  /** @type {Tap[]} Those since the last typing. */
  #taps = [];
  #field;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {Key[]} keys
   */
  constructor(field, keys) {
    this.#field = field;
    const signKey = (/** @type {Key} */ { label, name, text, place }) =>
      button(inSigns(label), () => this.#press({ text: inSigns(text), place }), { "aria-label": say(`key-${name}`) });
    const signs = keys.filter((key) => !key.isFunction).map(signKey);
    this.#element.append(this.#coinKeys, button("⌫", () => this.#erase(), { "aria-label": say("key-delete"), class: "erase" }), ...signs);
    const functions = keys.filter((key) => key.isFunction);
    if (functions.length > 0) {
      this.#element.append(button("sin…", () => this.#pickFunction(functions), { class: "functions", "aria-label": say("key-functions") }));
    }
    this.#element.hidden = false;
    // Pressing a key must leave the caret where it is.
    this.#element.addEventListener("mousedown", (event) => event.preventDefault());
    this.#element.addEventListener("keydown", (event) => this.#moveFocus(event));
    field.addEventListener("input", (event) => event.isTrusted && this.#takeAsTyped(field.value));
  }

  /** @param {number[]} coins None turns the keypad off. */
  holdCoins(coins) {
    this.#coins = coins;
    const coinKey = (/** @type {string} */ text, /** @type {number} */ index) =>
      button(text, () => this.#press({ text, place: "coin", index }), { class: "coin", "aria-label": say("cell-coin", { value: text }) });
    this.#coinKeys.replaceChildren(...coins.map(String).map(coinKey));
    this.#keys.forEach((key, index) => {
      key.disabled = coins.length === 0;
      key.tabIndex = index === 0 ? 0 : -1;
    });
    // The first tap replaces an equation that the form wrote by itself.
    this.#takeAsTyped("");
  }

  /** Whether the equation was last changed by a tap, and no tap is still to come as far as can be told. */
  get hasFinished() {
    return this.#taps.length > 0 && this.#equation.isFinished;
  }

  get #equation() {
    return keyed(this.#typed, this.#taps, this.#coins);
  }

  get #keys() {
    return [...this.#element.querySelectorAll("button")];
  }

  /** Anywhere else, the player is mending the equation, and a key writes only itself. */
  get #isAtEnd() {
    return this.#field.selectionStart === this.#field.value.length;
  }

  /** @param {string} text */
  #takeAsTyped(text) {
    this.#typed = text;
    this.#taps = [];
    this.#showWrittenCoins();
  }

  #showWrittenCoins() {
    const { written } = this.#equation;
    [...this.#coinKeys.children].forEach((key, index) => key.classList.toggle("primary", written.includes(index)));
  }

  /** @param {Tap} tap */
  #press(tap) {
    if (!this.#isAtEnd) return this.#mend(tap.text, this.#field.selectionStart);
    this.#taps.push(tap);
    return this.#showTaps();
  }

  #showTaps() {
    this.#field.setRangeText(this.#equation.text, 0, this.#field.value.length, "end");
    this.#showWrittenCoins();
    this.#field.dispatchEvent(new Event("input"));
  }

  /**
   * Replaces all from `start` to the end of the selection, as typing would.
   * @type {(text: string, start: number) => void}
   */
  #mend(text, start) {
    this.#field.setRangeText(text, start, this.#field.selectionEnd, "end");
    this.#takeAsTyped(this.#field.value);
    this.#field.dispatchEvent(new Event("input"));
  }

  /** Takes back the last tap. After typing, it deletes the selection, or one symbol or function name. */
  #erase() {
    const { selectionStart, selectionEnd, value } = this.#field;
    // With nothing typed or tapped, the field holds at most what the form wrote by itself.
    if (this.#isAtEnd && (this.#taps.length > 0 || !this.#typed)) {
      // A coin that is taken back may be filled in again.
      do this.#taps.pop();
      while (this.#taps.length > 0 && this.#equation.text === value);
      return this.#showTaps();
    }
    const previous = value.slice(0, selectionStart).match(/([a-z]+[(_]|.)$/i)?.[0] ?? "";
    return this.#mend("", selectionStart === selectionEnd ? selectionStart - previous.length : selectionStart);
  }

  /** @param {Key[]} keys */
  async #pickFunction(keys) {
    const { selectionStart, selectionEnd } = this.#field;
    const dialog = openDialog(
      say("functions"),
      element("div", { class: "function-keys" }, ...keys.map(({ name }) => button(name, () => dialog.close(name)))),
      element("p", { class: "muted" }, say("functions-about")),
      button(say("cancel"), () => dialog.close()),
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
