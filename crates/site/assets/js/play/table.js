import { Board } from "../board/board.js";
import { afterNextFrame, announce, byId, element, find, setText } from "../dom.js";
import { ignoreSecondTap } from "../double-tap.js";
import { GAMES } from "../games/index.js";
import { findPar, judgeMove, Refusal } from "../rules/index.js";
import { duration, explain, listed } from "../wording.js";
import { inSigns, say } from "../words.js";
import { showResult } from "./result.js";

/** @import { Playthrough } from "./playthrough.js" */
/** @import { Step, Tone } from "../types.js" */
/** @typedef {{move: string, cells: string[], text: string}} Advice */

/** Long enough to see the last capture before the result covers it. */
const RESULT_DELAY_MS = 700;
/** A longer list of stranded coins is left to the board. */
const MOST_NAMED = 3;

/**
 * The playing area: submits moves, and keeps the page in step with the playthrough.
 * It dispatches "redraw" when selections and hints no longer apply, and "advice" when a hint gives a move.
 */
export class Table extends EventTarget {
  /** @type {Advice | null} The move that a hint has given, which must stay in view while it is copied. */
  advice = null;
  /** @type {Tone | undefined} That of what was last said. */
  tone;
  #waiting = false;
  /** @type {Map<string, Promise<Step>>} */
  #foreseen = new Map();

  /** @param {Playthrough} playthrough */
  constructor(playthrough) {
    super();
    this.playthrough = playthrough;
    this.game = GAMES[playthrough.puzzle.game];
    this.board = new Board(playthrough.puzzle.game, playthrough.position);
    byId("board").append(this.board.element);
    /** @type {Promise<number | null>} A puzzle is worth playing even if its par cannot be found. */
    this.par = this.game.hasPar ? findPar(playthrough.puzzle.id).catch(() => null) : Promise.resolve(null);
    this.par.then((par) => setText(byId("par"), par ? say("par-of", { count: par }) : ""));
    byId("moves-figure").hidden = !this.game.hasPar;
    playthrough.addEventListener("overtaken", () => this.redraw());
  }

  /** Whether the game on the board has ended, so that a touch could only wipe the news of that. */
  get isOver() {
    const { lastStep, backward } = this.playthrough;
    return Boolean(lastStep?.solved || (lastStep?.stuck && !backward));
  }

  get direction() {
    return (this.playthrough.backward && this.game.backward) || this.game.forward;
  }

  /** @type {(text: string, tone?: Tone) => void} */
  say(text, tone) {
    this.tone = tone;
    announce("status", text, tone);
  }

  /** @param {string} text Says why the game is lost, beside the way back. */
  sayLost(text) {
    this.say(text, "bad");
    byId("rescue").hidden = false;
  }

  /** @param {Advice} advice */
  advise(advice) {
    this.advice = advice;
    this.dispatchEvent(new Event("advice"));
    this.showAdvice();
  }

  showAdvice() {
    if (!this.advice) return;
    const { move, cells, text } = this.advice;
    this.board.mark("hinted", [...cells, ...this.direction.arrivals(move)]);
    this.say(text, "hint");
  }

  /**
   * Judges a move that the player may be about to make, which is then shown in the frame of its tap.
   * @param {string} move
   */
  foresee(move) {
    const step = this.#foreseen.get(move) ?? judgeMove(this.playthrough.situation, move);
    this.#foreseen.set(move, step);
    // An illegal move is reported only if it is made.
    step.catch(() => null);
    return step;
  }

  /**
   * Plays a move if it is legal, and otherwise says why not.
   * @param {string} move
   * @param {() => void} [animate] Is called as the board changes.
   * @returns {Promise<boolean>} Whether it was played.
   */
  async submit(move, animate) {
    if (this.#waiting) return false;
    this.#waiting = true;
    ignoreSecondTap();
    const { playthrough } = this;
    const { situation } = playthrough;
    try {
      const step = await this.foresee(move);
      // The player may have pressed Undo in the meantime.
      if (playthrough.position !== situation.position) return false;
      playthrough.play(step);
      // On a slow phone the words take longer to lay out than the board, so they follow a frame later.
      this.#showBoard();
      animate?.();
      await afterNextFrame();
      this.redraw();
      if (step.solved) setTimeout(() => this.#celebrate(), RESULT_DELAY_MS);
      return true;
    } catch (error) {
      this.say(explain(error), "bad");
      this.board.drawSquares(error instanceof Refusal && error.figure ? [error.figure] : [], "refused");
      return false;
    } finally {
      this.#waiting = false;
    }
  }

  #celebrate() {
    if (this.playthrough.lastStep?.solved) showResult(this);
  }

  #showBoard() {
    const { position, puzzle, lastStep, backward } = this.playthrough;
    this.#foreseen.clear();
    this.board.show(position, backward ? puzzle.position : position);
    this.board.mark("removed", lastStep?.removed ?? []);
    this.board.mark("moved", lastStep ? this.direction.arrivals(lastStep.move) : []);
    this.board.mark("stranded", lastStep?.stranded ?? []);
    this.board.drawSquares(lastStep?.squares ?? []);
  }

