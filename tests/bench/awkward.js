// The processor time of `min-hp solve` on odd inputs, over that on plain JSON of the same size.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { alternate, build } from "./plan.js";
import { printHead, printRow, ratios, withSpread } from "./table.js";

const MOST_SECONDS = 10;

function inputsOf(size) {
  const fill = (piece, share = 1) => piece.repeat(Math.floor((size * share) / piece.length));
  const row = (cell) => `${Array(1000).fill(cell).join(",")}\n`;
  return {
    "blanks, then `#N/A`": () => fill(" ", 0.5) + fill("#N/A ", 0.5),
    "title lines": () => `${fill("Level\n")}1,2\n`,
    "blank lines": () => `${fill("\n")}1,2\n`,
    "comment lines": () => `${fill("# a\n")}1,2\n`,
    "nothing but quotes": () => `1,${fill('"')}`,
    "cells written `1e0`": () => fill(row("1e0")),
    "quoted cells": () => fill(row('"1"')),
    "`+1` on each line": () => fill("+1\n"),
    "UTF-16": () => Buffer.from(`\ufeff${fill(row("-12"), 0.5)}`, "utf16le"),
    "JSON cells written `1e0`": () => `[${fill(`[${row("1e0")}],`)}[${row("1")}]]`,
    "ragged JSON rows": () => `[${fill("[1],[1,2],")}[1]]`,
    "a long flat list": () => `[${fill("1,")}1]`,
  };
}

/** Node cannot tell a child's processor time, but bash can, to the millisecond. The time is null
 * if the program was stopped for taking too long. */
function solve(file) {
  const script = `ulimit -St ${MOST_SECONDS} -c 0; TIMEFORMAT="%3U %3S"; time "$0" solve "$1"`;
  const options = { encoding: "utf8", env: { PATH: process.env.PATH } };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, `${build}/min-hp`, file], options);
  const OUT_OF_TIME = 128 + 24;
  if (status === OUT_OF_TIME) return { seconds: null };
  assert(status === 0 || status === 1, `solve ended with status ${status}: ${stderr}`);
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds: user + system, reply: status === 0 ? JSON.parse(stdout) : null };
}

async function measure(name, file, large) {
  const [odd, plain] = await alternate([() => solve(file), () => solve(large.file)]);
  assert.equal(plain[0].reply?.min_hp, large.answers[0], `wrong answer to ${large.name}`);
  if (odd.some(({ seconds }) => seconds === null)) {
    printRow(name, `stopped after ${MOST_SECONDS} s`, "");
    return;
  }
  const times = [odd, plain].map((runs) => runs.map(({ seconds }) => seconds));
  printRow(name, odd[0].reply ? "answered" : "refused", withSpread(ratios(...times)));
}

export async function measureAwkward({ large }) {
  const { size } = statSync(large.file);
  const file = `${build}/bench/awkward.body`;
  printHead(`${Math.round(size / 1e6)} MB of`, "outcome", "processor time over plain JSON's");
  for (const [name, make] of Object.entries(inputsOf(size))) {
    writeFileSync(file, make());
    await measure(name, file, large);
  }
  rmSync(file);
}
