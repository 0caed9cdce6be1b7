// The processor time of `min-hp solve` on odd inputs, over that on plain JSON of the same size.
import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { MOST_SECONDS, timeCommand } from "./harness.js";
import { alternate, build } from "./plan.js";
import { printHead, printRow, ratios, withSpread } from "./table.js";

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

/** The time is null if the program was stopped for taking too long. */
function solve(file) {
  const answer = `${build}/bench/awkward.json`;
  const { status, seconds } = timeCommand([`${build}/min-hp`, "solve", file], answer);
  if (seconds === null) return { seconds };
  assert(status === 0 || status === 1, `solve ended with status ${status}`);
  return { seconds, reply: status === 0 ? JSON.parse(readFileSync(answer, "utf8")) : null };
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
