/** Measures playing time on the monotonic clock, which setting the date cannot move. */
export class Stopwatch {
  /** @type {number | null} */
  #startedAt = null;
  #bankedMs;

  /** @param {number} elapsedMs */
  constructor(elapsedMs) {
    this.#bankedMs = elapsedMs;
  }

  get running() {
    return this.#startedAt !== null;
  }

  set running(running) {
    this.#bankedMs = this.elapsedMs;
    this.#startedAt = running ? performance.now() : null;
  }

  get elapsedMs() {
    return Math.round(this.#bankedMs + (this.#startedAt === null ? 0 : performance.now() - this.#startedAt));
  }
}
