// Requests with full control of their headers, which fetch does not give.
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { startServer } from "../support/server.js";

/** Begins a request. The caller ends `outgoing`, and `reply` then resolves. */
export function begin(server, method, target, headers = {}) {
  const outgoing = request(server.url + target, { method, headers, agent: false });
  const reply = once(outgoing, "response").then(async ([incoming]) => {
    const type = incoming.headers["content-type"]?.split(";")[0];
    const body = await text(incoming);
    return {
      method,
      path: target.split("?")[0],
      status: incoming.statusCode,
      headers: incoming.headers,
      type,
      body: body && type.endsWith("json") ? JSON.parse(body) : body,
    };
  });
  return { outgoing, reply };
}

export function send(server, method, target, body, headers) {
  const { outgoing, reply } = begin(server, method, target, headers);
  outgoing.end(typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  return reply;
}

export const get = (server, target) => send(server, "GET", target);
export const post = (server, target, body, headers) => send(server, "POST", target, body, headers);

/** Polls until `attempt` gives something truthy, and returns that. */
export async function until(attempt) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await pause(10)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`never came true: ${attempt}`);
}

export async function withServer(settings, use) {
  const server = await startServer(...settings);
  try {
    return await use(server);
  } finally {
    await server.stop();
  }
}
