import { Board } from "../board/board.js";
import { openDialog, whenClosed } from "../dialog.js";
import { button, element } from "../dom.js";
import { GAMES } from "../games/index.js";
import { isFramed } from "../offline.js";
import { loadProgress, noteLessons } from "../progress/store.js";
import { say } from "../words.js";

/** @import { Slide } from "../games/index.js" */
/** @import { Game, OpenPuzzle } from "../types.js" */

/** A tap's click comes sooner than this, and must not land in the lesson that the tap opens. */
const CLICK_FOLLOWS_MS = 100;

/**
 * Planning from the end is a lesson of its own, for those who skipped it or came before it.
 * @type {(game: Game, backward: boolean) => string}
 */
const nameOfLesson = (game, backward) => (backward ? `${game} from the end` : game);

/** @type {(game: Game, slides: Slide[], index: number) => HTMLElement} */
function drawSlide(game, slides, index) {
  const { text, position, whole, marks, squares = [] } = slides[index];
  const board = new Board(game, position);
  board.show(position, whole);
  for (const [mark, cells] of marks) board.mark(mark, cells);
  board.drawSquares(squares);
  const counter = element("p", { class: "eyebrow" }, say("step-of", { number: index + 1, count: slides.length }));
  return element("div", { class: "slide" }, board.asPicture(say("example")), counter, element("p", {}, text));
}

/**
 * Resolves when the lesson is finished or skipped.
 * @type {(puzzle: OpenPuzzle, backward: boolean) => Promise<void>}
 */
export async function showLesson({ game, keys }, backward) {
  const slides = GAMES[game].lesson(keys);
  const last = slides.length - 1;
  const seen = new Set([nameOfLesson(game, backward)]);
  // All the slides take up room, so that the buttons stay where they are.
  const drawn = slides.map((_, each) => drawSlide(game, slides, each));
  const stack = element("div", { class: "lesson", "aria-live": "polite" }, ...drawn);
  const back = button(say("back"), () => turnTo(Math.max(0, index - 1)));
  const next = button(say("next"), () => (index === last ? dialog.close() : turnTo(index + 1)), { class: "primary" });
  let index = 0;

  /** @param {number} wanted */
  function turnTo(wanted) {
    index = wanted;
    drawn.forEach((slide, each) => slide.classList.toggle("shown", each === index));
    // A screen reader reads out what is added, and not what merely comes into view.
    stack.append(drawn[index]);
    stack.parentElement?.scrollTo(0, 0);
    back.setAttribute("aria-disabled", String(index === 0));
    next.textContent = index === last ? say("play") : say("next");
    if (slides[index].whole) seen.add(nameOfLesson(game, true));
  }

  turnTo(backward ? slides.findIndex(({ whole }) => whole) : 0);
  const dialog = openDialog(say("how-to-play"), stack, element("div", { class: "row" }, button(say("skip"), () => dialog.close()), back, next));
  next.focus({ preventScroll: true });
  await whenClosed(dialog);
  noteLessons([...seen]);
}

/** A dialog takes the focus, and the page around a frame would scroll to it before its reader got there. */
function untilTouched() {
  const listening = new AbortController();
  return new Promise((resolve) => {
    const touched = (/** @type {Event} */ event) => {
      if (event.target instanceof Element && event.target.closest("a")) return;
      event.stopPropagation();
      if (event.type.endsWith("up")) setTimeout(resolve, CLICK_FOLLOWS_MS);
    };
    const options = { capture: true, signal: listening.signal };
    for (const type of ["pointerdown", "pointerup", "click", "keydown", "keyup"]) addEventListener(type, touched, options);
  }).then(() => listening.abort());
}

/**
 * Resolves to whether it was shown.
 * @type {(puzzle: OpenPuzzle, backward: boolean) => Promise<boolean>}
 */
export async function showLessonOnce(puzzle, backward) {
  if (loadProgress().lessons.includes(nameOfLesson(puzzle.game, backward))) return false;
  if (isFramed && !document.hasFocus()) await untilTouched();
  await showLesson(puzzle, backward);
  return true;
}
