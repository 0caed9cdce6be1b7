// A level is a grid as it is stored, and its rules. An edit makes a new one, for the history's sake.
import { formatGrid } from "./grids.js";

/** @import { Room } from "./api.js" */

/**
 * @typedef {{walls?: number[], legend?: Record<string, number>, max_hp?: number}} Rules
 * @typedef {{stored: number[][], rules: Rules}} Level
 */

/** Short enough to read in the text, and unlikely to be wanted as a room's value. */
const FIRST_CHOICE_OF_WALL = 999;

/**
 * The server ignores the case of a rule's name, a rule that is null, and rules that are no object.
 * @param {unknown} field a `rules` that the server has accepted
 * @returns {Rules}
 */
export function rulesOf(field) {
  if (typeof field !== "object" || field === null || Array.isArray(field)) return {};
  const given = Object.entries(field).filter(([, rule]) => rule !== null);
  return Object.fromEntries(given.map(([name, rule]) => [name.toLowerCase(), rule]));
}

/**
 * From tile to change of health. It is empty if the level has no legend.
 * @param {Level} level
 */
export const legendOf = ({ rules }) =>
  new Map(Object.entries(rules.legend ?? {}).map(([tile, change]) => [Number(tile), change]));

/**
 * @param {Level} level
 * @param {number} value as stored
 */
export const isWall = ({ rules }, value) => rules.walls?.includes(value) ?? false;

/**
 * Each room's change of health, or null for a wall.
 * @param {Level} level
 */
export function cellsOf(level) {
  const walls = new Set(level.rules.walls);
  const legend = legendOf(level);
  return level.stored.map((row) =>
    row.map((value) => (walls.has(value) ? null : (legend.get(value) ?? value))),
  );
}

/**
 * @param {Level} level
 * @param {Room} room
 * @param {number} value
 * @returns {Level}
 */
export function withValue({ stored, rules }, [row, col], value) {
  const changed = stored[row].map((old, k) => (k === col ? value : old));
  return { stored: stored.map((old, k) => (k === row ? changed : old)), rules };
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
  const [wall] = level.rules.walls ?? [];
  if (wall !== undefined) return withValue(level, room, wall);
  const used = [...level.stored.flat(), ...legendOf(level).keys()];
  const unused = firstFreeFrom(FIRST_CHOICE_OF_WALL, used);
  return withValue(withRules(level, { walls: [unused] }), room, unused);
}

/**
 * Makes the room as harmless as the rules allow: 0, or the legend's mildest tile.
 * @param {Level} level
 * @param {Room} room
 */
export function withoutWall(level, room) {
  const legend = [...legendOf(level)];
  const open = legend.filter(([tile]) => !isWall(level, tile));
  const [mildest] = open.sort(([, a], [, b]) => Math.abs(a) - Math.abs(b));
  if (mildest) return withValue(level, room, mildest[0]);
  const floor = firstFreeFrom(0, level.rules.walls ?? []);
  const added = legend.length ? { legend: { ...level.rules.legend, [floor]: 0 } } : {};
  return withValue(withRules(level, added), room, floor);
}

/**
 * The level as a request's body. The rules come first, where a long grid cannot hide them.
 * @param {Level} level
 */
export function formatLevel({ stored, rules }) {
  const json = JSON.stringify(rules);
  const grid = formatGrid(stored);
  return json === "{}" ? grid : `{"rules": ${json},\n"dungeon":\n${grid}}`;
}
