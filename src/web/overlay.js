// What is drawn over the colours: numbers, the path, the cursor and the knight.
import { element, setAttributes } from "./dom.js";
import { roomsInView } from "./layout.js";

/** @import { Dungeon, Room } from "./api.js" */
/** @import { Layout, Rectangle } from "./layout.js" */

/** @param {string} id */
const part = (id) => element(id, SVGElement);

/**
 * Where the path crosses a room. Beside numbers it keeps to the lower left, so that it hides none.
 * @param {Room} room
 * @param {Layout} layout
 */
function waypoint([row, col], { side, font }) {
  return { x: (col + (font ? 0.15 : 0.5)) * side, y: (row + (font ? 0.82 : 0.5)) * side };
}

/**
 * @param {{x: number, y: number}} centre
 * @param {number} radius
 */
const square = ({ x, y }, radius) =>
  `M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}z`;

/**
 * @param {string} text
 * @param {Record<string, string | number>} attributes
 */
function label(text, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", "text");
  setAttributes(node, attributes);
  node.textContent = text;
  return node;
}

/**
 * @param {Dungeon} dungeon
 * @param {Layout} layout
 * @param {Rectangle} view
 * @param {boolean} showNeed
 */
export function drawNumbers(dungeon, layout, view, showNeed) {
  const { side, font } = layout;
  const labels = [];
  for (const [row, col] of font ? roomsInView(dungeon, layout, view) : []) {
    const x = (col + 0.56) * side;
    const y = (row + (showNeed ? 0.3 : 0.44)) * side;
    labels.push(label(`${dungeon.cells[row][col]}`, { class: "value", x, y }));
    if (showNeed) {
      const need = dungeon.table[row][col];
      labels.push(label(`need ${need}`, { class: "need", x, y: y + 1.1 * font }));
    }
  }
  part("numbers").setAttribute("font-size", `${font}`);
  part("numbers").replaceChildren(...labels);
}

/**
 * @param {Dungeon} dungeon
 * @param {Layout} layout
 */
export function drawRoute({ path, moves, rows, cols }, layout) {
  const start = waypoint(path[0], layout);
  const steps = [...moves].map((move) => `${move === "R" ? "h" : "v"}${layout.side}`);
  const radius = Math.min(7, Math.max(4.5, layout.side / 9));
  setAttributes(part("route"), {
    d: `M${start.x} ${start.y}${steps.join("")}`,
    "stroke-width": radius / 2,
  });
  // The marks can be larger than a room, and move inwards rather than be cut off.
  const inset = Math.max(0, radius + 1 - layout.side / 2);
  setAttributes(part("start"), { cx: start.x + inset, cy: start.y + inset, r: radius });
  const last = waypoint([rows - 1, cols - 1], layout);
  const end = { x: last.x - inset, y: last.y - inset };
  part("end").setAttribute("d", square(end, moves ? radius : radius / 2));
}

/**
 * @param {Room} room
 * @param {Layout} layout
 */
export function drawCursor([row, col], { side }) {
  const centre = { x: (col + 0.5) * side - 0.5, y: (row + 0.5) * side - 0.5 };
  part("cursor").setAttribute("d", square(centre, Math.max(5, side / 2 - 2)));
}

/**
 * A badge with the knight's health, kept inside the board.
 * @param {{room: Room, health: number} | undefined} knight undefined before he enters
 * @param {Dungeon} dungeon
 * @param {Layout} layout
 */
export function drawKnight(knight, { rows, cols }, layout) {
  part("knight").setAttribute("display", knight ? "inline" : "none");
  if (!knight) return;
  const [badge, text] = part("knight").children;
  text.textContent = `${knight.health} hp`;
  const width = 7.5 * text.textContent.length + 10;
  const height = 20;
  const centre = waypoint(knight.room, layout);
  const x = Math.max(0, Math.min(centre.x - width / 2, cols * layout.side - width));
  const y = Math.max(0, Math.min(centre.y - height / 2, rows * layout.side - height));
  setAttributes(badge, { x, y, width, height, rx: height / 2 });
  setAttributes(text, { x: x + width / 2, y: y + height / 2 });
}
