// Files that NumPy itself writes get the same answers as their cells do in JSON.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { binary, root, startServer } from "../support/server.js";

const folder = mkdtempSync(join(tmpdir(), "min-hp-arrays-"));
after(() => rmSync(folder, { recursive: true }));

// Debian's NumPy belongs to Debian's Python, which need not be the first on the path.
const files = JSON.parse(execFileSync("/usr/bin/python3", [`${root}tests/api/arrays.py`, folder]));

const server = await startServer();
after(server.stop);

async function ask(stack, body) {
  const target = `${server.url}/min-hp${stack ? "/batch" : ""}?path&table`;
  return (await fetch(target, { method: "POST", body })).json();
}

const solve = (path) => spawnSync(binary, ["solve", "--path", "--table", path]);

test("NumPy's arrays are solved as their cells are", async () => {
  for (const { name, path, stack, cells } of files.filter(({ code }) => !code)) {
    const wanted = await ask(stack, JSON.stringify(cells));
    assert.ok(stack ? wanted.failed === 0 : wanted.min_hp > 0, name);
    assert.deepEqual(await ask(stack, readFileSync(path)), wanted, name);
    if (!stack) assert.deepEqual(JSON.parse(solve(path).stdout), wanted, name);
  }
});

test("NumPy's arrays that are no grids are refused", async () => {
  for (const { name, path, stack, code } of files.filter(({ code }) => code)) {
    assert.equal((await ask(stack, readFileSync(path))).code, code, name);
    const { status, stderr } = solve(path);
    assert.equal(status, 1, name);
    assert.ok(stderr.includes(code), name);
  }
});