  /** @param {string} [preface] What has just happened, if not a move. */
  redraw(preface) {
    const { lastStep } = this.playthrough;
    this.#showBoard();
    this.#showControls();
    this.#showNotes();
    this.showTime();
    this.#narrate(preface ?? (lastStep ? this.direction.describe(lastStep) : ""));
    this.dispatchEvent(new Event("redraw"));
  }

  showTime() {
    setText(byId("time"), duration(this.playthrough.stopwatch.elapsedMs));
  }

  /** @param {string} event */
  #narrate(event) {
    const { lastStep, remaining, attempt, canRedo } = this.playthrough;
    const left = say(`${this.direction.phrases}-left`, { count: remaining });
    const revealed = attempt.state === "revealed";
    const stranded = lastStep?.stranded ?? [];
    if (lastStep?.solved) this.say(`${event} ${say(revealed ? "solution-with" : "solved-with", { left })}`, "good");
    else if (lastStep?.stuck && stranded.length > 0) this.sayLost(`${say("stuck-with", { left })} ${this.playthrough.backward ? say("try-another-last") : ""}`.trim());
    else if (lastStep?.stuck) this.say(`${event} ${say("stuck-with", { left })} ${say("undo-or-restart")}`, "bad");
    else if (stranded.length > MOST_NAMED) this.sayLost(say("many-stranded", { count: stranded.length }));
    else if (stranded.length > 0) this.sayLost(say("stranded", { cells: listed(stranded) }));
    else if (revealed && canRedo) this.say(`${event} ${say("press-redo")}`.trim(), "hint");
    else this.say(`${event} ${lastStep ? say("going-on-with", { left }) : say(`${this.direction.phrases}-prompt`)}`.trim());
  }

  #showControls() {
    const { canUndo, canRedo, lastStep, isSettled, backward } = this.playthrough;
    const isWon = lastStep?.solved ?? false;
    const enabled = { undo: canUndo, redo: canRedo, restart: canUndo || isSettled, hint: !isWon, solution: !isWon };
    // A truly disabled button would drop the keyboard's focus, and a hidden one would move the others.
    for (const [id, on] of Object.entries(enabled)) byId(id).setAttribute("aria-disabled", String(!on));
    setText(byId("solution-label"), isSettled ? say("solution") : say("give-up"));
    byId("turn").hidden = !this.game.backward;
    setText(byId("turn-label"), backward ? say("forward") : say("from-end"));
    byId("afterwards").hidden = !isSettled;
    find(".play", HTMLElement).classList.toggle("won", isWon);
    byId("rescue").hidden = true;
  }

  #showNotes() {
    const { puzzle, record, line, steps, remaining } = this.playthrough;
    const allowance = puzzle.rules ? say("you-may-use", { operations: say(`operations-${puzzle.rules}`) }) : "";
    setText(byId("remaining"), String(remaining));
    setText(byId("moves-made"), String(line.played));
    setText(byId("goal"), `${say(`${this.direction.phrases}-goal`)} ${allowance}`.trim());
    byId("records").textContent = [
      record.bestMs === null ? "" : say("best-time", { time: duration(record.bestMs) }),
      record.fewest === null ? "" : say("fewest-left", { count: record.fewest }),
    ].join(" ");
    const list = byId("moves");
    while (list.children.length > steps.length) list.lastChild?.remove();
    steps.forEach(({ move }, index) => {
      const item = list.querySelectorAll("li")[index] ?? list.appendChild(element("li"));
      setText(item, inSigns(move));
      item.classList.toggle("ahead", index >= line.played);
    });
  }
}
