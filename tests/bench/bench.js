// Prints the tables of docs/performance.md and draws its chart. Usage: bench.js BUILD [--smoke]
// With --smoke it runs each thing once and briefly, which proves only that the benchmark works.
import { statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { chart, figure } from "./chart.js";
import { beside, checkAnswer, drive, statusOf, withServer } from "./harness.js";
import { makeWorkloads } from "./workloads.js";

const build = process.argv[2];
// The request in progress at the end of a run is lost, which must not weigh on a slow server.
const [ROUNDS, SECONDS, SLOW_SECONDS] = process.argv.includes("--smoke") ? [1, 1, 2] : [5, 2, 8];
const loads = makeWorkloads(`${build}/bench`);
const commands = {
  "min-hp": [`${build}/min-hp`, "serve", "--port"],
  portable: [`${build}/min-hp`, "serve", "--kernel=portable", "--port"],
  Bun: [`${build}/bench/node_modules/.bin/bun`, beside("peer.js")],
  Node: [process.execPath, beside("peer.js")],
  textbook: [`${build}/bench/yardstick`, "textbook"],
  floor: [`${build}/bench/yardstick`, "floor"],
};

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function printHead(...titles) {
  console.log();
  printRow(...titles);
  console.log(`|---|${"--:|".repeat(titles.length - 1)}`);
}

function withSpread(values) {
  const spread = (Math.max(...values) - Math.min(...values)) / 2 / median(values);
  return `${figure(median(values))} ±${Math.round(100 * spread)}%`;
}

/** Runs the trials in turn, round after round, so that a slow spell hits them all alike. */
async function alternate(trials) {
  const results = trials.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, trial] of trials.entries()) {
      results[index].push(await trial());
    }
  }
  return results;
}

const rateOf = (name, load, scale = 1) => () =>
  withServer(commands[name], async (server) => {
    await checkAnswer(server, load, name === "floor" ? [0] : load.answers);
    const slow = load === loads.large && !["min-hp", "floor"].includes(name);
    return scale * (await drive(server, load, slow ? SLOW_SECONDS : SECONDS)).rate;
  });

const ratios = (ours, theirs) => ours.map((rate, round) => rate / theirs[round]);

async function compareServers() {
  const names = ["floor", "min-hp", "Bun", "Node", "textbook"];
  const panels = [];
  printHead("requests a second", ...names, "min-hp / Bun", "min-hp / floor");
  for (const load of [loads.small, loads.medium, loads.large]) {
    const rates = await alternate(names.map((name) => rateOf(name, load)));
    const [floor, ours, bun] = rates;
    printRow(load.name, ...[...rates, ratios(ours, bun), ratios(ours, floor)].map(withSpread));
    const solvers = names.map((name, index) => [name, median(rates[index])]).slice(1);
    panels.push({ title: `${load.name}, requests a second`, rates: Object.fromEntries(solvers) });
  }
  writeFileSync(`${build}/bench/performance.svg`, chart(panels));
}

async function compareVariants() {
  const cellRate = (load, name = "min-hp") => rateOf(name, load, load.cells);
  const plain = cellRate(loads.medium);
  const pairs = [
    ["200x200 spaced as Python writes it", cellRate(loads.spaced), "200x200", plain],
    ["200x200 with `path`", cellRate(loads.path), "200x200", plain],
    ["2000x2000", cellRate(loads.large), "200x200", plain],
    ["one row of 1,000,000", cellRate(loads.row), "200x200", plain],
    ["one column of 1,000,000", cellRate(loads.column), "200x200", plain],
    ["batches of 1,000 10x10 grids", cellRate(loads.batch), "single 10x10", cellRate(loads.item)],
    ["200x200, portable", cellRate(loads.medium, "portable"), "Bun", cellRate(loads.medium, "Bun")],
  ];
  printHead("cells a second", "compared with", "ratio");
  for (const [title, trial, other, yardstick] of pairs) {
    printRow(title, other, withSpread(ratios(...(await alternate([trial, yardstick])))));
  }
}

const latencyOf = (name, besideLarge) => () =>
  withServer(commands[name], async (server) => {
    await checkAnswer(server, loads.small);
    const background = besideLarge ? drive(server, loads.large, SECONDS) : null;
    const lone = drive(server, { ...loads.small, connections: 1 }, SECONDS);
    return (await Promise.all([lone, background]))[0];
  });

async function compareLatency() {
  const names = ["min-hp", "Bun"];
  printHead("ms for a 3x3", ...names.flatMap((name) => [`${name}, median`, `${name}, 99%`]));
  for (const besideLarge of [false, true]) {
    const results = await alternate(names.map((name) => latencyOf(name, besideLarge)));
    const columns = results.flatMap((runs) => ["median", "p99"].map((key) => runs.map((run) => run[key])));
    printRow(besideLarge ? "beside two clients posting 2000x2000" : "alone", ...columns.map(withSpread));
  }
}

async function measureMemory() {
  const peak = await withServer(commands["min-hp"], async (server) => {
    await checkAnswer(server, { ...loads.large, route: loads.path.route });
    return statusOf(server.pid, "VmHWM") / 1024;
  });
  const body = statSync(loads.large.file).size / 2 ** 20;
  console.log(`\n2000x2000 with its path: body ${figure(body)} MiB, peak ${figure(peak)} MiB\n`);
}

console.log(`${cpus()[0].model}; medians of ${ROUNDS} runs, ± half their range`);
await compareServers();
await compareVariants();
await compareLatency();
await measureMemory();
