// Prints the tables of docs/performance.md and draws its chart.
// Usage: bench.js BUILD [--quick | --smoke] [SECTION...]
// --quick runs fewer and shorter rounds. --smoke runs each thing once and briefly, which proves only
// that the benchmark works. With no section named, all of them run.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { countOnArm } from "./arm.js";
import { measureAwkward } from "./awkward.js";
import { measureContainers } from "./containers.js";
import { compareForms, measureFortran } from "./forms.js";
import { compareCorpus, compareRules } from "./levels.js";
import { measurePaced } from "./paced.js";
import { build, chosen } from "./plan.js";
import { measureMemory, measureOverload, measureThreads } from "./resources.js";
import { compareCosts, compareLatency, compareServers, compareVariants } from "./speed.js";
import { makeWorkloads } from "./workloads.js";

function measureCells() {
  console.log();
  execFileSync(`${build}/bench/cells`, { stdio: "inherit" });
}

const sections = {
  servers: compareServers,
  costs: compareCosts,
  variants: compareVariants,
  forms: compareForms,
  fortran: measureFortran,
  rules: compareRules,
  corpus: compareCorpus,
  awkward: measureAwkward,
  latency: compareLatency,
  threads: measureThreads,
  overload: measureOverload,
  paced: measurePaced,
  memory: measureMemory,
  containers: measureContainers,
  cells: measureCells,
  arm: countOnArm,
};

const names = Object.keys(sections);
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

const loads = makeWorkloads(`${build}/bench`);
console.log(`${cpus()[0].model}; medians, ± half their range`);
for (const name of chosen.length > 0 ? chosen : names) {
  await sections[name](loads);
}
