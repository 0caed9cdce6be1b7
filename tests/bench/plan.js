// What the command line asks for: the build folder, the sections, and how long to measure.
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, smoke: { type: "boolean" } },
  allowPositionals: true,
});

// `roundMs` and `warmUpMs` are the server's processor time. `longRounds` is for whole commands, which
// take up to seconds. Each of the `links` uploads at `pace` bytes a second.
const efforts = {
  full: { rounds: 40, longRounds: 10, roundMs: 80, warmUpMs: 1500, mostClients: 1000, links: 48, pace: 2e6 },
  quick: { rounds: 10, longRounds: 3, roundMs: 80, warmUpMs: 1500, mostClients: 1000, links: 48, pace: 2e6 },
  smoke: { rounds: 1, longRounds: 1, roundMs: 1, warmUpMs: 1, mostClients: 8, links: 4, pace: 2e7 },
};

export const [build, ...chosen] = positionals;
export const effort = values.smoke ? efforts.smoke : values.quick ? efforts.quick : efforts.full;

/**
 * Runs the trials in turn, round after round, and gives each trial's time in a quiet moment.
 * A busy neighbour on the machine can only make a round slower. So the figure is a low quantile: a
 * tenth of the rounds were faster than it.
 */
export async function quietTimes(trials, rounds = effort.rounds) {
  const times = trials.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, trial] of trials.entries()) {
      times[index].push(await trial());
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[Math.floor(rounds / 10)]);
}
