import { element, setText, shape } from "../dom.js";
import { say } from "../words.js";
import { cellAt, piecesOf, pointOf, sizeOf } from "./geometry.js";

/** @import { Game } from "../types.js" */
/** @typedef {"chosen" | "target" | "doomed" | "removable" | "removed" | "moved" | "stranded" | "hinted"} Mark Each is a CSS class, and has a phrase. */

const SLIDE_MS = 140;
/** Any other symbol is the face of a coin. */
const PLAIN_PIECE = "x";

/** Draws a position, marks on its cells, and squares over it. */
export class Board {
  /** @type {Map<string, HTMLElement>} */
  cells = new Map();
  grid = element("div", { class: "ranks" });
  #overlay = shape("svg", { "aria-hidden": "true" });
  /** @type {Map<string, string>} */
  #pieces = new Map();
  #present = this.#pieces;
  /** @type {Map<Mark, string[]>} */
  #marks = new Map();
  #isStale = false;

  /**
   * @param {Game} game
   * @param {string} position
   */
  constructor(game, position) {
    this.size = sizeOf(position);
    const { rows, columns } = this.size;
    for (let rank = rows - 1; rank >= 0; rank--) {
      this.grid.append(element("div", { class: "rank" }, ...Array.from({ length: columns }, (_, file) => this.#addCell(file, rank))));
    }
    this.#overlay.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.element = element("div", { class: `board ${game}` }, this.grid, this.#overlay);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(columns));
    this.show(position);
  }

  /** @type {(file: number, rank: number) => HTMLElement} */
  #addCell(file, rank) {
    const name = cellAt(file, rank);
    const cell = element("div", { "data-cell": name }, element("span", { class: "piece" }));
    if (file === 0) cell.dataset.rank = name[1];
    if (rank === 0) cell.dataset.file = name[0];
    this.cells.set(name, cell);
    return cell;
  }

  /**
   * Shows a position, with no marks or squares.
   * @param {string} position
   * @param {string} whole The pieces that only this has are shown as ghosts, which have yet to be put back.
   */
  show(position, whole = position) {
    this.#present = piecesOf(position);
    this.#pieces = piecesOf(whole);
    this.#marks.clear();
    this.drawSquares([]);
    this.#drawSoon();
  }

  /**
   * Puts a mark on these cells, and takes it off all others.
   * @param {Mark} mark
   * @param {string[]} names
   */
  mark(mark, names) {
    this.#marks.set(mark, names);
    this.#drawSoon();
  }

  /** A move changes several marks at once, and only the cells that end up different are touched. */
  #drawSoon() {
    if (this.#isStale) return;
    this.#isStale = true;
    queueMicrotask(() => {
      this.#isStale = false;
      for (const [name, cell] of this.cells) this.#drawCell(name, cell);
    });
  }

  /** @type {(name: string, cell: HTMLElement) => void} */
  #drawCell(name, cell) {
    const symbol = this.#pieces.get(name);
    const marks = [...this.#marks].filter(([, names]) => names.includes(name)).map(([mark]) => mark);
    const kind = symbol === undefined ? "empty" : this.#present.has(name) ? "full" : "ghost";
    const classes = ["cell", kind, ...marks].join(" ");
    if (cell.className === classes) return;
    cell.className = classes;
    setText(this.pieceAt(name), symbol?.replace(PLAIN_PIECE, "") ?? "");
    if (!cell.hasAttribute("role")) return;
    const content = { empty: "cell-empty", full: symbol === PLAIN_PIECE ? "cell-piece" : "cell-coin", ghost: "cell-missing" }[kind];
    cell.setAttribute("aria-label", [name, say(content, { value: symbol ?? "" }), ...marks.map((mark) => say(`mark-${mark}`))].join(", "));
  }

  /**
   * @param {string[][]} squares
   * @param {"made" | "preview" | "refused"} kind
   */
  drawSquares(squares, kind = "made") {
    this.#overlay.setAttribute("class", `squares ${kind}`);
    this.#overlay.replaceChildren(
      ...squares.map((corners) => {
        const centres = corners.map(pointOf).map(({ file, rank }) => `${file + 0.5},${this.size.rows - rank - 0.5}`);
        return shape("polygon", { points: centres.join(" ") });
      }),
    );
  }

  /** @param {string} name */
  pieceAt(name) {
    return /** @type {HTMLElement} */ (this.cells.get(name)?.firstElementChild);
  }

  /**
   * Animates the arrival of the piece that is now on `to`.
   * @type {(from: string, to: string) => void}
   */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [start, end] = [pointOf(from), pointOf(to)];
    const cells = (/** @type {number} */ count) => `${(100 * count) / this.size.columns}cqw`;
    const offset = `${cells(start.file - end.file)} ${cells(end.rank - start.rank)}`;
    this.pieceAt(to).animate({ translate: [offset, "0 0"] }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /**
   * The board as a picture, to look at and not to play on.
   * @param {string} description
   */
  asPicture(description) {
    return element("div", { role: "img", "aria-label": description, class: "picture" }, this.element);
  }
}
