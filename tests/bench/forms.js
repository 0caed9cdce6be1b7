// What each way of sending and asking costs, beside a plain 200x200 in JSON.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { measureCosts } from "./costs.js";
import { npy, text } from "./files.js";
import { build } from "./plan.js";
import { leastHealth, leastHealthUnderRules } from "./recurrence.js";
import { figure, printHead, printRow } from "./table.js";
import { LEGEND, asTiles, checkJson, mediumGrid } from "./workloads.js";

/** C's %.18e, whose exponent has at least two digits. */
const scientific = (cell) => cell.toExponential(18).replace(/(?<=e[+-])\d$/, "0$&");

function checkPath(reply, load) {
  checkJson(reply, load);
  const { rows, cols, moves, hp_after } = JSON.parse(reply.body);
  assert.equal(moves.length, rows + cols - 2);
  assert.equal(Math.min(...hp_after), 1, `wrong path for ${load.name}`);
}

function checkTable(reply, load) {
  checkJson(reply, load);
  const { table } = JSON.parse(reply.body);
  assert.equal(table.flat().length, load.cells);
  assert.equal(table[0][0], load.answers[0], `wrong table for ${load.name}`);
}

function checkSvg({ body }, { name, answers }) {
  assert(body.includes(`takes ${answers[0]} starting health`), `wrong answer to ${name}`);
  assert(body.toString().trimEnd().endsWith("</svg>"), `unfinished answer to ${name}`);
}

/** Each is a name, a body, and what else differs from the plain load. */
function formsOf(grid) {
  const json = (dungeon, rules) => JSON.stringify({ dungeon, rules });
  const typed = (type) => ({ headers: { "Content-Type": type } });
  const gzipped = { headers: { "Content-Type": "application/json", "Content-Encoding": "gzip" } };
  const ruled = (dungeon, rules) => [json(dungeon, rules), { answers: [leastHealthUnderRules(dungeon, rules)] }];
  const long = grid.map((row) => row.map((cell) => cell * 1000003));
  return [
    ["as an int32 `.npy`", npy([200, 200], Int32Array.from(grid.flat())), typed("application/octet-stream")],
    ["as CSV", text(grid, ",", "\r\n"), typed("text/csv")],
    ["with a space after each comma", json(grid).replaceAll(",", ", ")],
    ["with cells written `30.0`", json(grid).replace(/\d+/g, "$&.0")],
    ["with ten-digit cells", json(long), { answers: [leastHealth(long)] }],
    ["as `numpy.savetxt` writes it", text(grid, " ", "\n", scientific), typed("text/plain")],
    ["as gzip", gzipSync(json(grid), { level: 6 }), gzipped],
    ["with three walls and a cap", ...ruled(grid, { walls: [-999, -500, 7], max_hp: 1e6 })],
    ["with a legend of 40 tiles", ...ruled(asTiles(grid), { legend: LEGEND })],
    ["with `path`", json(grid), { route: "/min-hp?path", check: checkPath }],
    ["with `table`", json(grid), { route: "/min-hp?table", check: checkTable }],
    ["answered as SVG", json(grid), { route: "/min-hp?format=svg", check: checkSvg }],
  ];
}

/** The first trial is the one to compare with. `unitsOf` says how much work one request is. */
async function printComparison(heads, trials, unitsOf) {
  const costs = await measureCosts(trials.map(([, server, load]) => [server, load]));
  const rates = trials.map(([, , load], index) => (1e6 * unitsOf(load)) / costs[index]);
  printHead(...heads);
  trials.forEach(([name], index) => printRow(name, figure(rates[index]), figure(rates[index] / rates[0])));
}

export function compareForms({ medium }) {
  const forms = formsOf(mediumGrid()).map(([name, body, own], index) => {
    const file = `${build}/bench/form-${index}.body`;
    writeFileSync(file, body);
    return [name, "min-hp", { ...medium, name, file, ...own }];
  });
  const trials = [["as plain JSON", "min-hp", medium], ...forms, ["on the `portable` kernel", "portable", medium]];
  return printComparison(["a 200x200 grid", "requests a second", "times plain JSON"], trials, () => 1);
}

export function compareBatches({ item, batch, named, levels }) {
  const trials = [
    ["one in each request", "min-hp", item],
    ["in batches of 1,000", "min-hp", batch],
    ["the same, with an `id` each", "min-hp", named],
    ["the same, with a legend, a start and an exit too", "min-hp", levels],
  ];
  return printComparison(["10x10 grids", "grids a second", "times one by one"], trials, (load) => load.answers.length);
}
