// What rules cost a request, and a file of many grids beside NumPy.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { timeCommand } from "./harness.js";
import { alternate, build } from "./plan.js";
import { leastHealthUnderRules } from "./recurrence.js";
import { rateOf } from "./speed.js";
import { printHead, printRow, ratios, withSpread } from "./table.js";
import { LEGEND, asTiles, mediumGrid } from "./workloads.js";

const PYTHON = "/usr/bin/python3"; // the one that has Debian's NumPy

const SAVE_CORPUS = `
import sys, numpy as np
np.save(sys.argv[1], np.random.default_rng(174).integers(-1000, 201, (100_000, 20, 20)))`;

// Each step works on one room of every grid at once.
const SOLVE_CORPUS = `
import sys, numpy as np
rooms = np.ascontiguousarray(np.load(sys.argv[1]).transpose(1, 2, 0))
rows, cols, count = rooms.shape
needs = np.full((cols + 1, count), 2**62)
needs[cols - 1] = 1
for row in reversed(range(rows)):
    for col in reversed(range(cols)):
        needs[col] = np.maximum(np.minimum(needs[col], needs[col + 1]) - rooms[row, col], 1)
print("\\n".join(f'{{"min_hp":{need}}}' for need in needs[0].tolist()))`;

export async function compareRules({ medium }) {
  const grid = mediumGrid();
  printHead("200x200 under rules", "share of the rate without them");
  for (const [name, dungeon, own] of [
    ["three walls and a cap", grid, { walls: [-999, -500, 7], max_hp: 1e6 }],
    ["a legend of 40 tiles", asTiles(grid), { legend: LEGEND }],
  ]) {
    const trials = [own, {}].map((rules, index) => {
      const file = `${build}/bench/rules-${index}.body`;
      writeFileSync(file, JSON.stringify({ dungeon, rules }));
      return rateOf("min-hp", { ...medium, name, file, answers: [leastHealthUnderRules(dungeon, rules)] });
    });
    printRow(name, withSpread(ratios(...(await alternate(trials)))));
  }
}

export async function compareCorpus() {
  const [corpus, answers] = ["npy", "jsonl"].map((ending) => `${build}/bench/corpus.${ending}`);
  const trial = (command) => () => {
    const { status, seconds } = timeCommand(command, answers);
    assert.equal(status, 0, `${command[0]} failed`);
    return { seconds, needs: readFileSync(answers, "utf8").match(/"min_hp":\d+/g).join() };
  };
  execFileSync(PYTHON, ["-c", SAVE_CORPUS, corpus]);
  const [ours, theirs] = await alternate([
    trial([`${build}/min-hp`, "solve", corpus]),
    trial([PYTHON, "-c", SOLVE_CORPUS, corpus]),
  ]);
  [corpus, answers].forEach((file) => rmSync(file));
  assert(ours[0].needs === theirs[0].needs, "the answers are not NumPy's");
  const times = [ours, theirs].map((runs) => runs.map(({ seconds }) => seconds));
  printHead("seconds of processor time", "min-hp", "NumPy", "NumPy / min-hp");
  const figures = [...times, ratios(times[1], times[0])];
  printRow("100,000 20x20 grids from an int64 `.npy`", ...figures.map(withSpread));
}
