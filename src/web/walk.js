// The knight's walk along the path. Step 0 is at the door, and step k is on leaving the kth room.
import { byId, element } from "./dom.js";

/** @import { Dungeon } from "./api.js" */

const slider = element("step", HTMLInputElement);

/**
 * @param {Dungeon} dungeon
 * @param {number} step
 */
function describe({ path, cells, hp_after, min_hp }, step) {
  if (step === 0) return `At the door, the knight has ${min_hp} health.`;
  const [row, col] = path[step - 1];
  const cell = cells[row][col];
  const before = hp_after[step - 2] ?? min_hp;
  const sum = `${before} ${cell < 0 ? "−" : "+"} ${Math.abs(cell)} = ${hp_after[step - 1]}`;
  return `Room ${step} of ${path.length}, at row ${row}, column ${col}: ${sum} health.`;
}

/**
 * Describes the present step, and returns where the knight is if he is inside.
 * @param {Dungeon} dungeon
 */
export function showWalk(dungeon) {
  slider.max = `${dungeon.path.length}`;
  const step = slider.valueAsNumber;
  byId("step-summary").textContent = describe(dungeon, step);
  if (step === 0) return undefined;
  return { room: dungeon.path[step - 1], health: dungeon.hp_after[step - 1] };
}

export function restartWalk() {
  slider.value = "0";
}

/** @param {() => void} onStep */
export function watchWalk(onStep) {
  /** @param {number} steps */
  const move = (steps) => {
    slider.valueAsNumber += steps;
    onStep();
  };
  slider.addEventListener("input", onStep);
  byId("step-back").addEventListener("click", () => move(-1));
  byId("step-on").addEventListener("click", () => move(1));
}
