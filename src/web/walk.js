// The knight's walk along the path, or why there is none. Step 0 is at the door, and step k is on
// leaving the kth room.
import { byId, element, showNote } from "./dom.js";
import { isSameRoom } from "./level.js";

/** @import { Dungeon, Room } from "./api.js" */

/** @typedef {number | "weakest"} Goal a step of the walk */

const slider = element("step", HTMLInputElement);

/** @param {Dungeon} dungeon */
const weakestStep = ({ path, weakest }) => path.findIndex((room) => isSameRoom(weakest, room)) + 1;

/** @param {Dungeon} dungeon one with a route gives nothing */
function whyNoRoute({ cause, furthest, cells, exit }) {
  if (!cause) return "";
  if (cause === "walls" && !furthest) return "The start is a wall.";
  if (cells[exit[0]][exit[1]] === null) return "The exit is a wall.";
  const what = cause === "walls" ? "Walls block every route." : "The Health cap is too low for any route.";
  const where = furthest ? `row ${furthest[0]}, column ${furthest[1]}` : "the door";
  return `${what} The knight gets no further than ${where}.`;
}

/**
 * @param {Dungeon} dungeon one with a route
 * @param {number} step
 */
function describe({ path, cells, hp_after, min_hp }, step) {
  if (step === 0) return `At the door, the knight has ${min_hp} health.`;
  const [row, col] = path[step - 1];
  const cell = cells[row][col] ?? 0;
  const before = hp_after[step - 2] ?? min_hp;
  const after = hp_after[step - 1];
  const sum = `${before} ${cell < 0 ? "−" : "+"} ${Math.abs(cell)}`;
  const result = before + cell > after ? `, capped at ${after}` : ` = ${after}`;
  return `Room ${step} of ${path.length}, at row ${row}, column ${col}: ${sum}${result} health.`;
}

/**
 * Describes the present step, and returns where the knight is if he is inside.
 * @param {Dungeon} dungeon
 */
export function showWalk(dungeon) {
  byId("walk").hidden = byId("step-summary").hidden = !dungeon.min_hp;
  showNote("no-route", whyNoRoute(dungeon));
  byId("to-furthest").hidden = !dungeon.furthest;
  if (!dungeon.min_hp) return undefined;
  slider.max = `${dungeon.path.length}`;
  const step = slider.valueAsNumber;
  const remark = step === weakestStep(dungeon) ? " He is weakest here." : "";
  byId("step-summary").textContent = describe(dungeon, step) + remark;
  if (step === 0) return undefined;
  return { room: dungeon.path[step - 1], health: dungeon.hp_after[step - 1] };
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
  slider.valueAsNumber = goal === "weakest" ? weakestStep(dungeon) : goal;
  return showWalk(dungeon)?.room ?? dungeon.start;
}

/** @param {(goal: Goal) => void} onGoal */
export function watchWalk(onGoal) {
  slider.addEventListener("input", () => onGoal(slider.valueAsNumber));
  byId("step-back").addEventListener("click", () => onGoal(slider.valueAsNumber - 1));
  byId("step-on").addEventListener("click", () => onGoal(slider.valueAsNumber + 1));
  byId("step-weakest").addEventListener("click", () => onGoal("weakest"));
}
