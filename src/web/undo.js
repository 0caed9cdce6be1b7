// Undo and Redo: the buttons, the keys and the browser's own menu all lead to the one history.
import { byId } from "./dom.js";

/** @import { History } from "./history.js" */

/**
 * @param {KeyboardEvent} event
 * @returns {-1 | 1 | undefined}
 */
function directionOfKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // A keyboard without Latin letters has its shortcuts where a US keyboard has them.
  const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? 1 : -1;
  return letter === "y" && ctrlKey && !shiftKey ? 1 : undefined;
}

/** @type {Record<string, -1 | 1 | undefined>} */
const DIRECTION_OF_INPUT = { historyUndo: -1, historyRedo: 1 };

/** The fields Rows and Columns are not part of the dungeon. While the user edits them, Ctrl+Z is the browser's own. */
function watchSizeFields() {
  /** @type {EventTarget | null} */
  let field = null;
  byId("random").addEventListener("input", ({ target }) => (field = target));
  for (const type of ["submit", "focusout"]) {
    byId("random").addEventListener(type, () => (field = null));
  }
  return (/** @type {EventTarget | null} */ target) => target === field;
}

/**
 * The browser's own undo is kept out: it knows only typing, and would splice old text into new.
 * @param {(direction: -1 | 1) => void} onStep
 */
export function watchUndo(onStep) {
  const isSizeBeingTyped = watchSizeFields();
  /**
   * @param {Event} event
   * @param {-1 | 1 | undefined} direction
   */
  const takeOver = (event, direction) => {
    if (!direction || isSizeBeingTyped(event.target)) return;
    event.preventDefault();
    onStep(direction);
  };
  document.addEventListener("keydown", (event) => takeOver(event, directionOfKey(event)));
  document.addEventListener("beforeinput", (event) =>
    takeOver(event, DIRECTION_OF_INPUT[event.inputType]),
  );
  byId("undo").addEventListener("click", () => onStep(-1));
  // Taking the focus would set or drop a draft first, and so undo one step too many.
  byId("undo").addEventListener("mousedown", (event) => event.preventDefault());
  byId("redo").addEventListener("click", () => onStep(1));
}

/**
 * The buttons are only marked as disabled, since a disabled one would drop the keyboard's focus.
 * @param {History} versions
 */
export function showUndo(versions) {
  byId("undo").setAttribute("aria-disabled", `${!versions.canStep(-1)}`);
  byId("redo").setAttribute("aria-disabled", `${!versions.canStep(1)}`);
}
