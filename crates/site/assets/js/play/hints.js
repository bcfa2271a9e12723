import { fetchHint } from "../api.js";
import { confirmAction } from "../dialog.js";
import { byId } from "../dom.js";
import { explain, listed } from "../wording.js";

/** @import { Hint } from "../api.js" */
/** @import { Table } from "./table.js" */

const STEPS = /** @type {const} */ (["winnable", "where", "move"]);
const LABELS = { winnable: "Hint", where: "Where?", move: "The move?" };
const UNDECIDED = "The solver could not settle this position in time. Try again with fewer pieces on the board.";
const ALREADY_WON = "This position is already won.";
const IMPOSSIBLE = "This puzzle cannot be won. See how few you can leave.";

/** Help in growing steps, and the solution for a player who gives up. */
export class Hints {
  /** How many steps have been given for the position on the board. */
  #given = 0;
  #position = "";
  #waiting = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.playthrough = table.playthrough;
    table.addEventListener("redraw", () => {
      if (this.#position === this.playthrough.position) return;
      this.#position = this.playthrough.position;
      this.#setGiven(0);
      table.advice = "";
    });
  }

  next() {
    return this.#consult(async (isCurrent) => {
      const step = this.#nextStep;
      const hint = await fetchHint(this.playthrough.situation, step);
      if (!isCurrent()) return;
      if (hint.winnable === null) return this.table.say(UNDECIDED, "hint");
      if (this.#given < STEPS.length) this.playthrough.countHint();
      if (!hint.winnable) {
        return this.table.say(this.playthrough.canUndo ? "You cannot win from here. Undo a move and ask again." : IMPOSSIBLE, "bad");
      }
      this.#setGiven(this.#given + 1);
      if (hint.move) this.table.advice = this.#phrase(hint);
      this.table.board.mark("hinted", hint.cells ?? []);
      this.table.say(step === "winnable" ? "You can still win. Ask again to see where to look." : this.#phrase(hint), "hint");
    });
  }

  async giveUp() {
    const consequence = "From then on, this puzzle will not count towards your streak or your records.";
    if (!(await confirmAction("Give up?", consequence, "Show the solution"))) return;
    await this.#consult(async (isCurrent) => {
      const { situation, puzzle, attempt } = this.playthrough;
      let played = attempt.played;
      let hint = await fetchHint(situation, "solution");
      if (!hint.winnable && played > 0) {
        played = 0;
        hint = await fetchHint({ ...situation, position: puzzle.position }, "solution");
      }
      if (!isCurrent()) return;
      if (!hint.line) return this.table.say(hint.winnable === null ? UNDECIDED : IMPOSSIBLE, "bad");
      if (hint.line.length === 0) return this.table.say(ALREADY_WON, "good");
      const steps = hint.line.map(({ move, position, removed, squares }, index, line) => (
        { move, position, removed, squares, solved: index === line.length - 1, stuck: false }
      ));
      this.playthrough.reveal(played, steps);
      this.table.redraw(played > 0 ? "Here is a solution from where you are." : "Here is a solution from the start.");
      byId("redo").focus();
    });
  }

  get #nextStep() {
    return STEPS[Math.min(this.#given, STEPS.length - 1)];
  }

  /** @param {number} given */
  #setGiven(given) {
    this.#given = given;
    byId("hint-label").textContent = LABELS[this.#nextStep];
  }

  /** @param {Hint} hint */
  #phrase({ cells = [], move }) {
    if (move) return `Play ${move.replace(/\s*\[(\w+)\]$/, " and remove $1")}.`;
    if (cells.length === 0) return ALREADY_WON;
    return `Look at ${listed(cells)}. Ask again to see the move.`;
  }

  /**
   * Puts one question to the solver at a time.
   * @param {(isCurrent: () => boolean) => Promise<void>} question Is told whether the board has stayed as it was.
   */
  async #consult(question) {
    if (this.#waiting) return;
    this.#waiting = true;
    const { position } = this.playthrough;
    this.table.say("Thinking…");
    try {
      await question(() => this.playthrough.position === position);
    } catch (error) {
      this.table.say(explain(error), "bad");
    } finally {
      this.#waiting = false;
    }
  }
}
