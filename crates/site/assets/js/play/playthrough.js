import { piecesOf } from "../board/geometry.js";
import { emptyLine, freshAttempt, resultOf, withMark } from "../progress/attempt.js";
import { least, mergeRecords } from "../progress/merge.js";
import { isOnTime } from "../progress/statistics.js";
import { loadProgress, saveRecord } from "../progress/store.js";
import { replay } from "../rules/index.js";
import { startOf } from "./start.js";
import { Stopwatch } from "./stopwatch.js";

/** @import { Days } from "../days.js" */
/** @import { Attempt, OpenPuzzle, PuzzleRecord, Step } from "../types.js" */

/** A player's history, clock and records on one puzzle, saved at every change. */
export class Playthrough {
  /** @type {Step[]} What each move of the line does. Only the moves are stored. */
  steps = [];
  attempt = freshAttempt();
  stopwatch = new Stopwatch(0);
  #watching = false;

  /**
   * Call `catchUp` next, to take up what is stored.
   * @param {OpenPuzzle} puzzle
   * @param {Days} days
   */
  constructor(puzzle, days) {
    this.puzzle = puzzle;
    this.days = days;
    const { game, date } = puzzle;
    /** @type {PuzzleRecord} */
    const unplayed = { game, date, openedOn: days.today, solved: false, onTime: false, gaveUp: false, bestMs: null, fewest: null };
    this.record = mergeRecords(this.#stored, unplayed);
  }

  get backward() {
    return this.attempt.backward;
  }

  get line() {
    return this.attempt.line;
  }

  /** @returns {Step | undefined} */
  get lastStep() {
    return this.steps[this.line.played - 1];
  }

  get situation() {
    return this.situationAfter(this.line.played);
  }

  get position() {
    return this.situation.position;
  }

  get remaining() {
    return this.lastStep?.remaining ?? piecesOf(this.puzzle.position).size;
  }

  get canUndo() {
    return this.line.played > 0;
  }

  get canRedo() {
    return this.line.played < this.steps.length;
  }

  /** Once a puzzle is won or given up, its solution costs nothing. */
  get isSettled() {
    return this.record.solved || this.record.gaveUp;
  }

  /** @param {number} played */
  situationAfter(played) {
    const start = startOf(this.puzzle, this.backward);
    return { ...start, position: this.steps[played - 1]?.position ?? start.position };
  }

  /** @param {boolean} watching Whether the player can see the board. */
  keepTime(watching) {
    this.#watching = watching;
    const running = watching && this.attempt.state === "playing";
    if (running === this.stopwatch.running) return;
    this.stopwatch.running = running;
    if (!this.#newerAttempt) this.#save();
  }

  /**
   * Takes over what has been saved elsewhere, which this tab would otherwise write over.
   * @returns {Promise<boolean>} Whether the game has moved on, and not just its clock.
   */
  async catchUp() {
    const attempt = this.#newerAttempt;
    if (!attempt) return false;
    const summary = () => JSON.stringify([this.line, this.backward, this.attempt.state]);
    const steps = await this.#stepsOf(attempt);
    if (attempt.savedAt <= this.attempt.savedAt) return false;
    const before = summary();
    this.record = mergeRecords(this.#stored, this.record);
    this.#adopt(attempt, steps);
    return summary() !== before;
  }

  /** @param {Step} step */
  play(step) {
    const { line, record } = this;
    const replaced = this.steps[line.played];
    if (replaced && replaced.position !== step.position) line.marks = withMark(line, "r");
    this.#continueWith(line.played, [step]);
    line.played++;
    // Nothing is recorded for a player who has been shown the solution.
    const setsRecords = !record.gaveUp && this.attempt.state !== "revealed";
    if (setsRecords && (step.solved || !this.backward)) record.fewest = least(record.fewest, this.backward ? 1 : step.remaining);
    if (step.solved && this.attempt.state === "playing") this.#win(setsRecords);
    this.#save();
  }

  /** @param {number} played */
  goTo(played) {
    this.line.played = played;
    this.#save();
  }

  /** The clock runs on, unless the attempt is over: then a new one begins. */
  restart() {
    if (this.attempt.state !== "playing") this.#adopt({ ...freshAttempt(), backward: this.backward }, []);
    this.goTo(0);
  }

  /** Changes between playing forward and planning from the end. The moves of each are kept. */
  async turnRound() {
    const { backward, line, shelved } = this.attempt;
    const turned = { ...this.attempt, backward: !backward, line: shelved ?? emptyLine(), shelved: line };
    const steps = await this.#stepsOf(turned);
    this.#adopt({ ...turned, elapsedMs: this.stopwatch.elapsedMs }, steps);
    this.#save();
  }

  /** @param {string} step The same hint on the same position is counted once. */
  countHint(step) {
    const { attempt, line } = this;
    const hint = `${step} ${this.position}`;
    if (attempt.state !== "playing" || attempt.hinted.includes(hint)) return;
    attempt.hinted.push(hint);
    attempt.hints++;
    line.marks = withMark(line, "h");
    this.#save();
  }

  /**
   * Shows the solution, which becomes the moves to redo. That is giving up, unless the puzzle has been won.
   * @param {number} played How many of the player's moves it follows.
   * @param {Step[]} solution
   */
  reveal(played, solution) {
    this.#continueWith(played, solution);
    this.attempt.state = "revealed";
    this.record.gaveUp ||= !this.record.solved;
    this.stopwatch.running = false;
    this.goTo(played);
  }

  /** @returns {PuzzleRecord | undefined} */
  get #stored() {
    return loadProgress().puzzles[this.puzzle.id];
  }

  get #newerAttempt() {
    const attempt = this.#stored?.attempt;
    return attempt && attempt.savedAt > this.attempt.savedAt ? attempt : null;
  }

  /** @param {Attempt} attempt */
  #stepsOf({ backward, line }) {
    return replay(startOf(this.puzzle, backward), line.moves);
  }

  /** @type {(attempt: Attempt, steps: Step[]) => void} */
  #adopt(attempt, steps) {
    this.attempt = attempt;
    this.steps = steps;
    attempt.line.played = Math.min(attempt.line.played, steps.length);
    this.stopwatch = new Stopwatch(attempt.elapsedMs);
    this.stopwatch.running = this.#watching && attempt.state === "playing";
  }

  /** @type {(played: number, steps: Step[]) => void} */
  #continueWith(played, steps) {
    this.steps.splice(played, Infinity, ...steps);
    this.line.moves = this.steps.map(({ move }) => move);
  }

  /** @param {boolean} setsRecords */
  #win(setsRecords) {
    const { attempt, record } = this;
    this.stopwatch.running = false;
    Object.assign(attempt, { state: "won", elapsedMs: this.stopwatch.elapsedMs, hinted: [] });
    if (!setsRecords) return;
    // What is shared is the first win, as a replay needs no hints.
    if (!record.solved) record.result = resultOf(attempt);
    record.solved = true;
    record.onTime ||= isOnTime(record, this.days.today);
    record.bestMs = least(record.bestMs, attempt.elapsedMs);
  }

  #save() {
    this.attempt.elapsedMs = this.stopwatch.elapsedMs;
    saveRecord(this.puzzle.id, this.record, this.attempt);
  }
}
