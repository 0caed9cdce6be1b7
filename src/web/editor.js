// The forms that change a level: a room's value, walls, and the cap on health.
import { byId } from "./dom.js";
import { NumberField } from "./field.js";
import { isWall, legendOf, meaningIn, withRules, withValue, withWall, withoutWall } from "./level.js";

/** @import { Dungeon, Room } from "./api.js" */
/** @import { Level } from "./level.js" */

const LEAST_CELL = -(2 ** 31);
const MOST_CELL = 2 ** 31 - 1;
const MOST_TILES_NAMED = 12;
const BARRED = "The board does not show the text yet. Wait for the answer, or mend the text.";

/**
 * What an edit applies to. It is undefined while edits are barred.
 * @type {{level: Level, room: Room} | undefined}
 */
let target;
/** @type {(level: Level) => void} */
let onEdit = () => {};

/** @param {(level: Level, room: Room) => Level} change */
function edit(change) {
  if (target) onEdit(change(target.level, target.room));
}

/** @param {number | undefined} value */
function complainOfCell(value) {
  if (value === undefined || !(value >= LEAST_CELL && value <= MOST_CELL)) {
    return `Type a whole number from ${LEAST_CELL} to ${MOST_CELL}.`;
  }
  if (!target) return BARRED;
  if (meaningIn(target.level)(value) !== undefined) return "";
  const named = [...legendOf(target.level).keys()].slice(0, MOST_TILES_NAMED).join(", ");
  return `Type one of the legend’s tiles, such as ${named}, or add ${value} to it in the text.`;
}

/** @param {number | undefined} value */
function complainOfCap(value) {
  if (!target) return BARRED;
  const fine = value === undefined || (value >= 1 && value <= Number.MAX_SAFE_INTEGER);
  return fine ? "" : `Type a whole number from 1 to ${Number.MAX_SAFE_INTEGER}, or nothing.`;
}

export const roomField = new NumberField("room", complainOfCell, (value = 0) =>
  edit((level, room) => withValue(level, room, value)),
);
const capField = new NumberField("cap", complainOfCap, (max_hp) =>
  edit((level) => withRules(level, { max_hp })),
);

/** Drops what is typed but not set, and returns whether there was anything. */
export const dropDrafts = () => [roomField.dropDraft(), capField.dropDraft()].includes(true);

/**
 * @param {Dungeon} dungeon
 * @param {Room} room
 */
function describeRoom({ level, cells, table, min_hp }, [row, col]) {
  if (cells[row][col] === null) return "a wall";
  const change = legendOf(level).size ? [`tile worth ${cells[row][col]}`] : [];
  const need = table[row][col] === null ? "no way on from here" : `need ${table[row][col]}`;
  return [...change, ...(min_hp ? [need] : [])].join(", ");
}

/**
 * @param {Dungeon} dungeon the one on the board
 * @param {Room} room
 * @param {Level | undefined} newest the level to edit, which the board may not show yet
 */
export function showEditor(dungeon, room, newest) {
  target = newest && { level: newest, room };
  const level = newest ?? dungeon.level;
  const [row, col] = room;
  const value = level.stored[row][col];
  const name = `Row ${row}, column ${col}`;
  const facts = level === dungeon.level ? describeRoom(dungeon, room) : "";
  byId("room-name").textContent = name;
  byId("room-need").textContent = facts;
  byId("room-summary").textContent = `${name}: ${value}${facts && `, ${facts}`}`;
  byId("room-wall").setAttribute("aria-pressed", `${isWall(level, value)}`);
  byId("room-wall").setAttribute("aria-disabled", `${!target}`);
  roomField.show(value);
  capField.show(level.rules.max_hp);
}

export function toggleWall() {
  edit((level, room) => {
    const toggle = isWall(level, level.stored[room[0]][room[1]]) ? withoutWall : withWall;
    return toggle(level, room);
  });
}

/** @param {(level: Level) => void} listener called with the level after each edit */
export function watchEditor(listener) {
  onEdit = listener;
  byId("room-wall").addEventListener("click", toggleWall);
  byId("room-sign").addEventListener("click", () => roomField.changeSign());
  // The field keeps the focus, so that a phone's keypad stays open and the draft stays a draft.
  byId("room-sign").addEventListener("mousedown", (event) => event.preventDefault());
}
