// Finds the grid in a pasted problem statement, a piece of code or a Markdown fence.

/** @import { Input } from "./history.js" */

/**
 * @typedef {{start: number, end: number}} Span
 *
 * @typedef {object} Candidate an array that may be the grid
 * @property {number} start
 * @property {RegExp | undefined} name the one of GRID_NAMES that it has
 * @property {boolean} isScratch whether it looks like a solution's own table or directions
 *
 * @typedef {object} Source
 * @property {Input} input
 * @property {Input} body what to send: the input, or a part of it with each character in its place
 * @property {number} start where the body starts in the input
 */

/** The grid must start within this many characters, which bounds the time that the search takes. */
const MOST_SEARCHED = 50_000;

// No comment starts at the heading `## Input`, the # of `Example #1` or the // of a URL.
const COMMENT =
  /^[ \t]*#(?!#+ *(?:sample|example|input|output)).*|(?<=[^#\n])#(?! ?\d).*|(?<!:)\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/gim;
const COMMENT_MARK = /^[ \t]*(?:#+|\/\/+|\/?\*+(?!\/))|\*\//gm;
// From a label such as `Input:` or `**Input 1**` to the next part of the statement.
const EXAMPLE =
  /\binput[ #\d*]*(?::|$)[^]*?(?=\b(?:(?:in|out)put|example|answer|expected|explanation)\b|(?![^]))/gim;
const SECOND_EXAMPLE = /\bexample[ #]*2\b/i;
const HOLDS_NUMBERS = /[[{]\s*[-+\d[{]|= *\[|^[ \t]*-?\d[-\d \t,]*$/m;
const PLAIN_ROW = /^[ \t]*-?\d[-\d \t,;]*$/gm;
const STARTS_WITH_A_NUMBER = /^[ \t"']*[-+−]?\d/m;
// Rows in brackets or braces, unless they are a field of a JSON object, which must be sent whole.
const ARRAY = /(?<![\w\][]|": *)\[\s*[[(]|(?<!\{)\{\s*\{/g;
// A solution's list of directions, such as [[0,1],[1,0]].
const STEPS = /^[[{](?:\s*[[({]\s*-?[01]\s*,\s*-?[01]\s*[\])}],?){2,8}\s*[\]}]/;
const FENCE = /^[ \t]*(```|~~~)[\w+-]*[ \t]*\n/m;

/**
 * Matches what stands before an array of that name.
 * @param {string} name
 */
const named = (name) => new RegExp(`\\b(?:${name})\\d*\\b[^=,\\n]*(?:=[^=,\\n]*)?\\s*$`, "i");
/** The likeliest comes first. */
const GRID_NAMES = ["dungeon", "grid", "matrix"].map(named);
const TABLE_NAME = named("dp|memo");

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
 * Blanks stand in for what is left out, so that everything else keeps its place.
 * @param {string} text
 */
const blank = (text) => text.replace(/./g, " ");

/** @param {string} text */
const withoutComments = (text) => text.replace(COMMENT, blank);

/** @param {string} text */
const onlyComments = (text) =>
  text
    .split(new RegExp(`(${COMMENT.source})`, COMMENT.flags))
    .map((part, index) => (index % 2 ? part.replace(COMMENT_MARK, blank) : blank(part)))
    .join("");

/**
 * @param {string} text
 * @returns {Candidate[]}
 */
function arraysIn(text) {
  return [...text.matchAll(ARRAY)].map(({ index: start }) => {
    const before = text.slice(Math.max(0, start - 80), start);
    const name = GRID_NAMES.find((pattern) => pattern.test(before));
    const isScratch = TABLE_NAME.test(before) || STEPS.test(text.slice(start, start + 200));
    return { start, name, isScratch: isScratch && !name };
  });
}

/**
 * Where the grid's array starts. In doubt there is none: the whole text then goes to the server,
 * which refuses it, and that is better than an answer for the wrong numbers.
 * @param {string} text
 * @param {Candidate[]} arrays those of the text that may be the grid
 */
function startOfOnlyGrid(text, arrays) {
  if ((text.match(PLAIN_ROW) ?? []).length > 1) return undefined;
  if (arrays.length === 1) return arrays[0].start;
  return GRID_NAMES.flatMap((name) => arrays.filter((array) => array.name === name))[0]?.start;
}

/** @param {string} text */
const firstExample = (text) =>
  [...text.matchAll(EXAMPLE)].find(([input]) => HOLDS_NUMBERS.test(input));

/** @param {RegExpExecArray} example */
function startInExample({ 0: input, index }) {
  const start = startOfOnlyGrid(input, arraysIn(input));
  return start === undefined ? undefined : index + start;
}

/** @param {string} text */
function upToSecondExample(text) {
  const [first] = text.split(SECOND_EXAMPLE, 1);
  return HOLDS_NUMBERS.test(first) ? first : text;
}

/**
 * A broken array runs up to `Output`, so that the server can say what is wrong with it.
 * @param {string} text
 * @param {number | undefined} start
 */
function arrayAt(text, start) {
  if (start === undefined) return undefined;
  // A semicolon ends a statement of code, whose enclosing braces may follow it.
  const [code] = withoutComments(text.slice(start)).split(/\boutput\b|(?<=\});|```/i, 1);
  const rest = withBrackets(code);
  return { start, body: rest.slice(0, arrayLength(rest) || rest.trimEnd().length) };
}

/**
 * A solution often has its statement in a comment at the top.
 * @param {string} text
 */
function findInComments(text) {
  const comments = onlyComments(text);
  const example = firstExample(comments);
  return example && arrayAt(comments, startInExample(example));
}

/**
 * If the text has examples, only the first one counts, even if it holds no usable array. Comments
 * count only if nothing outside them could be a grid.
 * @param {string} text
 */
function findArray(text) {
  const searched = text.slice(0, MOST_SEARCHED);
  const bare = /^[\s`]*(?=\[\s*\[|\{\s*\{)/.exec(searched);
  if (bare) return arrayAt(text, bare[0].length);
  const code = upToSecondExample(withoutComments(searched));
  const example = firstExample(code);
  if (example) return arrayAt(text, startInExample(example));
  const arrays = arraysIn(code).filter(({ isScratch }) => !isScratch);
  const mayHoldGrid = arrays.length > 0 || STARTS_WITH_A_NUMBER.test(code);
  return mayHoldGrid ? arrayAt(text, startOfOnlyGrid(code, arrays)) : findInComments(searched);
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
