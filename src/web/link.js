// The format of a link's fragment. People keep links, so every version ever written must open.
//
// Version 1 is `v1.CHECK.TEXT`. TEXT is the input as UTF-8, in base64url without padding. CHECK is
// the 32-bit FNV-1a hash of those bytes as eight hex digits. Without it, a CSV grid whose link was
// cut short would open as a smaller grid.
//
// Version 2 is the same, but its TEXT is a Content as JSON. It is written only where version 1 would
// lose something.

/** @import { Choice, Version } from "./history.js" */
/** @import { MadeWalls } from "./level.js" */

/** @typedef {{text: string, choices?: Choice[], madeWalls?: MadeWalls}} Content */

/** Every current browser opens an address of this length. */
const LONGEST_FRAGMENT = 64_000;

export class BadLink extends Error {}

/** @param {Uint8Array} bytes */
function checkOf(bytes) {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {Uint8Array} bytes */
export function toBase64Url(bytes) {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export function fromBase64Url(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/**
 * @param {Version} version
 * @returns {string | undefined} without the #, or undefined if no link can hold the input
 */
export function writeLink({ input: text, choices, madeWalls }) {
  if (typeof text !== "string" || text.length > LONGEST_FRAGMENT) return undefined;
  const format = choices || madeWalls ? 2 : 1;
  const payload = format === 1 ? text : JSON.stringify({ text, choices, madeWalls });
  const bytes = new TextEncoder().encode(payload);
  const fragment = `v${format}.${checkOf(bytes)}.${toBase64Url(bytes)}`;
  return fragment.length > LONGEST_FRAGMENT ? undefined : fragment;
}

/** @param {string} fragment */
function payloadOf(fragment) {
  const [, check, text] = /^v[12]\.([\da-f]{8})\.([\w-]*)$/.exec(fragment) ?? [];
  // No bytes give base64 of this length, and atob throws on it.
  if (check === undefined || text.length % 4 === 1) return undefined;
  const bytes = fromBase64Url(text);
  if (checkOf(bytes) !== check) return undefined;
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/**
 * Anyone can write a link, and its choices go into the query. So only those that the page would
 * show are taken.
 * @param {string} json
 * @returns {Content | undefined}
 */
function contentOf(json) {
  try {
    const { text, choices, madeWalls } = /** @type {Content} */ (JSON.parse(json));
    const areKnown = (choices ?? []).every(
      ([name, value]) => /^(skip_rows|skip_cols|exit|ignore)$/.test(name) && typeof value === "string",
    );
    return typeof text === "string" && areKnown ? { text, choices, madeWalls } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} fragment without the #
 * @returns {Content}
 * @throws {BadLink}
 */
export function readLink(fragment) {
  const format = Number(/^v(\d+)\./.exec(fragment)?.[1]);
  if (format > 2) throw new BadLink("It was written by a later release of min-hp than this one.");
  if (fragment.length > LONGEST_FRAGMENT) {
    throw new BadLink("It is longer than any that this page writes. Ask for the dungeon as a file.");
  }
  const text = payloadOf(fragment);
  const content = text !== undefined && (format === 1 ? { text } : contentOf(text));
  if (!content) {
    throw new BadLink("It is damaged, or was cut short on its way. Ask for the whole link again.");
  }
  return content;
}
