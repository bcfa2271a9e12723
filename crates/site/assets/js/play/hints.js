import { confirmAction } from "../dialog.js";
import { byId } from "../dom.js";
import { ignoreSecondTap } from "../double-tap.js";
import { findHint, replay } from "../rules/index.js";
import { explain, listed } from "../wording.js";
import { say } from "../words.js";

/** @import { Hint } from "../types.js" */
/** @import { Table } from "./table.js" */

const STEPS = /** @type {const} */ (["winnable", "where", "move"]);

/** Help in growing steps, the way back from a lost position, and the solution for a player who gives up. */
export class Hints {
  /** How many steps have been given for the position on the board. */
  #given = 0;
  #situation = "";
  #waiting = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.playthrough = table.playthrough;
    table.addEventListener("redraw", () => {
      if (this.#situation !== this.#current) {
        this.#situation = this.#current;
        this.#setGiven(0);
        table.advice = null;
      }
      table.showAdvice();
    });
  }

  next() {
    ignoreSecondTap();
    return this.#consult(async (isCurrent) => {
      const step = this.#nextStep;
      const hint = await findHint(this.playthrough.situation, step, this.playthrough.puzzle.id);
      if (!isCurrent()) return;
      if (hint.winnable === null) return this.table.say(say("undecided"), "hint");
      this.playthrough.countHint(step);
      if (!hint.winnable && !this.playthrough.canUndo) return this.table.say(say("impossible"), "bad");
      if (!hint.winnable) return this.table.sayLost(say("cannot-win"));
      this.#setGiven(this.#given + 1);
      if (step === "winnable") return this.table.say(say("can-win"), "hint");
      return this.#point(hint);
    });
  }

  /** Goes back to the last position that can be won. The moves after it can still be redone. */
  rescue() {
    return this.#consult(async (isCurrent) => {
      const { played } = this.playthrough.line;
      const winnable = await this.#lastWinnable(played - 1);
      if (!isCurrent()) return;
      if (winnable === null) return this.table.say(say("impossible"), "bad");
      this.playthrough.goTo(winnable);
      this.table.redraw(say("went-back", { count: played - winnable }));
      return byId("undo").focus({ preventScroll: true });
    });
  }

  async showSolution() {
    const { playthrough } = this;
    const consequence = say("give-up-consequence");
    if (!playthrough.isSettled && !(await confirmAction(say("give-up-question"), consequence, say("show-solution")))) return;
    await this.#consult(async (isCurrent) => {
      const played = (await this.#lastWinnable(playthrough.line.played)) ?? 0;
      const situation = playthrough.situationAfter(played);
      const hint = await findHint(situation, "solution", playthrough.puzzle.id);
      const steps = await replay(situation, hint.line?.map(({ move }) => move) ?? []);
      if (!isCurrent()) return;
      if (!hint.line) return this.table.say(hint.winnable === null ? say("undecided") : say("impossible"), "bad");
      if (steps.length === 0) return this.table.say(say("already-won"), "good");
      playthrough.reveal(played, steps);
      this.table.redraw(played > 0 ? say("solution-keeping", { count: played }) : say("solution-from-start"));
      return byId("redo").focus({ preventScroll: true });
    });
  }

  get #current() {
    return JSON.stringify(this.playthrough.situation);
  }

  get #nextStep() {
    return STEPS[Math.min(this.#given, STEPS.length - 1)];
  }

  /** @param {number} given */
  #setGiven(given) {
    this.#given = given;
    byId("hint-label").textContent = say(`hint-${this.#nextStep}`);
  }

  /**
   * The most moves, up to so many, after which the game can surely be won.
   * @param {number} most
   */
  async #lastWinnable(most) {
    for (let played = most; played >= 0; played--) {
      if ((await findHint(this.playthrough.situationAfter(played), "winnable")).winnable) return played;
    }
    return null;
  }

  /** @param {Hint} hint */
  #point({ cells = [], move }) {
    if (move) return this.table.advise({ move, cells, text: this.table.direction.advise(move) });
    this.table.board.mark("hinted", cells);
    return this.table.say(cells.length === 0 ? say("already-won") : say("look-at", { cells: listed(cells) }), "hint");
  }

  /**
   * Puts one question to the solver at a time.
   * @param {(isCurrent: () => boolean) => Promise<void>} question Is told whether the board has stayed as it was.
   */
  async #consult(question) {
    if (this.#waiting) return;
    this.#waiting = true;
    const asked = this.#current;
    this.table.say(say("thinking"));
    try {
      await question(() => this.#current === asked);
    } catch (error) {
      this.table.say(explain(error), "bad");
    } finally {
      this.#waiting = false;
    }
  }
}
