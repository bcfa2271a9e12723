import { locale, say } from "./words.js";

export const GRADES = ["easy", "medium", "hard", "expert"];

/** @param {string[]} cells */
export const listed = (cells) => new Intl.ListFormat(locale()).format([...cells].sort());

/** @param {string | null} grade */
export const nameGrade = (grade) => (grade ? say(`grade-${grade}`) : "");

/** @param {string} game */
export const nameGame = (game) => say(`${game}-name`);

/** @param {unknown} error */
export const explain = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const lastTwo = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  return minutes < 60
    ? `${minutes}:${lastTwo(seconds)}`
    : `${Math.floor(minutes / 60)}:${lastTwo(minutes)}:${lastTwo(seconds)}`;
}
