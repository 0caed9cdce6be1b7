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

/** The grid must start within this many characters, which bounds the time that the search takes. */
const MOST_SEARCHED = 50_000;

// `## Input`, `## Example` and `Example #1` are not comments.
const COMMENT =
  /(?:^[ \t]*#(?!#* *(?:example|input|output)\b(?! *=))|(?<![#\n]|^)#(?! ?\d)|(?<!:)\/\/).*/gim;
const EXAMPLE = /\binput\b[^]*?(?=\boutput\b|(?![^]))/gi;
const HOLDS_NUMBERS = /[[{]\s*[-+\d[{]|= *\[|^[ \t]*-?\d[-\d \t,]*$/m;
// An array's first bracket, but not those of `int a[3][3]` or of a title's `[hard]`.
const OPENING = /(?<![\w\]])\[(?!\] *\[)(?=\s*[-+\d[\]])|\{(?=\s*\{)/g;
const ASSIGNED = /(?:[\w\]][ \t]*=[\s`]*|\bnew +\w+ *\[\] *\[\]\s*)$/;
const NAMED_AS_GRID = /(?:dungeon|grid|matrix)[\w[\] ]*=[^=,]*$/i;
const FENCE = /^[ \t]*(```|~~~)[\w+-]*[ \t]*\n/m;

// A title such as `[Hard] Dungeon Game` starts with a bracket too, and Java's rows with a brace.
const OPENS_AS_JSON = /^\s*(?:\{(?!\s*\{)|\[\s*[[\]{"])/;

/** @param {string} code */
const withBrackets = (code) =>
  /^\s*\{\s*\{/.test(code) ? code.replaceAll("{", "[").replaceAll("}", "]") : code;

/**
 * The length of the array that starts the text, or 0 if it is broken.
 * @param {string} text
 */
function arrayLength(text) {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[[\]]/g)) {
    depth += bracket === "[" ? 1 : -1;
    if (depth > 0) continue;
    // Rows after a stray ], or a `* 3`, must not be cut off in silence.
    const goesOn = /^(?:[\s,]*[[\]]| *[*+] *[\w[(])/.test(text.slice(index + 1, index + 200));
    return goesOn ? 0 : index + 1;
  }
  return 0;
}

/**
 * Where the array starts that is most likely the grid.
 * @param {string} text
 * @param {boolean} mustBeAssigned
 */
function likeliestArray(text, mustBeAssigned) {
  let best = { start: -1, score: -1 };
  for (const { index } of text.matchAll(OPENING)) {
    const before = text.slice(Math.max(0, index - 80), index);
    const hasRows = /^.\s*[[{]/.test(text.slice(index, index + 200));
    if (mustBeAssigned && !(hasRows && ASSIGNED.test(before))) continue;
    const score = (hasRows ? 2 : 0) + (NAMED_AS_GRID.test(before) ? 1 : 0);
    if (score > best.score) best = { start: index, score };
  }
  return best.start < 0 ? undefined : best.start;
}

/**
 * If the text has examples, only the first one counts, even if it holds no usable array.
 * @param {string} text
 */
function startOfArray(text) {
  const bare = /^[\s`]*(?=\[\s*\[|\{\s*\{)/.exec(text);
  if (bare) return bare[0].length;
  const head = text.replace(COMMENT, ({ length }) => " ".repeat(length));
  // Text with no rows in brackets may be a text grid, under a title such as `Input [1]`.
  if (!/[[{]\s*[[\]{]/.test(head)) return undefined;
  const example = [...head.matchAll(EXAMPLE)].find(([input]) => HOLDS_NUMBERS.test(input));
  if (!example) return likeliestArray(head, true);
  const start = likeliestArray(example[0], false);
  return start === undefined ? undefined : example.index + start;
}

/**
 * A broken array runs up to `Output`, so that the server can say what is wrong with it.
 * @param {string} text
 */
function findArray(text) {
  const start = startOfArray(text.slice(0, MOST_SEARCHED));
  if (start === undefined) return undefined;
  // A semicolon ends a statement of code, whose enclosing braces may follow it.
  const rest = withBrackets(text.slice(start).split(/\boutput\b|(?<=\});|```/i, 1)[0]);
  return { start, body: rest.slice(0, arrayLength(rest) || rest.trimEnd().length) };
}

/** @param {string} text */
function findFence(text) {
  const fence = FENCE.exec(text.slice(0, MOST_SEARCHED));
  if (!fence) return undefined;
  const start = fence.index + fence[0].length;
  const end = text.indexOf(fence[1], start);
  return end < 0 ? undefined : { start, body: withBrackets(text.slice(start, end)) };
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
