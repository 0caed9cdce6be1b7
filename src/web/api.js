// What the page asks the server. The page neither reads a grid nor solves one by itself.
import { fieldOf, gridOf, isObject } from "./json.js";
import { cellsOf, rulesOf } from "./level.js";
import { Refusal, post } from "./request.js";
import { decodeText } from "./text.js";

/** @import { Input } from "./history.js" */
/** @import { Level } from "./level.js" */

/**
 * @typedef {object} Problem
 * @property {string} title
 * @property {string} detail
 * @property {string} [code] only in the server's own problems
 * @property {string} [limit_name]
 * @property {boolean} [transient] whether the same request may work next time
 * @property {number} [row]
 * @property {number} [col]
 * @property {number} [line]
 * @property {number} [offset]
 *
 * @typedef {object} Answer
 * @property {number | null} min_hp null if there is no route
 * @property {string} [obstacle] why there is none
 * @property {number} [rows] unknown only for a level without a route that is too large to draw
 * @property {number} [cols]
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
 *
 * @typedef {{answer?: Answer, dungeon?: Dungeon, problem?: Problem}} Outcome
 */

/** The API's `picture` limit. */
const MOST_ROOMS = 40_000;

/** @param {{table: boolean}} options */
export const solveUrl = ({ table }) => `min-hp?path=true${table ? "&table=true" : ""}`;

/**
 * @param {Input} body
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function fetchAnswer(body, signal) {
  try {
    const answer = JSON.parse(await post(solveUrl({ table: false }), body, signal));
    if (typeof answer.min_hp !== "number") throw new Error("It has no min_hp.");
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.code === "no_route")) throw error;
    return { min_hp: null, obstacle: error.problem.detail };
  }
}

/** @param {Input} body one that the server has accepted */
async function splitOffRules(body) {
  const text =
    typeof body === "string" ? body : decodeText(await new Response(body.content).arrayBuffer());
  if (text === undefined || !isObject(text)) return { grid: body, rules: {} };
  const [grid, rules] = [gridOf(text), fieldOf(text, "rules")].map((span) =>
    span ? text.slice(span.start, span.end) : "null",
  );
  return { grid, rules: rulesOf(JSON.parse(rules)) };
}

/**
 * The grid goes without its rules: a picture shows values after the legend, and a level without a
 * route has no picture.
 * @param {Input} body
 * @param {AbortSignal} signal
 * @returns {Promise<Level | undefined>} undefined if it is too large to draw
 */
async function fetchLevel(body, signal) {
  const { grid, rules } = await splitOffRules(body);
  try {
    const [picture] = (await post("min-hp?format=text", grid, signal)).split("\n\n", 1);
    const stored = picture.split("\n").map((line) => (line.match(/-?\d+/g) ?? []).map(Number));
    return { stored, rules };
  } catch (error) {
    if (error instanceof Refusal && error.problem.limit_name === "picture") return undefined;
    throw error;
  }
}

/**
 * @param {Level} level
 * @param {Answer} answer
 * @param {AbortSignal} signal
 * @returns {Promise<Dungeon>}
 */
async function fetchDungeon(level, { min_hp }, signal) {
  const { stored, rules } = level;
  const rooms = { level, rows: stored.length, cols: stored[0].length, cells: cellsOf(level) };
  if (min_hp === null) {
    const table = stored.map((row) => row.map(() => null));
    return { ...rooms, table, min_hp, path: [], moves: "", hp_after: [] };
  }
  // The user's own body will not do, since a `"path": false` in it would beat the query.
  const body = JSON.stringify({ dungeon: stored, rules });
  return { ...JSON.parse(await post(solveUrl({ table: true }), body, signal)), ...rooms };
}

/**
 * @param {Input} body
 * @param {Level | undefined} known the body's level, which saves asking for it
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>} with a dungeon if there is an answer and it is small enough to draw
 */
export async function solve(body, known, signal) {
  try {
    const answer = await fetchAnswer(body, signal);
    if ((answer.rows ?? 0) * (answer.cols ?? 0) > MOST_ROOMS) return { answer };
    const level = known ?? (await fetchLevel(body, signal));
    if (!level) return { answer };
    const dungeon = await fetchDungeon(level, answer, signal);
    const { rows, cols, moves } = dungeon;
    return { answer: { ...answer, rows, cols, moves }, dungeon };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.problem };
    const title = "The reply is not one of min-hp’s";
    return { problem: { title, detail: `${error}`, transient: true } };
  }
}
