import { piecesOf } from "../board/geometry.js";
import { emptyLine, freshAttempt, nameOfHint, resultOf } from "../progress/attempt.js";
import { least, redated } from "../progress/merge.js";
import { isOnTime } from "../progress/statistics.js";
import { askToPersist, recordText, replaceRecord } from "../progress/store.js";
import { replay } from "../rules/index.js";
import { startOf } from "./start.js";
import { Stopwatch } from "./stopwatch.js";

/** @import { Days } from "../days.js" */
/** @import { Attempt, OpenPuzzle, PuzzleRecord, Step } from "../types.js" */

/**
 * A player's history, clock and records on one puzzle, saved at every change. What is stored always
 * overrules this copy of it, and "overtaken" is dispatched when that has changed the game.
 */
export class Playthrough extends EventTarget {
  /** @type {Step[]} What each move of the line does. Only the moves are stored. */
  steps = [];
  stopwatch = new Stopwatch(0);
  #watching = false;
  /** The stored record, as this tab last read or wrote it. */
  #asStored = "";

  /**
   * Call `open` next.
   * @param {OpenPuzzle} puzzle
   * @param {Days} days
   */
  constructor(puzzle, days) {
    super();
    this.puzzle = puzzle;
    this.days = days;
    this.record = this.#recordFrom(null);
  }

  get attempt() {
    return this.record.attempt;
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

  /** How the line on the board went, if it is a win of the player's own. */
  get result() {
    if (this.attempt.state !== "won" || !this.steps.at(-1)?.solved) return undefined;
    return resultOf(this.attempt, this.steps.map((_, played) => this.situationAfter(played).position));
  }

  /** @param {number} played */
  situationAfter(played) {
    const start = startOf(this.puzzle, this.backward);
    return { ...start, position: this.steps[played - 1]?.position ?? start.position };
  }

  /** The day on which a puzzle is first opened decides whether it can count towards a streak. */
  async open() {
    await this.catchUp();
    if (JSON.stringify(this.record) !== this.#asStored) this.#save();
  }

  /** @param {boolean} watching Whether the player can see the board. */
  keepTime(watching) {
    const wasRunning = this.stopwatch.running;
    this.#watching = watching;
    this.#setClock();
    if (wasRunning && !watching) this.#save();
  }

  /**
   * Takes over whatever has been saved, imported or erased elsewhere.
   * @returns {Promise<void>}
   */
  async catchUp() {
    const text = recordText(this.puzzle.id);
    if (text === this.#asStored) return;
    const record = this.#recordFrom(JSON.parse(text));
    const steps = await this.#stepsOf(record.attempt);
    // If it has changed again, another call is on its way.
    if (text === this.#asStored || text !== recordText(this.puzzle.id)) return;
    const summary = () => JSON.stringify([this.line, this.backward, this.attempt.state, this.isSettled]);
    const before = summary();
    this.#asStored = text;
    this.record = record;
    this.#adopt(record.attempt, steps);
    if (summary() !== before) this.dispatchEvent(new Event("overtaken"));
  }

  /** @param {Step} step */
  play(step) {
    const { line, record } = this;
    const replaced = this.steps[line.played];
    if (replaced?.position === step.position) {
      // The moves after it can still be redone.
      this.steps[line.played] = step;
      line.moves[line.played] = step.move;
    } else {
      this.#reopen();
      this.#continueWith(line.played, [step], replaced ? "r" : ".");
    }
    if (!record.gaveUp && (step.solved || !this.backward)) record.fewest = least(record.fewest, this.backward ? 1 : step.remaining);
    this.goTo(line.played + 1);
  }

  /** @param {number} played */
  goTo(played) {
    this.line.played = played;
    if (this.lastStep?.solved && this.attempt.state === "playing") this.#win();
    this.#save();
  }

  /** The clock runs on, unless the puzzle has been won or given up: then a new attempt begins. */
  restart() {
    if (this.isSettled) this.#adopt({ ...freshAttempt(), backward: this.backward }, []);
    this.goTo(0);
  }

  /** Changes between playing forward and planning from the end. The moves of each are kept. */
  async turnRound() {
    const { backward, line, shelved } = this.attempt;
    const turned = { ...this.attempt, backward: !backward, line: shelved ?? emptyLine(), shelved: line };
    const steps = await this.#stepsOf(turned);
    this.#adopt({ ...turned, elapsedMs: this.stopwatch.elapsedMs }, steps);
    this.goTo(this.line.played);
  }

  /** @param {string} step The same hint on the same position is counted once. */
  countHint(step) {
    const { attempt } = this;
    const hint = nameOfHint(step, this.position);
    if (attempt.state === "revealed" || attempt.hinted.includes(hint)) return;
    this.#reopen();
    attempt.hinted.push(hint);
    attempt.hints++;
    this.#save();
  }

  /**
   * Shows the solution, which becomes the moves to redo. No record can be set after that.
   * @param {number} played How many of the player's moves it follows.
   * @param {Step[]} solution
   */
  reveal(played, solution) {
    this.#continueWith(played, solution, "");
    this.attempt.state = "revealed";
    this.record.gaveUp = true;
    this.#setClock();
    this.goTo(played);
  }

  /** @type {(stored: PuzzleRecord | null) => PuzzleRecord & {attempt: Attempt}} */
  #recordFrom(stored) {
    const { id, game, date, grade } = this.puzzle;
    const record = stored ?? { game, date, grade, openedOn: this.days.today, solved: false, onTime: false, gaveUp: false, bestMs: null, fewest: null };
    const keepsItsDate = date === null || this.days.idOn(game, record.date) === id;
    return { ...(keepsItsDate ? record : redated(record, date)), grade: record.grade ?? grade, attempt: record.attempt ?? freshAttempt() };
  }

  /** @param {Attempt} attempt */
  #stepsOf({ backward, line }) {
    return replay(startOf(this.puzzle, backward), line.moves);
  }

  /** @type {(attempt: Attempt, steps: Step[]) => void} */
  #adopt(attempt, steps) {
    this.record.attempt = attempt;
    this.steps = steps;
    attempt.line.played = Math.min(attempt.line.played, steps.length);
    this.stopwatch = new Stopwatch(attempt.elapsedMs);
    this.#setClock();
  }

  #setClock() {
    this.stopwatch.running = this.#watching && this.attempt.state === "playing";
  }

  /** A won game that gets a new move or hint goes on, with the time and the hints that it had. */
  #reopen() {
    if (this.attempt.state === "won") this.attempt.state = "playing";
    this.#setClock();
  }

  /** @type {(played: number, steps: Step[], marks: string) => void} */
  #continueWith(played, steps, marks) {
    this.steps.splice(played, Infinity, ...steps);
    this.line.moves = this.steps.map(({ move }) => move);
    this.line.marks = this.line.marks.slice(0, played).padEnd(played, ".") + marks;
  }

  #win() {
    const { attempt, record } = this;
    attempt.state = "won";
    this.#setClock();
    attempt.elapsedMs = this.stopwatch.elapsedMs;
    if (record.gaveUp) return;
    if (!record.solved) record.result = this.result;
    record.solved = true;
    record.onTime ||= isOnTime(record, this.days.today);
    record.bestMs = least(record.bestMs, attempt.elapsedMs);
    askToPersist();
  }

  #save() {
    Object.assign(this.attempt, { elapsedMs: this.stopwatch.elapsedMs, savedAt: Date.now() });
    if (replaceRecord(this.puzzle.id, this.#asStored, this.record)) this.#asStored = JSON.stringify(this.record);
    else this.catchUp();
  }
}
