import { areNeighbours, gaplessLine, piecesOf } from "../../board/geometry.js";
import { byId } from "../../dom.js";
import { say } from "../../words.js";
import { EquationForm } from "./equation-form.js";

/** @import { Table } from "../../play/table.js" */

/** Leads through a Mathrix move: a string, its equation, and the coin to remove or put back. */
export class MathrixInput {
  /** @type {string[]} */
  #string = [];
  /** @type {string | null} A first touch here was taken for a slip, so a second is meant. */
  #warnedAt = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.board = table.board;
    this.playthrough = table.playthrough;
    this.form = new EquationForm(this.playthrough.puzzle.rules ?? "classic", this.playthrough.puzzle.keys);
    this.form.field.addEventListener("input", () => this.#edited());
    this.form.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await this.#judgeAndGoOn({ asked: true })) this.board.cells.get(this.#string[0])?.focus({ preventScroll: true });
    });
    byId("clear").addEventListener("click", () => table.redraw());
    table.addEventListener("redraw", () => this.#setString([]));
    table.addEventListener("advice", () => this.#followAdvice());
  }

  /** @param {string} cell */
  choose(cell) {
    const string = this.#string;
    if (!piecesOf(this.#coinsInView).has(cell)) this.#chooseGap(cell);
    else if (this.#needsLastCoin) this.#beginWith(cell);
    else if (this.form.text && string.includes(cell)) this.#playOn(cell);
    else if (this.#advice && string.includes(cell)) this.#promptForEquation();
    else if (this.#keepsWork(cell)) return;
    else if (string.length === 1 && cell === string[0]) this.table.redraw();
    else if (string.length === 1) this.#finishString(string[0], cell);
    else this.#select(this.#extendedTo(cell) ?? [cell]);
  }

  /** @type {(from: string, over: string) => void} */
  drag(from, over) {
    if (over !== from && !this.form.hasWork) this.board.mark("chosen", gaplessLine(this.#coinsInView, from, over) ?? [from]);
  }

  /** @type {(from: string, over: string | null) => void} */
  drop(from, over) {
    this.board.mark("chosen", this.#string);
    if (over === from || (over && this.#needsLastCoin)) this.choose(from);
    else if (over && !this.#keepsWork(`${from} to ${over}`)) this.#finishString(from, over);
  }

  /** A plan can be stuck only because of its last coin. */
  get #needsLastCoin() {
    const { backward, lastStep } = this.playthrough;
    return backward && (!lastStep || lastStep.stuck);
  }

  /** @param {string} cell */
  #beginWith(cell) {
    if (this.playthrough.canUndo) {
      this.playthrough.goTo(0);
      this.table.redraw();
    }
    this.table.submit(`[${cell}]`);
  }

  /** Planning from the end, a string may run through the coins that are not back yet. */
  get #coinsInView() {
    return this.playthrough.backward ? this.playthrough.puzzle.position : this.playthrough.position;
  }

  get #coins() {
    const pieces = piecesOf(this.#coinsInView);
    return this.#string.map((cell) => Number(pieces.get(cell)));
  }

  /** @param {string[]} cells */
  #missingOf(cells) {
    const present = piecesOf(this.playthrough.position);
    return cells.filter((cell) => !present.has(cell));
  }

  /** @param {string} cell */
  async #playOn(cell) {
    const equation = this.form.text;
    if (this.playthrough.backward) await this.#judgeAndGoOn({ asked: true });
    else if (this.form.isTrue || (await this.#judgeAndGoOn({ asked: true }))) await this.table.submit(`${equation} [${cell}]`);
  }

  /** @param {string} touch */
  #keepsWork(touch) {
    if (!this.form.hasWork || this.#warnedAt === touch) return false;
    this.#warnedAt = touch;
    this.table.say(`${say("equation-kept")} ${say("again-to-leave")}`);
    return true;
  }

  /**
   * A double click must not wipe the news of the move.
   * @param {string} cell
   */
  #chooseGap(cell) {
    if (this.form.hasWork) this.table.say(`${say("is-empty", { cell })} ${say("equation-kept")}`);
    else if (this.playthrough.lastStep?.removed.includes(cell)) this.table.redraw();
    else this.table.redraw(say("is-empty", { cell }));
  }

  /**
   * Lets a string be tapped out coin by coin.
   * @param {string} cell
   */
  #extendedTo(cell) {
    const last = this.#string.at(-1);
    if (!last || this.#string.includes(cell) || !areNeighbours(last, cell)) return null;
    return gaplessLine(this.#coinsInView, this.#string[0], cell);
  }

  /** @type {(start: string, end: string) => void} */
  #finishString(start, end) {
    const line = gaplessLine(this.#coinsInView, start, end);
    if (line) return this.#select(line);
    const restart = piecesOf(this.#coinsInView).has(end) ? end : start;
    this.#setString([restart]);
    return this.table.say(say("not-a-string", { cell: restart }), "bad");
  }

  /** @param {string[]} cells */
  #select(cells) {
    if (cells.length > 1 && this.playthrough.backward && this.#missingOf(cells).length !== 1) {
      this.#setString([]);
      this.table.say(say("one-must-be-missing"), "bad");
      return;
    }
    this.#setString(cells);
    if (cells.length === 1) this.table.say(say("choose-other-end", { cell: cells[0] }));
    else if (this.form.text) this.#judgeAndGoOn({ asked: true });
    else {
      this.#promptForEquation();
      this.form.offerFocus();
    }
  }

  /** The string of a hinted move is chosen for the player, unless they are writing an equation. */
  #followAdvice() {
    const cells = this.table.advice?.cells ?? [];
    const wasChosen = this.#advice !== null;
    if (cells.length < 2 || this.form.hasWork || (wasChosen && this.form.text)) return;
    const written = this.table.advice?.move.replace(/\[.*|\D/g, "");
    this.#setString(cells);
    // Equal coins come with their equation, so a tap that is meant to choose them would remove one.
    if (this.form.text) this.#setString([]);
    else if (this.#coins.join("") !== written) this.#setString([...cells].reverse());
  }

  /** A hint is about one string, and says nothing over another. */
  get #advice() {
    const { advice } = this.table;
    const isOurs = advice?.cells.length === this.#string.length && advice.cells.every((cell) => this.#string.includes(cell));
    return isOurs ? advice.text : null;
  }

  #promptForEquation() {
    if (this.#advice) this.table.say(this.#advice, "hint");
    else this.table.say(say("make-equation", { coins: this.#coins.join(", ") }));
  }

  /** @param {string[]} cells */
  #setString(cells) {
    const complete = cells.length > 1;
    const controlHasFocus = document.activeElement?.closest("#equation-form, #keypad");
    if (!complete && controlHasFocus) this.board.cells.get(this.#string[0])?.focus({ preventScroll: true });
    this.#string = cells;
    this.form.holdCoins(complete ? this.#coins : []);
    this.board.mark("chosen", cells);
    this.#forgetVerdict();
  }

  #forgetVerdict() {
    this.#warnedAt = null;
    this.board.mark("removable", []);
    // While an equation is being written, a swipe over the board scrolls the page.
    this.board.element.classList.toggle("scrolls", this.form.hasWork);
  }

  #edited() {
    this.#forgetVerdict();
    if (this.table.tone === "good" || this.table.tone === "bad") this.#promptForEquation();
    if (this.form.text.includes("=")) this.#judgeAndGoOn({ asked: false });
  }

  /**
   * Judges the equation, and goes on if it is true: forward it offers the coins to remove, and from the end it
   * puts its coin back once the player has finished writing. A fault is named only when the player asks.
   * @param {{asked: boolean}} options
   * @returns {Promise<boolean>} Whether it is true, and unchanged since.
   */
  async #judgeAndGoOn({ asked }) {
    const verdict = await this.form.judge();
    if (verdict?.fault && asked) {
      this.table.say(verdict.fault, "bad");
      this.form.offerFocus();
    }
    if (!verdict || verdict.fault) return false;
    if (this.playthrough.backward) {
      const [missing] = this.#missingOf(this.#string);
      if (asked || this.form.keypad.hasFinished) await this.table.submit(`${this.form.text} [${missing}]`);
      else this.table.say(`${say("is-true")} ${say("now-put-back", { cell: missing })}`, "good");
      return true;
    }
    this.board.mark("removable", this.#string);
    for (const cell of this.#string) this.table.foresee(`${this.form.text} [${cell}]`);
    this.table.say(`${say("is-true")} ${this.#advice ?? say("now-remove")}`, "good");
    return true;
  }
}
