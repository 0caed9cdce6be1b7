// Keeps the input in the page's address or, if no link can hold it, in the tab's history entry.
import { showNote } from "./dom.js";
import { sizeOf } from "./history.js";
import { BadLink, readLink, writeLink } from "./link.js";
import { withPlainLineEnds } from "./text.js";

/** @import { Input, Version } from "./history.js" */

/** Firefox allows a history entry 16 MiB. */
export const MOST_KEPT_BYTES = 15_000_000;
/** Stands in for a link, so that whoever is sent the address is told, and not shown the example. */
const NO_LINK = "not-shared";
// Browsers refuse changes to the address that come too fast: WebKit more than 100 in 10 seconds.
// So only a burst of them is made at once, and after that one at each interval.
const BURST = 38;
const INTERVAL_MS = 170;

let turnAt = -Infinity;
let timer = 0;
/**
 * The input that the address stands for, while no link can hold it.
 * @type {Input | undefined}
 */
let unlinked;

/**
 * Returns false if the browser refuses.
 * @param {string} fragment
 * @param {Input} [input]
 */
function replaceEntry(fragment, input) {
  try {
    history.replaceState({ input }, "", `#${fragment}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Input} input
 * @returns {string} what the user should know, if anything
 */
function keep(input) {
  const link = typeof input === "string" ? writeLink(input) : undefined;
  unlinked = link === undefined ? input : undefined;
  if (link !== undefined) return replaceEntry(link) ? "" : "The address could not be updated.";
  const reason =
    typeof input === "string"
      ? "This dungeon is too large for a link."
      : "A link cannot hold this file.";
  if (sizeOf(input) <= MOST_KEPT_BYTES && replaceEntry(NO_LINK, input)) {
    return `${reason} It is kept in this tab, and survives a reload.`;
  }
  replaceEntry(NO_LINK);
  return `${reason} It is also too large to keep in this tab, so a reload loses it.`;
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
  if (fragment === NO_LINK) {
    const input = history.state?.input;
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
  window.addEventListener("popstate", () => {
    // Going to the same address again empties its history entry in Chromium.
    const emptied = location.hash === `#${NO_LINK}` && !history.state;
    onChange(emptied && unlinked ? { input: unlinked } : versionInAddress());
  });
}
