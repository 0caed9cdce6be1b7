// The knight's walk along the best route, or along the user's own. Step 0 is at the door, and step
// k is on leaving the kth room.
import { byId, element } from "./dom.js";
import { isSameRoom } from "./level.js";
import { nameOf, roomsAlong } from "./moves.js";

/** @import { Dungeon, Room } from "./api.js" */

/**
 * @typedef {number | "weakest"} Goal a step of the walk
 *
 * @typedef {object} Walk
 * @property {Room[]} rooms a blocked route ends in the room that blocks it
 * @property {number[]} healths at each step; empty if the route is blocked
 * @property {number} weakestStep or the step at which it is blocked
 */

const slider = element("step", HTMLInputElement);
const ownBox = element("walk-own", HTMLInputElement);

/** @type {string | undefined} the user's route when the walk was last shown */
let lastOwnRoute;

/**
 * @param {Dungeon} dungeon one with a route
 * @returns {Walk}
 */
function walkOf(dungeon) {
  const own = ownBox.checked ? dungeon.check : undefined;
  const { min_hp, hp_after = [], weakest } = own ?? dungeon;
  const rooms = own ? roomsAlong(dungeon.start, dungeon.level.check ?? "") : dungeon.path;
  const weakestStep = rooms.findIndex((room) => isSameRoom(weakest ?? own?.blocked_at, room)) + 1;
  if (!min_hp) return { rooms: rooms.slice(0, weakestStep), healths: [], weakestStep };
  return { rooms, healths: [min_hp, ...hp_after], weakestStep };
}

/**
 * @param {Dungeon} dungeon
 * @param {Walk} walk
 * @param {number} step
 */
function describe({ cells }, { rooms, healths, weakestStep }, step) {
  const door = ownBox.checked ? "At the door of your route" : "At the door";
  if (step === 0) return healths.length ? `${door}, the knight has ${healths[0]} health.` : `${door}.`;
  const [row, col] = rooms[step - 1];
  const place = `Room ${step} of ${rooms.length}, at ${nameOf([row, col])}`;
  if (!healths.length) return `${place}.${step === weakestStep ? " Your route is blocked here." : ""}`;
  const cell = cells[row][col] ?? 0;
  const [before, after] = healths.slice(step - 1);
  const sum = `${before} ${cell < 0 ? "−" : "+"} ${Math.abs(cell)}`;
  const result = before + cell > after ? `, capped at ${after}` : ` = ${after}`;
  return `${place}: ${sum}${result} health.${step === weakestStep ? " He is weakest here." : ""}`;
}

/**
 * The walk turns to the user's route whenever that is a new one.
 * @param {Dungeon} dungeon
 */
function offerOwnRoute({ level, min_hp }) {
  if (level.check !== lastOwnRoute) {
    ownBox.checked = Boolean(level.check);
    restartWalk();
  }
  ownBox.disabled = !level.check || !min_hp;
  lastOwnRoute = level.check;
}

/**
 * Describes the present step, and returns where the knight is if he is inside.
 * @param {Dungeon} dungeon
 * @returns {{room: Room, health?: number} | undefined}
 */
export function showWalk(dungeon) {
  offerOwnRoute(dungeon);
  byId("walk").hidden = byId("step-summary").hidden = !dungeon.min_hp;
  if (!dungeon.min_hp) return undefined;
  const walk = walkOf(dungeon);
  slider.max = `${walk.rooms.length}`;
  const step = slider.valueAsNumber;
  byId("step-summary").textContent = describe(dungeon, walk, step);
  return step === 0 ? undefined : { room: walk.rooms[step - 1], health: walk.healths[step] };
}

export function restartWalk() {
  slider.value = "0";
}

/**
 * Puts the knight at the goal, and returns his room, or the first one if he is at the door.
 * @param {Dungeon} dungeon one with a route
 * @param {Goal} goal
 * @returns {Room}
 */
export function walkTo(dungeon, goal) {
  slider.valueAsNumber = goal === "weakest" ? walkOf(dungeon).weakestStep : goal;
  return showWalk(dungeon)?.room ?? dungeon.start;
}

/** @param {(goal: Goal) => void} onGoal */
export function watchWalk(onGoal) {
  slider.addEventListener("input", () => onGoal(slider.valueAsNumber));
  ownBox.addEventListener("change", () => onGoal(0));
  byId("step-back").addEventListener("click", () => onGoal(slider.valueAsNumber - 1));
  byId("step-on").addEventListener("click", () => onGoal(slider.valueAsNumber + 1));
  byId("step-weakest").addEventListener("click", () => onGoal("weakest"));
}
