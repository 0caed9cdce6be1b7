// The rooms' colours, from the style sheet's palette. The canvas covers only what is in sight.
import { element } from "./dom.js";
import { roomsInView } from "./layout.js";

/** @import { Dungeon } from "./api.js" */
/** @import { Layout, Rectangle } from "./layout.js" */

const canvas = element("shades", HTMLCanvasElement);

/** @param {string} name of a property that holds red, green and blue as three numbers */
const colourOf = (name) =>
  getComputedStyle(canvas).getPropertyValue(name).trim().split(" ").map(Number);

/**
 * Each sign has its own scale, and even the mildest room is tinted, so the sign always shows.
 * @param {(number | null)[][]} cells
 */
export function shadesOf(cells) {
  const [harm, healing, neutral] = ["--harm", "--healing", "--neutral"].map(colourOf);
  const values = [...new Set(cells.flat())].filter((cell) => cell !== null);
  const lowest = values.reduce((a, b) => Math.min(a, b), 0);
  const highest = values.reduce((a, b) => Math.max(a, b), 0);
  /** @param {number} cell */
  const shade = (cell) => {
    const share = cell === 0 ? 0 : 0.15 + (0.85 * cell) / (cell < 0 ? lowest : highest);
    const full = cell < 0 ? harm : healing;
    return `rgb(${neutral.map((base, k) => Math.floor(base + (full[k] - base) * share))})`;
  };
  return new Map(values.map((cell) => [cell, shade(cell)]));
}

/**
 * Walls are hatched, so that they stand out by more than colour.
 * @param {CanvasRenderingContext2D} context
 * @param {Rectangle} view
 */
function hatching(context, view) {
  const tile = Object.assign(document.createElement("canvas"), { width: 6, height: 6 });
  const pen = tile.getContext("2d");
  if (!pen) return null;
  pen.fillStyle = `rgb(${colourOf("--wall")})`;
  pen.fillRect(0, 0, 6, 6);
  pen.fillStyle = `rgb(${colourOf("--hatch")})`;
  pen.fillRect(0, 0, 1, 6);
  const pattern = context.createPattern(tile, "repeat");
  const toSheet = new DOMMatrix().scale(devicePixelRatio).translate(-view.left, -view.top);
  pattern?.setTransform(toSheet.rotate(45));
  return pattern;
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
  const wall = hatching(context, view);
  for (const [row, col] of roomsInView(dungeon, layout, view)) {
    const cell = dungeon.cells[row][col];
    context.fillStyle = (cell === null ? wall : shades.get(cell)) ?? "";
    context.fillRect(snap(col * side - view.left), snap(row * side - view.top), size, size);
  }
}
