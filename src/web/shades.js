// The rooms' colours, the same as in the API's SVG. The canvas covers only what is in sight.
import { element } from "./dom.js";
import { roomsInView } from "./layout.js";

/** @import { Dungeon } from "./api.js" */
/** @import { Layout, Rectangle } from "./layout.js" */

const HARM = [230, 120, 20];
const HEALING = [80, 155, 215];
const NEUTRAL = 247;

const canvas = element("shades", HTMLCanvasElement);

/**
 * Each sign has its own scale, and even the mildest room is tinted, so the sign always shows.
 * @param {number[][]} cells
 */
export function shadesOf(cells) {
  const values = [...new Set(cells.flat())];
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const highest = values.reduce((a, b) => Math.max(a, b));
  /** @param {number} cell */
  const shade = (cell) => {
    const share = cell === 0 ? 0 : 0.15 + (0.85 * cell) / (cell < 0 ? lowest : highest);
    const full = cell < 0 ? HARM : HEALING;
    return `rgb(${full.map((channel) => Math.floor(NEUTRAL + (channel - NEUTRAL) * share))})`;
  };
  return new Map(values.map((cell) => [cell, shade(cell)]));
}

/**
 * @param {Dungeon} dungeon
 * @param {Map<number, string>} shades
 * @param {Layout} layout
 * @param {Rectangle} view
 */
export function paintShades(dungeon, shades, layout, view) {
  /** Edges fall on whole device pixels, or seams would show. @param {number} length */
  const snap = (length) => Math.round(length * devicePixelRatio);
  canvas.width = snap(view.width);
  canvas.height = snap(view.height);
  Object.assign(canvas.style, { width: `${view.width}px`, height: `${view.height}px` });
  const context = canvas.getContext("2d");
  if (!context) return;
  const { side } = layout;
  const size = Math.ceil((side - (side >= 48 ? 2 : side >= 12 ? 1 : 0)) * devicePixelRatio);
  for (const [row, col] of roomsInView(dungeon, layout, view)) {
    context.fillStyle = shades.get(dungeon.cells[row][col]) ?? "";
    context.fillRect(snap(col * side - view.left), snap(row * side - view.top), size, size);
  }
}
