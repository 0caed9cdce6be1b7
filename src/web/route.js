// The user's own route: drawing or typing it, and what the server says of it. Until it reaches the
// exit it is only a draft. Then it becomes the level's `check`, so it is in the text and the link.
import { byId, element, remark } from "./dom.js";
import { BARRED, edit, editable } from "./editor.js";
import { joinsEnds, leadsTo, movesTo, nameOf, stepsLeft } from "./moves.js";

/** @import { Dungeon, Rating, Room } from "./api.js" */
/** @import { Level } from "./level.js" */

const field = element("own-moves", HTMLInputElement);
const drawButton = byId("own-draw");

/** @type {string | undefined} */
let draft;
/** While this is on, picking a room leads the route to that room. */
let isDrawing = false;

/** Returns whether there was one. */
export function dropRouteDraft() {
  const hadDraft = draft !== undefined;
  draft = undefined;
  isDrawing = false;
  return hadDraft;
}

/** @param {string | undefined} check undefined removes the route */
function setRoute(check) {
  dropRouteDraft();
  edit((level) => (level.check === check ? undefined : { ...level, check }));
}

/**
 * @param {Level} level
 * @param {string} moves
 */
function propose(level, moves) {
  if (/^[RD]+$/.test(moves) && joinsEnds(level, moves)) setRoute(moves);
  else draft = moves;
}

/** @param {Room} room the one that the user has picked */
export function drawRouteTo(room) {
  const level = editable();
  if (!isDrawing || !level) return;
  const isBetween = leadsTo(level.start, room) && leadsTo(room, level.exit);
  if (isBetween) propose(level, movesTo(level.start, draft ?? "", room));
  else remark("No route from the start to the exit passes through that room.");
}

/** @param {Rating} rating */
export function describeRating({ min_hp, optimal, weakest, blocked_at }) {
  if (blocked_at) return `Your route cannot be survived. It is blocked at ${nameOf(blocked_at)}.`;
  const verdict = optimal ? ", and no route takes less" : "";
  return `Your route takes ${min_hp}${verdict}. It is weakest at ${weakest && nameOf(weakest)}.`;
}

/**
 * @param {Level} level
 * @param {string} moves
 */
function describeDraft(level, moves) {
  if (!/^[RD]*$/.test(moves)) return "Type only R for right and D for down.";
  const { right, down } = stepsLeft(level, moves);
  if (right < 0 || down < 0) return `This goes too far ${right < 0 ? "right" : "down"}.`;
  const how = isDrawing ? "Pick the next room, by click or arrow keys. " : "";
  return `${how}Still to go: ${right} right and ${down} down.`;
}

/**
 * @param {Dungeon} dungeon the one on the board
 * @param {Level} level the newest, which the board may not show yet
 */
function describe(dungeon, level) {
  if (draft !== undefined) return describeDraft(level, draft);
  if (!level.check) return "Type its moves, or press Draw and pick its rooms on the board.";
  return level === dungeon.level && dungeon.check ? describeRating(dungeon.check) : "";
}

/**
 * @param {Dungeon} dungeon the one on the board
 * @returns {{moves?: string, marked?: Room}} what to draw there
 */
export function showOwnRoute(dungeon) {
  const level = editable() ?? dungeon.level;
  const moves = draft ?? level.check ?? "";
  // Writing the same moves again would move the caret.
  if (typedMoves() !== moves) field.value = moves;
  drawButton.setAttribute("aria-pressed", `${isDrawing}`);
  byId("own-summary").textContent = describe(dungeon, level);
  if (draft !== undefined) return { moves: /^[RD]*/.exec(draft)?.[0] };
  return { moves: dungeon.level.check, marked: dungeon.check?.weakest ?? dungeon.check?.blocked_at };
}

const typedMoves = () => field.value.replace(/\s/g, "").toUpperCase();

/** @param {(room?: Room) => void} onChange shows the route again, and picks the room if there is one */
export function watchOwnRoute(onChange) {
  /** @type {(act: (level: Level) => Room | void) => () => void} */
  const handler = (act) => () => {
    const level = editable();
    if (!level) remark(BARRED);
    onChange((level && act(level)) || undefined);
  };
  const toggleDrawing = (/** @type {Level} */ level) => {
    isDrawing = !isDrawing;
    draft = isDrawing ? "" : undefined;
    if (isDrawing) remark("Pick the rooms of your route, up to the exit.");
    return isDrawing ? level.start : undefined;
  };
  field.addEventListener("input", handler((level) => (typedMoves() ? propose(level, typedMoves()) : setRoute(undefined))));
  field.addEventListener("keydown", ({ key }) => key === "Escape" && dropRouteDraft() && onChange());
  drawButton.addEventListener("click", handler(toggleDrawing));
  byId("own-clear").addEventListener("click", handler(() => setRoute(undefined)));
}
