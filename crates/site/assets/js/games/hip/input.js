import { areNeighbours, piecesOf } from "../../board/geometry.js";
import { say } from "../../words.js";

/** @import { Table } from "../../play/table.js" */

/** Moves a Hip piece, and previews the squares that a step would form. */
export class HipInput {
  /** @type {string | null} */
  #chosen = null;
  /** @type {string | null} */
  #previewed = null;
  /** Any other figure on the board goes with the words beside it, and stays when the pointer leaves. */
  #showsPreview = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.board = table.board;
    table.addEventListener("redraw", () => (this.#chosen = this.#previewed = null));
  }

  /** @param {string} cell */
  async choose(cell) {
    const from = this.#chosen;
    if (cell === from) this.table.redraw();
    else if (this.#isOccupied(cell)) this.#pickUp(cell);
    else if (!from) this.table.say(`${say("is-empty", { cell })} ${say("piece-first")}`);
    else await this.table.submit(`${from}-${cell}`, () => this.board.slide(from, cell));
  }

  /** @param {string | null} cell */
  async point(cell) {
    const from = this.#chosen;
    const move = from && cell && this.#targets(from).includes(cell) ? `${from}-${cell}` : null;
    if (!from || move === this.#previewed) return;
    if (this.#showsPreview) this.#clearPreview();
    this.#previewed = move;
    if (!move) return;
    // An illegal step has no preview. Making it gives the reason.
    const step = await this.table.foresee(move).catch(() => null);
    if (!step || move !== this.#previewed) return;
    this.#showsPreview = true;
    this.board.drawSquares(step.squares, "preview");
    this.board.mark("doomed", step.removed);
  }

  /** @type {(from: string, over: string, offset: {x: number, y: number}) => void} */
  drag(from, over, { x, y }) {
    if (this.#chosen !== from) this.#pickUp(from);
    const piece = this.board.pieceAt(from);
    piece.classList.add("dragged");
    piece.style.translate = `${x}px ${y}px`;
    this.point(over);
  }

  /** @type {(from: string, over: string | null) => Promise<void>} */
  async drop(from, over) {
    if (over && over !== from) await this.table.submit(`${from}-${over}`);
    const piece = this.board.pieceAt(from);
    piece.classList.remove("dragged");
    piece.style.translate = "";
  }

  /** @param {string} cell */
  #pickUp(cell) {
    this.#chosen = cell;
    this.#clearPreview();
    this.board.mark("removed", []);
    this.board.mark("moved", []);
    this.board.mark("chosen", [cell]);
    this.board.mark("target", this.#targets(cell));
    for (const target of this.#targets(cell)) this.table.foresee(`${cell}-${target}`);
    this.table.say(say("hip-chosen", { cell }));
  }

  #clearPreview() {
    this.#previewed = null;
    this.#showsPreview = false;
    this.board.drawSquares([]);
    this.board.mark("doomed", []);
  }

  /** @param {string} from */
  #targets(from) {
    return [...this.board.cells.keys()].filter((cell) => areNeighbours(from, cell) && !this.#isOccupied(cell));
  }

  /** @param {string} cell */
  #isOccupied(cell) {
    return piecesOf(this.table.playthrough.position).has(cell);
  }
}
