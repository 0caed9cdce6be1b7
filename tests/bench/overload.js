// More uploads than the memory holds, at the pace of ordinary links.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { post, statusOf, withServer } from "./harness.js";
import { effort } from "./plan.js";
import { minHp } from "./servers.js";
import { figure, printHead, printRow } from "./table.js";

const TICK_MS = 50;
const GAP_MS = 400;
const TICKS_BETWEEN_GAPS = 60;

/** A link that has been held up by the server does not catch up afterwards. */
async function sendPaced(outgoing, body, link) {
  const piece = (effort.pace * TICK_MS) / 1000;
  if (!link.chunked) outgoing.setHeader("Content-Length", body.length);
  for (let tick = link.number; link.sent < body.length && !link.ended; tick++) {
    const bytes = body.subarray(link.sent, link.sent + piece);
    const pause = setTimeout(tick % TICKS_BETWEEN_GAPS === 0 ? GAP_MS : TICK_MS);
    await Promise.all([pause, new Promise((resolve) => outgoing.write(bytes, resolve))]);
    link.sent += bytes.length;
  }
  outgoing.end();
}

async function carry(server, load, body, link) {
  const send = (outgoing) => sendPaced(outgoing, body, link);
  const reply = await post(server, load, body, { send }).catch(() => null);
  link.ended = true;
  if (reply?.status === 200) load.check(reply, load);
  return { ...link, answered: reply?.status === 200 };
}

async function measureCrowd(server, load, chunked) {
  const body = readFileSync(load.file);
  const start = performance.now();
  const links = await Promise.all(
    Array.from({ length: effort.links }, (_, number) =>
      carry(server, load, body, { number, chunked, sent: 0 }),
    ),
  );
  const bytes = (some) => some.reduce((sum, link) => sum + link.sent, 0);
  const lost = links.filter((link) => !link.answered);
  printRow(
    chunked ? "chunked" : "with `Content-Length`",
    `${links.length - lost.length}`,
    `${figure((100 * bytes(lost)) / bytes(links))}%`,
    figure((performance.now() - start) / 1000),
    figure(statusOf(server.pid, "VmHWM") / 1024),
  );
}

export async function measureOverload({ large }) {
  const title = `${effort.links} uploads of ${large.name} at ${effort.pace / 1e6} MB/s`;
  printHead(title, "answered", "bytes sent in vain", "seconds for all", "peak MiB");
  for (const chunked of [false, true]) {
    await withServer(minHp(), (server) => measureCrowd(server, large, chunked), { pinned: false });
  }
}
