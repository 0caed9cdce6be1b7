// Runs a server and loads it over loopback. When pinned, it has one processor and wrk another.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { setImmediate, setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { freePort } from "../support/server.js";

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export const statusOf = (pid, name) =>
  readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`${name}:\\s*(\\S+)`))[1];

const allowed = statusOf("self", "Cpus_allowed_list").split(/[,-]/);
const [serverCpu, clientCpu] = [allowed[0], allowed.at(-1)];
if (serverCpu === clientCpu) console.warn("Only one processor: wrk will take time from the servers.");

const pin = (cpu, command) => ["taskset", "-c", cpu, ...command];

async function listens(port) {
  const socket = connect(port, "127.0.0.1");
  const connected = await once(socket, "connect").then(Boolean, () => false);
  socket.destroy();
  return connected;
}

/** Starts the command with a port as its last word, and ends it once `use` is done. */
export async function withServer(command, use, { pinned = true } = {}) {
  const port = await freePort();
  const [program, ...words] = pinned ? pin(serverCpu, command) : command;
  const child = spawn(program, [...words, `${port}`], { stdio: "ignore" });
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

/** One write of megabytes for each of many clients would freeze this process for seconds, and the
 * server would rightly take them all for stalled. */
async function sendInPieces(outgoing, body) {
  const PIECE = 512 * 1024;
  outgoing.setHeader("Content-Length", body.length);
  for (let at = 0; at < body.length && !outgoing.destroyed; at += PIECE) {
    await new Promise((resolve) => outgoing.write(body.subarray(at, at + PIECE), resolve));
    await setImmediate();
  }
  outgoing.end();
}

/** Resolves to the reply's status, headers and bytes. Unlike fetch, it adds and decodes nothing. */
export function post(server, load, body, { agent = false, send = sendInPieces } = {}) {
  const signal = AbortSignal.timeout(120_000);
  const options = { method: "POST", headers: load.headers, agent, signal };
  return new Promise((resolve, reject) => {
    const outgoing = request(server.url + load.route, options, (incoming) => {
      const { statusCode: status, headers } = incoming;
      buffer(incoming).then((bytes) => resolve({ status, headers, body: bytes }), reject);
    });
    send(outgoing.on("error", reject), body);
  });
}

export async function checkAnswer(server, load) {
  const reply = await post(server, load, readFileSync(load.file));
  assert.equal(reply.status, 200, `${load.name} was refused: ${reply.body.subarray(0, 500)}`);
  load.check(reply, load);
}

/** Has wrk send the load `count` times. Resolves to how many requests were answered. */
export async function drive(server, load, count) {
  const connections = Math.min(load.connections, count);
  const options = ["-t1", `-c${connections}`, "-d120s", "--timeout=60s", "-s", beside("post.lua")];
  const script = ["--", connections, count, load.file, ...Object.entries(load.headers).flat()];
  const [program, ...words] = pin(clientCpu, ["wrk", ...options, server.url + load.route, ...script]);
  const wrk = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(wrk.stdout)) {
    if (line === "finished") wrk.kill("SIGINT");
    if (!line.startsWith("{")) continue;
    const result = JSON.parse(line);
    assert.equal(result.failed, 0, `requests for ${load.name} failed under load`);
    return result.requests;
  }
  throw new Error(`wrk gave no result for ${load.name}`);
}

/** The processor time of all of a server's threads, in microseconds. */
export function microsecondsOf({ pid }) {
  const nanoseconds = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1000;
}

const MOST_SECONDS = 10;

/** Runs a command with its output in a file, and gives its status and its processor time. It is
 * killed after MOST_SECONDS. Node cannot tell a child's time, but bash can. */
export function timeCommand(command, output) {
  const script = `ulimit -St ${MOST_SECONDS} -c 0; TIMEFORMAT="%3U %3S"; time "$@" > "$0"`;
  const options = { encoding: "utf8", env: { PATH: process.env.PATH } };
  const { status, stderr } = spawnSync("bash", ["-c", script, output, ...command], options);
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { status, seconds: user + system };
}
