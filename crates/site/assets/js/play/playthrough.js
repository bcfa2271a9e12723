import { piecesOf } from "../board/geometry.js";
import { freshAttempt } from "../progress/format.js";
import { least, mergeRecords } from "../progress/merge.js";
import { isOnTime } from "../progress/statistics.js";
import { loadProgress, saveProgress } from "../progress/store.js";
import { Stopwatch } from "./stopwatch.js";

/** @import { Puzzle, Step } from "../types.js" */

/** A player's history, clock and records on one puzzle, saved at every change. */
export class Playthrough {
  #watching = false;

  /**
   * @param {Puzzle} puzzle
   * @param {string} today
   */
  constructor(puzzle, today) {
    this.puzzle = puzzle;
    this.today = today;
    const stored = loadProgress().puzzles[puzzle.id];
    this.record = mergeRecords(stored, {
      game: puzzle.game,
      date: puzzle.date,
      openedOn: today,
      solved: false,
      onTime: false,
      gaveUp: false,
      bestMs: null,
      fewest: null,
      attempt: stored?.attempt ?? freshAttempt(),
    });
    this.stopwatch = new Stopwatch(this.attempt.elapsedMs);
  }

  get attempt() {
    return this.record.attempt;
  }

  /** @returns {Step | undefined} */
  get lastStep() {
    return this.attempt.steps[this.attempt.played - 1];
  }

  get position() {
    return this.lastStep?.position ?? this.puzzle.position;
  }

  get situation() {
    return { game: this.puzzle.game, position: this.position, rules: this.puzzle.rules };
  }

  get remaining() {
    return piecesOf(this.position).size;
  }

  get canUndo() {
    return this.attempt.played > 0;
  }

  get canRedo() {
    return this.attempt.played < this.attempt.steps.length;
  }

  /** Nothing is recorded for a player who has been shown the solution. */
  get setsRecords() {
    return !this.record.gaveUp;
  }

  /** @param {boolean} watching Whether the player can see the board. */
  keepTime(watching) {
    this.#watching = watching;
    const running = watching && this.attempt.state === "playing";
    if (running === this.stopwatch.running) return;
    this.stopwatch.running = running;
    this.#save();
  }

  /**
   * Takes over what another tab has saved since, which this one would otherwise write over.
   * @returns {boolean} Whether the game has moved on, and not just its clock.
   */
  catchUp() {
    const stored = loadProgress().puzzles[this.puzzle.id];
    if (!stored || stored.attempt.savedAt <= this.attempt.savedAt) return false;
    const summary = () => JSON.stringify([this.attempt.steps, this.attempt.played, this.attempt.state]);
    const before = summary();
    this.record = mergeRecords(this.record, stored);
    this.stopwatch = new Stopwatch(this.attempt.elapsedMs);
    this.stopwatch.running = this.#watching && this.attempt.state === "playing";
    return summary() !== before;
  }

  /** @param {Step} step */
  play(step) {
    const { attempt, record } = this;
    attempt.steps.splice(attempt.played++, Infinity, step);
    if (this.setsRecords) record.fewest = least(record.fewest, this.remaining);
    if (step.solved && attempt.state === "playing") {
      attempt.state = "won";
      this.stopwatch.running = false;
      if (this.setsRecords) {
        record.solved = true;
        record.onTime ||= isOnTime(record, this.today);
        record.bestMs = least(record.bestMs, this.stopwatch.elapsedMs);
      }
    }
    this.#save();
  }

  /** @param {number} played */
  goTo(played) {
    this.attempt.played = played;
    this.#save();
  }

  /** The clock runs on, unless the attempt is over: then a new one begins. */
  restart() {
    if (this.attempt.state !== "playing") {
      this.record.attempt = freshAttempt();
      this.stopwatch = new Stopwatch(0);
      this.keepTime(true);
    }
    this.goTo(0);
  }

  countHint() {
    if (this.attempt.state === "playing") this.attempt.hints++;
    this.#save();
  }

  /**
   * Gives up. The solution becomes the moves to redo.
   * @param {number} played How many of the player's moves it follows.
   * @param {Step[]} solution
   */
  reveal(played, solution) {
    this.attempt.steps.splice(played, Infinity, ...solution);
    this.attempt.state = "revealed";
    this.record.gaveUp = true;
    this.stopwatch.running = false;
    this.goTo(played);
  }

  #save() {
    this.attempt.elapsedMs = this.stopwatch.elapsedMs;
    // Always later than the attempt that this one replaces, even if that came from a fast clock.
    const replaced = loadProgress().puzzles[this.puzzle.id]?.attempt.savedAt ?? 0;
    this.attempt.savedAt = Math.max(Date.now(), replaced + 1);
    saveProgress({ puzzles: { [this.puzzle.id]: this.record } });
  }
}
