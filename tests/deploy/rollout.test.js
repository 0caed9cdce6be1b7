// deploy/roll-out.sh against a stand-in for the engine.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { attempt, run } from "./support.js";
import { root } from "../support/server.js";

const old = (count, state = "healthy") =>
  Array.from({ length: count }, (_, index) => ({ id: `${state}${index}`, state }));

function rollOut(t, containers, newState) {
  const folder = mkdtempSync(`${tmpdir()}/min-hp-rollout-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const script = `#!/bin/sh\nexec node "${root}tests/deploy/docker.js" "$@"\n`;
  writeFileSync(`${folder}/docker`, script, { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}`, ENGINE: `${folder}/engine.json` };
  writeFileSync(env.ENGINE, JSON.stringify({ containers, newState, tags: { service: "old", "service-previous": "older" } }));
  const { status, stderr } = attempt("deploy/roll-out.sh", [], { env });
  return { status, stderr, ...JSON.parse(readFileSync(env.ENGINE, "utf8")) };
}

test("every replica is replaced, and never are fewer ready", (t) => {
  for (const [count, stopped] of [[1, 0], [4, 0], [4, 2]]) {
    const after = rollOut(t, [...old(count), ...old(stopped, "stopped")], "healthy");
    assert.deepEqual([after.status, after.fewestHealthy], [0, count]);
    assert.deepEqual(after.tags, { service: "new", "service-previous": "old" });
    const left = after.containers.map(({ id, state }) => `${id.slice(0, 3)} ${state}`);
    assert.deepEqual(left, Array(count).fill("new healthy"));
  }
});

test("old replicas that are unhealthy are replaced too", (t) => {
  const after = rollOut(t, old(2, "unhealthy"), "healthy");
  assert.deepEqual([after.status, ...after.containers.map(({ id }) => id)], [0, "new2", "new3"]);
});

test("a build that does not get ready shows its logs, and leaves the old replicas and their tag", (t) => {
  for (const state of ["unhealthy", "stopped", "crashing"]) {
    const after = rollOut(t, old(4), state);
    assert.deepEqual([after.status, after.fewestHealthy, after.containers], [1, 4, old(4)]);
    assert.equal(after.stderr.match(/^the log of new\d$/gm).length, 4);
    assert.deepEqual(after.tags, { service: "old", "service-previous": "older" });
    assert.equal(after.mostLooks, 3, "it gives up at the first bad sign");
  }
});

test("with no replica, or more than HAProxy could take twice, it fails and starts nothing", (t) => {
  for (const count of [0, 17]) {
    const after = rollOut(t, old(count), "healthy");
    assert.deepEqual([after.status, after.containers], [1, old(count)]);
  }
});

test("Compose's own tool knows every flag that the script gives it", () => {
  const script = readFileSync(`${root}deploy/roll-out.sh`, "utf8");
  const calls = [...script.matchAll(/docker compose (\w+)((?: --[\w-]+)+)/g)];
  assert.ok(calls.length > 0);
  for (const [, command, flags] of calls) {
    const help = run("docker-compose", [command, "--help"]);
    for (const flag of flags.trim().split(" ")) assert.ok(help.includes(`${flag} `), `${command} ${flag}`);
  }
});
