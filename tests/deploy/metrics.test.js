import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { example, run, send } from "./support.js";
import { root, startServer } from "../support/server.js";

test("after mixed traffic, /metrics passes promtool and has the documented names", async (t) => {
  const { port, stop } = await startServer("--max-body", "1K");
  t.after(stop);
  const traffic = [
    [200, "/min-hp", example],
    [200, "/min-hp/batch", `[${example},[]]`],
    [200, "/"],
    [200, "/readyz"],
    [400, "/min-hp", "[[1,"],
    [404, '/"odd"\\{path}'],
    [405, "/min-hp"],
    [413, "/min-hp", example.padEnd(2048)],
    [422, "/min-hp", "[[1],[2,3]]"],
  ];
  for (const [status, path, body] of traffic) {
    assert.equal((await send({ port, path, body })).status, status, path);
  }

  const { text } = await send({ port, path: "/metrics" });
  assert.match(text, /^minhp_requests_total\{route="other",status="404"\} 1$/m);
  run("promtool", ["check", "metrics"], { input: text });

  const manual = readFileSync(`${root}docs/operations.md`, "utf8");
  assert.deepEqual(
    manual.match(/(?<=^\| `)minhp_\w+/gm).sort(),
    text.match(/(?<=^# TYPE )\w+/gm).sort(),
  );
});
