// One request to the server, and what to tell the user if it fails.
import { sizeOf } from "./history.js";

/** @import { Problem } from "./api.js" */
/** @import { Input } from "./history.js" */

const PATIENCE_MS = 10_000;
/** A large body gets more time: enough to upload at 100 kB/s. */
const BYTES_PER_MS = 100;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {number} status */
const isTransient = (status) => status >= 500 || status === 408 || status === 429;

/**
 * @param {Response} response
 * @param {any} json its body, or undefined if that is no JSON, as when a proxy wrote it
 * @returns {Problem}
 */
function problemOf({ ok, status, headers }, json) {
  const isProblem = json && headers.get("Content-Type")?.startsWith("application/problem+json");
  const byProxy = {
    title: ok ? "The reply is not one of min-hp’s" : `HTTP ${status}`,
    detail: "Something on the way to min-hp answered in its place, probably a proxy.",
  };
  const problem = { ...byProxy, ...(isProblem && json) };
  const busy = status === 429 || status === 503;
  return {
    ...problem,
    title: busy ? "The server is busy" : problem.title,
    transient: isTransient(status) || (!isProblem && status !== 413),
  };
}

/** @param {string} detail */
const noAnswer = (detail) =>
  new Refusal({ title: "The server did not answer", detail, transient: true });

/**
 * A large file is read from disk for each request. A browser refuses that once the file has changed.
 * @param {Input} input
 * @throws {Refusal}
 */
async function checkStillReadable(input) {
  if (typeof input === "string" || !(input.content instanceof Blob)) return;
  await input.content.slice(0, 1).arrayBuffer().catch(() => {
    const detail = `${input.name} has been changed or moved since you opened it. Open it again.`;
    throw new Refusal({ title: "The file could not be read", detail });
  });
}

/**
 * @param {string} url
 * @param {Input} input
 * @param {AbortSignal} signal
 */
async function exchange(url, input, signal) {
  // The server tells JSON from a text grid by the content, so one Content-Type serves for both.
  const headers = { "Content-Type": "text/plain" };
  const body = typeof input === "string" ? input : input.content;
  const response = await fetch(url, { method: "POST", headers, body, signal });
  return { response, json: await response.json().catch(() => signal.throwIfAborted()) };
}

/**
 * Resolves to the JSON of an answer.
 * @param {string} url
 * @param {Input} input
 * @param {AbortSignal} signal
 * @throws {Refusal}
 */
export async function post(url, input, signal) {
  signal.throwIfAborted();
  const patience = PATIENCE_MS + sizeOf(input) / BYTES_PER_MS;
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patience);
  signal.addEventListener("abort", () => request.abort());
  const reply = await exchange(url, input, request.signal).catch(() => undefined);
  clearTimeout(timer);
  if (reply?.response.ok && reply.json?.min_hp) return reply.json;
  if (reply) throw new Refusal(problemOf(reply.response, reply.json));
  await checkStillReadable(input);
  throw noAnswer(
    request.signal.aborted
      ? `No reply came within ${Math.round(patience / 1000)} seconds. Your dungeon is kept.`
      : "Check that min-hp is running and that you are connected, then try again.",
  );
}
