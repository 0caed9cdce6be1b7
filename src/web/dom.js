// Small helpers for finding and changing the elements of the page.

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
 * Messages put names and quoted input between backticks. Those parts are shown as code.
 * @param {string} message
 */
export const withCodeParts = (message) =>
  message.split(/`([^`]*)`/).map((part, k) => (k % 2 ? withText("code", part) : part));

/**
 * Shows a message, or hides its element if there is none.
 * @param {string} id
 * @param {string | undefined} text
 */
export function showNote(id, text) {
  byId(id).replaceChildren(...withCodeParts(text ?? ""));
  byId(id).hidden = !text;
}

/**
 * Shows a short notice until the next click or key. It tells a side effect of an action, or why the
 * action did nothing.
 * @param {string} text
 */
export function remark(text) {
  const node = byId("remark");
  node.textContent = text;
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => (node.textContent = ""), { once: true, capture: true });
  }
}

/** @param {Element | null} node */
const isDrawn = (node) => node !== document.body && Boolean(node?.getClientRects().length);

/**
 * Runs an update, and keeps the user's place. The element with the focus stays where it is in the
 * window. If the update hides that element, the first of `heirs` that is still drawn gets the focus.
 * @param {(Element | null)[]} heirs
 * @param {() => void} update
 */
export function keepingPlace(heirs, update) {
  const focused = document.activeElement;
  const top = () => focused?.getBoundingClientRect().top ?? 0;
  const topBefore = top();
  update();
  if (focused === document.body) return;
  if (isDrawn(focused)) return scrollBy(0, top() - topBefore);
  const heir = heirs.find(isDrawn);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
