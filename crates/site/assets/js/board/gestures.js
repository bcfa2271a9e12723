// Turns the mouse, touch and keyboard into the few gestures that both games are played with.

import { say } from "../words.js";
import { cellAt, pointOf } from "./geometry.js";

/** @import { Board } from "./board.js" */
/**
 * @typedef {object} Gestures
 * @property {(cell: string) => void} choose A click, a tap, Enter or Space.
 * @property {(cell: string | null) => void} [point] The pointer or the focus has come to a cell.
 * @property {(from: string, over: string, offset: {x: number, y: number}) => void} drag
 * @property {(from: string, over: string | null) => void} drop There is no cell if the browser took the drag over, to scroll.
 */

/** A finger that moves less than this is tapping. */
const DRAG_THRESHOLD_PX = 8;

/**
 * @param {Board} board
 * @param {Gestures} gestures
 * @param {() => boolean} isLocked
 */
export function listenForGestures(board, gestures, isLocked) {
  board.grid.setAttribute("role", "grid");
  board.grid.setAttribute("aria-label", say("board"));
  board.grid.setAttribute("aria-describedby", "goal board-keys");
  for (const rank of board.grid.children) rank.setAttribute("role", "row");
  listenToKeys(board, gestures, isLocked);
  listenToPointer(board, gestures, isLocked);
}

/** @type {(board: Board, gestures: Gestures, isLocked: () => boolean) => void} */
function listenToKeys(board, gestures, isLocked) {
  const cells = [...board.cells.values()];
  for (const [name, cell] of board.cells) {
    const { file, rank } = pointOf(name);
    /** @type {Record<string, string | undefined>} */
    const destinations = {
      ArrowLeft: cellAt(file - 1, rank),
      ArrowRight: cellAt(file + 1, rank),
      ArrowUp: cellAt(file, rank + 1),
      ArrowDown: cellAt(file, rank - 1),
      Home: cellAt(0, rank),
      End: cellAt(board.size.columns - 1, rank),
    };
    cell.setAttribute("role", "gridcell");
    // The board is one stop for Tab: the cell that last had the focus.
    cell.tabIndex = cell === cells[0] ? 0 : -1;
    cell.addEventListener("focus", () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      gestures.point?.(name);
    });
    cell.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const destination = destinations[event.key];
      if (!destination && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (destination) board.cells.get(destination)?.focus();
      else if (!isLocked() && !event.repeat) gestures.choose(name);
    });
  }
}

/** @type {(board: Board, gestures: Gestures, isLocked: () => boolean) => void} */
function listenToPointer(board, gestures, isLocked) {
  /** @type {{from: string, x: number, y: number, dragging: boolean} | null} */
  let press = null;
  /** A short drag ends in a click too, which must not be taken for a tap. */
  let justDragged = false;

  /**
   * A drag that overshoots the board ends on the cell at its edge.
   * @param {PointerEvent} event
   */
  const cellUnder = (event) => {
    const { left, bottom, width, height } = board.grid.getBoundingClientRect();
    const index = (/** @type {number} */ share, /** @type {number} */ count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return cellAt(index((event.clientX - left) / width, board.size.columns), index((bottom - event.clientY) / height, board.size.rows));
  };

  /** @param {string | null} over */
  const release = (over) => {
    justDragged = press?.dragging ?? false;
    if (press?.dragging) gestures.drop(press.from, over);
    press = null;
  };

  for (const [name, cell] of board.cells) {
    // Screen readers send a click without pointer events, so a tap is never read from those.
    cell.addEventListener("click", () => justDragged || isLocked() || gestures.choose(name));
    cell.addEventListener("pointerenter", () => gestures.point?.(name));
    cell.addEventListener("pointerdown", (event) => {
      const grabs = event.isPrimary && event.button === 0 && cell.matches(".full, .ghost");
      if (grabs && !isLocked()) press = { from: name, x: event.clientX, y: event.clientY, dragging: false };
    });
  }
  board.grid.addEventListener("pointerleave", () => gestures.point?.(null));

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const offset = { x: event.clientX - press.x, y: event.clientY - press.y };
    if (!press.dragging && Math.hypot(offset.x, offset.y) < DRAG_THRESHOLD_PX) return;
    press.dragging = true;
    gestures.drag(press.from, cellUnder(event), offset);
  });
  addEventListener("pointerup", (event) => release(cellUnder(event)));
  addEventListener("click", () => (justDragged = false));
  addEventListener("pointercancel", () => release(null));
}
