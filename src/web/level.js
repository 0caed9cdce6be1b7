// A level is a grid as it is stored, with its rules and its two ends.
import { formatGrid } from "./grids.js";

/** @import { Answer, Details, Room } from "./api.js" */

/**
 * @typedef {{walls?: number[], legend?: Record<string, number>, max_hp?: number}} Rules
 * @typedef {"start" | "exit"} End
 *
 * @typedef {object} Level
 * @property {number[][]} stored
 * @property {Rules} rules
 * @property {Room} start
 * @property {Room} exit
 * @property {Partial<Record<End, number>>} marks the tiles by which ends are named
 * @property {string} [check] the user's own route, in capitals
 * @property {MadeWalls} [madeWalls]
 *
 * @typedef {object} MadeWalls what the page knows of the walls that were made on its board
 * @property {number} [own] the value in `walls` that the page chose itself
 * @property {Record<string, number>} [covered] by room, the values that walls were put over
 */

/** @type {End[]} */
export const ENDS = ["start", "exit"];

/**
 * @param {Answer & Details} echo
 * @param {MadeWalls} [madeWalls] dropped if typing has since removed the page's own wall value
 * @returns {Level}
 */
export const levelOf = ({ dungeon, rules = {}, start, exit, start_tile, exit_tile, check }, madeWalls) => ({
  stored: dungeon,
  rules,
  start,
  exit,
  marks: { start: start_tile, exit: exit_tile },
  check: check?.moves?.toUpperCase() || undefined,
  madeWalls: madeWalls?.own && !rules.walls?.includes(madeWalls.own) ? undefined : madeWalls,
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
 * Tiled keeps a tile's flips in the top four bits of its number. A small negative number has those
 * bits too, but it also has the next one, which no real tile set reaches.
 * @param {number} value
 */
export const withoutFlips = (value) => (value & (1 << 27) ? value : value & 0x0fffffff);

/**
 * Gives a function from a stored value to its tile. As on the server, flips count only under a
 * legend, and only in a value that no rule names.
 * @param {Level} level
 */
export function tileIn(level) {
  const named = new Set([...legendOf(level).keys(), ...(level.rules.walls ?? [])]);
  return (/** @type {number} */ value) =>
    level.rules.legend && !named.has(value) ? withoutFlips(value) : value;
}

/**
 * Gives a function from a stored value to its change of health: null for a wall, and undefined if
 * the legend lacks it.
 * @param {Level} level
 */
export function meaningIn(level) {
  /** @type {Map<number, number | null>} */
  const tiles = legendOf(level);
  for (const wall of level.rules.walls ?? []) tiles.set(wall, null);
  const tileOf = tileIn(level);
  return (/** @type {number} */ value) =>
    level.rules.legend || tiles.has(value) ? tiles.get(tileOf(value)) : value;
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
 * The stored values, with those that walls cover.
 * @param {Level} level
 */
export const heldValues = ({ stored, madeWalls }) =>
  new Set([...stored.flat(), ...Object.values(madeWalls?.covered ?? {})]);

/**
 * From each distinct tile to the rooms that hold it.
 * @param {Level} level
 */
export function tilesOf(level) {
  const tileOf = tileIn(level);
  /** @type {Map<number, Room[]>} */
  const tiles = new Map();
  level.stored.forEach((values, row) =>
    values.map(tileOf).forEach((tile, col) => {
      if (!tiles.has(tile)) tiles.set(tile, []);
      tiles.get(tile)?.push([row, col]);
    }),
  );
  return tiles;
}

/** @param {Level} level */
export const cornersOf = ({ stored }) =>
  /** @type {Record<End, Room>} */ ({ start: [0, 0], exit: [stored.length - 1, stored[0].length - 1] });

/** @param {Level} level */
export const hasRules = ({ rules }) => Object.values(rules).some(Boolean);

/**
 * The ends as a request names them. One at its corner needs no name.
 * @param {Level} level
 */
export function namedEnds(level) {
  /** @type {Record<string, Room | {tile: number}>} */
  const ends = {};
  for (const end of ENDS) {
    const tile = level.marks[end];
    if (tile !== undefined) ends[end] = { tile };
    else if (!isSameRoom(level[end], cornersOf(level)[end])) ends[end] = level[end];
  }
  return ends;
}

/**
 * The level as a request's body. The grid comes last, so that a long one hides nothing.
 * @param {Level} level
 */
export function formatLevel(level) {
  const rules = hasRules(level) ? level.rules : undefined;
  const fields = JSON.stringify({ rules, ...namedEnds(level), check: level.check });
  const grid = formatGrid(level.stored);
  return fields === "{}" ? grid : `${fields.slice(0, -1)},\n"dungeon":\n${grid}}`;
}
