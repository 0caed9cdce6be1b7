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

// No comment starts at the heading `## Input`, the # of `Example #1` or the // of a URL.
const COMMENT =
  /^[ \t]*#(?!#+ *(?:sample|example|input|output)).*|(?<=[^#\n])#(?! ?\d).*|(?<!:)\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/gim;
const COMMENT_MARK = /^[ \t]*(?:#+|\/\/+|\/?\*+(?!\/))|\*\//gm;
// From a label such as `Input:` or `**Input 1**` to the next part of the statement. After a
// parenthesis, a comma or a single quote mark, `input` is a parameter or a string and no label.
const EXAMPLE =
  /(?<!(?:\(|(?<!example[ #\d]{0,5}),|(?<!["'])["']) ?)\binput[ #\d*]*(?::|$)[^]*?(?=\b(?:(?:in|out)put|example|answer|expected|explanation)\b|(?![^]))/gim;
const SECOND_EXAMPLE = /\bexample[ #]*2\b/i;
const HOLDS_NUMBERS = /[[{]\s*[-+\d[{]|= *\[|^[ \t]*-?\d[-\d \t,]*$/m;
const PLAIN_ROW = /^[ \t]*-?\d[-\d \t,;]*$/gm;
// Rows in brackets or braces, unless they are a field of a JSON object, which must be sent whole.
const ARRAY = /(?<![\w\][]|": *)\[\s*[[(]|(?<!\{)\{\s*\{/g;
// What stands before an array that has a grid's name, such as `dungeon[3][3] = ` or `grid: `.
const GRID_NAME = /\b(dungeon|grid|matrix)\d*(?:\[\w*\])* *(?::[^=,\n]*)?(?:=[^=,\n]*)?\s*$/i;
// A grid in a form that ARRAY does not match: plain rows, or the likes of `dungeon = vec![vec![-2`.
const OTHER_GRID =
  /^[ \t"']*[-+−]?\d|\b(?:dungeon|grid|matrix)\d*"? *(?::?=|:)[^=\n]{0,80}[[({] *-?\d/im;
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

/** @param {string} text */
const startsOfArrays = (text) => [...text.matchAll(ARRAY)].map(({ index }) => index);

/**
 * @param {string} text
 * @param {number} start of an array
 */
const gridNameAt = (text, start) =>
  GRID_NAME.exec(text.slice(Math.max(0, start - 80), start))?.[1].toLowerCase();

/**
 * A solution's directions and tables are short. They hold no number but 0, 1 and -1, or they are
 * built by repeating, as in `[[inf] * n for _ in rows]`.
 * @param {string} text
 * @param {number} start of an array
 */
function looksLikeScratch(text, start) {
  const code = withBrackets(text.slice(start, start + 200));
  const array = code.slice(0, arrayLength(code));
  return array !== "" && (!/[2-9]|\d\d/.test(array) || /\] *\*|\bfor\b/.test(array));
}

/**
 * Where the grid's array starts. In doubt there is none: the whole text then goes to the server,
 * which refuses it, and that is better than an answer for the wrong numbers.
 * @param {string} text
 */
function startOfOnlyGrid(text) {
  if ((text.match(PLAIN_ROW) ?? []).length > 1) return undefined;
  const starts = startsOfArrays(text);
  if (starts.length === 1) return starts[0];
  const named = starts.filter((start) => gridNameAt(text, start));
  const names = new Set(named.map((start) => gridNameAt(text, start)));
  return names.size === 1 ? named[0] : undefined;
}

/** @param {string} text */
const firstExample = (text) =>
  [...text.matchAll(EXAMPLE)].find(([input]) => HOLDS_NUMBERS.test(input));

/** @param {RegExpExecArray} example */
function startInExample({ 0: input, index }) {
  const start = startOfOnlyGrid(input);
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
 * If the text has examples, only the first one counts, even if it holds no usable array. One in a
 * comment, as at the top of a solution, counts only if nothing in the code could be the grid.
 * @param {string} text
 */
function findArray(text) {
  const searched = text.slice(0, MOST_SEARCHED);
  const bare = /^[\s`]*(?=\[\s*\[|\{\s*\{)/.exec(searched);
  if (bare) return arrayAt(text, bare[0].length);
  const code = upToSecondExample(withoutComments(searched));
  const example = firstExample(code);
  if (example) return arrayAt(text, startInExample(example));

  const starts = startsOfArrays(code);
  if (starts.some((start) => gridNameAt(code, start))) return arrayAt(text, startOfOnlyGrid(code));
  const isAllScratch = starts.every((start) => looksLikeScratch(code, start));
  const comments = onlyComments(searched);
  const commented = firstExample(comments);
  if (!commented) return isAllScratch ? undefined : arrayAt(text, startOfOnlyGrid(code));
  const isAlone = isAllScratch && !OTHER_GRID.test(code);
  return isAlone ? arrayAt(comments, startInExample(commented)) : undefined;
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
