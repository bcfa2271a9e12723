export const GRADES = ["easy", "medium", "hard", "expert"];

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} cells */
export const listed = (cells) => new Intl.ListFormat("en-GB").format([...cells].sort());

/**
 * The rules' reasons are clauses. A leading cell name keeps its lower case.
 * @param {string} clause
 */
export function sentence(clause) {
  const capitalised = clause.replace(/^[a-z](?![\d(])/, (letter) => letter.toUpperCase());
  return /[.?]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

/** @param {unknown} error */
export const explain = (error) => sentence(error instanceof Error ? error.message : String(error));

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const lastTwo = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  return minutes < 60
    ? `${minutes}:${lastTwo(seconds)}`
    : `${Math.floor(minutes / 60)}:${lastTwo(minutes)}:${lastTwo(seconds)}`;
}
