// The forms that change a level: a room's value, walls, the start and the exit, and the cap on health.
import { byId, element, remark } from "./dom.js";
import { madeConsistent, withEnd, withRules, withValue, withWall, withoutWall } from "./edits.js";
import { NumberField } from "./field.js";
import { ENDS, isSameRoom, isWall, legendOf } from "./level.js";

/** @import { Dungeon, Room } from "./api.js" */
/** @import { End, Level } from "./level.js" */

/** @typedef {(level: Level, room?: Room) => void} EditListener is told the room, if one was changed */

const LEAST_CELL = -(2 ** 31);
const MOST_CELL = 2 ** 31 - 1;
export const BARRED = "The board does not show the text yet. Wait for the answer, or mend the text.";

/**
 * What an edit applies to. It is undefined while edits are barred.
 * @type {{level: Level, room: Room} | undefined}
 */
let target;
/** @type {EditListener} */
let onEdit = () => {};

export const editable = () => target?.level;

/**
 * What an edit has done to an end that the user did not ask for.
 * @param {Level} before
 * @param {Level} after
 * @param {End} end
 * @param {boolean} wasMoved by the user
 */
function sideEffect(before, after, end, wasMoved) {
  if (!wasMoved && !isSameRoom(before[end], after[end])) {
    return `The ${end} went back to its corner, since the knight steps only right and down.`;
  }
  const isUnmarked = before.marks[end] !== undefined && after.marks[end] === undefined;
  const place = `row ${after[end][0]}, column ${after[end][1]}`;
  return isUnmarked ? `Tile ${before.marks[end]} no longer marks the ${end}, which is at ${place}.` : "";
}

/**
 * Every edit goes through here.
 * @param {(level: Level) => Level | undefined} change undefined if it made none
 * @param {End} [moved] the end that the user is moving
 * @param {Room} [room] the one that is changed
 */
export function edit(change, moved, room) {
  if (!target) return remark(BARRED);
  const { level } = target;
  const changed = change(level);
  if (!changed) return;
  const after = madeConsistent(changed);
  const effects = ENDS.map((end) => sideEffect(level, after, end, end === moved));
  const lostRoute = changed.check && !after.check ? "Your route was removed, since it no longer reaches the exit." : "";
  remark([...effects, lostRoute].filter(Boolean).join(" "));
  onEdit(after, room);
}

/**
 * @param {(level: Level, room: Room) => Level | undefined} change of the picked room
 * @param {End} [moved]
 */
function editRoom(change, moved) {
  const room = target?.room;
  edit((level) => room && change(level, room), moved, room);
}

/** @param {number | undefined} value */
export function complainOfCell(value) {
  const fits = value !== undefined && value >= LEAST_CELL && value <= MOST_CELL;
  if (!fits) return `Type a whole number from ${LEAST_CELL} to ${MOST_CELL}.`;
  return target ? "" : BARRED;
}

/** @param {number | undefined} value */
function complainOfCap(value) {
  if (!target) return BARRED;
  const fine = value === undefined || (value >= 1 && value <= Number.MAX_SAFE_INTEGER);
  return fine ? "" : `Type a whole number from 1 to ${Number.MAX_SAFE_INTEGER}, or nothing.`;
}

export const roomField = new NumberField(element("room", HTMLFormElement), complainOfCell, (value = 0) =>
  editRoom((level, room) => withValue(level, room, value)),
);
const capField = new NumberField(element("cap", HTMLFormElement), complainOfCap, (max_hp) =>
  edit((level) => withRules(level, { max_hp })),
);

/** @type {(level: Level, room: Room) => Level | undefined} */
const opened = (level, room) =>
  withoutWall(level, room) ?? roomField.ask("Type the value that this room has without its wall.");

/**
 * @typedef {object} Toggle
 * @property {(level: Level, room: Room) => boolean} isOn
 * @property {(on: boolean) => void} set
 */

/** @type {(end: End) => Toggle} */
const toggleOfEnd = (end) => ({
  isOn: (level, room) => isSameRoom(level[end], room),
  set: (on) => editRoom((level, room) => withEnd(level, end, on ? room : undefined), end),
});

/** @type {Record<string, Toggle>} Each has a button, and its first letter as a key on the board. */
const TOGGLES = {
  wall: {
    isOn: (level, [row, col]) => isWall(level, level.stored[row][col]),
    set: (on) => editRoom(on ? withWall : opened),
  },
  start: toggleOfEnd("start"),
  exit: toggleOfEnd("exit"),
};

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
  byId("room-unit").textContent = level.rules.legend ? "Tile" : "Health";
  byId("room-need").textContent = facts;
  byId("room-summary").textContent = `${name}: ${value}${facts && `, ${facts}`}`;
  for (const [toggle, { isOn }] of Object.entries(TOGGLES)) {
    byId(`room-${toggle}`).setAttribute("aria-pressed", `${isOn(level, room)}`);
    byId(`room-${toggle}`).setAttribute("aria-disabled", `${!target}`);
  }
  roomField.show(value);
  capField.show(level.rules.max_hp);
}

/** @param {KeyboardEvent} event on the board */
export function toggleByKey(event) {
  const toggle = Object.keys(TOGGLES).find(([letter]) => letter === event.key.toLowerCase());
  if (!toggle) return;
  event.preventDefault(); // the toggle may move the focus to a field
  byId(`room-${toggle}`).click();
}

/** @param {EditListener} listener called after each edit */
export function watchEditor(listener) {
  onEdit = listener;
  for (const [toggle, { set }] of Object.entries(TOGGLES)) {
    roomField.onPress(byId(`room-${toggle}`), (on) => {
      byId("board").focus({ preventScroll: true });
      set(on);
    });
  }
}
