// Checks the metrics and the alerts with Prometheus's own tool.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "yaml";
import { example, run, send } from "./support.js";
import { root, startServer } from "../support/server.js";

const manual = readFileSync(`${root}docs/monitoring.md`, "utf8");
const readYaml = (path) => parse(readFileSync(`${root}${path}`, "utf8"));
const [{ rules }] = readYaml("deploy/prometheus/alerts.yaml").groups;

test("after mixed traffic, /metrics passes promtool", async (t) => {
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
});

test("each alert fires in a test of promtool's, and has its line in the manual", () => {
  run("promtool", ["check", "rules", "deploy/prometheus/alerts.yaml"]);
  run("promtool", ["test", "rules", "tests/deploy/alerts.yaml"]);
  const checks = readYaml("tests/deploy/alerts.yaml").tests.flatMap((t) => t.alert_rule_test);
  const names = rules.map(({ alert }) => alert);
  const fired = checks.filter(({ exp_alerts }) => exp_alerts).map(({ alertname }) => alertname);
  assert.deepEqual([...new Set(fired)], names);
  assert.deepEqual(manual.match(/(?<=^\| `)MinHp\w+/gm), names);
});

test("a new server has every metric that the alerts use", async (t) => {
  const { port, stop } = await startServer();
  t.after(stop);
  const { text } = await send({ port, path: "/metrics" });
  for (const name of rules.flatMap(({ expr }) => expr.match(/\b(minhp|process)_\w+/g))) {
    assert.match(text, new RegExp(`^${name}[ {]`, "m"));
  }
});
