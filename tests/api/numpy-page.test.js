// Runs docs/numpy.md as printed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { binary } from "../support/server.js";
import { codeBlocks, description, section } from "./sources.js";

const build = dirname(binary);
const cwd = mkdtempSync(join(tmpdir(), "min-hp-numpy-"));
after(() => rmSync(cwd, { recursive: true }));

// Only installing makes the link that bears the soname.
const { version } = description.info;
symlinkSync(join(build, `libminhp.so.${version}`), join(cwd, "libminhp.so.1"));

const env = { ...process.env, PATH: `${build}:${process.env.PATH}`, LD_LIBRARY_PATH: cwd };
const run = (program, code) =>
  execFileSync(program, ["-c", code], { cwd, env, encoding: "utf8", stdio: "pipe" });
const python = (code) => run("/usr/bin/python3", code); // the one that has Debian's NumPy

test("a stack of grids goes through the command line and comes back as an array", () => {
  const text = section("numpy.md", "Many grids from a file");
  const [save, load] = codeBlocks(text, "python");
  python(save);
  run("sh", codeBlocks(text, "sh")[0]);
  assert.equal(python(load), codeBlocks(text, "text")[0]);
  python(save.replace("-10", "0.5"));
  assert.throws(() => run("sh", codeBlocks(text, "sh")[0]));
  assert.throws(() => python(load), { stderr: /invalid_cell/ });
  run("sh", ": > answers.jsonl");
  assert.throws(() => python(load), { stderr: /no answers/ });
});

const library = section("numpy.md", "Calling the library");
const [call] = codeBlocks(library, "python");

test("the ctypes call prints what the page shows", () => {
  assert.equal(python(call), codeBlocks(library, "text")[0]);
});

test("the ctypes call takes any type, order or slice that keeps the values", () => {
  const arrays = [
    "level.astype(np.int64)",
    "level.astype(level.dtype.newbyteorder())",
    "np.asfortranarray(level, float)",
    "level[1:, :2]",
    "level[1:, 1:]",
  ];
  assert.match(python(`${call}print([min_hp(a) for a in (${arrays})])`), /^\[1, 1, 1, 6, 41\]$/m);
});

for (const [what, words, message] of [
  ["a cell that would wrap", "np.array([[-3000000000]])", /^ValueError: .*32 bits/m],
  ["a fraction", "level - 0.5", /^ValueError: .*whole/m],
  ["an empty grid", "level[:0]", /^ValueError: .*no rooms/m],
  ["a wall that would wrap", "level, walls=[2**32]", /^ValueError: .*out of range/m],
]) {
  test(`the ctypes call refuses ${what}`, () => {
    assert.throws(() => python(`${call}min_hp(${words})`), { stderr: message });
  });
}

test("the moves and the table are what the page shows", () => {
  const text = section("numpy.md", "Moves and the table");
  const printed = codeBlocks(library, "text")[0] + codeBlocks(text, "text")[0];
  assert.equal(python(call + codeBlocks(text, "python")[0]), printed);
});
