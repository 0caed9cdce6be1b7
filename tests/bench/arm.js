// Instructions a cell in the build for 64-bit ARM. An emulator can count them, but gives no time.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { npy, text } from "./files.js";
import { build, effort } from "./plan.js";
import { leastHealthUnderRules } from "./recurrence.js";
import { printHead, printRow } from "./table.js";
import { deadlyGrid } from "./workloads.js";

const [COLS, FEW_ROWS] = [200, 16];
const asNpy = (grid) => npy([grid.length, COLS], Int32Array.from(grid.flat()));

const FORMS = [
  ["JSON", JSON.stringify],
  ["CSV", (grid) => text(grid, ",", "\r\n")],
  ["`30.0`", (grid) => JSON.stringify(grid).replace(/\d+/g, "$&.0")],
  ["`.npy` with its path", asNpy, ["--path"]],
  ["`.npy` under rules", asNpy, ["--walls=-7,5", "--max-hp=1000000"], { walls: [-7, 5], max_hp: 1e6 }],
];

/** qemu logs a line for each block that it runs, and here each block is one instruction. */
async function count(kernel, [name, write, flags = [], rules = {}], rows) {
  const [grid, file] = [deadlyGrid(rows, COLS), `${build}/bench/counted-${rows}`];
  writeFileSync(file, write(grid));
  const env = { ...process.env, QEMU_SINGLESTEP: "1", QEMU_ONE_INSN_PER_TB: "1", MINHP_KERNEL: kernel };
  const program = ["-L", `${build}/arm-root`, `${build}/arm/min-hp`, "solve", file, ...flags];
  const qemu = spawn("qemu-aarch64", ["-d", "exec,nochain", ...program], { env });
  const wc = spawn("wc", ["-l"], { stdio: [qemu.stderr, "pipe", "inherit"] });
  const [answer, lines] = await Promise.all([json(qemu.stdout), json(wc.stdout)]);
  qemu.stderr.destroy();
  assert.equal(answer.min_hp, leastHealthUnderRules(grid, rules), `wrong answer to ${name}`);
  return lines;
}

export async function countOnArm() {
  execFileSync("make", ["arm-program", `BUILD=${build}`], { stdio: ["ignore", "ignore", "inherit"] });
  const forms = FORMS.slice(0, effort.countedForms);
  printHead("instructions a cell", ...forms.map(([name]) => name));
  for (const kernel of ["neon", "portable"]) {
    const figures = [];
    for (const form of forms) {
      // The difference between two sizes leaves out the program's start.
      const [few, many] = await Promise.all([0, 200].map((more) => count(kernel, form, FEW_ROWS + more)));
      figures.push(((many - few) / (200 * COLS)).toFixed(1));
    }
    printRow(kernel, ...figures);
  }
}
