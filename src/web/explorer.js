// Moving about a solved dungeon, and editing its rooms.
import { Board, boardElement, needBox, zoomBox } from "./board.js";
import { byId, element } from "./dom.js";
import { restartWalk, showWalk, watchWalk } from "./walk.js";

/** @import { Dungeon, Room } from "./api.js" */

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
const field = element("room-value", HTMLInputElement);

/** @type {Board | undefined} */
let board;
/** @type {Room} */
let cursor = [0, 0];
/** Whether the field holds a value that the user has not set yet. */
let drafting = false;

/** @param {Dungeon} dungeon */
function showRoom({ cells, table }) {
  const [row, col] = cursor;
  const name = `Row ${row}, column ${col}`;
  byId("room-name").textContent = name;
  byId("room-need").textContent = `need ${table[row][col]}`;
  byId("room-summary").textContent = `${name}: ${cells[row][col]}, need ${table[row][col]}`;
  if (!drafting) field.value = `${cells[row][col]}`;
}

/** @param {Room} room the nearest one is taken if it lies outside */
function select([row, col]) {
  if (!board) return;
  const { dungeon } = board;
  cursor = [
    Math.max(0, Math.min(row, dungeon.rows - 1)),
    Math.max(0, Math.min(col, dungeon.cols - 1)),
  ];
  showRoom(dungeon);
  board.mark(cursor, showWalk(dungeon));
}

/** @param {Room} room */
function goTo(room) {
  drafting = false;
  select(room);
  board?.reveal(cursor);
}

/** @param {Dungeon} dungeon */
function draw(dungeon) {
  const oldSide = board?.layout.side;
  board = new Board(dungeon);
  select(cursor);
  if (board.layout.side !== oldSide) board.reveal(cursor);
}

/** @param {KeyboardEvent} event */
function onBoardKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const move = MOVES[event.key];
  if (move || event.key === "Enter") event.preventDefault();
  if (move) {
    goTo([cursor[0] + move[0], cursor[1] + move[1]]);
  } else if (/^(Enter|[\d-])$/.test(event.key)) {
    // A digit or a minus goes on to the field, where it replaces the selected value.
    field.focus();
    field.select();
  }
}

function watchBoard() {
  const redraw = () => board && draw(board.dungeon);
  window.addEventListener("resize", redraw);
  for (const option of [needBox, zoomBox]) {
    option.addEventListener("change", () => {
      if (option === needBox && needBox.checked) zoomBox.checked = true;
      redraw();
    });
  }
  boardElement.addEventListener("scroll", () => board?.paint());
  boardElement.addEventListener("keydown", onBoardKey);
  byId("sheet").addEventListener("click", (event) => board && goTo(board.roomAt(event)));
}

/** @param {(cells: number[][]) => void} onEdit */
function watchField(onEdit) {
  const apply = () => {
    if (!board || !drafting || !field.validity.valid) return;
    drafting = false;
    // Changed in place, so that a second edit made before the reply keeps the first.
    board.dungeon.cells[cursor[0]][cursor[1]] = field.valueAsNumber;
    onEdit(board.dungeon.cells);
  };
  field.addEventListener("input", () => (drafting = true));
  field.addEventListener("change", apply);
  field.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    goTo(cursor);
    boardElement.focus();
  });
  byId("room").addEventListener("submit", (event) => {
    event.preventDefault();
    apply();
    boardElement.focus();
  });
}

/** @param {(cells: number[][]) => void} onEdit called with the cells after a room is changed */
export function watchExplorer(onEdit) {
  watchBoard();
  watchField(onEdit);
  watchWalk(() => board && goTo(showWalk(board.dungeon)?.room ?? [0, 0]));
}

/** @param {Dungeon} [dungeon] undefined if there is none to draw */
export function explore(dungeon) {
  explorer.hidden = !dungeon;
  explorer.inert = false;
  if (dungeon?.rows !== board?.dungeon.rows || dungeon?.cols !== board?.dungeon.cols) {
    cursor = [0, 0];
    zoomBox.checked = needBox.checked;
    restartWalk();
    boardElement.scrollTo(0, 0);
  }
  if (dungeon) draw(dungeon);
  else board = undefined;
}

/** Bars edits while the picture is behind the text, since an edit would overwrite the text. */
export function freezeExplorer() {
  drafting = false;
  explorer.inert = true;
}
