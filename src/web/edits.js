// The changes that can be made to a level. Each makes a new one, for the history's sake.
import { ENDS, cornersOf, heldValues, isSameRoom, isWall, legendOf, tilesOf, withoutFlips } from "./level.js";

/** @import { Room } from "./api.js" */
/** @import { End, Level, Rules } from "./level.js" */

/** Short enough to read in the text, and unlikely to be wanted as a room's value. */
const FIRST_CHOICE_OF_WALL = 999;

/**
 * @param {Level} level
 * @param {Rules} rules those to add or replace; one that is undefined is removed
 * @returns {Level}
 */
export const withRules = (level, rules) => ({ ...level, rules: { ...level.rules, ...rules } });

/**
 * @param {Level} level
 * @param {number} value which is then no longer one of the walls
 */
function withoutWallValue(level, value) {
  const walls = level.rules.walls?.filter((wall) => wall !== value);
  const isOwn = level.madeWalls?.own === value;
  const madeWalls = isOwn ? { covered: level.madeWalls?.covered } : level.madeWalls;
  return withRules({ ...level, madeWalls }, { walls: walls?.length ? walls : undefined });
}

/**
 * Adds a value that is not in use to the walls, as the page's own.
 * @param {Level} level
 * @param {number[]} alsoTaken
 */
function withOwnWall(level, ...alsoTaken) {
  const walls = level.rules.walls ?? [];
  const taken = new Set([...level.stored.flat(), ...legendOf(level).keys(), ...walls, ...alsoTaken]);
  let own = FIRST_CHOICE_OF_WALL;
  while (taken.has(own)) own++;
  return withRules({ ...level, madeWalls: { ...level.madeWalls, own } }, { walls: [...walls, own] });
}

/**
 * @param {Level} level
 * @param {Room} room
 * @param {number} value
 * @returns {Level}
 */
function withStored(level, [row, col], value) {
  const changed = level.stored[row].map((old, k) => (k === col ? value : old));
  const edited = { ...level, stored: level.stored.map((old, k) => (k === row ? changed : old)) };
  // The page's own wall value is given back with the last such wall, so that it can heal again.
  const own = level.madeWalls?.own;
  return own === undefined || edited.stored.flat().includes(own) ? edited : withoutWallValue(edited, own);
}

/**
 * Without a legend, a typed value is a change of health. If the page has taken that value for its
 * walls, they get another.
 * @param {Level} before
 * @param {Room} room
 * @param {number} value
 */
export function withValue(before, room, value) {
  const covered = { ...before.madeWalls?.covered };
  delete covered[`${room}`];
  const level = { ...before, madeWalls: before.madeWalls && { ...before.madeWalls, covered } };
  if (value !== level.madeWalls?.own || level.rules.legend) return withStored(level, room, value);
  const moved = withOwnWall(withoutWallValue(level, value), value);
  const wall = moved.madeWalls?.own ?? value;
  const stored = level.stored.map((row) => row.map((old) => (old === value ? wall : old)));
  return withStored({ ...moved, stored }, room, value);
}

/**
 * @param {Level} level
 * @param {Room} room
 */
export function withWall(level, room) {
  const { rules, madeWalls } = level.rules.walls ? level : withOwnWall(level);
  const covered = { ...madeWalls?.covered, [`${room}`]: level.stored[room[0]][room[1]] };
  const [wall] = rules.walls ?? [];
  return withStored({ ...level, rules, madeWalls: { ...madeWalls, covered } }, room, wall);
}

/**
 * @param {Level} level
 * @param {Room} room
 * @returns {Level | undefined} undefined if the page does not know what the wall covers
 */
export function withoutWall(level, room) {
  const before = level.madeWalls?.covered?.[`${room}`];
  const isKnown = before !== undefined && (before === level.madeWalls?.own || !isWall(level, before));
  return isKnown ? withValue(level, room, before) : undefined;
}

/**
 * The other end goes back to its corner if the exit would lie above or left of the start.
 * @param {Level} level
 * @param {End} end
 * @param {Room} [room] by default its corner
 * @param {number} [tile] the one that marks it, if any
 * @returns {Level}
 */
export function withEnd(level, end, room = cornersOf(level)[end], tile = undefined) {
  const moved = { ...level, [end]: room, marks: { ...level.marks, [end]: tile } };
  const isInOrder = moved.start.every((index, k) => index <= moved.exit[k]);
  return isInOrder ? moved : withEnd(moved, end === "start" ? "exit" : "start");
}

/**
 * A tile marks an end only while that room alone holds it. After that, the end stays where it is.
 * @param {Level} level
 * @returns {Level}
 */
export function withSoundMarks(level) {
  const marks = { ...level.marks };
  for (const end of ENDS) {
    const tile = marks[end];
    const rooms = tile === undefined ? [] : (tilesOf(level).get(tile) ?? []);
    if (rooms.length !== 1 || !isSameRoom(rooms[0], level[end])) delete marks[end];
  }
  return { ...level, marks };
}

/**
 * Gives a level that has no legend one in which each tile is worth its number. Only under a legend
 * does the server know a flipped tile for what it is.
 * @param {Level} level
 */
export function withLegend(level) {
  if (level.rules.legend) return level;
  const open = [...heldValues(level)].filter((tile) => !isWall(level, tile));
  return withRules(level, { legend: Object.fromEntries(open.map((tile) => [tile, tile])) });
}

/**
 * @param {Level} level
 * @param {number} tile
 * @param {number} change of health
 */
export function withMeaning(level, tile, change) {
  const legend = { ...withLegend(level).rules.legend, [tile]: change };
  return withRules(withoutWallValue(level, tile), { legend });
}

/**
 * The tile's entry stays in the legend, where the wall wins over it, for when it is opened again.
 * A flipped form of it that is only worth its own number loses its entry, and so becomes a wall too.
 * @param {Level} level
 * @param {number} tile
 */
export function withWallTile(level, tile) {
  const entries = [...legendOf(withLegend(level))].filter(
    ([value, change]) => value === tile || value !== change || withoutFlips(value) !== tile,
  );
  return withRules(level, { legend: Object.fromEntries(entries), walls: [...(level.rules.walls ?? []), tile] });
}
