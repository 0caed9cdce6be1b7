// From a file's bytes to text that the text box can hold unchanged.

/**
 * The box would take \r\r\n for two line ends, where the server sees one.
 * @param {string} text
 */
export const withPlainLineEnds = (text) => text.replace(/\r\r\n|\r\n?/g, "\n");

/** @param {Uint8Array} bytes */
function unicodeEncodingOf([first, second]) {
  const mark = (first << 8) | second;
  return mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
}

/**
 * Any bytes are valid Windows-1252, so only control characters tell a binary file from text.
 * @param {Uint8Array} bytes
 */
function decodeWindows1252(bytes) {
  const isBinary = bytes.some((byte) => byte < 9 || (byte > 13 && byte < 26));
  return isBinary ? undefined : new TextDecoder("windows-1252").decode(bytes);
}

/**
 * @param {ArrayBuffer} content
 * @returns {string | undefined} undefined if it is no text
 */
export function decodeText(content) {
  const bytes = new Uint8Array(content);
  const encoding = unicodeEncodingOf(bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return encoding === "utf-8" ? decodeWindows1252(bytes) : undefined;
  }
}
