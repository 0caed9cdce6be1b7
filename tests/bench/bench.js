// Measures the figures of docs/performance.md, and draws its chart. The section `cells` is not on
// that page: it times the scanners and the solver alone, for whoever tunes them.
// Usage: bench.js BUILD [--quick | --smoke] [SECTION...]
// --quick runs fewer rounds. --smoke runs each thing once and briefly, which proves only
// that the benchmark works. With no section named, all of them run.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { measureAwkward } from "./awkward.js";
import { measureContainers } from "./containers.js";
import { compareCorpus } from "./corpus.js";
import { compareBatches, compareForms } from "./forms.js";
import { measureOverload } from "./overload.js";
import { build, chosen } from "./plan.js";
import { compareServers } from "./speed.js";
import { makeWorkloads } from "./workloads.js";

function measureCells() {
  console.log();
  execFileSync(`${build}/bench/cells`, { stdio: "inherit" });
}

const sections = {
  servers: compareServers,
  forms: compareForms,
  batches: compareBatches,
  corpus: compareCorpus,
  awkward: measureAwkward,
  overload: measureOverload,
  containers: measureContainers,
  cells: measureCells,
};

const names = Object.keys(sections);
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

const loads = makeWorkloads(`${build}/bench`);
console.log(cpus()[0].model);
for (const name of chosen.length > 0 ? chosen : names) {
  await sections[name](loads);
}
