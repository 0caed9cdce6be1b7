// What the page asks the server. The page neither reads a grid nor solves one by itself.
import { sizeOf } from "./history.js";
import { cellsOf, formatLevel, levelOf } from "./level.js";
import { Refusal, post } from "./request.js";

/** @import { Choice, Input } from "./history.js" */
/** @import { Level, Rules } from "./level.js" */

/**
 * @typedef {object} Problem
 * @property {string} title
 * @property {string} detail
 * @property {string} [code] only in the server's own problems
 * @property {string} [reason] the detail without its advice for callers over HTTP
 * @property {string} [hint] what that advice is about
 * @property {boolean} [transient] whether the same request may work next time
 * @property {{leave_out?: string, keep?: string}} [choices] the queries that settle a doubt
 * @property {string[]} [fields] unknown names
 * @property {number} [offset]
 * @property {number} [length]
 *
 * @typedef {[row: number, col: number]} Room
 *
 * @typedef {object} Rating what the server says of the user's own route
 * @property {number | null} min_hp null if the route cannot be survived
 * @property {boolean} optimal
 * @property {string} [moves]
 * @property {number[]} [hp_after]
 * @property {Room} [weakest]
 * @property {Room} [blocked_at]
 *
 * @typedef {object} Remedy how to mend a level that has no route
 * @property {string} moves the route that it opens
 * @property {Room[]} [open] the walls to open
 * @property {number} [max_hp] or else the lowest cap that works
 * @property {Room} [blocked_at] and the room that kills under the present cap
 *
 * @typedef {object} Answer an answer of the API's, or its `no_route`
 * @property {number} [min_hp] only if there is a route
 * @property {number} rows
 * @property {number} cols
 * @property {Room[]} [path]
 * @property {string} [moves]
 * @property {number[]} [hp_after]
 * @property {Room} [weakest]
 * @property {Rating} [check]
 * @property {Remedy} [remedy] only if there is no route
 * @property {string} [detail] why there is none, in words
 * @property {{detail: string}[]} [warnings]
 *
 * @typedef {object} Details what `table` and `echo` add to it
 * @property {(number | null)[][]} table
 * @property {number[][]} dungeon
 * @property {Rules} [rules]
 * @property {Room} start
 * @property {Room} exit
 * @property {number} [start_tile]
 * @property {number} [exit_tile]
 *
 * @typedef {object} Board what the page adds in order to draw it
 * @property {Level} level
 * @property {(number | null)[][]} cells each room's change of health, or null for a wall
 * @property {Room[]} path empty if there is no route, like the next two
 * @property {string} moves
 * @property {number[]} hp_after
 *
 * @typedef {Answer & Details & Board} Dungeon
 * @typedef {{answer?: Answer, dungeon?: Dungeon, problem?: Problem}} Outcome
 */

/** The most that the page draws. */
export const MOST_ROOMS = 40_000;
/** A longer body may hold so many rooms that their details would be a burden. */
const SHORT_BODY = 500_000;

const DETAILS = ["table", "echo"];

/**
 * @param {string[]} switches to turn on besides `path`
 * @param {Choice[]} choices
 */
export const solveUrl = (switches, choices = []) =>
  `min-hp?${new URLSearchParams([...["path", ...switches].map((name) => [name, "true"]), ...choices])}`;

/**
 * @param {string} url
 * @param {Input} body
 * @param {AbortSignal} signal
 * @returns {Promise<Answer & Partial<Details>>}
 */
async function ask(url, body, signal) {
  try {
    return await post(url, body, signal);
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.code === "no_route")) throw error;
    return /** @type {Problem & Answer} */ (error.problem);
  }
}

/**
 * @param {Input} body
 * @param {Choice[] | undefined} choices
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
async function fetchOutcome(body, choices, signal) {
  const askFor = (/** @type {string[]} */ switches) => ask(solveUrl(switches, choices), body, signal);
  const isShort = sizeOf(body) <= SHORT_BODY;
  const first = await askFor(isShort ? DETAILS : []);
  if (first.rows * first.cols > MOST_ROOMS) return { answer: first };
  let reply = /** @type {Answer & Details} */ (isShort ? first : await askFor(DETAILS));
  // A body's own `"echo": false` beats the query, and so does its `path` or `table`.
  if (!reply.dungeon) return { answer: first };
  const level = levelOf(reply);
  if (!reply.table || !(reply.path || reply.remedy)) {
    reply = { ...reply, ...(await ask(solveUrl(DETAILS), formatLevel(level), signal)) };
  }
  const dungeon = { path: [], moves: "", hp_after: [], ...reply, level, cells: cellsOf(level) };
  return { answer: dungeon, dungeon };
}

/**
 * @param {Input} body
 * @param {Choice[] | undefined} choices
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>} with a dungeon if there is an answer and it is small enough to draw
 */
export async function solve(body, choices, signal) {
  try {
    return await fetchOutcome(body, choices, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { problem: error.problem };
  }
}
