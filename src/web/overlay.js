// What is drawn over the colours: numbers, the path and its marks, the cursor and the knight.
import { element, setAttributes } from "./dom.js";
import { BADGE_HEIGHT, badgeText, badgeWidth, roomsInView } from "./layout.js";
import { isSameRoom } from "./level.js";

/** @import { Dungeon, Room } from "./api.js" */
/** @import { RoomTexts, Layout, Rectangle } from "./layout.js" */

/** @param {string} id */
const part = (id) => element(id, SVGElement);

/** How far the path runs from a room's left edge, beside numbers. @param {number} side */
const laneOf = (side) => Math.min(0.15 * side, 9);

/**
 * Where the path crosses a room. Beside numbers it keeps to the lower left, so that it hides none.
 * @param {Room} room
 * @param {Layout} layout
 */
function waypoint([row, col], { side, font }) {
  return { x: col * side + (font ? laneOf(side) : side / 2), y: (row + (font ? 0.82 : 0.5)) * side };
}

/**
 * @param {{x: number, y: number}} centre
 * @param {number} radius
 */
const square = ({ x, y }, radius) =>
  `M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}z`;

/** @param {Layout} layout */
const markRadius = ({ side }) => Math.min(7, Math.max(4.5, side / 9));

/**
 * The middle nearest to the given one at which a thing lies wholly within a length.
 * @param {number} middle
 * @param {number} half of the thing's size
 * @param {number} length
 */
const within = (middle, half, length) => Math.max(half, Math.min(middle, length - half));

/**
 * @param {string} text
 * @param {Record<string, string | number>} attributes
 */
function textElement(text, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", "text");
  setAttributes(node, attributes);
  node.textContent = text;
  return node;
}

/**
 * @param {Dungeon} dungeon
 * @param {Layout} layout
 * @param {Rectangle} view
 * @param {RoomTexts} shown
 */
export function drawNumbers(dungeon, layout, view, { values, needs }) {
  const { side, font } = layout;
  const texts = [];
  for (const [row, col] of font ? roomsInView(dungeon, layout, view) : []) {
    const isWall = dungeon.cells[row][col] === null;
    if (values[row][col] === null) continue;
    const x = col * side + (laneOf(side) + side) / 2;
    const y = (row + (needs ? 0.3 : 0.44)) * side;
    texts.push(textElement(`${values[row][col]}`, { class: isWall ? "value on-wall" : "value", x, y }));
    if (needs && !isWall) {
      texts.push(textElement(`need ${needs[row][col] ?? "–"}`, { class: "need", x, y: y + 1.1 * font }));
    }
  }
  part("numbers").setAttribute("font-size", `${font}`);
  part("numbers").replaceChildren(...texts);
}

/**
 * @param {{x: number, y: number}} start
 * @param {string} moves
 * @param {Layout} layout
 */
const line = ({ x, y }, moves, { side }) =>
  `M${x} ${y}${[...moves].map((move) => `${move === "R" ? "h" : "v"}${side}`).join("")}`;

/**
 * @param {{x: number, y: number}} centre
 * @param {number} radius
 */
const diamond = ({ x, y }, radius) =>
  `M${[[x - radius, y], [x, y - radius], [x + radius, y], [x, y + radius]].join("L")}z`;

/**
 * Draws the best route. If there is none, it draws the one that the remedy would open.
 * @param {Dungeon} dungeon
 * @param {Layout} layout
 */
export function drawRoute({ moves, remedy, start: first, exit }, layout) {
  const start = waypoint(first, layout);
  const radius = markRadius(layout);
  setAttributes(part("route"), {
    d: line(start, remedy?.moves ?? moves, layout),
    class: remedy ? "closed" : "",
    "stroke-width": radius / 2,
  });
  // The marks can be larger than a room, and move inwards rather than be cut off.
  const inset = Math.max(0, radius + 1 - layout.side / 2);
  setAttributes(part("start"), { cx: start.x + inset, cy: start.y + inset, r: radius });
  const last = waypoint(exit, layout);
  const end = { x: last.x - inset, y: last.y - inset };
  part("end").setAttribute("d", square(end, isSameRoom(first, exit) ? radius / 2 : radius));
}

/**
 * Where a room's diamond goes. Beside numbers it takes the room's free corner. Otherwise it is large
 * enough to show from under the start's mark or the exit's.
 * @param {Room} room
 * @param {Layout} layout
 */
function placeOfDiamond(room, layout) {
  const radius = markRadius(layout) * (layout.font ? 1.3 : 2.3);
  const centre = waypoint(room, layout);
  const x = within(layout.font ? (room[1] + 0.8) * layout.side : centre.x, radius, layout.width);
  return { x, y: within(centre.y, radius, layout.height), radius };
}

/**
 * Marks the weakest room, or the rooms of a remedy.
 * @param {(Room | undefined)[]} rooms
 * @param {Layout} layout
 */
export function drawDiamonds(rooms, layout) {
  const places = rooms.flatMap((room) => (room ? [placeOfDiamond(room, layout)] : []));
  part("diamond").setAttribute("d", places.map((place) => diamond(place, place.radius)).join(""));
}

/**
 * The user's route runs a little below and left of the best, so that both show where they agree.
 * Its mark is a hollow diamond, which can surround the best route's.
 * @param {Room} first
 * @param {{moves?: string, marked?: Room}} route
 * @param {Layout} layout
 */
export function drawOwnRoute(first, { moves, marked }, layout) {
  const width = markRadius(layout) / 2;
  const { x, y } = waypoint(first, layout);
  const gap = 1.5 * width;
  const d = moves ? line({ x: Math.max(x - gap, width / 2), y: y + gap }, moves, layout) : "";
  for (const id of ["own-halo", "own-route"]) part(id).setAttribute("d", d);
  part("own-route").setAttribute("stroke-width", `${width}`);
  part("own-halo").setAttribute("stroke-width", `${width + 2}`);
  const place = marked && placeOfDiamond(marked, layout);
  part("own-mark").setAttribute("d", place ? diamond(place, place.radius + 2) : "");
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
 * A badge with the knight's health. It keeps inside the board, and between two rows of numbers.
 * @param {{room: Room, health?: number} | undefined} knight undefined before he enters
 * @param {Layout} layout
 */
export function drawKnight(knight, layout) {
  part("knight").setAttribute("display", knight?.health ? "inline" : "none");
  if (!knight?.health) return;
  const [badge, text] = part("knight").children;
  const [width, height] = [badgeWidth(knight.health), BADGE_HEIGHT];
  const centre = waypoint(knight.room, layout);
  const belowNumbers = layout.font ? (knight.room[0] + 0.67) * layout.side + height / 2 : 0;
  const x = within(centre.x, width / 2, layout.width);
  const y = within(Math.max(centre.y, belowNumbers), height / 2, layout.height);
  text.textContent = badgeText(knight.health);
  setAttributes(text, { x, y });
  setAttributes(badge, { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 });
}
