// A level is a grid as it is stored, with its rules and its two ends. An edit makes a new one, for
// the history's sake.
import { formatGrid } from "./grids.js";

/** @import { Details, Room } from "./api.js" */

/**
 * @typedef {{walls?: number[], legend?: Record<string, number>, max_hp?: number}} Rules
 * @typedef {"start" | "exit"} End
 *
 * @typedef {object} Level
 * @property {number[][]} stored
 * @property {Rules} rules
 * @property {Room} start
 * @property {Room} exit
 * @property {Record<string, number>} [covered] by room, the values that the user has put walls over
 * @property {number} [ownWall] the value of `walls`, if the page chose it
 */

/** Short enough to read in the text, and unlikely to be wanted as a room's value. */
const FIRST_CHOICE_OF_WALL = 999;
/** Tiled keeps a tile's flips in the bits above these. */
const TILE_BITS = 0x0fffffff;

/**
 * @param {Details} echo
 * @returns {Level}
 */
export const levelOf = ({ dungeon, rules = {}, start, exit }) => ({
  stored: dungeon,
  rules,
  start,
  exit,
});

/**
 * @param {Room | undefined | null} one
 * @param {Room} other
 */
export const isSameRoom = (one, other) => one?.[0] === other[0] && one[1] === other[1];

/**
 * From tile to change of health. It is empty if the level has no legend.
 * @param {Level} level
 */
export const legendOf = ({ rules }) =>
  new Map(Object.entries(rules.legend ?? {}).map(([tile, change]) => [Number(tile), change]));

/**
 * Gives a function from a stored value to its change of health: null for a wall, and undefined if
 * the legend lacks it.
 * @param {Level} level
 */
export function meaningIn(level) {
  /** @type {Map<number, number | null>} */
  const tiles = legendOf(level);
  const hasLegend = tiles.size > 0;
  for (const wall of level.rules.walls ?? []) tiles.set(wall, null);
  return (/** @type {number} */ value) => {
    if (tiles.has(value)) return tiles.get(value);
    return hasLegend ? tiles.get(value & TILE_BITS) : value;
  };
}

/**
 * @param {Level} level
 * @param {number} value as stored
 */
export const isWall = (level, value) => meaningIn(level)(value) === null;

/** @param {Level} level one that the server has accepted */
export function cellsOf(level) {
  const meaningOf = meaningIn(level);
  return level.stored.map((row) => row.map((value) => meaningOf(value) ?? null));
}

/**
 * @param {Level} level
 * @param {Room} room
 * @param {number} value
 * @returns {Level}
 */
export function withValue(level, [row, col], value) {
  const changed = level.stored[row].map((old, k) => (k === col ? value : old));
  const stored = level.stored.map((old, k) => (k === row ? changed : old));
  // The page's own wall value is given back with the last such wall, so that it can heal again.
  const isGone = level.stored[row][col] === level.ownWall && !stored.flat().includes(level.ownWall);
  return withRules({ ...level, stored }, isGone ? { walls: undefined } : {});
}

/** @param {Level} level */
const cornersOf = ({ stored }) =>
  /** @type {Record<End, Room>} */ ({ start: [0, 0], exit: [stored.length - 1, stored[0].length - 1] });

/**
 * Moves an end to the room or, if it is there already, back to its corner. The other end goes back
 * to its corner if the exit would lie above or left of the start.
 * @param {Level} level
 * @param {End} end
 * @param {Room} room
 * @returns {Level}
 */
export function withEnd(level, end, room) {
  const corners = cornersOf(level);
  const moved = { ...level, [end]: isSameRoom(level[end], room) ? corners[end] : room };
  const isInOrder = moved.start.every((index, k) => index <= moved.exit[k]);
  return isInOrder ? moved : { ...level, ...corners, [end]: room };
}

/**
 * @param {Level} level
 * @param {Rules} rules those to add or replace; one that is undefined is removed
 * @returns {Level}
 */
export const withRules = (level, rules) => ({ ...level, rules: { ...level.rules, ...rules } });

/**
 * @param {number} value
 * @param {Iterable<number>} taken
 */
function firstFreeFrom(value, taken) {
  const values = new Set(taken);
  while (values.has(value)) value++;
  return value;
}

/**
 * @param {Level} level
 * @param {Room} room
 */
export function withWall(level, room) {
  const used = [...level.stored.flat(), ...legendOf(level).keys()];
  const walls = level.rules.walls ?? [firstFreeFrom(FIRST_CHOICE_OF_WALL, used)];
  const covered = { ...level.covered, [`${room}`]: level.stored[room[0]][room[1]] };
  const ownWall = level.rules.walls ? level.ownWall : walls[0];
  return withValue(withRules({ ...level, covered, ownWall }, { walls }), room, walls[0]);
}

/**
 * Brings back the value that the wall covered. If that is unknown, the room becomes as harmless as
 * the rules allow: 0, or the legend's mildest tile.
 * @param {Level} level
 * @param {Room} room
 */
export function withoutWall(level, room) {
  const before = level.covered?.[`${room}`];
  if (before !== undefined && !isWall(level, before)) return withValue(level, room, before);
  const legend = [...legendOf(level)];
  const open = legend.filter(([tile]) => !level.rules.walls?.includes(tile));
  const [mildest] = open.sort(([, a], [, b]) => Math.abs(a) - Math.abs(b));
  if (mildest) return withValue(level, room, mildest[0]);
  const floor = firstFreeFrom(0, level.rules.walls ?? []);
  const added = legend.length ? { legend: { ...level.rules.legend, [floor]: 0 } } : {};
  return withValue(withRules(level, added), room, floor);
}

/**
 * The level as a request's body. The grid comes last, so that a long one hides nothing.
 * @param {Level} level
 */
export function formatLevel(level) {
  const { stored, rules, start, exit } = level;
  const corners = cornersOf(level);
  const fields = JSON.stringify({
    rules: Object.values(rules).some(Boolean) ? rules : undefined,
    start: isSameRoom(start, corners.start) ? undefined : start,
    exit: isSameRoom(exit, corners.exit) ? undefined : exit,
  });
  const grid = formatGrid(stored);
  return fields === "{}" ? grid : `${fields.slice(0, -1)},\n"dungeon":\n${grid}}`;
}
