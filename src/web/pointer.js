// Keeps the page still during a click. A browser drops a click if the control moves between the
// press and the release, so anything that could move a control waits here for the release.

let isPressed = false;
let releaseTimer = 0;
/** @type {(() => void)[]} */
const waiting = [];
/** @type {{target: Element, place: DOMRect} | undefined} */
let lastClick;

/** @param {() => void} action is run now, or as soon as the present press ends */
export function afterPress(action) {
  if (isPressed) waiting.push(action);
  else action();
}

/** @returns {Promise<void>} */
export const pressEnded = () => new Promise((resolve) => afterPress(resolve));

function press() {
  clearTimeout(releaseTimer);
  isPressed = true;
}

function release() {
  isPressed = false;
  for (const action of waiting.splice(0)) action();
}

/** If a click follows the release, it comes before this timer. */
function releaseSoon() {
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(release);
}

/**
 * The first half of a double click may bring another button under the pointer. The user did not
 * mean to press that one, so a second click is dropped if it lands where the first target was.
 * @param {MouseEvent} event
 */
function dropStrayClick(event) {
  const { target, detail, clientX: x, clientY: y } = event;
  if (!(target instanceof Element)) return;
  if (detail <= 1 || !lastClick) {
    lastClick = { target, place: target.getBoundingClientRect() };
    return;
  }
  const { left, right, top, bottom } = lastClick.place;
  const isSamePlace = x >= left && x <= right && y >= top && y <= bottom;
  if (!isSamePlace || target === lastClick.target || !(target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** These listeners run before any control's own, so a control sees what was waiting as done. */
export function watchPointer() {
  const first = { capture: true };
  // On a touch screen, the focus moves with a `mousedown` that comes after the finger has lifted.
  for (const type of ["pointerdown", "mousedown"]) addEventListener(type, press, first);
  for (const type of ["pointerup", "mouseup", "pointercancel"]) addEventListener(type, releaseSoon, first);
  addEventListener("click", dropStrayClick, first);
  addEventListener("click", release, first);
  // A menu or a scrollbar can swallow the release.
  addEventListener("pointermove", ({ buttons }) => buttons === 0 && release(), first);
  addEventListener("keydown", release, first);
}
