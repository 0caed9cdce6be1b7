// Finds arrays in pasted text, such as a problem statement or code. One array is answered, and
// among several the user picks.

/** @import { Input } from "./history.js" */

/**
 * @typedef {{start: number, end: number}} Span
 *
 * @typedef {object} Found an array
 * @property {number} start in the text
 * @property {string} json each character keeps its place, so that a fault can be marked in the text
 *
 * @typedef {object} Source
 * @property {Input} input
 * @property {Input} body what to send: the input, or its one array
 * @property {number} start where the body starts in the input
 * @property {Found[]} arrays those to pick from. If there are any, nothing is sent.
 */

export const MOST_ARRAYS = 20;

const COMMENT = String.raw`(?:#|//).{0,500}(?=\n)|/\*[^]{0,500}?\*/`;
const OPENING = String.raw`[[{]\s*(?:(?:${COMMENT})\s*){0,20}[[{]`;
const STRING = String.raw`"(?:[^"\\\n]|\\.){0,500}"`;
/** Brackets, what may hide them, and the marks that no array holds, at which an unclosed one ends. */
const LANDMARK = String.raw`${STRING}|${COMMENT}|[[\]{};=(:]`;
const PAIR_OF_NUMBERS = /\d *[,\t] *[-−]?\d/;
const OPENS_AS_OBJECT = /^\s*(?:```\S*\s+|')?\{\s*["']/;
const ENDS_AS_KEY = /[{,]\s*["']?\w+["']?\s*:\s*$/;

/**
 * @param {string} text
 * @param {number} start of an array
 */
function endOfArray(text, start) {
  const landmarks = Object.assign(new RegExp(LANDMARK, "g"), { lastIndex: start });
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(landmarks)) {
    if (";=(:".includes(mark)) return index;
    if ("[{".includes(mark)) depth++;
    if ("]}".includes(mark) && --depth === 0) return index + 1;
  }
  return text.length;
}

/**
 * Blanks the comments, and the final commas that formatters add.
 * @param {string} array
 */
const asJson = (array) =>
  array
    .replace(new RegExp(`(${STRING})|${COMMENT}`, "g"), (part, string) => string ?? part.replace(/./g, " "))
    .replaceAll("{", "[")
    .replaceAll("}", "]")
    .replace(/(\]\s*),(\s*\])$/, "$1 $2")
    .replace(/,(?= *\n\s*\])/g, " ");

/** @param {string} text */
function arraysIn(text) {
  /** @type {Found[]} */
  const arrays = [];
  const opening = new RegExp(OPENING, "g");
  for (let match; arrays.length < MOST_ARRAYS && (match = opening.exec(text)); ) {
    const end = (opening.lastIndex = endOfArray(text, match.index));
    const json = asJson(text.slice(match.index, end));
    if (/\d/.test(json)) arrays.push({ start: match.index, json });
  }
  return arrays;
}

/**
 * Whether the text around an array may hold more of the dungeon, or another one: rows of numbers in
 * some other form, a bracket too many, a `*` that repeats it, or the rules and ends of an object.
 * @param {string} text
 * @param {Found} array
 */
function isOnlyPart(text, { start, json }) {
  const before = text.slice(0, start);
  const after = text.slice(start + json.length);
  const around = `${before}\n${after}`;
  const closesEarly = around.split("]").length > around.split("[").length;
  return PAIR_OF_NUMBERS.test(around) || closesEarly || /^ *\* *\w/.test(after) || ENDS_AS_KEY.test(before.slice(-99));
}

/**
 * @param {Input} input
 * @returns {Source}
 */
export function sourceOf(input) {
  const whole = { input, body: input, start: 0, arrays: [] };
  if (typeof input !== "string" || OPENS_AS_OBJECT.test(input)) return whole;
  const arrays = arraysIn(input);
  // Without a line end, the server would ask whether curl has joined several rows.
  if (arrays.length === 0) return { ...whole, body: input.includes("\n") ? input : `${input}\n` };
  if (arrays.length > 1 || isOnlyPart(input, arrays[0])) return { ...whole, arrays };
  return { ...whole, body: arrays[0].json, start: arrays[0].start };
}
