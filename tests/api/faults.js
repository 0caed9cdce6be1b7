// A way to provoke each error code, and each limit, from a real server.
import { begin, get, post, until, withServer } from "./http.js";

const zeros = (rows, cols) => Array(rows).fill(Array(cols).fill(0));

const posting = (body, headers) => (server) => post(server, "/min-hp", body, headers);

/** Keeps more uploads open at once than the memory can hold. */
async function overload(server) {
  const body = "[[0]]".padEnd(256 * 1024);
  const uploads = Array.from({ length: 32 }, () =>
    begin(server, "POST", "/min-hp", { "Content-Length": body.length + 1 }),
  );
  uploads.forEach(({ outgoing }) => outgoing.write(body));
  await until(async () => {
    const metrics = await get(server, "/metrics");
    const [, count] = metrics.body.match(/^minhp_requests_in_flight (\d+)/m);
    return Number(count) > uploads.length;
  });
  const replies = [];
  for (const { outgoing, reply } of uploads) {
    outgoing.end(" ");
    replies.push(await reply);
  }
  return replies.find(({ status }) => status !== 200) ?? replies[0];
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
  too_large: (server) => post(server, "/min-hp?format=svg", zeros(300, 300)),
  unsupported_media: posting("[[0]]", { "Content-Encoding": "br" }),
  missing_field: posting({ map: [[0]] }),
  duplicate_field: posting({ dungeon: [[0]], grid: [[0]] }),
  not_a_grid: posting([1, 2, 3]),
  empty_grid: posting([[]]),
  ragged_grid: posting("-2,-3,3\n-5,-10\n"),
  invalid_cell: posting({ id: "crypt", dungeon: [[-2, 1.5]] }),
  invalid_option: posting({ dungeon: zeros(3, 3), check: "RRD" }),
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
