// Finds the parts of JSON that the server has accepted, as places in its text.

/** @import { Span } from "./statement.js" */

const TOKEN = /"(?:[^"\\]|\\.)*"|[\w.+-]+|[^\s,:]/g;

/**
 * The elements of an array, or the keys and values of an object in turn.
 * @param {string} json
 * @param {Span} parent
 */
export function childrenOf(json, parent) {
  const tokens = json.slice(parent.start, parent.end).matchAll(TOKEN);
  /** @type {Span[]} */
  const children = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of tokens) {
    if (depth === 1) start = parent.start + index;
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    const end = parent.start + index + token.length;
    if (depth === 1 && start > 0) children.push({ start, end });
  }
  return children;
}

/** @param {string} text */
const isObject = (text) => text.trimStart().startsWith("{");

/**
 * The value of an object's field. Like the server, this ignores the case of names.
 * @param {string} json an object
 * @param {string[]} names in lower case
 * @returns {Span | undefined}
 */
function fieldOf(json, ...names) {
  const members = childrenOf(json, { start: 0, end: json.length });
  const key = members.findIndex(
    ({ start, end }, k) =>
      k % 2 === 0 && names.includes(JSON.parse(json.slice(start, end)).toLowerCase()),
  );
  return key < 0 ? undefined : members[key + 1];
}

/**
 * @param {string} json
 * @returns {Span | undefined}
 */
export const gridOf = (json) =>
  isObject(json) ? fieldOf(json, "dungeon", "grid") : { start: 0, end: json.length };
