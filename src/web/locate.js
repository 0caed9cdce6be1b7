// Turns the place that a problem names into a span of the text that was sent.
import { childrenOf, gridOf } from "./json.js";

/** @import { Problem } from "./api.js" */
/** @import { Span } from "./statement.js" */

const SEPARATORS = ["\t", ";", ","];

/**
 * The character at a UTF-8 offset, or the last visible one if the offset is the text's end. A
 * parser notices a trailing comma only at the bracket after it, so that leads back to the comma.
 * @param {string} text
 * @param {number} offset
 * @returns {Span}
 */
function spanAtByte(text, offset) {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(offset));
  const before = text.slice(0, read).trimEnd();
  const trailingComma = before.endsWith(",") && /[\]}]/.test(text.charAt(read));
  const start = trailingComma ? before.length - 1 : Math.min(read, text.trimEnd().length - 1);
  const [character] = text.slice(start, start + 2);
  return { start, end: start + character.length };
}

/**
 * Each way in which the line could have been split gives one candidate for the cell.
 * @param {string} line
 * @param {number} col
 * @returns {Span[]}
 */
function candidatesFor(line, col) {
  const separated = SEPARATORS.flatMap((separator) => {
    const cells = line.split(separator, col + 1);
    const end = cells.join(separator).length;
    return col < cells.length ? [{ start: end - cells[col].length, end }] : [];
  });
  const word = [...line.matchAll(/\S+/g)][col];
  return word ? [...separated, { start: word.index, end: word.index + word[0].length }] : separated;
}

/**
 * An empty cell has nothing to mark, so the separators around it are marked.
 * @param {string} line
 * @param {number} col
 */
function spanOfEmptyCell(line, col) {
  const cell = candidatesFor(line, col).find(({ start, end }) =>
    /^[\s"']*$/.test(line.slice(start, end)),
  );
  return cell && { start: Math.max(0, cell.start - 1), end: Math.min(line.length, cell.end + 1) };
}

/**
 * @param {string} line
 * @param {number} col
 * @param {string} quoted the cell as the message quotes it
 */
function spanOfQuotedCell(line, col, quoted) {
  const cells = candidatesFor(line, col).sort((a, b) => a.end - a.start - (b.end - b.start));
  const cell = cells.find(({ start, end }) => line.slice(start, end).includes(quoted));
  const start = line.indexOf(quoted, cell?.start);
  const certain = cell !== undefined || (start >= 0 && start === line.lastIndexOf(quoted));
  return certain ? { start, end: start + quoted.length } : undefined;
}

/**
 * @param {string} line
 * @param {Problem} problem
 * @returns {Span | undefined} undefined if the whole line is meant, or the cell is not found
 */
function spanInLine(line, { col, detail }) {
  if (col === undefined) {
    const end = line.replace(/ +$/, "").length;
    return detail.includes("Its last cell is empty") ? { start: end - 1, end } : undefined;
  }
  const quoted = /\bis `(.+?)`,/.exec(detail)?.[1];
  return quoted ? spanOfQuotedCell(line, col, quoted) : spanOfEmptyCell(line, col);
}

/**
 * @param {string} text
 * @param {number} number counted from 1
 * @param {Problem} problem
 * @returns {Span}
 */
function spanInText(text, number, problem) {
  const lines = text.split("\n", number);
  const line = lines.pop() ?? "";
  const lineStart = lines.reduce((sum, { length }) => sum + length + 1, 0);
  const { start, end } = spanInLine(line, problem) ?? { start: 0, end: line.length };
  return { start: lineStart + start, end: lineStart + end };
}

/**
 * @param {string} text with \n for line ends
 * @param {Problem} problem
 * @returns {Span | undefined}
 */
export function locate(text, problem) {
  const { offset, line, row, col } = problem;
  if (offset !== undefined) return spanAtByte(text, offset);
  if (line !== undefined) return spanInText(text, line, problem);
  if (row === undefined) return undefined;
  // The server reports broken JSON before any fault in the grid, so this JSON is valid.
  const grid = gridOf(text);
  const rowSpan = grid && childrenOf(text, grid)[row];
  return rowSpan && col !== undefined ? childrenOf(text, rowSpan)[col] : rowSpan;
}
