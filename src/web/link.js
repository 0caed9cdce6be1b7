// The format of a link's fragment. People keep links, so every version ever written must open.
//
// Version 1 is `v1.CHECK.TEXT`. TEXT is the input as UTF-8, in base64url without padding. CHECK is
// the 32-bit FNV-1a hash of those bytes as eight hex digits. Without it, a CSV grid whose link was
// cut short would open as a smaller grid.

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
 * @param {string} text
 * @returns {string | undefined} without the #, or undefined if the text is too long for a link
 */
export function writeLink(text) {
  if (text.length > LONGEST_FRAGMENT) return undefined;
  const bytes = new TextEncoder().encode(text);
  const fragment = `v1.${checkOf(bytes)}.${toBase64Url(bytes)}`;
  return fragment.length > LONGEST_FRAGMENT ? undefined : fragment;
}

/** @param {string} fragment */
function readVersion1(fragment) {
  const [, check, text] = /^v1\.([\da-f]{8})\.([\w-]*)$/.exec(fragment) ?? [];
  // No bytes give base64 of this length, and atob throws on it.
  if (check === undefined || text.length % 4 === 1) return undefined;
  const bytes = fromBase64Url(text);
  if (checkOf(bytes) !== check) return undefined;
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/**
 * @param {string} fragment without the #
 * @throws {BadLink}
 */
export function readLink(fragment) {
  const version = Number(/^v(\d+)\./.exec(fragment)?.[1]);
  if (version > 1) throw new BadLink("It was written by a later release of min-hp than this one.");
  if (fragment.length > LONGEST_FRAGMENT) {
    throw new BadLink("It is longer than any that this page writes. Ask for the dungeon as a file.");
  }
  const text = readVersion1(fragment);
  if (text === undefined) {
    throw new BadLink("It is damaged, or was cut short on its way. Ask for the whole link again.");
  }
  return text;
}
