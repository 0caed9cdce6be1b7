// The forms that change a level: a room's value, walls, the start and the exit, and the cap on health.
import { byId } from "./dom.js";
import { NumberField } from "./field.js";
import { isSameRoom, isWall, legendOf, meaningIn } from "./level.js";
import { withEnd, withRules, withValue, withWall, withoutWall } from "./level.js";

/** @import { Dungeon, Room } from "./api.js" */
/** @import { End, Level } from "./level.js" */

/** @typedef {(level: Level, room?: Room) => void} EditListener is told the room that was changed */

const LEAST_CELL = -(2 ** 31);
const MOST_CELL = 2 ** 31 - 1;
const MOST_TILES_NAMED = 12;
const BARRED = "The board does not show the text yet. Wait for the answer, or mend the text.";

/** @type {(level: Level, room: Room) => boolean} */
const holdsWall = (level, [row, col]) => isWall(level, level.stored[row][col]);

/**
 * @typedef {object} Toggle a button, and its key on the board
 * @property {string} id
 * @property {string} key
 * @property {(level: Level, room: Room) => boolean} isOn
 * @property {(level: Level, room: Room) => Level} change
 */

/** @type {(end: End) => Toggle} */
const toggleOfEnd = (end) => ({
  id: `room-${end}`,
  key: end[0],
  isOn: (level, room) => isSameRoom(level[end], room),
  change: (level, room) => withEnd(level, end, room),
});

/** @type {Toggle[]} */
const TOGGLES = [
  {
    id: "room-wall",
    key: "w",
    isOn: holdsWall,
    change: (level, room) => (holdsWall(level, room) ? withoutWall : withWall)(level, room),
  },
  toggleOfEnd("start"),
  toggleOfEnd("exit"),
];

/**
 * What an edit applies to. It is undefined while edits are barred.
 * @type {{level: Level, room: Room} | undefined}
 */
let target;
/** @type {EditListener} */
let onEdit = () => {};

/** @param {(level: Level, room: Room) => Level} change */
function edit(change) {
  if (target) onEdit(change(target.level, target.room), target.room);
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
  target && onEdit(withRules(target.level, { max_hp })),
);

/** Drops what is typed but not set, and returns whether there was anything. */
export const dropDrafts = () => [roomField.dropDraft(), capField.dropDraft()].includes(true);

/**
 * @param {Dungeon} dungeon
 * @param {Room} room
 */
function describeNeed({ table, start, exit, level }, [row, col]) {
  if (table[row][col] !== null) return `need ${table[row][col]}`;
  if (row < start[0] || col < start[1] || row > exit[0] || col > exit[1]) return "on no route";
  if (!level.rules.max_hp) return "no way on from here";
  return level.rules.walls ? "stopped by walls or the Health cap" : "cannot finish under the Health cap";
}

/**
 * @param {Dungeon} dungeon
 * @param {Room} room
 */
function describeRoom(dungeon, room) {
  const cell = dungeon.cells[room[0]][room[1]];
  if (cell === null) return "a wall";
  return `${legendOf(dungeon.level).size ? `tile worth ${cell}, ` : ""}${describeNeed(dungeon, room)}`;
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
  for (const { id, isOn } of TOGGLES) {
    byId(id).setAttribute("aria-pressed", `${isOn(level, room)}`);
    byId(id).setAttribute("aria-disabled", `${!target}`);
  }
  roomField.show(value);
  capField.show(level.rules.max_hp);
}

/** @param {string} pressed the key of one of the toggles, or any other */
export function toggleByKey(pressed) {
  const toggle = TOGGLES.find(({ key }) => key === pressed.toLowerCase());
  if (toggle) edit(toggle.change);
}

/** @param {EditListener} listener called after each edit */
export function watchEditor(listener) {
  onEdit = listener;
  for (const { id, change } of TOGGLES) byId(id).addEventListener("click", () => edit(change));
  byId("room-sign").addEventListener("click", () => roomField.changeSign());
  // The field keeps the focus, so that a phone's keypad stays open and the draft stays a draft.
  byId("room-sign").addEventListener("mousedown", (event) => event.preventDefault());
}
