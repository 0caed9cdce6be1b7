// Finds arrays in pasted text. The page takes one by itself only if the text leaves no doubt that it
// is the dungeon. Otherwise the user picks it.

/** @import { Input } from "./history.js" */

/**
 * @typedef {{start: number, end: number}} Span
 *
 * @typedef {object} Source
 * @property {Input} input
 * @property {Input} body what to send: the input, or a part of it with each character in its place
 * @property {number} start where the body starts in the input
 *
 * @typedef {{json: string, rows: number, cols: number, line: number}} Choice
 */

export const MOST_CHOICES = 20;

// Rows in brackets or braces. Whether their cells are good is for the server to say.
const ARRAY = /[[{]\s*(?:[[{][^[\]{}":]*[\]}]\s*(?:,\s*)?)+[\]}]/g;
const NUMBERS_ONLY = /^[\s\d[\]{},.+eE−-]*$/;

// What may stand before and after the array: in a text that holds nothing else, and in a statement.
const BEFORE = /^\s*(?:(?:```|~~~)\S*\s+|`)?(?:\w+\s*=\s*)?$/;
const AFTER_ALONE = /^;?\s*(?:(?:```|~~~|`)\s*)?$/;
const AFTER_INPUT = /^;?[\s*`~]*(?:output\b|$)/i;
const INPUT_LABEL = /(?:^|example \d+:)[ \t*]*input\**:\**/im;
// An array taken out of an object would lose the rules and the ends that stand beside it.
const OPENS_AS_OBJECT = /^\s*(?:```\S*\s+|')?\{\s*["']/;

/**
 * Every character keeps its place, so that a fault can be marked in the text.
 * @param {string} array
 */
const asJson = (array) =>
  array
    .replaceAll("{", "[")
    .replaceAll("}", "]")
    .replace(/(\]\s*),(\s*\])$/, "$1 $2")
    .replace(/,(?=\n\s*\])/g, " ");

/**
 * @param {string} text
 * @param {number} from
 * @param {RegExp} after
 */
function soleArray(text, from, after) {
  const rest = text.slice(from);
  const [found] = rest.matchAll(ARRAY);
  if (!found || !BEFORE.test(rest.slice(0, found.index))) return undefined;
  const isSole = after.test(rest.slice(found.index + found[0].length));
  return isSole ? { start: from + found.index, body: asJson(found[0]) } : undefined;
}

/**
 * @param {Input} input
 * @returns {Source}
 */
export function sourceOf(input) {
  const whole = { input, body: input, start: 0 };
  if (typeof input !== "string" || OPENS_AS_OBJECT.test(input)) return whole;
  const label = INPUT_LABEL.exec(input);
  const part = label
    ? soleArray(input, label.index + label[0].length, AFTER_INPUT)
    : soleArray(input, 0, AFTER_ALONE);
  return { ...whole, ...part };
}

/**
 * The first arrays of rows of numbers in the text.
 * @param {string} text
 */
export function choicesIn(text) {
  /** @type {Choice[]} */
  const choices = [];
  if (OPENS_AS_OBJECT.test(text)) return choices;
  for (const { 0: array, index } of text.matchAll(ARRAY)) {
    if (!NUMBERS_ONLY.test(array) || !/\d/.test(array) || array === text.trim()) continue;
    const json = asJson(array);
    const rows = json.split("[").slice(2);
    const cols = rows[0].match(/[^\s,\]]+/g)?.length ?? 0;
    const line = text.slice(0, index).split("\n").length;
    if (choices.push({ json, rows: rows.length, cols, line }) === MOST_CHOICES) break;
  }
  return choices;
}
