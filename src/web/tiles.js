// The panel of a level's distinct tiles, in which each is given its meaning.
import { byId, element, remark, showNote } from "./dom.js";
import { complainOfCell, edit, editable } from "./editor.js";
import { flippedForms, withEnd, withMeaning, withWallTile, withoutWall, withoutWallTile } from "./edits.js";
import { NumberField } from "./field.js";
import { ENDS, isWall, legendOf, meaningIn, tilesOf } from "./level.js";

/** @import { Room } from "./api.js" */
/** @import { End, Level } from "./level.js" */

const MOST_TILES = 64;

class TileRow {
  /** @type {Room[]} those that hold the tile */
  rooms = [];

  /** @param {number} tile */
  constructor(tile) {
    const { content } = element("tile-row", HTMLTemplateElement);
    this.tile = tile;
    this.form = /** @type {HTMLFormElement} */ (content.children[0].cloneNode(true));
    this.form.setAttribute("aria-label", `Tile ${tile}`);
    this.part("name").textContent = `Tile ${tile}`;
    this.field = new NumberField(this.form, complainOfCell, (change = 0) =>
      edit((level) => withMeaning(level, tile, change)),
    );
    this.field.onPress(this.part("wall"), (on) => (on ? this.makeWall() : this.open()));
    for (const end of ENDS) this.field.onPress(this.part(end), (on) => this.setEnd(end, on));
  }

  /** @param {string} name */
  part = (name) => /** @type {HTMLElement} */ (this.form.querySelector(`.tile-${name}`));

  makeWall() {
    const { tile } = this;
    edit((level) => withWallTile(level, tile));
    const level = editable();
    const [flipped] = level ? flippedForms(level, tile) : [];
    if (flipped !== undefined) remark(`${flipped} is tile ${tile} flipped, so it is a wall too.`);
  }

  open() {
    const { tile } = this;
    edit((level) => {
      if (tile === level.madeWalls?.own) return this.uncover(level);
      if (!level.rules.legend || legendOf(level).has(tile)) return withoutWallTile(level, tile);
      return this.field.ask(`Type what tile ${tile} does to health.`);
    });
  }

  /**
   * The number that the page chose for its walls means nothing, so each room gets its old value.
   * @param {Level} level
   */
  uncover(level) {
    const opened = this.rooms.reduce((edited, room) => withoutWall(edited, room) ?? edited, level);
    return opened === level ? this.field.ask(`Type what tile ${this.tile} does to health.`) : opened;
  }

  /**
   * @param {End} end
   * @param {boolean} on
   */
  setEnd(end, on) {
    const { tile, rooms } = this;
    if (!on) edit((level) => withEnd(level, end), end);
    else if (rooms.length === 1) edit((level) => withEnd(level, end, rooms[0], tile), end);
    else remark(`${rooms.length} rooms hold tile ${tile}, and the ${end} must be one room.`);
  }

  /**
   * @param {Level} level
   * @param {Room[]} rooms
   */
  show(level, rooms) {
    this.rooms = rooms;
    this.part("count").textContent = rooms.length === 1 ? "1 room" : `${rooms.length} rooms`;
    this.field.show(meaningIn(level)(this.tile) ?? undefined);
    this.part("wall").setAttribute("aria-pressed", `${isWall(level, this.tile)}`);
    for (const end of ENDS) {
      this.part(end).setAttribute("aria-pressed", `${level.marks[end] === this.tile}`);
    }
  }
}

/** @type {Map<number, TileRow>} */
const rows = new Map();

/**
 * The rows of tiles that stay are left in place, since the user may be working in one.
 * @param {number[]} tiles in order
 */
function keepRowsFor(tiles) {
  for (const [tile, { form }] of rows) {
    if (tiles.includes(tile)) continue;
    rows.delete(tile);
    form.remove();
  }
  const list = byId("tile-rows");
  tiles.forEach((tile, index) => {
    if (rows.has(tile)) return;
    const row = new TileRow(tile);
    rows.set(tile, row);
    list.insertBefore(row.form, list.children[index] ?? null);
  });
}

/** @param {Level} level */
export function showTiles(level) {
  const found = tilesOf(level);
  const isTooMany = found.size > MOST_TILES;
  keepRowsFor(isTooMany ? [] : [...found.keys()].sort((a, b) => a - b));
  for (const [tile, row] of rows) row.show(level, found.get(tile) ?? []);
  const tooMany = `This panel takes up to ${MOST_TILES} different values, and the dungeon has ${found.size}.`;
  showNote("too-many-tiles", isTooMany ? tooMany : undefined);
}
