// Throughput and latency on one processor, beside other servers.
import { writeFileSync } from "node:fs";
import { chart } from "./chart.js";
import { checkAnswer, drive, microsecondsOf, withServer } from "./harness.js";
import { alternate, build, effort, RUN_SECONDS } from "./plan.js";
import { commands } from "./servers.js";
import { figure, median, printHead, printRow, ratios, withSpread } from "./table.js";

const SLOW_CELLS = 1e6;

export const rateOf = (name, load, scale = 1) => () =>
  withServer(commands[name], async (server) => {
    await checkAnswer(server, name === "floor" ? { ...load, answers: [0] } : load);
    const slow = load.cells > SLOW_CELLS && !["min-hp", "floor"].includes(name);
    return scale * (await drive(server, load, slow ? effort.slowSeconds : RUN_SECONDS)).rate;
  });

export async function compareServers(loads) {
  const solvers = ["min-hp", "simdjson", "Bun", "Node", "textbook"];
  const names = ["floor", ...solvers];
  const rivals = ["simdjson", "Bun", "floor"];
  const panels = [];
  printHead("requests a second", ...names, ...rivals.map((name) => `min-hp / ${name}`));
  for (const load of [loads.small, loads.modest, loads.medium, loads.large]) {
    const rates = await alternate(names.map((name) => rateOf(name, load)));
    const of = (name) => rates[names.indexOf(name)];
    const leads = rivals.map((name) => median(of("min-hp")) / median(of(name)));
    printRow(load.name, ...rates.map(withSpread), ...leads.map(figure));
    const bars = Object.fromEntries(solvers.map((name) => [name, median(of(name))]));
    panels.push({ title: `${load.name}, requests a second`, rates: bars });
  }
  writeFileSync(`${build}/bench/performance.svg`, chart(panels));
}

/** At 3x3 wrk's own core is the limit, so a rate cannot tell the fastest servers apart. */
export async function compareCosts({ small }) {
  const names = ["floor", "simdjson", "min-hp"];
  const costOf = (name) => () =>
    withServer(commands[name], async (server) => {
      await checkAnswer(server, name === "floor" ? { ...small, answers: [0] } : small);
      const before = microsecondsOf(server);
      const { requests } = await drive(server, small, RUN_SECONDS);
      return (microsecondsOf(server) - before) / requests;
    });
  const costs = await alternate(names.map(costOf));
  printHead("µs of the server's processor", ...names, "floor / min-hp", "simdjson / min-hp");
  const shares = costs.slice(0, 2).map((theirs) => ratios(theirs, costs[2]));
  printRow("for a 3x3", ...[...costs, ...shares].map(withSpread));
}

export async function compareVariants(loads) {
  const cellRate = (load, name = "min-hp") => rateOf(name, load, load.cells);
  const plain = cellRate(loads.medium);
  const pairs = [
    ["200x200 spaced as Python writes it", cellRate(loads.spaced), "200x200", plain],
    ["200x200 with `path`", cellRate(loads.path), "200x200", plain],
    ["2000x2000", cellRate(loads.large), "200x200", plain],
    ["2000x2000 under a memory limit", cellRate(loads.large, "limited"), "with none", cellRate(loads.large)],
    ["one row of 1,000,000", cellRate(loads.row), "200x200", plain],
    ["one column of 1,000,000", cellRate(loads.column), "200x200", plain],
    ["batches of 1,000 10x10 grids", cellRate(loads.batch), "single 10x10", cellRate(loads.item)],
    ["the same as items with ids", cellRate(loads.named), "200x200", plain],
    ["the same as levels, with a legend and ends", cellRate(loads.levels), "200x200", plain],
    ["200x200, portable", cellRate(loads.medium, "portable"), "Bun", cellRate(loads.medium, "Bun")],
  ];
  printHead("cells a second", "compared with", "ratio");
  for (const [title, trial, other, yardstick] of pairs) {
    printRow(title, other, withSpread(ratios(...(await alternate([trial, yardstick])))));
  }
}

const latencyOf = (name, loads, besideLarge) => () =>
  withServer(commands[name], async (server) => {
    await checkAnswer(server, loads.small);
    const background = besideLarge ? drive(server, loads.large, RUN_SECONDS) : null;
    const lone = drive(server, { ...loads.small, connections: 1 }, RUN_SECONDS);
    return (await Promise.all([lone, background]))[0];
  });

export async function compareLatency(loads) {
  const names = ["min-hp", "Bun"];
  printHead("ms for a 3x3", ...names.flatMap((name) => [`${name}, median`, `${name}, 99%`]));
  for (const besideLarge of [false, true]) {
    const results = await alternate(names.map((name) => latencyOf(name, loads, besideLarge)));
    const columns = results.flatMap((runs) => ["median", "p99"].map((key) => runs.map((run) => run[key])));
    printRow(besideLarge ? "beside two clients posting 2000x2000" : "alone", ...columns.map(withSpread));
  }
}
