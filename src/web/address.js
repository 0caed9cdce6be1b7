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
const RETRY_MS = 500;

let retryTimer = 0;

/**
 * Browsers refuse a burst of changes to the address, some by throwing and some in silence.
 * @param {string} fragment
 * @param {Input} [input]
 */
function replaceEntry(fragment, input) {
  const stamp = performance.now();
  try {
    history.replaceState({ stamp, input }, "", `#${fragment}`);
  } catch (error) {
    const tooOften = error instanceof DOMException && error.name === "SecurityError";
    if (!tooOften) return false;
  }
  if (history.state?.stamp !== stamp) {
    retryTimer = setTimeout(() => replaceEntry(fragment, input), RETRY_MS);
  }
  return true;
}

/**
 * @param {Input} input
 * @returns {string} what the user should know, if anything
 */
function keep(input) {
  const link = typeof input === "string" ? writeLink(input) : undefined;
  if (link !== undefined && replaceEntry(link)) return "";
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
  clearTimeout(retryTimer);
  showNote("link-note", problem ? undefined : keep(input));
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
