// Seeded request bodies, written to files, with their right answers.
import { writeFileSync } from "node:fs";
import { leastHealth } from "./recurrence.js";

/** Harm outweighs healing, or far rooms would not affect the answer. */
function deadlyGrid(rows, cols, seed) {
  let state = seed;
  const cell = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * 1201) - 1000;
  };
  return Array.from({ length: rows }, () => Array.from({ length: cols }, cell));
}

export function makeWorkloads(folder) {
  const save = (name, body, grids, connections, route = "/min-hp") => {
    const file = `${folder}/${name}.json`;
    writeFileSync(file, body);
    const cells = grids.length * grids[0].length * grids[0][0].length;
    return { name, file, route, connections, cells, answers: grids.map(leastHealth) };
  };
  const single = (rows, cols, connections, comma = ",") => {
    const dungeon = deadlyGrid(rows, cols, 174);
    const name = `${rows}x${cols}${comma === "," ? "" : "-spaced"}`;
    return save(name, JSON.stringify({ dungeon }).replaceAll(",", comma), [dungeon], connections);
  };
  const items = Array.from({ length: 1000 }, (_, seed) => deadlyGrid(10, 10, seed));
  const medium = single(200, 200, 4);
  return {
    small: single(3, 3, 32),
    medium,
    large: single(2000, 2000, 2),
    spaced: single(200, 200, 4, ", "),
    path: { ...medium, route: "/min-hp?path" },
    item: single(10, 10, 32),
    batch: save("batch", JSON.stringify(items), items, 4, "/min-hp/batch"),
    row: single(1, 1e6, 2),
    column: single(1e6, 1, 2),
  };
}
