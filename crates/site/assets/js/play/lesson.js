import { Board } from "../board/board.js";
import { openDialog, whenClosed } from "../dialog.js";
import { button, element } from "../dom.js";
import { GAMES } from "../games/index.js";
import { loadProgress, noteLessons } from "../progress/store.js";

/** @import { Slide } from "../games/index.js" */
/** @import { Game, OpenPuzzle } from "../types.js" */

/**
 * Planning from the end is a lesson of its own, for those who skipped it or came before it.
 * @type {(game: Game, backward: boolean) => string}
 */
const nameOfLesson = (game, backward) => (backward ? `${game} from the end` : game);

/** @type {(game: Game, slides: Slide[], index: number) => Node[]} */
function drawSlide(game, slides, index) {
  const { text, position, whole, marks, squares = [] } = slides[index];
  const board = new Board(game, position);
  board.show(position, whole);
  for (const [mark, cells] of marks) board.mark(mark, cells);
  board.drawSquares(squares);
  const counter = element("p", { class: "eyebrow" }, `Step ${index + 1} of ${slides.length}`);
  return [board.asPicture("An example on a small board"), counter, element("p", {}, text)];
}

/**
 * Resolves when the lesson is finished or skipped.
 * @type {(puzzle: OpenPuzzle, backward: boolean) => Promise<void>}
 */
export async function showLesson({ game, keys }, backward) {
  const slides = GAMES[game].lesson(keys);
  const last = slides.length - 1;
  const seen = new Set([nameOfLesson(game, backward)]);
  const slide = element("div", { class: "lesson", "aria-live": "polite" });
  const back = button("Back", () => turnTo(Math.max(0, index - 1)));
  const next = button("Next", () => (index === last ? dialog.close() : turnTo(index + 1)), { class: "primary" });
  let index = 0;

  /** @param {number} wanted */
  function turnTo(wanted) {
    index = wanted;
    slide.replaceChildren(...drawSlide(game, slides, index));
    back.setAttribute("aria-disabled", String(index === 0));
    next.textContent = index === last ? "Play" : "Next";
    if (slides[index].whole) seen.add(nameOfLesson(game, true));
  }

  turnTo(backward ? slides.findIndex(({ whole }) => whole) : 0);
  const dialog = openDialog("How to play", slide, element("div", { class: "row" }, button("Skip", () => dialog.close()), back, next));
  next.focus({ preventScroll: true });
  await whenClosed(dialog);
  noteLessons([...seen]);
}

/** @type {(puzzle: OpenPuzzle, backward: boolean) => Promise<void>} */
export async function showLessonOnce(puzzle, backward) {
  if (!loadProgress().lessons.includes(nameOfLesson(puzzle.game, backward))) await showLesson(puzzle, backward);
}
