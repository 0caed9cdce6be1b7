// The text box, and the input that stands in for it when the box cannot hold it.
import { element } from "./dom.js";
import { findArray } from "./statement.js";

/** @import { Span } from "./statement.js" */

/**
 * @typedef {object} Source
 * @property {string | File} body what to send
 * @property {boolean} fromStatement whether the body was cut out of a longer text
 * @property {number} [start] where the body starts in the box, if it is there
 */

// Past these, laying out the box stalls the page.
const MOST_CHARACTERS = 600_000;
const MOST_LINES = 5_000;

export const box = element("text", HTMLTextAreaElement);

/** @type {string | File | undefined} */
let held;

/** @param {string} text */
const fitsBox = (text) =>
  text.length <= MOST_CHARACTERS && text.split("\n", MOST_LINES + 1).length <= MOST_LINES;

/**
 * @param {string | File} input
 * @param {string} notice
 */
function hold(input, notice) {
  held = input;
  box.value = "";
  box.placeholder = `${notice} Type or paste here to replace it.`;
}

function release() {
  held = undefined;
  box.placeholder = "";
}

/** @param {string | File} input */
export function setSource(input) {
  if (input instanceof File) return hold(input, `${input.name} is sent as it is, and not shown.`);
  // The box would take \r\r\n for two line ends, where the server sees one.
  const text = input.replace(/\r\r\n|\r\n?/g, "\n");
  if (!fitsBox(text)) return hold(text, "The text is too long to show, but all of it is sent.");
  release();
  box.value = text;
}

/** @returns {Source} */
export function currentSource() {
  if (held instanceof File) return { body: held, fromStatement: false };
  const text = held ?? box.value;
  const array = findArray(text);
  return {
    body: array ? text.slice(array.start, array.end) : text,
    fromStatement: array !== undefined,
    start: held === undefined ? (array?.start ?? 0) : undefined,
  };
}

/**
 * A file's text. One that is large, or is no Unicode text, stays a file for the server to judge.
 * @param {File} file
 */
export async function readFile(file) {
  if (file.size > 2 * MOST_CHARACTERS) return file;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? file : text;
  } catch {
    return file;
  }
}

/** @param {Span} span */
export function selectInBox({ start, end }) {
  // A box scrolls to its caret when it gains the focus, but not to a selection.
  box.blur();
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, end);
}

/** @param {() => void} onChange called when the user types or pastes */
export function watchBox(onChange) {
  box.addEventListener("input", () => {
    release();
    onChange();
  });
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (fitsBox(text)) return;
    event.preventDefault();
    setSource(text);
    onChange();
  });
}
