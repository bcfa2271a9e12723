import { find } from "../../dom.js";
import { judgeEquation } from "../../rules/index.js";
import { explain } from "../../wording.js";
import { say } from "../../words.js";
import { Keypad } from "./keypad.js";

/** @import { Rules } from "../../types.js" */
/** @import { Key } from "./keys.js" */

/** The field in which a string's equation is written, with its keypad. */
export class EquationForm {
  element = find("#equation-form", HTMLFormElement);
  field = find("#equation", HTMLTextAreaElement);
  isTrue = false;
  /** @type {number[]} */
  #coins = [];
  /** What the form wrote by itself, for two equal coins. */
  #given = "";
  /** Counts edits, so that a late verdict on an older equation is dropped. */
  #revision = 0;
  #rules;

  /**
   * @param {Rules} rules
   * @param {Key[]} keys
   */
  constructor(rules, keys) {
    this.#rules = rules;
    this.keypad = new Keypad(this.field, keys);
    this.element.hidden = false;
    this.field.addEventListener("input", () => this.#changed());
    // The field has several lines only so that a long equation can wrap. A phone's keyboard names no key.
    this.field.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      this.element.requestSubmit();
    });
    addEventListener("keydown", (event) => this.#catchTyping(event), { capture: true });
  }

  get text() {
    return this.field.value.replaceAll("\n", " ").trim();
  }

  /** Whether the player has written something, which a slip of the finger must not wipe. */
  get hasWork() {
    return this.text !== "" && this.text !== this.#given;
  }

  /** @param {number[]} coins None turns the form off. */
  holdCoins(coins) {
    if (coins.length === 0 && this.field.disabled) return;
    this.#coins = coins;
    this.#given = coins.length === 2 && coins[0] === coins[1] ? coins.join("=") : "";
    this.field.value = this.#given;
    this.field.placeholder = coins.length > 0 ? coins.join("  …  ") : say("choose-string");
    for (const control of this.element.querySelectorAll("textarea, button")) control.toggleAttribute("disabled", coins.length === 0);
    this.keypad.holdCoins(coins);
    this.#changed();
  }

  /** On a touch screen the focus would raise a keyboard over the keypad. */
  offerFocus() {
    const usingKeys = document.activeElement?.matches(":focus-visible");
    if (usingKeys || matchMedia("(pointer: fine)").matches) this.field.focus({ preventScroll: true });
  }

  /** @returns {Promise<{fault: string | null} | null>} Null if the equation has changed meanwhile. */
  async judge() {
    const revision = this.#revision;
    const fault = await judgeEquation(this.text, this.#coins, this.#rules).catch(explain);
    if (revision !== this.#revision) return null;
    this.#showTruth(fault === null);
    return { fault };
  }

  /** @param {boolean} isTrue */
  #showTruth(isTrue) {
    this.isTrue = isTrue;
    this.element.classList.toggle("true", isTrue);
  }

  #changed() {
    this.#revision++;
    this.#showTruth(false);
    // The style sheet shrinks a long equation, and then wraps it.
    this.field.style.setProperty("--length", String(this.field.value.length || 1));
  }

  /**
   * While a string is chosen, typing belongs to its equation, wherever the focus is, and is no shortcut.
   * @param {KeyboardEvent} event
   */
  #catchTyping(event) {
    const isTyping = (/^\S$/.test(event.key) || event.key === "Backspace") && !event.ctrlKey && !event.metaKey;
    if (!isTyping || this.field.disabled || event.target === this.field || document.querySelector("dialog[open]")) return;
    this.field.focus({ preventScroll: true });
    if (!this.hasWork) this.field.select();
    event.stopPropagation();
  }
}
