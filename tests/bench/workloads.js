// Seeded request bodies, written to files, with their right answers.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { leastHealth, leastHealthUnderRules } from "./recurrence.js";

const SEED = 174;

/** Harm outweighs healing, or far rooms would not affect the answer. */
export function deadlyGrid(rows, cols, seed = SEED) {
  let state = seed;
  const cell = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * 1201) - 1000;
  };
  return Array.from({ length: rows }, () => Array.from({ length: cols }, cell));
}

export const mediumGrid = () => deadlyGrid(200, 200);

export const LEGEND = Object.fromEntries(Array.from({ length: 40 }, (_, tile) => [tile, 5 - tile]));
export const asTiles = (grid) => grid.map((row) => row.map((cell) => (cell + 1000) % 40));

export function checkJson({ body }, { name, answers }) {
  const reply = JSON.parse(body);
  const given = (reply.results ?? [reply]).map((result) => result.min_hp);
  assert.deepEqual(given, answers, `wrong answer to ${name}`);
}

/** Any workload may have its own. `check` gets the reply's headers and bytes, and the workload. */
const usual = {
  route: "/min-hp",
  headers: { "Content-Type": "application/json" },
  check: checkJson,
};

export function makeWorkloads(folder) {
  const save = (name, body, grids, connections, own = {}) => {
    const file = `${folder}/${name}.body`;
    writeFileSync(file, body);
    const cells = grids.length * grids[0].length * grids[0][0].length;
    return { ...usual, name, file, connections, cells, answers: grids.map(leastHealth), ...own };
  };
  const single = (rows, cols, connections) => {
    const dungeon = deadlyGrid(rows, cols);
    return save(`${rows}x${cols}`, JSON.stringify({ dungeon }), [dungeon], connections);
  };
  const items = Array.from({ length: 1000 }, (_, seed) => deadlyGrid(10, 10, seed));
  const named = { items: items.map((dungeon, index) => ({ id: `level-${index}`, dungeon })) };
  const tiles = items.map(asTiles);
  const rules = { walls: [40], legend: LEGEND };
  const ends = { start: [0, 0], exit: [9, 9] };
  const levels = { rules, items: tiles.map((dungeon, index) => ({ id: `level-${index}`, dungeon, ...ends })) };
  return {
    small: single(3, 3, 32),
    modest: single(50, 50, 32),
    medium: single(200, 200, 4),
    large: single(2000, 2000, 2),
    item: single(10, 10, 32),
    batch: save("batch", JSON.stringify(items), items, 4, { route: "/min-hp/batch" }),
    named: save("named", JSON.stringify(named), items, 4, { route: "/min-hp/batch" }),
    levels: save("levels", JSON.stringify(levels), tiles, 4, {
      route: "/min-hp/batch",
      answers: tiles.map((dungeon) => leastHealthUnderRules(dungeon, rules)),
    }),
  };
}
