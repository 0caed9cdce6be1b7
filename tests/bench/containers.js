// The sizing rule against what a server in a small container really holds under overload.
import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { statusOf, upload, withServer } from "./harness.js";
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

/** Each client keeps its connection where the server lets it, as a proxy or a backend would. */
async function peaksUnder(server, load, clients) {
  const peaks = { sockets: 0, both: 0 };
  let result;
  const crowd = upload(server, load, clients, effort.uploadsEach * clients).then((r) => (result = r));
  while (!result) {
    const sockets = await socketBytes(server);
    peaks.sockets = Math.max(peaks.sockets, sockets);
    peaks.both = Math.max(peaks.both, sockets + 1024 * statusOf(server.pid, "VmHWM"));
    await Promise.race([crowd, setTimeout(20)]);
  }
  return { ...peaks, ...result, process: 1024 * statusOf(server.pid, "VmHWM") };
}

export async function measureContainers({ large }) {
  const most = readFileSync("/proc/sys/net/ipv4/tcp_rmem", "utf8").trim().split(/\s+/).at(-1);
  const title = `limit; bodies of ${figure(statSync(large.file).size / MIB)} MiB, sockets of up to ${most / MIB}`;
  printHead(title, "clients", "answered", "peak MiB of the process", "of its sockets", "of both");
  for (const limit of [128, 256, 1024]) {
    const clients = limit / 4; // as many as may wait
    const command = believing(limit * MIB, minHp());
    const peaks = await withServer(command, (server) => peaksUnder(server, large, clients), { pinned: false });
    const sizes = [peaks.process, peaks.sockets, peaks.both].map((bytes) => figure(bytes / MIB));
    printRow(`${limit} MiB`, clients, `${peaks.answered} of ${effort.uploadsEach * clients}`, ...sizes);
  }
}
