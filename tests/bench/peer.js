// What a user would write instead, behind Bun's or Node's own server. Usage: bun|node peer.js PORT
import { createServer } from "node:http";
import { leastHealth } from "./recurrence.js";

const port = Number(process.argv[2]);
const answer = (body) => ({ min_hp: leastHealth(body.dungeon) });

if (globalThis.Bun) {
  const fetch = async (request) => Response.json(answer(await request.json()));
  globalThis.Bun.serve({ hostname: "127.0.0.1", port, fetch });
} else {
  const server = createServer((request, response) => {
    const parts = [];
    request.on("data", (part) => parts.push(part));
    request.on("end", () => {
      response.setHeader("Content-Type", "application/json");
      response.end(JSON.stringify(answer(JSON.parse(Buffer.concat(parts).toString()))));
    });
  });
  server.listen(port, "127.0.0.1");
}
