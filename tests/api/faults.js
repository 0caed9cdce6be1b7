// A way to provoke each error code, and each limit, from a real server.
import { begin, get, post, until, withServer } from "./http.js";

const zeros = (rows, cols) => Array(rows).fill(Array(cols).fill(0));

const posting = (body, headers) => (server) => post(server, "/min-hp", body, headers);

const MIB = 1024 * 1024;

/** Sends all but the last byte of a body, and resolves to the reply that it gets anyway. */
function stall(server, size) {
  const { outgoing, reply } = begin(server, "POST", "/min-hp", { "Content-Length": size });
  outgoing.write(" ".repeat(size - 1));
  return reply.finally(() => outgoing.destroy());
}

async function stallWhileAnotherWaits(server) {
  const stalled = stall(server, MIB);
  await until(async () => (await get(server, "/metrics")).body.includes(`used_bytes ${MIB}\n`));
  await post(server, "/min-hp", "[[0]]".padEnd(MIB));
  return stalled;
}

async function drain(server) {
  server.process.kill("SIGTERM");
  try {
    return await until(async () => {
      const reply = await get(server, "/readyz");
      return reply.status !== 200 && reply;
    });
  } finally {
    server.process.kill("SIGKILL");
  }
}

export const faults = {
  empty_body: posting(" \n"),
  invalid_json: posting("[[1,2],[3,4],]"),
  invalid_encoding: posting("[[0]]", { "Content-Encoding": "gzip" }),
  invalid_framing: posting("[[0]]", { "Content-Length": 5, "Transfer-Encoding": "chunked" }),
  not_found: (server) => get(server, "/web/absent.js"),
  method_not_allowed: (server) => get(server, "/min-hp"),
  timed_out: () => withServer(["--request-timeout", "0.5"], (server) => stall(server, 9)),
  too_large: (server) => post(server, "/min-hp?format=svg", zeros(300, 300)),
  unsupported_media: posting("[[0]]", { "Content-Encoding": "br" }),
  missing_field: posting({ map: [[0]] }),
  duplicate_field: posting({ dungeon: [[0]], grid: [[0]] }),
  unknown_field: posting({ dungeon: [[0]], walls: [3] }),
  not_a_grid: posting([1, 2, 3]),
  empty_grid: posting([[]]),
  ragged_grid: posting("-2,-3,3\n-5,-10\n"),
  invalid_cell: posting({ id: "crypt", dungeon: [[-2, 1.5]] }),
  ambiguous_layout: posting("0,1\n-2,-3\n"),
  invalid_option: posting({ dungeon: zeros(3, 3), check: "RRD" }),
  no_route: posting({ dungeon: [[0, -1]], rules: { walls: [-1] } }),
  overloaded: () => withServer(["--max-memory", "2M"], stallWhileAnotherWaits),
  draining: () => withServer(["--drain-delay", "600"], drain),
};

export const limits = {
  "max-body": () => withServer(["--max-body", "1K"], posting(zeros(30, 30))),
  "max-memory": () => withServer(["--max-memory", "2M"], posting(zeros(1000, 1000))),
  "max-batch": () =>
    withServer(["--max-batch", "1"], (server) => post(server, "/min-hp/batch", [[[0]], [[0]]])),
  side: posting(zeros(1, 1_000_001)),
  json: posting({ dungeon: [[0]], note: "x".repeat(4 * 1024 * 1024) }),
  answer: posting({ dungeon: zeros(2001, 2000), table: true }),
  picture: faults.too_large,
};
