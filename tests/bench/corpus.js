// `min-hp solve` on a file of many grids, beside NumPy.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { timeCommand } from "./harness.js";
import { build, effort, quietTimes } from "./plan.js";
import { figure, printHead, printRow } from "./table.js";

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

export async function compareCorpus() {
  const [corpus, answers] = ["npy", "jsonl"].map((ending) => `${build}/bench/corpus.${ending}`);
  let firstAnswers;
  const trial = (command) => () => {
    const { status, seconds } = timeCommand(command, answers);
    assert.equal(status, 0, `${command[0]} failed`);
    const found = readFileSync(answers, "utf8").match(/"min_hp":\d+/g).join();
    assert(found === (firstAnswers ??= found), "the answers are not NumPy's");
    return seconds;
  };
  execFileSync(PYTHON, ["-c", SAVE_CORPUS, corpus]);
  const commands = [[`${build}/min-hp`, "solve", corpus], [PYTHON, "-c", SOLVE_CORPUS, corpus]];
  const [ours, theirs] = await quietTimes(commands.map(trial), effort.longRounds);
  [corpus, answers].forEach((file) => rmSync(file));
  printHead("seconds of processor time", "min-hp", "NumPy", "NumPy / min-hp");
  printRow("100,000 20x20 grids from an int64 `.npy`", ...[ours, theirs, theirs / ours].map(figure));
}
