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

// The # of `Example #1` starts no comment, and neither does the // of a URL.
const COMMENT = /^[ \t]*#.*|#(?! ?\d).*|(?<!:)\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/gm;
// From a label such as `Input:` or `**Input 1**` to the next part of the statement.
const EXAMPLE =
  /\binput[ #\d*]*(?::|$)[^]*?(?=\b(?:(?:in|out)put|example|answer|expected|explanation)\b|(?![^]))/gim;
const SECOND_EXAMPLE = /\bexample[ #]*2\b/i;
const HOLDS_NUMBERS = /[[{]\s*[-+\d[{]|= *\[|^[ \t]*-?\d[-\d \t,]*$/m;
const PLAIN_ROW = /^[ \t]*-?\d[-\d \t,;]*$/gm;
// Rows of numbers, unless they are a field of a JSON object, which must be sent whole.
const ARRAY = /(?:(?<![\w\][]|": *)\[\s*[[(]|(?<!\{)\{\s*\{)(?!\s*[a-z])/gi;
const NAMED_AS_GRID = /\b(?:dungeon|grid|matrix)\d*\b[^=,\n]*(?:=[^=,\n]*)?\s*$/i;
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
    // Rows after a stray ], a `* 3` or a `.T` must not be cut off in silence.
    const goesOn = /^(?:[\s,]*[[\]]|\)? *[*+] *[\w[(]|\)?\.\w)/.test(text.slice(index + 1, index + 200));
    return goesOn ? 0 : index + 1;
  }
  return 0;
}

/**
 * Blanks stand in for the comments, so that everything else keeps its place.
 * @param {string} text
 */
const withoutComments = (text) => text.replace(COMMENT, (comment) => comment.replace(/./g, " "));

/**
 * Where the grid's array starts. In doubt there is none: the whole text then goes to the server,
 * which refuses it, and that is better than an answer for the wrong numbers.
 * @param {string} text
 */
function startOfOnlyGrid(text) {
  if ((text.match(PLAIN_ROW) ?? []).length > 1) return undefined;
  const starts = [...text.matchAll(ARRAY)].map(({ index }) => index);
  if (starts.length === 1) return starts[0];
  return starts.find((start) => NAMED_AS_GRID.test(text.slice(Math.max(0, start - 80), start)));
}

/**
 * If the text has examples, only the first one counts, even if it holds no usable array. It may
 * stand in a comment, as it does at the top of a solution.
 * @param {string} text
 */
function startOfArray(text) {
  const bare = /^[\s`]*(?=\[\s*\[|\{\s*\{)/.exec(text);
  if (bare) return bare[0].length;
  const example = [...text.matchAll(EXAMPLE)].find(([input]) => HOLDS_NUMBERS.test(input));
  const start = startOfOnlyGrid(example?.[0] ?? withoutComments(text).split(SECOND_EXAMPLE)[0]);
  return start === undefined ? undefined : (example?.index ?? 0) + start;
}

/**
 * A broken array runs up to `Output`, so that the server can say what is wrong with it.
 * @param {string} text
 */
function findArray(text) {
  const start = startOfArray(text.slice(0, MOST_SEARCHED));
  if (start === undefined) return undefined;
  // A semicolon ends a statement of code, whose enclosing braces may follow it.
  const [code] = withoutComments(text.slice(start)).split(/\boutput\b|(?<=\});|```/i, 1);
  const rest = withBrackets(code);
  return { start, body: rest.slice(0, arrayLength(rest) || rest.trimEnd().length) };
}

/** @param {string} text */
function findFence(text) {
  const fence = FENCE.exec(text.slice(0, MOST_SEARCHED));
  if (!fence) return undefined;
  const start = fence.index + fence[0].length;
  const end = text.indexOf(fence[1], start);
  const isOnlyFence = end >= 0 && !text.includes(fence[1], end + 3);
  return isOnlyFence ? { start, body: withBrackets(text.slice(start, end)) } : undefined;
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
