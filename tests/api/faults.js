// A way to provoke each error code, and each limit, from a real server.
import { begin, get, post, until, withServer } from "./http.js";

const zeros = (rows, cols) => Array(rows).fill(Array(cols).fill(0));

const posting = (body, headers) => (server) => post(server, "/min-hp", body, headers);

/** Stalls more uploads than the memory can hold, and resolves to the replies that arrive. */
async function stallTogether(server) {
  const body = "[[0]]".padEnd(200 * 1024);
  const uploads = Array.from({ length: 64 }, () =>
    begin(server, "POST", "/min-hp", { "Content-Length": body.length + 1 }),
  );
  // An early refusal closes the connection, perhaps under a write.
  uploads.forEach(({ outgoing }) => outgoing.on("error", () => {}).write(body.slice(0, 32 * 1024)));
  const replies = uploads.map(({ reply }) => reply.catch(() => null));
  await until(async () => {
    const { body: metrics } = await get(server, "/metrics");
    return Number(metrics.match(/^minhp_memory_used_bytes (\d+)/m)[1]) > 1024 * 1024;
  });
  uploads.forEach(({ outgoing }) => outgoing.write(body.slice(32 * 1024)));
  await Promise.race(replies);
  uploads.forEach(({ outgoing }) => outgoing.end(" "));
  return (await Promise.all(replies)).filter(Boolean);
}

/** Timing decides whether an upload is refused as too slow or, as in the example, for memory. */
const overload = (server) =>
  until(async () => (await stallTogether(server)).find(({ body }) => /no memory/.test(body.detail)));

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
  too_large: (server) => post(server, "/min-hp?format=svg", zeros(300, 300)),
  unsupported_media: posting("[[0]]", { "Content-Encoding": "br" }),
  missing_field: posting({ map: [[0]] }),
  duplicate_field: posting({ dungeon: [[0]], grid: [[0]] }),
  not_a_grid: posting([1, 2, 3]),
  empty_grid: posting([[]]),
  ragged_grid: posting("-2,-3,3\n-5,-10\n"),
  invalid_cell: posting({ id: "crypt", dungeon: [[-2, 1.5]] }),
  invalid_option: posting({ dungeon: zeros(3, 3), check: "RRD" }),
  no_route: posting({ dungeon: [[0, -1]], rules: { walls: [-1] } }),
  overloaded: () => withServer(["--max-memory", "2M"], overload),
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
