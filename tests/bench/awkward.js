// The processor time of `min-hp solve` on odd inputs, over that on plain JSON of the same size.
import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { timeCommand } from "./harness.js";
import { build, effort, quietTimes } from "./plan.js";
import { figure, printHead, printRow } from "./table.js";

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

/** Gives the processor time. `check` gets the answer, or null if the file was refused. */
function solve(file, check) {
  const answer = `${build}/bench/awkward.json`;
  const { status, seconds } = timeCommand([`${build}/min-hp`, "solve", file], answer);
  assert(status === 0 || status === 1, `solve took too long, or ended with status ${status}`);
  check(status === 0 ? JSON.parse(readFileSync(answer, "utf8")) : null);
  return seconds;
}

async function measure(name, file, large) {
  let outcome;
  const noteOutcome = (reply) => (outcome = reply ? "answered" : "refused");
  const checkPlain = (reply) => assert.equal(reply?.min_hp, large.answers[0]);
  const trials = [() => solve(file, noteOutcome), () => solve(large.file, checkPlain)];
  const [odd, plain] = await quietTimes(trials, effort.longRounds);
  printRow(name, outcome, figure(odd / plain));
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
