// Runs one server on one processor, and wrk on another, over loopback.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export const statusOf = (pid, name) =>
  readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`${name}:\\s*(\\S+)`))[1];

const allowed = statusOf("self", "Cpus_allowed_list").split(/[,-]/);
const [serverCpu, clientCpu] = [allowed[0], allowed.at(-1)];
if (serverCpu === clientCpu) console.warn("Only one processor: wrk will take time from the servers.");

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function listens(port) {
  const socket = connect(port, "127.0.0.1");
  const connected = await once(socket, "connect").then(Boolean, () => false);
  socket.destroy();
  return connected;
}

/** Starts the command with a port as its last word, and ends it once `use` is done. */
export async function withServer(command, use) {
  const port = await freePort();
  const child = spawn("taskset", ["-c", serverCpu, ...command, `${port}`], { stdio: "ignore" });
  const exited = once(child, "exit");
  try {
    for (let tries = 0; !(await listens(port)); tries++) {
      assert(tries < 1000 && child.exitCode === null, `${command.join(" ")} did not start`);
      await setTimeout(10);
    }
    return await use({ url: `http://127.0.0.1:${port}`, pid: child.pid });
  } finally {
    child.kill("SIGKILL");
    await exited;
  }
}

export async function checkAnswer(server, load, answers = load.answers) {
  const request = { method: "POST", body: readFileSync(load.file) };
  const reply = await (await fetch(server.url + load.route, request)).json();
  const given = (reply.results ?? [reply]).map((result) => result.min_hp);
  assert.deepEqual(given, answers, `wrong answer to ${load.name}`);
  if (load.route.endsWith("?path")) {
    assert.equal(reply.moves.length, reply.rows + reply.cols - 2);
    assert.equal(Math.min(...reply.hp_after), 1, `wrong path for ${load.name}`);
  }
}

/** Resolves to requests a second, and the median and 99th percentile of latency in ms. */
export async function drive(server, load, seconds) {
  const options = ["-t1", `-c${load.connections}`, `-d${seconds}s`, "--timeout=20s"];
  const wrk = ["wrk", ...options, "-s", beside("post.lua"), server.url + load.route];
  const { stdout } = await promisify(execFile)("taskset", ["-c", clientCpu, ...wrk, "--", load.file]);
  const result = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.equal(result.failed, 0, `requests for ${load.name} failed under load`);
  return result;
}
