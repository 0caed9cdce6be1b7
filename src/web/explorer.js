// Moving about a solved dungeon: the picked room, and the keys and clicks that move it.
import { Board, boardElement, needBox, storedBox, zoomBox } from "./board.js";
import { byId } from "./dom.js";
import { roomField, showEditor, toggleByKey, watchEditor } from "./editor.js";
import { dropDraft } from "./field.js";
import { showRemedy } from "./remedy.js";
import { drawRouteTo, dropRouteDraft, showOwnRoute, watchOwnRoute } from "./route.js";
import { showCommand, watchSave } from "./save.js";
import { showTiles } from "./tiles.js";
import { restartWalk, showWalk, walkTo, watchWalk } from "./walk.js";

/** @import { Dungeon, Room } from "./api.js" */
/** @import { EditListener } from "./editor.js" */
/** @import { Level } from "./level.js" */
/** @import { Goal } from "./walk.js" */

/** @type {Record<string, [down: number, right: number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [-Infinity, -Infinity],
  End: [Infinity, Infinity],
};

const explorer = byId("explorer");

/** @type {Board | undefined} */
let board;
/** @type {Room} */
let cursor = [0, 0];
/**
 * The present version's level, if it is known and has the board's size. An edit starts from this
 * level and not from the board. So two quick edits both count, even before the first one's reply.
 * @type {Level | undefined}
 */
let editable;
/**
 * The step of the walk that the user chose while the board was out of date. It is applied again when
 * the new route arrives.
 * @type {Goal | undefined}
 */
let earlyGoal;

/** @param {Room} room the nearest one is taken if it lies outside */
function select([row, col]) {
  if (!board) return;
  const { dungeon } = board;
  cursor = [
    Math.max(0, Math.min(row, dungeon.rows - 1)),
    Math.max(0, Math.min(col, dungeon.cols - 1)),
  ];
  showEditor(dungeon, cursor, editable);
  board.mark(cursor, showWalk(dungeon), showOwnRoute(dungeon));
}

/** @param {Room} room */
export function goTo(room) {
  earlyGoal = undefined;
  roomField.set();
  roomField.dropDraft();
  select(room);
  board?.reveal(cursor);
}

/** @param {Room} room the one that the user has clicked, or moved to by key */
function pick(room) {
  goTo(room);
  drawRouteTo(cursor);
  select(cursor);
}

/** Drops a number or a route that is typed but not yet set. Returns whether there was one. */
export function dropDrafts() {
  const hadDraft = dropDraft() || dropRouteDraft();
  select(cursor);
  return hadDraft;
}

/** @param {Goal} goal */
function followKnight(goal) {
  if (!board || !board.dungeon.min_hp) return;
  goTo(walkTo(board.dungeon, goal));
  if (explorer.classList.contains("outdated")) earlyGoal = goal;
}

/** @param {Dungeon} dungeon */
function draw(dungeon) {
  const oldSide = board?.layout.side;
  board = new Board(dungeon);
  showRemedy(dungeon);
  select(cursor);
  if (board.layout.side !== oldSide) board.centre(cursor);
}

/** @param {KeyboardEvent} event */
function onBoardKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const move = MOVES[event.key];
  if (move || event.key === "Enter") event.preventDefault();
  if (move) {
    pick([cursor[0] + move[0], cursor[1] + move[1]]);
  } else if (event.key === "Escape") {
    dropDrafts();
  } else if (/^(Enter|[\d-])$/.test(event.key)) {
    // A digit or a minus goes on to the field, where it replaces the selected value.
    roomField.input.focus();
    roomField.input.select();
  } else {
    toggleByKey(event);
  }
}

/**
 * As in a spreadsheet, Up and Down set the value and move on.
 * @param {KeyboardEvent} event
 */
function onFieldKey(event) {
  if (event.key === "Escape") boardElement.focus();
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  if (!roomField.input.reportValidity()) return;
  boardElement.focus();
  onBoardKey(event);
}

function watchBoard() {
  const redraw = () => board && draw(board.dungeon);
  window.addEventListener("resize", redraw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  for (const option of [needBox, storedBox, zoomBox]) {
    option.addEventListener("change", () => {
      if (option.checked) zoomBox.checked = true;
      redraw();
    });
  }
  boardElement.addEventListener("scroll", () => board?.paint());
  boardElement.addEventListener("keydown", onBoardKey);
  byId("sheet").addEventListener("click", (event) => board && pick(board.roomAt(event)));
}

/** @param {EditListener} onEdit */
export function watchExplorer(onEdit) {
  watchBoard();
  watchEditor(onEdit);
  watchSave();
  roomField.input.addEventListener("keydown", onFieldKey);
  roomField.form.addEventListener("submit", () => boardElement.focus());
  watchWalk(followKnight);
  watchOwnRoute((room) => {
    if (!room) return select(cursor);
    goTo(room);
    boardElement.focus();
  });
  for (const button of explorer.querySelectorAll(".then-board")) {
    button.addEventListener("click", () => boardElement.focus({ preventScroll: true }));
  }
}

/** @param {Level | undefined} level */
const fitsBoard = (level) =>
  level?.stored.length === board?.dungeon.rows && level?.stored[0].length === board?.dungeon.cols;

function showPanels() {
  if (!board) return;
  showTiles(editable ?? board.dungeon.level);
  showCommand(editable ?? board.dungeon.level);
}

/**
 * Marks the board as out of date, until `explore` brings the new dungeon.
 * @param {Level | undefined} level undefined bars edits, which would overwrite the unread text
 */
export function expectLevel(level) {
  editable = fitsBoard(level) ? level : undefined;
  explorer.classList.add("outdated");
  earlyGoal = undefined;
  dropDraft();
  dropRouteDraft();
  select(cursor);
  showPanels();
}

/**
 * @param {Dungeon | undefined} dungeon undefined if there is none to draw
 * @param {boolean} isNew true unless it is an edit of the dungeon on the board
 */
export function explore(dungeon, isNew) {
  explorer.hidden = !dungeon;
  explorer.classList.remove("outdated");
  editable = dungeon?.level;
  if (isNew || !fitsBoard(editable)) {
    dropDraft();
    cursor = [0, 0];
    zoomBox.checked = needBox.checked;
    restartWalk();
    boardElement.scrollTo(0, 0);
  }
  if (dungeon) draw(dungeon);
  else board = undefined;
  showPanels();
  // The picked room must not change while it is being edited.
  if (earlyGoal !== undefined && !roomField.form.contains(document.activeElement)) {
    followKnight(earlyGoal);
  }
}
