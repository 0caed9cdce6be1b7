const LONGEST_CLICK_MS = 500;

/**
 * The element of that id, which must be of that kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** @param {string} id */
export const byId = (id) => element(id, HTMLElement);

/**
 * @param {string} tag
 * @param {string} text
 */
export const withText = (tag, text) =>
  Object.assign(document.createElement(tag), { textContent: text });

/**
 * @param {Element} target
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, `${value}`);
}

/**
 * Shows a message, or hides its element if there is none.
 * @param {string} id
 * @param {string | undefined} text
 */
export function showNote(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).hidden = !text;
}

/**
 * Tells what an action did besides, or why it did nothing, until the next click or key.
 * @param {string} text
 */
export function remark(text) {
  const node = byId("remark");
  node.textContent = text;
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => (node.textContent = ""), { once: true, capture: true });
  }
}

/** Resolves once nothing is pressed, or the press has lasted too long to be a click. */
export async function clickEnded() {
  const deadline = performance.now() + LONGEST_CLICK_MS;
  while (document.body.matches(":active") && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** @param {Element | null} node */
const isDrawn = (node) => node !== document.body && Boolean(node?.getClientRects().length);

/**
 * Runs an update. If that hides the element with the focus, the first heir still drawn gets it.
 * @param {(Element | null)[]} heirs
 * @param {() => void} update
 */
export function keepingFocus(heirs, update) {
  const focused = document.activeElement;
  update();
  if (focused === document.body || isDrawn(focused)) return;
  const heir = heirs.find(isDrawn);
  if (heir instanceof HTMLElement) heir.focus();
}
