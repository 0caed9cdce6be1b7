// Requests a second on one processor, beside other servers.
import { writeFileSync } from "node:fs";
import { chart } from "./chart.js";
import { measureCosts } from "./costs.js";
import { build } from "./plan.js";
import { figure, printHead, printRow } from "./table.js";

const SOLVERS = ["min-hp", "simdjson", "Bun", "Node", "textbook"];
const SERVERS = ["floor", ...SOLVERS];
const RIVALS = ["simdjson", "Bun", "floor"];

export async function compareServers({ small, modest, medium, large }) {
  const loads = [small, modest, medium, large];
  const costs = await measureCosts(loads.flatMap((load) => SERVERS.map((name) => [name, load])));
  printHead("grid", ...SERVERS, ...RIVALS.map((name) => `min-hp / ${name}`));
  const panels = loads.map((load, index) => {
    const rateOf = (name) => 1e6 / costs[index * SERVERS.length + SERVERS.indexOf(name)];
    const leads = RIVALS.map((name) => rateOf("min-hp") / rateOf(name));
    printRow(load.name, ...[...SERVERS.map(rateOf), ...leads].map(figure));
    const rates = Object.fromEntries(SOLVERS.map((name) => [name, rateOf(name)]));
    return { title: `${load.name}, requests a second`, rates };
  });
  writeFileSync(`${build}/bench/performance.svg`, chart(panels));
}
