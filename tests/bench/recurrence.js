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
