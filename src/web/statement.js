// Decides what to send for a text. The text goes to the server as it is, unless it is a problem
// statement such as LeetCode's. The page never searches code for arrays, since that takes guessing.

/** @import { Input } from "./history.js" */

/**
 * @typedef {{start: number, end: number}} Span
 *
 * @typedef {object} Source
 * @property {Input} input
 * @property {Input} body what to send: the input, or the array of a statement
 * @property {number} start where the body starts in the input
 */

const ARRAY_OPENING = /\[\s*\[/;
const COMMENT = String.raw`(?:#|//).*|/\*[^]{0,500}?\*/`;
const STRING = String.raw`"(?:[^"\\\n]|\\.){0,500}"`;

/** @param {string} text */
export function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A statement is `NAME = ARRAY`. The array is JSON, and the only one in the text. No other `=`
 * stands before it. After it comes nothing, or a line that starts with `Output`.
 * @param {string} text
 * @returns {Span | undefined}
 */
function arrayOfStatement(text) {
  const start = text.search(ARRAY_OPENING);
  const [name, gap, ...more] = text.slice(0, Math.max(start, 0)).split("=");
  const isAssigned = gap?.trim() === "" && more.length === 0 && /\w/.test(name.trimEnd().slice(-1));
  const closing = isAssigned && /\]\s*\]/.exec(text.slice(start));
  if (!closing) return undefined;
  const end = start + closing.index + closing[0].length;
  const rest = text.slice(end);
  const endsThere = rest.trim() === "" || (/^[ \t]*\n\s*Output/.test(rest) && !ARRAY_OPENING.test(rest));
  return endsThere && isJson(text.slice(start, end)) ? { start, end } : undefined;
}

/**
 * @param {Input} input
 * @returns {Source}
 */
export function sourceOf(input) {
  if (typeof input !== "string") return { input, body: input, start: 0 };
  const array = arrayOfStatement(input);
  if (array) return { input, body: input.slice(array.start, array.end), start: array.start };
  // For a row with no line end, the server would ask whether curl has joined several rows.
  const isLoneRow = !/[\n[{]/.test(input);
  return { input, body: isLoneRow ? `${input}\n` : input, start: 0 };
}

/**
 * Turns an array that the user has selected in code into JSON. Comments and final commas go, and
 * braces become brackets. A whole level has names with colons, and keeps its braces.
 * @param {string} selection
 * @returns {string | undefined} undefined unless it starts and ends with a bracket or a brace
 */
export function jsonOfSelection(selection) {
  const code = selection
    .replace(new RegExp(`(${STRING})|${COMMENT}`, "g"), (_, string) => string ?? "")
    .trim()
    .replace(/[;,]$/, "");
  if (!/^[[{]/.test(code) || !/[\]}]$/.test(code)) return undefined;
  const json = code.includes(":") ? code : code.replaceAll("{", "[").replaceAll("}", "]");
  // A comma after a row's last number, on the same line, may mean a missing cell. So it stays.
  return json.replace(/([\]}]),(?=\s*[\]}])/g, "$1").replace(/,(?=[ \t]*\n\s*[\]}])/g, "");
}
