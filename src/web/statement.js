// Finds the array in a pasted problem statement.

/** @typedef {{start: number, end: number}} Span */

// Tried in turn, on lines that are no comment: an array after `Input`, then after any `name =`.
const LEAD_INS = [
  /^(?![ \t]*#)[^\n#]*?\binput\b[^[\]{}#]{0,200}(?=\[\s*[[\]])/im,
  /^[^\n#]*?\w[ \t]*=[\s`]*(?=\[\s*[[\]])/m,
];

// A title such as `[Hard] Dungeon Game` starts with a bracket too.
const OPENS_AS_JSON = /^\s*(?:\{|\[\s*[[\]{"])/;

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
 * The array of `Input: dungeon = [[…]]`, or undefined for any other text. A broken array runs up
 * to `Output`, so that the server can say what is wrong with it.
 * @param {string} text
 * @returns {Span | undefined}
 */
export function findArray(text) {
  if (OPENS_AS_JSON.test(text) || !/\[\s*[[\]]/.test(text)) return undefined;
  const leadIn = LEAD_INS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!leadIn) return undefined;
  const start = leadIn.index + leadIn[0].length;
  const [input] = text.slice(start).split(/\boutput\b/i, 1);
  return { start, end: start + (arrayLength(input) || input.trimEnd().length) };
}
