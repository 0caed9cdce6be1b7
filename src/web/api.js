// The calls to the server. The page neither reads a grid nor solves one by itself.

/**
 * @typedef {object} Problem
 * @property {string} title
 * @property {string} detail
 * @property {number} [status] absent if no reply came
 * @property {number} [row]
 * @property {number} [col]
 * @property {number} [line]
 * @property {number} [offset]
 *
 * @typedef {object} Answer
 * @property {number} min_hp
 * @property {number} rows
 * @property {number} cols
 * @property {string} [moves]
 * @property {{detail: string}[]} [warnings]
 *
 * @typedef {[row: number, col: number]} Room
 *
 * @typedef {object} Dungeon a level with what the server says of it
 * @property {Level} level
 * @property {number} rows
 * @property {number} cols
 * @property {(number | null)[][]} cells each room's change of health, or null for a wall
 * @property {(number | null)[][]} table each room's need; all null if there is no route
 * @property {number | null} min_hp null if there is no route
 * @property {Room[]} path empty if there is no route
 * @property {string} moves
 * @property {number[]} hp_after
 * @property {number} weakest the index in `path` at which health is first lowest, or -1
 */

/** The API's `picture` limit. */
const MOST_ROOMS = 40_000;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {{table: boolean}} options */
export const solveUrl = ({ table }) => `min-hp?path=true${table ? "&table=true" : ""}`;

/**
 * @param {Response} response
 * @param {string} text its body, which a proxy may have written
 * @returns {Problem}
 */
function problemOf({ status, headers }, text) {
  if (headers.get("Content-Type")?.startsWith("application/problem+json")) return JSON.parse(text);
  return {
    status,
    title: `HTTP ${status}`,
    detail: "The request was refused on its way to min-hp, probably by a proxy.",
  };
}

/** @returns {never} */
function failUnreachable() {
  throw new Refusal({
    title: "The server did not answer",
    detail: "Check that min-hp is running and that you are connected, then try again.",
  });
}

/**
 * @param {string} url
 * @param {string | File} body
 * @param {AbortSignal} signal
 */
async function post(url, body, signal) {
  // The server tells JSON from a text grid by the content, so one label serves for both.
  const headers = { "Content-Type": "text/plain" };
  const response = await fetch(url, { method: "POST", headers, body, signal }).catch(
    failUnreachable,
  );
  const text = await response.text().catch(failUnreachable);
  if (!response.ok) throw new Refusal(problemOf(response, text));
  return text;
}

/**
 * @param {string} picture a `format=text` reply
 * @param {number} rows
 */
function cellsOf(picture, rows) {
  return picture.split("\n", rows).map((line) => (line.match(/-?\d+/g) ?? []).map(Number));
}

/**
 * Resolves to the answer and, if it is small enough to draw, the whole dungeon.
 * @param {string | File} body
 * @param {AbortSignal} signal
 * @returns {Promise<{answer: Answer, dungeon?: Dungeon}>}
 */
export async function solve(body, signal) {
  /** @type {Answer} */
  const answer = JSON.parse(await post(solveUrl({ table: false }), body, signal));
  if (answer.rows * answer.cols > MOST_ROOMS) return { answer };
  const cells = cellsOf(await post("min-hp?format=text", body, signal), answer.rows);
  // The bare cells go back, since a `"path": false` in the user's body would beat the query.
  const details = await post(solveUrl({ table: true }), JSON.stringify(cells), signal);
  return { answer, dungeon: { ...JSON.parse(details), cells } };
}
