// One grid in the forms that people send and ask for, each as a share of the plain JSON rate.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { alternate, build } from "./plan.js";
import { leastHealth } from "./recurrence.js";
import { rateOf } from "./speed.js";
import { printHead, printRow, ratios, withSpread } from "./table.js";
import { checkJson, mediumGrid } from "./workloads.js";

/** Version 1.0, with the header padded as NumPy pads it. */
function npy(grid, type, cells) {
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${grid.length}, ${grid[0].length}), }`;
  const header = `\x93NUMPY\x01\x00\x76\x00${fields.padEnd(0x76 - 1)}\n`;
  return Buffer.concat([Buffer.from(header, "latin1"), Buffer.from(cells.buffer)]);
}

const text = (grid, separator, end = "\n", write = String) =>
  grid.map((row) => row.map(write).join(separator) + end).join("");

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
    ["int32 `.npy`", npy(grid, "<i4", Int32Array.from(grid.flat())), binary],
    ["int64 `.npy`", npy(grid, "<i8", BigInt64Array.from(grid.flat(), BigInt)), binary],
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
