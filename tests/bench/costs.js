// Measures what one request costs a server, in microseconds of processor time. Unlike a rate, that
// does not depend on how fast wrk is, or on how long other programs hold the processor.
import assert from "node:assert/strict";
import { checkAnswer, drive, microsecondsOf, withServer } from "./harness.js";
import { effort, quietTimes } from "./plan.js";
import { commands } from "./servers.js";

async function costOfRound(server, load, count) {
  const before = microsecondsOf(server);
  const requests = await drive(server, load, count);
  assert.equal(requests, count, `not every request for ${load.name} was answered`);
  return (microsecondsOf(server) - before) / count;
}

/** Warms the server up, since a JavaScript compiler needs that. Gives how many requests fill a round. */
async function warmUp(server, load) {
  let cost = await costOfRound(server, load, 1);
  for (let count = 2; cost * count < 1000 * effort.warmUpMs; count *= 2) {
    cost = await costOfRound(server, load, count);
  }
  return Math.ceil((1000 * effort.roundMs) / cost);
}

/**
 * Each trial is the name of a server and a load. It has its own process for all of its rounds.
 * Resolves to a cost for each trial.
 */
export function measureCosts(trials, rounds = []) {
  if (rounds.length === trials.length) return quietTimes(rounds);
  const [name, load] = trials[rounds.length];
  return withServer(commands[name], async (server) => {
    await checkAnswer(server, name === "floor" ? { ...load, answers: [0] } : load);
    const count = await warmUp(server, load);
    return measureCosts(trials, [...rounds, () => costOfRound(server, load, count)]);
  });
}
