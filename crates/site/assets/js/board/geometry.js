// Where cells are. Whether a move is legal is for the rules to say.

/** @typedef {{file: number, rank: number}} Point Both count from 0, at the bottom left. */

/** @type {(cell: string) => Point} */
export const pointOf = (cell) => ({ file: cell.charCodeAt(0) - 97, rank: Number(cell.slice(1)) - 1 });

/** @type {(file: number, rank: number) => string} */
export const cellAt = (file, rank) => `${String.fromCharCode(97 + file)}${rank + 1}`;

/** @param {string} position */
export function sizeOf(position) {
  const rows = position.split("/");
  return { rows: rows.length, columns: rows[0].length };
}

/**
 * What stands on each occupied cell.
 * @param {string} position
 */
export function piecesOf(position) {
  /** @type {Map<string, string>} */
  const pieces = new Map();
  position.split("/").reverse().forEach((row, rank) => {
    [...row].forEach((symbol, file) => {
      if (symbol !== ".") pieces.set(cellAt(file, rank), symbol);
    });
  });
  return pieces;
}

/** @type {(one: string, other: string) => boolean} */
export function areNeighbours(one, other) {
  const [a, b] = [pointOf(one), pointOf(other)];
  return Math.max(Math.abs(a.file - b.file), Math.abs(a.rank - b.rank)) === 1;
}

/**
 * The cells from one end to the other, or null if they are not in one rank or file without a gap.
 * @type {(position: string, start: string, end: string) => string[] | null}
 */
export function gaplessLine(position, start, end) {
  const [from, to] = [pointOf(start), pointOf(end)];
  const [across, up] = [to.file - from.file, to.rank - from.rank];
  if (across !== 0 && up !== 0) return null;
  const cells = Array.from({ length: Math.abs(across + up) + 1 }, (_, index) =>
    cellAt(from.file + index * Math.sign(across), from.rank + index * Math.sign(up)),
  );
  const pieces = piecesOf(position);
  return cells.every((cell) => pieces.has(cell)) ? cells : null;
}
