// The text box. It shows the present input, or says why it cannot.
import { element } from "./dom.js";
import { withPlainLineEnds } from "./text.js";

/** @import { Input } from "./history.js" */
/** @import { Span } from "./statement.js" */

// Above these sizes, laying out the box stalls the page.
export const MOST_CHARACTERS = 600_000;
const MOST_LINES = 5_000;

export const box = element("text", HTMLTextAreaElement);

/** @param {string} text */
const fitsBox = (text) =>
  text.length <= MOST_CHARACTERS && text.split("\n", MOST_LINES + 1).length <= MOST_LINES;

/**
 * Where the part of `text` that differs from `old` ends.
 * @param {string} old
 * @param {string} text
 */
function endOfChange(old, text) {
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return text.length - tail;
}

/** @param {string} text */
function replaceText(text) {
  const caret = endOfChange(box.value, text);
  box.value = text;
  if (document.activeElement === box) box.setSelectionRange(caret, caret);
  else box.scrollTo(0, 0);
}

/** @param {string} reason */
function leaveOut(reason) {
  box.value = "";
  box.placeholder = `${reason} Type or paste here to replace it.`;
}

/** @param {Input} input */
export function showInBox(input) {
  box.placeholder = "";
  if (input === box.value) return;
  if (typeof input !== "string") leaveOut(`${input.name} is sent as it is, and not shown.`);
  else if (!fitsBox(input)) leaveOut("The text is too long to show, but all of it is sent.");
  else replaceText(input);
}

/** @param {Span} span */
export function selectInBox({ start, end }) {
  // A box scrolls to its caret when it gains the focus, but not to a selection.
  box.blur();
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, end);
}

/**
 * Whether an edit carries on the one before it, as the letters of a word do. Typing over a
 * selection does not, so that Undo brings back what was selected.
 * @param {InputEvent} event before it takes effect
 * @param {string} lastType
 */
function carriesOn({ inputType, isComposing }, lastType) {
  const isKey = /^(insertText|insertCompositionText|deleteContent\w+)$/.test(inputType);
  const overSelection = !isComposing && box.selectionStart !== box.selectionEnd;
  return isKey && inputType === lastType && !overSelection;
}

/** @param {(text: string, typing?: {sameRun: boolean}) => void} onChange `typing` is not given for a paste */
export function watchBox(onChange) {
  let lastType = "";
  let sameRun = false;
  box.addEventListener("beforeinput", (event) => {
    sameRun = carriesOn(event, lastType);
    lastType = event.inputType;
  });
  box.addEventListener("input", () =>
    onChange(box.value, lastType.startsWith("insertFrom") ? undefined : { sameRun }),
  );
  box.addEventListener("paste", (event) => {
    const { value, selectionStart, selectionEnd } = box;
    const pasted = withPlainLineEnds(event.clipboardData?.getData("text/plain") ?? "");
    const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (fitsBox(text)) return;
    event.preventDefault();
    onChange(text);
  });
}
