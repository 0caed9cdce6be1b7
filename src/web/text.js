// From a file's bytes to text that the text box can hold unchanged.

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
