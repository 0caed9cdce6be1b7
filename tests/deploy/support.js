// What the deployment checks share. They run through run.sh.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { networkInterfaces } from "node:os";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { root } from "../support/server.js";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Run this with `make test-deploy`.");

export const work = process.env.DEPLOY_WORK;
export const PROXY = "tests/deploy/proxy.sh";
export const example = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

const PATIENCE_MS = 60_000;

/** Returns { status, stdout, stderr }. */
export function attempt(command, args, options) {
  const result = spawnSync(command, args, {
    cwd: root,
    encoding: "utf8",
    timeout: PATIENCE_MS,
    ...options,
  });
  assert.ifError(result.error);
  return result;
}

/** Returns the standard output of a command that must succeed. */
export function run(command, args, options) {
  const { status, stdout, stderr } = attempt(command, args, options);
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** Starts a program that is killed when the test ends, and gathers what it prints. */
export function launch(t, command, args, options) {
  const child = spawn(command, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"], ...options });
  const program = { child, output: "", exited: once(child, "exit") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => (program.output += text));
  }
  t.after(() => {
    child.kill("SIGKILL");
    return program.exited;
  });
  return program;
}

/** Polls a condition. The programs' last words explain a failure. */
export async function until(what, condition, ...programs) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) {
      const outputs = programs.map(({ output }) => output.slice(-2000));
      assert.fail([`Gave up waiting until ${what}.`, ...outputs].join("\n"));
    }
    await setTimeout(25);
  }
}

/** SIGTERM must end a launched program, with status 0. */
export async function terminate(program) {
  const { child } = program;
  child.kill("SIGTERM");
  await until("it exits", () => child.exitCode !== null || child.signalCode !== null, program);
  assert.deepEqual(await program.exited, [0, null]);
}

/** Resolves to { status, headers, text }, with status 0 if the connection failed. Unlike fetch,
 * it sends the path as it stands and never retries. */
export async function send({ body, ...options }) {
  const method = body === undefined ? "GET" : "POST";
  const request = http.request({ host: "127.0.0.1", method, agent: false, ...options });
  try {
    const response = await new Promise((resolve, reject) => {
      request.on("response", resolve).on("error", reject).end(body);
    });
    const text = (await buffer(response)).toString();
    return { status: response.statusCode, headers: response.headers, text };
  } catch (error) {
    return { status: 0, headers: {}, text: error.message };
  }
}

/** One series of a server's /metrics. */
export async function metric(address, series) {
  const { text } = await send({ ...address, path: "/metrics" });
  const line = text.split("\n").find((line) => line.startsWith(`${series} `));
  assert.ok(line, `no ${series} in: ${text}`);
  return Number(line.slice(series.length));
}

/** The Compose file as Compose's own tool understands it. It must raise no warning. */
export function composeModel() {
  const args = ["--file", "deploy/compose.yaml", "config", "--format", "json"];
  const { status, stdout, stderr } = attempt("docker-compose", args);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return JSON.parse(stdout);
}
