// One grid in the forms that people send and ask for, each as a share of the plain JSON rate.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { npy, text } from "./files.js";
import { alternate, build } from "./plan.js";
import { leastHealth } from "./recurrence.js";
import { rateOf } from "./speed.js";
import { printHead, printRow, ratios, withSpread } from "./table.js";
import { checkJson, deadlyGrid, mediumGrid } from "./workloads.js";

/** C's %.18e, whose exponent has at least two digits. */
const scientific = (cell) => cell.toExponential(18).replace(/(?<=e[+-])\d$/, "0$&");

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

function formsOf(grid) {
  const json = (dungeon) => JSON.stringify({ dungeon });
  const typed = (type) => ({ headers: { "Content-Type": type } });
  const [binary, plain] = [typed("application/octet-stream"), typed("text/plain")];
  const gzipped = { headers: { "Content-Type": "application/json", "Content-Encoding": "gzip" } };
  const long = grid.map((row) => row.map((cell) => cell * 1000003));
  return [
    ["int32 `.npy`", npy([200, 200], Int32Array.from(grid.flat())), binary],
    ["int64 `.npy`", npy([200, 200], BigInt64Array.from(grid.flat(), BigInt)), binary],
    ["CSV with CRLF", text(grid, ",", "\r\n"), typed("text/csv")],
    ["TSV", text(grid, "\t"), plain],
    ["separated by spaces", text(grid, " "), plain],
    ["written `30.0`", json(grid).replace(/\d+/g, "$&.0")],
    ["ten-digit cells", json(long), { answers: [leastHealth(long)] }],
    ["`numpy.savetxt`", text(grid, " ", "\n", scientific), plain],
    ["gzip, level 6", gzipSync(json(grid), { level: 6 }), gzipped],
    ["with `table`", json(grid), { route: "/min-hp?table", check: checkTable }],
    ["as SVG", json(grid), { route: "/min-hp?format=svg", check: checkSvg }],
  ];
}

export async function compareForms({ medium }) {
  const forms = formsOf(mediumGrid()).map(([name, body, own], index) => {
    const file = `${build}/bench/form-${index}.body`;
    writeFileSync(file, body);
    return { ...medium, name, file, ...own };
  });
  const [plain, ...rates] = await alternate([medium, ...forms].map((load) => rateOf("min-hp", load)));
  printHead("200x200", "share of the plain JSON rate");
  for (const [index, { name }] of forms.entries()) {
    printRow(name, withSpread(ratios(rates[index], plain)));
  }
}

/** One grid, or with `count` a stack of them, in Fortran order and in C order. */
function bothOrders(medium, side, count) {
  const grids = Array.from({ length: count ?? 1 }, (_, seed) => deadlyGrid(side, side, seed));
  const inC = Int32Array.from(grids.flat(2));
  const inFortran = inC.map((_, k) => {
    const room = Math.floor(k / grids.length);
    return grids[k % grids.length][room % side][Math.floor(room / side)];
  });
  const shape = count ? [count, side, side] : [side, side];
  const [name, route] = [shape.join("x"), count ? "/min-hp/batch" : "/min-hp"];
  return [npy(shape, inFortran, { fortran: true }), npy(shape, inC)].map((body, index) => {
    const file = `${build}/bench/order-${index}.body`;
    writeFileSync(file, body);
    return { ...medium, name, file, route, connections: 2, answers: grids.map(leastHealth) };
  });
}

export async function measureFortran({ medium }) {
  printHead("int32 `.npy` in Fortran order", "share of the rate in C order");
  for (const size of [[1000], [3162], [32, 1000], [32, 10000]]) {
    const loads = bothOrders(medium, ...size);
    const rates = await alternate(loads.map((load) => rateOf("min-hp", load)));
    printRow(loads[0].name, withSpread(ratios(...rates)));
  }
}
