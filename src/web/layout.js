// How large the rooms are drawn, and which of them are in sight. Lengths are CSS pixels.
import { widestNumber } from "./grids.js";

/** @import { Dungeon, Room } from "./api.js" */

/**
 * @typedef {object} Layout
 * @property {number} side of a room
 * @property {number} font 0 where numbers do not fit
 * @property {boolean} cramped whether the numbers fit only after zooming in
 * @property {number} width of the rooms, or of the knight's badge if that is wider
 * @property {number} height of the rooms and the strip below them
 * @property {number} [scrollsAt] the height of the view, if the rooms are too tall to show at once
 *
 * @typedef {{left: number, top: number, width: number, height: number}} Rectangle
 * @typedef {{values: (number | null)[][], needs?: (number | null)[][]}} RoomTexts what the rooms show
 */

const LARGEST_SIDE = 112;
const LEAST_FONT = 12;
const LARGEST_FONT = 22;
/** Of the height on offer, the board takes this share unless its numbers need more. */
const MODEST_SHARE = 0.62;
/** The knight's badge hangs under a room's number, and in the last row it reaches into this. */
const STRIP = 8;

export const BADGE_HEIGHT = 18;
/** @param {number} health */
export const badgeText = (health) => `${health} hp`;
/** @param {number} health */
export const badgeWidth = (health) => 8 * badgeText(health).length + 8;

/**
 * The least side of a room for each pixel of font size.
 * @param {RoomTexts} texts
 */
function sidePerFont({ values, needs }) {
  const forValue = Math.max(2.9, 0.75 * widestNumber(values) + 0.5);
  return needs ? Math.max(forValue, 4.6, 0.48 * (widestNumber(needs) + 5) + 1.3) : forValue;
}

/**
 * @param {Dungeon} dungeon
 * @param {{width: number, height: number}} space
 * @param {RoomTexts} texts
 * @param {boolean} zoom
 * @returns {Layout}
 */
export function layOut(dungeon, space, texts, zoom) {
  const { rows, cols } = dungeon;
  const ratio = sidePerFont(texts);
  const legible = Math.ceil(ratio * (texts.needs ? LEAST_FONT + 2 : LEAST_FONT));
  const largest = Math.max(LARGEST_SIDE, legible);
  const most = Math.min(space.width / cols, (space.height - STRIP) / rows, largest);
  const modest = Math.min(most, (MODEST_SHARE * space.height) / rows);
  const fitting = most >= legible ? Math.max(modest, legible) : modest;
  // A long, narrow grid scrolls rather than shrink to a thread.
  const least = Math.min(rows, cols) <= 10 ? 24 : 1;
  const whole = Math.max(least, fitting >= 8 ? Math.floor(fitting) : fitting);
  const cramped = whole < legible;
  const side = cramped && zoom ? legible : whole;
  const mostHealth = [...dungeon.hp_after, ...(dungeon.check?.hp_after ?? [])].reduce((a, b) => Math.max(a, b), 0);
  const height = Math.ceil(rows * side) + STRIP;
  return {
    side,
    cramped,
    font: side < legible ? 0 : Math.min(LARGEST_FONT, side / ratio),
    width: Math.ceil(Math.max(cols * side, badgeWidth(mostHealth))),
    height,
    scrollsAt: height > space.height ? Math.floor(MODEST_SHARE * space.height) : undefined,
  };
}

/**
 * @param {Dungeon} dungeon
 * @param {Layout} layout
 * @param {Rectangle} view
 * @returns {Generator<Room>}
 */
export function* roomsInView({ rows, cols }, { side }, { left, top, width, height }) {
  const rowEnd = Math.min(rows, (top + height) / side);
  const colEnd = Math.min(cols, (left + width) / side);
  for (let row = Math.max(0, Math.floor(top / side)); row < rowEnd; row++) {
    for (let col = Math.max(0, Math.floor(left / side)); col < colEnd; col++) yield [row, col];
  }
}
