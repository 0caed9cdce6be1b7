// Callers that keep one request each in flight, and check every answer.
import { Agent } from "node:http";
import { isDeepStrictEqual } from "node:util";
import { send, until } from "./support.js";

function puzzle(side, seed) {
  const cell = () => ((seed = (seed * 48271) % 0x7fffffff) % 200) - 150;
  const grid = Array.from({ length: side }, () => Array.from({ length: side }, cell));
  const need = Array(side + 1).fill(Infinity);
  need[side - 1] = 1;
  for (const row of grid.toReversed()) {
    for (let col = side - 1; col >= 0; col--) {
      need[col] = Math.max(1, Math.min(need[col], need[col + 1]) - row[col]);
    }
  }
  return { json: JSON.stringify(grid), answer: { min_hp: need[0], rows: side, cols: side } };
}

// Up to 10 KB, which HAProxy can send again, and up to 2 MB, which it cannot.
const puzzles = { small: [3, 10, 50].map(puzzle), large: [150, 700].map(puzzle) };
let lastId = 0;

/** Resolves to "right", "wrong", or the status of a failure. */
export async function ask(options, size) {
  const id = ++lastId;
  const { json, answer } = puzzles[size][id % puzzles[size].length];
  const body = `{"id":${id},"dungeon":${json}}`;
  const { status, text } = await send({ ...options, path: `${options.prefix ?? ""}/min-hp`, body });
  if (status !== 200) {
    return String(status);
  }
  return isDeepStrictEqual(JSON.parse(text), { id, ...answer }) ? "right" : "wrong";
}

/** `outcomes` counts what `ask` gave for each size. */
export function startLoad(t, address) {
  const outcomes = { small: { right: 0 }, large: { right: 0 } };
  let running = true;
  const call = async (size, keepAlive) => {
    const agent = new Agent({ keepAlive });
    while (running) {
      const outcome = await ask({ ...address, agent }, size);
      outcomes[size][outcome] = (outcomes[size][outcome] ?? 0) + 1;
    }
    agent.destroy();
  };
  const sizes = ["small", "small", "small", "large"];
  const callers = sizes.flatMap((size) => [call(size, true), call(size, false)]);
  const stop = () => {
    running = false;
    return Promise.all(callers);
  };
  t.after(stop);
  return { outcomes, stop };
}

export async function moreAnswers({ outcomes: { small, large } }) {
  const [smallGoal, largeGoal] = [small.right + 100, large.right + 10];
  await until("the load is answered", () => small.right >= smallGoal && large.right >= largeGoal);
}
