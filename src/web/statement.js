// Finds the grid in a pasted problem statement, a piece of code or a Markdown fence.

/** @import { Input } from "./history.js" */

/**
 * @typedef {{start: number, end: number}} Span
 *
 * @typedef {object} Source
 * @property {Input} input
 * @property {Input} body what to send: the input, or a part of it with each character in its place
 * @property {number} start where the body starts in the input
 */

// Rows in brackets or braces, or an empty array that is no part of a type such as `int[][]`.
const ARRAY = /(?=\[\s*\[|\{\s*\{|(?<![\w\]])\[\s*\](?!\s*\[))/.source;
// The start of a line, short of any comment. `## Example` and `Example #1` are not comments.
const OUTSIDE_COMMENT = /^(?:#+ *(?=example)|(?![ \t]*#))(?:[^\n#]|#(?= ?\d))*?/.source;

// Tried in turn: an array after `Input`, after any `name =`, and after Java's `new int[][]`.
const LEAD_INS = [
  /\binput\b(?:[^[\]{}#]|\[\w*\]){0,200}?/,
  /[\w\]][ \t]*=[\s`]*/,
  /\bnew +\w+ *\[\] *\[\]\s*/,
].map(({ source }) => new RegExp(`${OUTSIDE_COMMENT}${source}${ARRAY}`, "im"));
const BARE_ARRAY = new RegExp(`^[\\s\`]*${ARRAY}`);
const FENCE = /^(?<opening>[ \t]*(?<mark>```|~~~)[\w+-]*[ \t]*\n)(?<content>[^]*?)\k<mark>/m;

// A title such as `[Hard] Dungeon Game` starts with a bracket too, and Java's rows with a brace.
const OPENS_AS_JSON = /^\s*(?:\{(?!\s*\{)|\[\s*[[\]{"])/;

/** @param {string} code */
const withBrackets = (code) =>
  /^\s*\{\s*\{/.test(code) ? code.replaceAll("{", "[").replaceAll("}", "]") : code;

/**
 * The length of the array that starts the text, or 0 if its brackets do not pair up.
 * @param {string} text
 */
function arrayLength(text) {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[[\]]/g)) {
    depth += bracket === "[" ? 1 : -1;
    // A stray ] must not cut off the rows after it in silence.
    if (depth === 0) return /^[\s,]*[[\]]/.test(text.slice(index + 1)) ? 0 : index + 1;
  }
  return 0;
}

/**
 * A broken array runs up to `Output`, so that the server can say what is wrong with it.
 * @param {string} text
 */
function findArray(text) {
  if (!/[[{]/.test(text)) return undefined;
  const leadIn = [BARE_ARRAY, ...LEAD_INS].map((pattern) => pattern.exec(text)).find(Boolean);
  if (!leadIn) return undefined;
  const start = leadIn.index + leadIn[0].length;
  // A semicolon ends a statement of code, whose enclosing braces may follow it.
  const rest = withBrackets(text.slice(start).split(/\boutput\b|(?<=\});|```/i, 1)[0]);
  return { start, body: rest.slice(0, arrayLength(rest) || rest.trimEnd().length) };
}

/** @param {string} text */
function findFence(text) {
  const fence = FENCE.exec(text);
  if (!fence?.groups) return undefined;
  const { opening, content } = fence.groups;
  return { start: fence.index + opening.length, body: withBrackets(content) };
}

/**
 * @param {Input} input
 * @returns {Source}
 */
export function sourceOf(input) {
  const mayHoldMore = typeof input === "string" && !OPENS_AS_JSON.test(input);
  const part = mayHoldMore ? (findArray(input) ?? findFence(input)) : undefined;
  return { input, body: input, start: 0, ...part };
}
