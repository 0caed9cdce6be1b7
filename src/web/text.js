// Small helpers for text: a file's, which the text box must hold unchanged, and a message's.

/**
 * The box would take \r\r\n for two line ends, where the server sees one.
 * @param {string} text
 */
export const withPlainLineEnds = (text) => text.replace(/\r\r\n|\r\n?/g, "\n");

/**
 * @param {ArrayBuffer} content
 * @returns {string | undefined} undefined if it is not UTF-8 text, which is for the server to read
 */
export function decodeText(content) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(content);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} text
 * @param {number} most
 */
export const shorten = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/**
 * @param {string} text
 * @param {number} index
 */
export const lineAt = (text, index) => text.slice(0, index).split("\n").length;
