// Keeps the present version in the page's address, and a copy in the tab's session storage. The copy
// has two uses. It keeps a dungeon that is too large for a link. And it keeps the last keys before a
// reload, since the address is updated with a delay.
import { showNote } from "./dom.js";
import { BadLink, fromBase64Url, readLink, toBase64Url, writeLink } from "./link.js";
import { withPlainLineEnds } from "./text.js";

/** @import { Version } from "./history.js" */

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
 * Each entry of the browser's history has its own copy, whose key is the entry's state. The
 * browser's error page drops that state, so an address with no link holds the key as well.
 * @returns {string | undefined}
 */
const keyOfEntry = () =>
  history.state ?? (location.hash.startsWith(`#${NO_LINK}`) ? location.hash.slice(1) : undefined);

/**
 * Returns false if the storage is full, or if the browser forbids storage.
 * @param {string} key
 * @param {Version} version
 */
function store(key, { input, choices, madeWalls }) {
  try {
    sessionStorage.removeItem(key);
    let kept;
    if (typeof input === "string") kept = input;
    else if (input.content instanceof Blob) return false;
    else kept = { name: input.name, content: toBase64Url(new Uint8Array(input.content)) };
    sessionStorage.setItem(key, JSON.stringify({ input: kept, choices, madeWalls }));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Version | undefined} */
function stored() {
  try {
    const version = JSON.parse(sessionStorage.getItem(keyOfEntry() ?? "") ?? "");
    if (version.input.name) version.input.content = fromBase64Url(version.input.content).buffer;
    return version;
  } catch {
    return undefined;
  }
}

/**
 * @param {Version} version one that no link can hold
 * @param {boolean} isStored
 */
function whyNoLink({ input }, isStored) {
  const reason =
    typeof input === "string"
      ? "This dungeon is too large for a link, so pass it on as a file."
      : "A link cannot hold this file.";
  return isStored
    ? `${reason} It is kept in this tab, and survives a reload.`
    : `${reason} This tab cannot keep it either, so a reload loses it.`;
}

/** @param {Version} version one without input leaves the address as it is */
export function showInAddress(version) {
  clearTimeout(timer);
  if (version.problem) return showNote("link-note", undefined);
  const key = keyOfEntry() ?? `${NO_LINK}.${Date.now()}`;
  const isStored = store(key, version);
  const write = () => {
    turnAt = Math.max(turnAt, performance.now() - BURST * INTERVAL_MS) + INTERVAL_MS;
    const link = writeLink(version);
    try {
      history.replaceState(key, "", `#${link ?? key}`);
      showNote("link-note", link ? undefined : whyNoLink(version, isStored));
    } catch {
      showNote("link-note", "The address could not be updated.");
    }
  };
  const wait = history.state ? turnAt - performance.now() : 0;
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
  const copy = stored();
  if (copy || !fragment) return copy;
  if (fragment.startsWith(NO_LINK)) {
    return refusedLink("No link could hold its dungeon. Open that as a file.");
  }
  try {
    const { text, choices, madeWalls } = readLink(fragment);
    return { input: withPlainLineEnds(text), choices, madeWalls };
  } catch (error) {
    if (error instanceof BadLink) return refusedLink(error.message);
    throw error;
  }
}

/** @param {(version: Version | undefined) => void} onChange called when the user changes the address */
export function watchAddress(onChange) {
  window.addEventListener("popstate", () => onChange(versionInAddress()));
}
