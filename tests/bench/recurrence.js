/** The plain answer: what the JavaScript servers run, and what every server is checked against. */
export function leastHealth(dungeon) {
  const width = dungeon[0].length;
  const below = new Float64Array(width).fill(Infinity);
  below[width - 1] = 1;
  for (let row = dungeon.length; row-- > 0; ) {
    const rooms = dungeon[row];
    let right = Infinity;
    for (let col = width; col-- > 0; ) {
      right = below[col] = Math.max(Math.min(right, below[col]) - rooms[col], 1);
    }
  }
  return below[0];
}

/** The same under walls, a legend and a cap; Infinity if no route can be survived. */
export function leastHealthUnderRules(dungeon, { walls = [], legend, max_hp: cap = Infinity }) {
  const width = dungeon[0].length;
  const needs = new Float64Array(width + 1).fill(Infinity);
  needs[width - 1] = 1;
  for (const rooms of [...dungeon].reverse()) {
    for (let col = width; col-- > 0; ) {
      const change = legend ? legend[rooms[col]] : rooms[col];
      const need = Math.max(Math.min(needs[col], needs[col + 1]) - change, 1);
      needs[col] = walls.includes(rooms[col]) || need > cap ? Infinity : need;
    }
  }
  return needs[0];
}
