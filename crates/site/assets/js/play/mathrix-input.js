import { judgeEquation } from "../api.js";
import { areNeighbours, gaplessLine, piecesOf } from "../board/geometry.js";
import { byId, find } from "../dom.js";
import { explain, sentence } from "../wording.js";
import { Keypad } from "./keypad.js";

/** @import { Table } from "./table.js" */

/** Leads through a Mathrix move: a string, its equation, and the coin to remove. */
export class MathrixInput {
  /** @type {string[]} */
  #string = [];
  #form = byId("equation-form");
  #field = find("#equation", HTMLInputElement);
  /** Counts edits, so that a late verdict on an older equation is dropped. */
  #revision = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.board = table.board;
    this.rules = table.playthrough.puzzle.rules;
    this.keypad = new Keypad(this.#field, this.rules ?? "classic");
    this.#form.hidden = false;
    this.#field.addEventListener("input", () => {
      this.#revision++;
      this.#check({ asked: false });
    });
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await this.#check({ asked: true })) this.board.cells.get(this.#string[0])?.focus({ preventScroll: true });
    });
    table.addEventListener("redraw", () => this.#setString([]));
  }

  /** @param {string} cell */
  choose(cell) {
    const string = this.#string;
    const equation = this.#field.value.trim();
    if (!piecesOf(this.#position).has(cell)) this.#chooseGap(cell);
    else if (equation && string.includes(cell)) this.#remove(cell, equation);
    else if (string.length === 1 && cell === string[0]) this.table.redraw();
    else if (string.length === 1) this.#finishString(string[0], cell);
    else this.#select((equation ? null : this.#extendedTo(cell)) ?? [cell]);
  }

  /** @type {(from: string, over: string | null) => void} */
  drag(from, over) {
    // A shaky press on a coin must not wipe the equation.
    if (over && over !== from) this.#setString(gaplessLine(this.#position, from, over) ?? [from]);
  }

  /** @type {(from: string, over: string | null) => void} */
  drop(from, over) {
    if (over === from) this.choose(from);
    else if (over) this.#finishString(from, over);
    else this.table.redraw();
  }

  get #position() {
    return this.table.playthrough.position;
  }

  get #coins() {
    const pieces = piecesOf(this.#position);
    return this.#string.map((cell) => Number(pieces.get(cell)));
  }

  /**
   * The equation is judged first, because the server also takes a move that has none.
   * @type {(cell: string, equation: string) => Promise<void>}
   */
  async #remove(cell, equation) {
    const isTrue = this.#form.classList.contains("true") || (await this.#check({ asked: true }));
    if (isTrue) await this.table.submit(`${equation} [${cell}]`);
  }

  /**
   * A slip of the finger must not wipe the equation, nor a double click the news of the move.
   * @param {string} cell
   */
  #chooseGap(cell) {
    if (this.#field.value.trim()) this.table.say(`${cell} is empty. Your equation is kept.`);
    else if (this.table.playthrough.lastStep?.removed.includes(cell)) this.table.redraw();
    else this.table.redraw(`${cell} is empty.`);
  }

  /**
   * Lets a string be tapped out coin by coin.
   * @param {string} cell
   */
  #extendedTo(cell) {
    const last = this.#string.at(-1);
    if (!last || this.#string.includes(cell) || !areNeighbours(last, cell)) return null;
    return gaplessLine(this.#position, this.#string[0], cell);
  }

  /** @type {(start: string, end: string) => void} */
  #finishString(start, end) {
    const line = gaplessLine(this.#position, start, end);
    if (line) return this.#select(line);
    const restart = piecesOf(this.#position).has(end) ? end : start;
    this.#setString([restart]);
    this.table.say(`A string lies in one row or column, with no gap. Starting again from ${restart}.`, "bad");
  }

  /** @param {string[]} cells */
  #select(cells) {
    this.#setString(cells);
    if (cells.length === 1) return this.table.say(`${cells[0]} chosen. Now choose the other end of the string.`);
    this.#promptForEquation();
    this.#focusField();
  }

  #focusField() {
    // On a touch screen the focus would raise a keyboard over the keypad.
    const usingKeys = document.activeElement?.matches(":focus-visible");
    if (usingKeys || matchMedia("(pointer: fine)").matches) this.#field.focus({ preventScroll: true });
  }

  #promptForEquation() {
    if (this.table.advice) this.table.say(this.table.advice, "hint");
    else this.table.say(`Make an equation of ${this.#coins.join(", ")}, in that order or backwards.`);
  }

  /** @param {string[]} cells */
  #setString(cells) {
    const complete = cells.length > 1;
    const controlHasFocus = document.activeElement?.closest("#equation-form, #keypad");
    if (!complete && controlHasFocus) this.board.cells.get(this.#string[0])?.focus({ preventScroll: true });
    this.#string = cells;
    this.#revision++;
    this.#field.value = "";
    this.#field.placeholder = complete ? this.#coins.join("  …  ") : "Choose a string of coins";
    this.#field.disabled = find("#check", HTMLButtonElement).disabled = !complete;
    this.keypad.holdCoins(complete ? this.#coins : []);
    this.board.mark("chosen", cells);
    this.#showTruth(false);
  }

  /** @param {boolean} isTrue */
  #showTruth(isTrue) {
    this.#form.classList.toggle("true", isTrue);
    this.board.mark("removable", isTrue ? this.#string : []);
  }

  /**
   * A true equation is noticed as it is typed; a fault is named only when the player asks.
   * @param {{asked: boolean}} options
   * @returns {Promise<boolean>} Whether it is true, and unchanged since.
   */
  async #check({ asked }) {
    const revision = this.#revision;
    const equation = this.#field.value;
    if (!asked) {
      this.#showTruth(false);
      const showsVerdict = byId("status").matches("[data-tone=good], [data-tone=bad]");
      if (showsVerdict) this.#promptForEquation();
      if (!equation.includes("=")) return false;
    }
    const verdict = await judgeEquation(equation, this.#coins, this.rules).catch((error) => ({
      valid: /** @type {const} */ (false),
      reason: explain(error),
    }));
    if (revision !== this.#revision) return false;
    this.#showTruth(verdict.valid);
    if (verdict.valid) {
      this.table.say(`True. ${this.table.advice || "Now choose the coin to remove."}`, "good");
    } else if (asked) {
      this.table.say(sentence(verdict.reason), "bad");
      // Outside the field, the letters of a correction would be taken for shortcuts.
      this.#focusField();
    }
    return verdict.valid;
  }
}
