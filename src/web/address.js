// Keeps the input in the page's address or, if no link can hold it, in the tab's session storage.
// Unlike the state of a history entry, that outlasts the browser's own error page.
import { showNote } from "./dom.js";
import { BadLink, fromBase64Url, readLink, toBase64Url, writeLink } from "./link.js";
import { withPlainLineEnds } from "./text.js";

/** @import { Input, Version } from "./history.js" */

/** No browser stores more than this for a tab. */
export const MOST_KEPT_BYTES = 5_000_000;
/** Stands in for a link, so that whoever is sent the address is told, and not shown the example. */
const NO_LINK = "not-shared";
// Browsers refuse changes to the address that come too fast: Safari 16 more than 100 in 30 seconds.
// So only a burst of them is made at once, and after that one at each interval.
const BURST = 38;
const INTERVAL_MS = 500;

let turnAt = -Infinity;
let timer = 0;

/**
 * Returns false if the browser refuses.
 * @param {string} fragment
 */
function replaceEntry(fragment) {
  try {
    history.replaceState(null, "", `#${fragment}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * The tab keeps one input. Returns false if there is no room, or the browser forbids storage.
 * @param {Input} input
 * @param {string} fragment tells it from the input of an older entry in the browser's history
 */
function store(input, fragment) {
  try {
    sessionStorage.removeItem(NO_LINK);
    let kept;
    if (typeof input === "string") kept = { text: input };
    else if (input.content instanceof Blob) return false;
    else kept = { name: input.name, content: toBase64Url(new Uint8Array(input.content)) };
    sessionStorage.setItem(NO_LINK, JSON.stringify({ fragment, ...kept }));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} fragment
 * @returns {Input | undefined}
 */
function stored(fragment) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(NO_LINK) ?? "");
    if (kept.fragment !== fragment) return undefined;
    return kept.text ?? { name: kept.name, content: fromBase64Url(kept.content).buffer };
  } catch {
    return undefined;
  }
}

/**
 * @param {Input} input
 * @returns {string} what the user should know, if anything
 */
function keep(input) {
  const link = typeof input === "string" ? writeLink(input) : undefined;
  if (link !== undefined) return replaceEntry(link) ? "" : "The address could not be updated.";
  const reason =
    typeof input === "string"
      ? "This dungeon is too large for a link."
      : "A link cannot hold this file.";
  const fragment = `${NO_LINK}.${Date.now()}`;
  return replaceEntry(fragment) && store(input, fragment)
    ? `${reason} It is kept in this tab, and survives a reload.`
    : `${reason} This tab cannot keep it either, so a reload loses it.`;
}

/** @param {Version} version one without input leaves the address as it is */
export function showInAddress({ input, problem }) {
  clearTimeout(timer);
  if (problem) return showNote("link-note", undefined);
  const write = () => {
    turnAt = Math.max(turnAt, performance.now() - BURST * INTERVAL_MS) + INTERVAL_MS;
    showNote("link-note", keep(input));
  };
  const wait = turnAt - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}

/** @param {string} detail */
const refusedLink = (detail) => ({
  input: "",
  problem: { title: "The link could not be opened", detail },
});

/** @returns {Version | undefined} undefined if the address has no fragment */
export function versionInAddress() {
  const fragment = location.hash.slice(1);
  if (!fragment) return undefined;
  if (fragment.startsWith(NO_LINK)) {
    const input = stored(fragment);
    return input ? { input } : refusedLink("No link could hold its dungeon. Open that as a file.");
  }
  try {
    return { input: withPlainLineEnds(readLink(fragment)) };
  } catch (error) {
    if (error instanceof BadLink) return refusedLink(error.message);
    throw error;
  }
}

/** @param {(version: Version | undefined) => void} onChange called when the user changes the address */
export function watchAddress(onChange) {
  window.addEventListener("popstate", () => onChange(versionInAddress()));
}
