import { fetchCalendar, judgeMove } from "../api.js";
import { Board } from "../board/board.js";
import { announce, byId, element } from "../dom.js";
import { counted, duration, explain, GAME_TEXT, listed, sentence } from "../wording.js";
import { showResult } from "./result.js";

/** @import { Playthrough } from "./playthrough.js" */
/** @import { Step, Tone } from "../types.js" */

/** Long enough to see the last capture before the result covers it. */
const RESULT_DELAY_MS = 700;

/**
 * The playing area: submits moves, and keeps the page in step with the playthrough.
 * It dispatches "redraw" when selections and hints no longer apply.
 */
export class Table extends EventTarget {
  /** The move that a hint has given for this position, which must stay in view while it is copied. */
  advice = "";
  #waiting = false;

  /** @param {Playthrough} playthrough */
  constructor(playthrough) {
    super();
    this.playthrough = playthrough;
    this.text = GAME_TEXT[playthrough.puzzle.game];
    this.board = new Board(playthrough.puzzle.game, playthrough.position);
    byId("board").append(this.board.element);
  }

  /** @type {(text: string, tone?: Tone) => void} */
  say(text, tone) {
    announce("status", text, tone);
  }

  /**
   * Asks the server about a move, and plays it if it is legal.
   * @param {string} move
   * @returns {Promise<boolean>} Whether it was played.
   */
  async submit(move) {
    if (this.#waiting) return false;
    this.#waiting = true;
    const { playthrough } = this;
    const { situation } = playthrough;
    try {
      const verdict = await judgeMove(situation, move);
      if (verdict.legal && verdict.solved) await this.#refreshToday();
      // The player may have pressed Undo in the meantime.
      if (playthrough.position !== situation.position) return false;
      if (!verdict.legal) {
        this.say(sentence(verdict.reason), "bad");
        return false;
      }
      const { position, removed, squares, solved, stuck } = verdict;
      playthrough.play({ move, position, removed, squares, solved, stuck });
      this.redraw();
      if (solved) setTimeout(() => this.#celebrate(), RESULT_DELAY_MS);
      return true;
    } catch (error) {
      this.say(explain(error), "bad");
      return false;
    } finally {
      this.#waiting = false;
    }
  }

  /** The page may have been open for days. If the server is silent, the win still stands. */
  async #refreshToday() {
    const calendar = await fetchCalendar().catch(() => null);
    if (calendar) this.playthrough.today = calendar.today;
  }

  #celebrate() {
    if (this.playthrough.lastStep?.solved && !document.querySelector("dialog[open]")) showResult(this.playthrough);
  }

  /** @param {string} [preface] What has just happened, if not a move. */
  redraw(preface) {
    const { position, lastStep } = this.playthrough;
    this.board.show(position);
    this.board.mark("removed", lastStep?.removed ?? []);
    this.board.drawSquares(lastStep?.squares ?? []);
    this.#showControls();
    this.#showRecords();
    this.showTime();
    this.#narrate(preface ?? (lastStep ? this.#describe(lastStep) : ""));
    this.dispatchEvent(new Event("redraw"));
  }

  showTime() {
    byId("time").textContent = duration(this.playthrough.stopwatch.elapsedMs);
  }

  /** @param {Step} step */
  #describe({ move, removed }) {
    return this.board.game === "hip"
      ? `${move} captures ${listed(removed)}.`
      : `${move.replace(/\s*\[\w+\]$/, "")} removes ${listed(removed)}.`;
  }

  /** @param {string} event */
  #narrate(event) {
    const { lastStep, remaining, attempt, canRedo } = this.playthrough;
    const left = `${counted(remaining, this.text.piece)} left`;
    const revealed = attempt.state === "revealed";
    if (lastStep?.solved) this.say(`${event} ${revealed ? "That is the solution" : "Solved"}: ${left}.`, "good");
    else if (lastStep?.stuck) this.say(`${event} No move remains, with ${left}. Undo or restart.`, "bad");
    else if (revealed && canRedo) this.say(`${event} Press Redo for the next move.`.trim(), "hint");
    else this.say(`${event} ${lastStep ? `${left}.` : this.text.prompt}`.trim());
  }

  #showControls() {
    const { canUndo, canRedo, attempt, lastStep } = this.playthrough;
    const over = attempt.state !== "playing";
    const enabled = { undo: canUndo, redo: canRedo, restart: canUndo || over, hint: !lastStep?.solved };
    // A truly disabled button would drop the keyboard's focus.
    for (const [id, on] of Object.entries(enabled)) byId(id).setAttribute("aria-disabled", String(!on));
    byId("give-up").hidden = over;
    byId("show-result").hidden = !over;
  }

  #showRecords() {
    const { record, attempt, remaining } = this.playthrough;
    byId("remaining").textContent = String(remaining);
    byId("records").textContent = [
      record.bestMs === null ? "" : `Best time: ${duration(record.bestMs)}.`,
      record.fewest === null ? "" : `Fewest left: ${record.fewest}.`,
    ].join(" ");
    byId("moves").replaceChildren(
      ...attempt.steps.map(({ move }, index) => element("li", index < attempt.played ? {} : { class: "ahead" }, move)),
    );
  }
}
