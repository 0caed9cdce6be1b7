// The changes that can be made to a level. Each returns a new level, so that Undo keeps the old one.
import { ENDS, cornersOf, heldValues, isSameRoom, isWall, legendOf, meaningIn, tilesOf, withoutFlips } from "./level.js";
import { joinsEnds, leadsTo } from "./moves.js";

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
export function withoutWallValue(level, value) {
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
  // When the last of the page's own walls is gone, its number becomes an ordinary value again.
  const own = level.madeWalls?.own;
  return own === undefined || edited.stored.flat().includes(own) ? edited : withoutWallValue(edited, own);
}

/**
 * Gives the page's own walls another value, so that the present one is free.
 * @param {Level} level
 * @param {number} own
 * @returns {Level}
 */
function withOwnWallMoved(level, own) {
  const moved = withOwnWall(withoutWallValue(level, own), own);
  const wall = moved.madeWalls?.own ?? own;
  return { ...moved, stored: level.stored.map((row) => row.map((old) => (old === own ? wall : old))) };
}

/**
 * A room takes any value. One that the legend lacks joins it, and is worth its own number.
 * @param {Level} before
 * @param {Room} room
 * @param {number} value
 */
export function withValue(before, room, value) {
  const covered = { ...before.madeWalls?.covered };
  delete covered[`${room}`];
  /** @type {Level} */
  let level = { ...before, madeWalls: before.madeWalls && { ...before.madeWalls, covered } };
  if (value === level.madeWalls?.own) level = withOwnWallMoved(level, value);
  if (meaningIn(level)(value) === undefined) level = withMeaning(level, value, value);
  return withStored(level, room, value);
}

/**
 * The level's wall tile is the one of its walls that most rooms hold. The page's own comes last.
 * @param {Level} level one with walls
 */
function wallTileOf(level) {
  const tiles = tilesOf(level);
  const count = (/** @type {number} */ wall) => (wall === level.madeWalls?.own ? -1 : (tiles.get(wall)?.length ?? 0));
  return (level.rules.walls ?? []).reduce((best, wall) => (count(wall) > count(best) ? wall : best));
}

/**
 * @param {Level} before
 * @param {Room} room
 */
export function withWall(before, room) {
  const level = before.rules.walls ? before : withOwnWall(before);
  const covered = { ...level.madeWalls?.covered, [`${room}`]: level.stored[room[0]][room[1]] };
  return withStored({ ...level, madeWalls: { ...level.madeWalls, covered } }, room, wallTileOf(level));
}

/**
 * Makes rooms worth 0. Under a legend they get the lowest tile that is worth 0, or else a new one.
 * A tile that marks the start or the exit will not do, since only one room may hold it.
 * @param {Level} level
 * @param {Room[]} rooms
 * @returns {Level}
 */
export function withOpenRooms(level, rooms) {
  const meaningOf = meaningIn(level);
  const tiles = [...legendOf(level).keys()].filter((tile) => !Object.values(level.marks).includes(tile));
  const floor = (level.rules.legend ? tiles.sort((a, b) => a - b) : [0]).find((tile) => meaningOf(tile) === 0);
  if (floor !== undefined) return rooms.reduce((opened, room) => withValue(opened, room, floor), level);
  const taken = new Set([...heldValues(level), ...legendOf(level).keys(), ...(level.rules.walls ?? [])]);
  let unused = 0;
  while (taken.has(unused)) unused++;
  return withOpenRooms(withMeaning(level, unused, 0), rooms);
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
  return leadsTo(moved.start, moved.exit) ? moved : withEnd(moved, end === "start" ? "exit" : "start");
}

/**
 * Drops what an edit has made untrue. A tile marks an end only while that room alone holds it; after
 * that, the end stays where it is. The user's route stays only while it joins the two ends.
 * @param {Level} level
 * @returns {Level}
 */
export function madeConsistent(level) {
  const marks = { ...level.marks };
  for (const end of ENDS) {
    const tile = marks[end];
    const rooms = tile === undefined ? [] : (tilesOf(level).get(tile) ?? []);
    if (rooms.length !== 1 || !isSameRoom(rooms[0], level[end])) delete marks[end];
  }
  return { ...level, marks, check: level.check && joinsEnds(level, level.check) ? level.check : undefined };
}

/**
 * The level's legend. If it has none, this makes one in which each value is worth its own number.
 * That leaves out a flipped wall, which was refused until now, and is a wall under a legend.
 * @param {Level} level
 */
function legendFor(level) {
  const isOpen = (/** @type {number} */ value) => !isWall(level, value) && !isWall(level, withoutFlips(value));
  return level.rules.legend ?? Object.fromEntries([...heldValues(level)].filter(isOpen).map((tile) => [tile, tile]));
}

/**
 * @param {Level} level
 * @param {number} tile
 * @param {number} change of health
 */
export function withMeaning(level, tile, change) {
  const legend = { ...legendFor(level), [tile]: change };
  return withRules(withoutWallValue(level, tile), { legend });
}

/**
 * The flipped forms of a tile that nobody has given a meaning: the legend has each as worth its own
 * number. They follow the tile when it becomes a wall, or a flipped wall would heal a billion.
 * @param {Level} level
 * @param {number} tile
 */
export const flippedForms = (level, tile) =>
  [...legendOf(level)]
    .filter(([value, change]) => value !== tile && value === change && withoutFlips(value) === tile)
    .map(([value]) => value);

/**
 * The legend keeps its entries, for when the tile is opened again. A wall wins over them.
 * @param {Level} level
 * @param {number} tile
 */
export function withWallTile(level, tile) {
  const walls = new Set([...(level.rules.walls ?? []), tile, ...flippedForms(level, tile)]);
  return withRules(level, { walls: [...walls] });
}

/**
 * @param {Level} level
 * @param {number} tile
 */
export const withoutWallTile = (level, tile) =>
  [tile, ...flippedForms(level, tile)].reduce(withoutWallValue, level);
