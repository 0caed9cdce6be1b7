// The sizing rule against what a server in a small container really holds under overload.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { Agent } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { post, statusOf, withServer } from "./harness.js";
import { effort } from "./plan.js";
import { minHp } from "./servers.js";
import { figure, printHead, printRow } from "./table.js";

const MIB = 2 ** 20;

/** The server reads the limit from a made-up cgroup, so nothing is killed for passing it. */
function believing(limit, command) {
  const script = `mount -t tmpfs none /sys/fs/cgroup && mkdir /sys/fs/cgroup/memory &&
    echo ${limit} | tee /sys/fs/cgroup/memory.max > /sys/fs/cgroup/memory/memory.limit_in_bytes &&
    exec "$@"`;
  return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", ...command];
}

/** What Linux charges to the server's sockets: their received, reserved and unsent bytes. */
async function socketBytes({ url }) {
  const { stdout } = await promisify(execFile)("ss", ["-Htmn", `sport = :${new URL(url).port}`]);
  return [...stdout.matchAll(/[(,][rfw](\d+)/g)].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
}

/** Only the start-up line tells it. */
async function maxConnections([program, ...words]) {
  const child = spawn(program, [...words, "0"], { stdio: ["ignore", "ignore", "pipe"] });
  const [line] = await once(createInterface(child.stderr), "line");
  child.kill("SIGKILL");
  return JSON.parse(line).max_connections;
}

/** Each client keeps one connection, as a backend would. They upload one at a time, which lets Linux
 * grow their buffers if it may, and then all at once. */
async function peaksInBurst(server, load, count) {
  const body = readFileSync(load.file);
  const agents = Array.from({ length: count }, () => new Agent({ keepAlive: true }));
  const isAnswered = async (agent) => {
    const reply = await post(server, load, body, { agent }).catch(() => null);
    if (reply?.status === 200) load.check(reply, load);
    return reply?.status === 200;
  };
  for (const agent of [...agents, ...agents]) assert(await isAnswered(agent), "refused in a calm spell");

  const peaks = { sockets: 0, both: 0 };
  let outcomes;
  const burst = Promise.all(agents.map(isAnswered)).then((all) => (outcomes = all));
  do {
    const sockets = await socketBytes(server);
    peaks.sockets = Math.max(peaks.sockets, sockets);
    peaks.both = Math.max(peaks.both, sockets + 1024 * statusOf(server.pid, "VmHWM"));
    await Promise.race([burst, setTimeout(20)]);
  } while (!outcomes);
  for (const agent of agents) agent.destroy();
  const answered = `${outcomes.filter(Boolean).length} of ${count}`;
  return { ...peaks, answered, process: 1024 * statusOf(server.pid, "VmHWM") };
}

export async function measureContainers({ medium, large }) {
  printHead("limit", "body", "answered", "peak MiB of the process", "of its sockets", "of both");
  for (const limit of [128, 512]) {
    const command = believing(limit * MIB, minHp());
    const clients = Math.min(await maxConnections(command), effort.mostClients);
    for (const load of [medium, large]) {
      const peaks = await withServer(command, (server) => peaksInBurst(server, load, clients), { pinned: false });
      const sizes = [peaks.process, peaks.sockets, peaks.both].map((bytes) => figure(bytes / MIB));
      printRow(`${limit} MiB`, `${figure(statSync(load.file).size / 1e6)} MB`, peaks.answered, ...sizes);
    }
  }
}
