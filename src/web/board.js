// The scrolling picture of a dungeon. Only the rooms in sight are drawn.
import { byId, element } from "./dom.js";
import { layOut } from "./layout.js";
import { drawCursor, drawDiamonds, drawKnight, drawNumbers, drawOwnRoute, drawRoute } from "./overlay.js";
import { paintShades, shadesOf } from "./shades.js";

/** @import { Dungeon, Room } from "./api.js" */

export const boardElement = byId("board");
export const zoomBox = element("zoom", HTMLInputElement);
export const needBox = element("show-need", HTMLInputElement);
export const storedBox = element("show-stored", HTMLInputElement);
const sheet = byId("sheet");

/** This much of the window's height is kept for the answer above the board and the controls below it. */
const HEIGHT_OF_CONTROLS = 260;
const LEAST_HEIGHT = 400;

/** @param {Dungeon} dungeon */
const labelsOf = ({ cells, level, table }) => ({
  values: storedBox.checked ? level.stored : cells,
  needs: needBox.checked ? table : undefined,
});

/** @param {Dungeon} dungeon */
function fit(dungeon) {
  const space = {
    width: byId("frame").clientWidth - 1,
    height: Math.max(LEAST_HEIGHT, document.documentElement.clientHeight - HEIGHT_OF_CONTROLS),
  };
  return layOut(dungeon, space, labelsOf(dungeon), zoomBox.checked);
}

/**
 * The scroll position nearest to the present one that shows a room and a margin around it.
 * @param {number} position
 * @param {number} length of the view
 * @param {number} index of the room
 * @param {number} side
 */
function scrollToShow(position, length, index, side) {
  return Math.min((index - 0.5) * side, Math.max(position, (index + 1.5) * side - length));
}

/** One dungeon at one size. A change of either takes a new Board. */
export class Board {
  /** @param {Dungeon} dungeon */
  constructor(dungeon) {
    this.dungeon = dungeon;
    this.shades = shadesOf(dungeon.cells);
    this.layout = fit(dungeon);
    byId("zoom-label").hidden = !this.layout.cramped;
    sheet.style.width = `${this.layout.width}px`;
    sheet.style.height = `${this.layout.height}px`;
    const { scrollsAt } = this.layout;
    boardElement.style.maxHeight = scrollsAt ? `${scrollsAt}px` : "none";
    // Firefox widens the board for a scrollbar only if it is told that there will be one.
    boardElement.style.overflowY = scrollsAt ? "scroll" : "auto";
    drawRoute(dungeon, this.layout);
    drawDiamonds(dungeon.remedy?.open ?? [dungeon.remedy?.blocked_at ?? dungeon.weakest], this.layout);
    this.paint();
  }

  paint() {
    const { scrollLeft: left, scrollTop: top, clientWidth, clientHeight } = boardElement;
    const view = { left, top, width: clientWidth, height: clientHeight };
    paintShades(this.dungeon, this.shades, this.layout, view);
    drawNumbers(this.dungeon, this.layout, view, labelsOf(this.dungeon));
  }

  /**
   * @param {Room} cursor
   * @param {{room: Room, health?: number} | undefined} knight
   * @param {{moves?: string, marked?: Room}} ownRoute
   */
  mark(cursor, knight, ownRoute) {
    drawOwnRoute(this.dungeon.start, ownRoute, this.layout);
    drawCursor(cursor, this.layout);
    drawKnight(knight, this.layout);
  }

  /** @param {Room} room */
  reveal([row, col]) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = boardElement;
    boardElement.scrollTo(
      scrollToShow(scrollLeft, clientWidth, col, this.layout.side),
      scrollToShow(scrollTop, clientHeight, row, this.layout.side),
    );
  }

  /** @param {Room} room */
  centre([row, col]) {
    const { side } = this.layout;
    boardElement.scrollTo(
      (col + 0.5) * side - boardElement.clientWidth / 2,
      (row + 0.5) * side - boardElement.clientHeight / 2,
    );
  }

  /**
   * @param {MouseEvent} event
   * @returns {Room}
   */
  roomAt({ clientX, clientY }) {
    const { left, top } = sheet.getBoundingClientRect();
    const { side } = this.layout;
    return [Math.floor((clientY - top) / side), Math.floor((clientX - left) / side)];
  }
}
