// Turns the place that a problem names into a span of the text that was sent.

/** @import { Problem } from "./api.js" */
/** @import { Span } from "./statement.js" */

/**
 * @param {string} text
 * @param {number} offset in its UTF-8
 */
const indexOfByte = (text, offset) =>
  new TextEncoder().encodeInto(text, new Uint8Array(offset)).read;

/**
 * The character at a UTF-8 offset, or the last visible one if the offset is the text's end. A
 * parser notices a trailing comma only at the bracket after it, so that leads back to the comma.
 * @param {string} text
 * @param {number} offset
 * @returns {Span}
 */
function spanAtByte(text, offset) {
  const read = indexOfByte(text, offset);
  const before = text.slice(0, read).trimEnd();
  const trailingComma = before.endsWith(",") && /[\]}]/.test(text.charAt(read));
  const start = trailingComma ? before.length - 1 : Math.min(read, text.trimEnd().length - 1);
  const [character] = text.slice(start, start + 2);
  return { start, end: start + character.length };
}

/**
 * An empty cell has nothing to mark, so the separators around it are marked.
 * @param {string} text
 * @param {number} offset
 * @param {number} length
 * @returns {Span}
 */
function spanOfBytes(text, offset, length) {
  const [start, end] = [offset, offset + length].map((byte) => indexOfByte(text, byte));
  const widen = (/** @type {number} */ at) => Number(length === 0 && /./.test(text.charAt(at)));
  return { start: start - widen(start - 1), end: end + widen(end) };
}

/**
 * @param {string} text with \n for line ends
 * @param {Problem} problem
 * @returns {Span | undefined}
 */
export function locate(text, { offset, length }) {
  if (offset === undefined) return undefined;
  return length === undefined ? spanAtByte(text, offset) : spanOfBytes(text, offset, length);
}
