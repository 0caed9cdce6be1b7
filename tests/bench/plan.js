// What the command line asks for: the build folder, the sections, and how long to measure.
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, smoke: { type: "boolean" } },
  allowPositionals: true,
});

export const RUN_SECONDS = 1;

// The request in progress at the end of a run is lost, so a slow server gets `slowSeconds`.
// Each of the `links` uploads at `pace` bytes a second. `countedForms` limits the work on ARM.
const efforts = {
  full: { rounds: 9, slowSeconds: 8, uploads: 384, mostClients: 1000, links: 48, pace: 2e6 },
  quick: { rounds: 3, slowSeconds: 4, uploads: 384, mostClients: 1000, links: 48, pace: 2e6 },
  smoke: { rounds: 1, slowSeconds: 2, uploads: 16, mostClients: 8, links: 4, pace: 2e7, countedForms: 1 },
};

export const [build, ...chosen] = positionals;
export const effort = values.smoke ? efforts.smoke : values.quick ? efforts.quick : efforts.full;

/** Runs the trials in turn, round after round, so that a slow spell hits them all alike. */
export async function alternate(trials, rounds = effort.rounds) {
  const results = trials.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, trial] of trials.entries()) {
      results[index].push(await trial());
    }
  }
  return results;
}
