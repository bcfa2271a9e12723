import { Board } from "../board/board.js";
import { openDialog, whenClosed } from "../dialog.js";
import { button, element } from "../dom.js";
import { saveProgress } from "../progress/store.js";

/** @import { Mark } from "../board/board.js" */
/** @import { Game, Puzzle } from "../types.js" */
/** @typedef {{text: string, withPowers?: string, position: string, marks: [Mark, string[]][], squares?: string[][]}} Slide */

/** @type {Record<Game, Slide[]>} */
const SLIDES = {
  hip: [
    {
      text: "Tap or drag a piece one step, straight or diagonally, to an empty cell. It must land on the fourth corner of a square.",
      position: "x.x./..../x..x",
      marks: [["chosen", ["d1"]], ["target", ["c1"]]],
    },
    {
      text: "The piece at the opposite corner is captured. If you complete several squares at once, each of them captures.",
      position: "..x./..../x.x.",
      marks: [["removed", ["a3"]]],
      squares: [["c1", "a1", "a3", "c3"]],
    },
    {
      text: "Squares can have any size and any tilt. Every step must capture. Get down to three pieces and you win.",
      position: "..../x.../...x/.x..",
      marks: [["removed", ["c4"]]],
      squares: [["b1", "a3", "c4", "d2"]],
    },
  ],
  mathrix: [
    {
      text: "Choose a string: two or more coins side by side in a row or column. Tap its two ends, or drag along it.",
      position: "2541/3302",
      marks: [["chosen", ["b2", "c2", "d2"]]],
    },
    {
      text: "Make a true equation that uses each coin once, in order, forwards or backwards: here 5 − 4 = 1. Pairs work too, such as 3 = 3.",
      withPowers: "So do 0! = 1 and √4 = 2.",
      position: "2541/3302",
      marks: [["removable", ["b2", "c2", "d2"]]],
    },
    {
      text: "Then remove any one coin of the string. Strings cannot cross a gap, so keep the coins connected. Get down to one coin and you win.",
      position: "254./3302",
      marks: [["removed", ["d2"]]],
    },
  ],
};

/** @type {(puzzle: Puzzle, index: number) => Node[]} */
function drawSlide({ game, rules }, index) {
  const { text, withPowers, position, marks, squares = [] } = SLIDES[game][index];
  const board = new Board(game, position);
  for (const [mark, cells] of marks) board.mark(mark, cells);
  board.drawSquares(squares);
  const counter = element("p", { class: "eyebrow" }, `Step ${index + 1} of ${SLIDES[game].length}`);
  const words = withPowers && rules !== "sums" && rules !== "arithmetic" ? `${text} ${withPowers}` : text;
  return [board.asPicture("An example on a small board"), counter, element("p", {}, words)];
}

/**
 * Resolves when the lesson is finished or skipped.
 * @param {Puzzle} puzzle
 */
export async function showLesson(puzzle) {
  const { game } = puzzle;
  let index = 0;
  const last = SLIDES[game].length - 1;
  const slide = element("div", { class: "lesson", "aria-live": "polite" }, ...drawSlide(puzzle, index));
  const advance = () => {
    if (index === last) return dialog.close();
    slide.replaceChildren(...drawSlide(puzzle, ++index));
    if (index === last) next.textContent = "Play";
  };
  const next = button("Next", advance, { class: "primary", autofocus: "" });
  const dialog = openDialog("How to play", slide, element("div", { class: "row" }, button("Skip", () => dialog.close()), next));
  await whenClosed(dialog);
  saveProgress({ lessons: [game] });
}
