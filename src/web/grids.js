// Grids that the page writes itself.

export const EXAMPLE = [
  [-2, -3, 3],
  [-5, -10, 1],
  [10, 30, -5],
];

/**
 * Rooms from -20 to 12: harm must outweigh healing, or most answers would be near 1.
 * @param {number} rows
 * @param {number} cols
 */
export function randomGrid(rows, cols) {
  const room = () => Math.floor(Math.random() * 33) - 20;
  return Array.from({ length: rows }, () => Array.from({ length: cols }, room));
}

/** @param {(number | null)[][]} table */
export const widestNumber = (table) =>
  table.flat().map((number) => `${number ?? ""}`.length).reduce((a, b) => Math.max(a, b));

/**
 * JSON with one row a line, in aligned columns.
 * @param {number[][]} cells
 */
export function formatGrid(cells) {
  const width = widestNumber(cells);
  const rows = cells.map((row) => `[${row.map((cell) => `${cell}`.padStart(width)).join(",")}]`);
  return `[${rows.join(",\n ")}]`;
}
