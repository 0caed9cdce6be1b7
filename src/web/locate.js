// Turns the place that a problem names into a span of the text that was sent.

/** @import { Problem } from "./api.js" */
/** @import { Span } from "./statement.js" */

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|[\w.+-]+|[^\s,:]/g;

/**
 * The character at a UTF-8 offset, or the last visible one if the offset is the text's end.
 * @param {string} text
 * @param {number} offset
 * @returns {Span}
 */
function spanAtByte(text, offset) {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(offset));
  const start = Math.min(read, text.trimEnd().length - 1);
  const [character] = text.slice(start, start + 2);
  return { start, end: start + character.length };
}

/**
 * The line, narrowed to the cell that the message quotes if only one part of it can be meant.
 * @param {string} text
 * @param {number} number counted from 1
 * @param {string} [quoted]
 * @returns {Span}
 */
function spanOfLine(text, number, quoted) {
  const lines = text.split("\n", number);
  const line = lines.pop() ?? "";
  const start = lines.reduce((sum, { length }) => sum + length + 1, 0);
  const at = quoted ? line.indexOf(quoted) : -1;
  return quoted && at >= 0 && at === line.lastIndexOf(quoted)
    ? { start: start + at, end: start + at + quoted.length }
    : { start, end: start + line.length };
}

/**
 * The elements of an array, or the keys and values of an object in turn.
 * @param {string} json valid, since the server reports broken JSON before any fault in the grid
 * @param {Span} parent
 */
function childrenOf(json, parent) {
  const tokens = json.slice(parent.start, parent.end).matchAll(JSON_TOKEN);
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

/**
 * @param {string} json
 * @returns {Span | undefined}
 */
function spanOfGrid(json) {
  const whole = { start: 0, end: json.length };
  if (json.trimStart().startsWith("[")) return whole;
  const members = childrenOf(json, whole);
  const key = members.findIndex(
    ({ start, end }, k) => k % 2 === 0 && /^"(dungeon|grid)"$/i.test(json.slice(start, end)),
  );
  return key < 0 ? undefined : members[key + 1];
}

/**
 * @param {string} text with \n for line ends
 * @param {Problem} problem
 * @returns {Span | undefined}
 */
export function locate(text, { offset, line, row, col, detail }) {
  if (offset !== undefined) return spanAtByte(text, offset);
  if (line !== undefined) return spanOfLine(text, line, /\bis `(.+?)`,/.exec(detail)?.[1]);
  if (row === undefined) return undefined;
  const grid = spanOfGrid(text);
  const rowSpan = grid && childrenOf(text, grid)[row];
  return rowSpan && col !== undefined ? childrenOf(text, rowSpan)[col] : rowSpan;
}
