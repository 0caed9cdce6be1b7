// The request as a command for a POSIX shell, and its way to the clipboard.
import { byId, element } from "./dom.js";

/** @import { Input } from "./history.js" */

/** Far below what Linux allows one argument. printf is built into the shell and has no limit. */
const LONGEST_ARGUMENT = 8_000;

const status = byId("copy-status");
const fallback = element("command", HTMLTextAreaElement);

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Spells out, for printf's %b, the characters that a terminal would take for keys, such as Tab.
 * @param {string} text
 */
function escapeControls(text) {
  return text.replace(/[^\n -[\]-~\x80-\uffff]/g, (character) => {
    if (character === "\\") return "\\\\";
    if (character === "\t") return "\\t";
    return `\\0${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  });
}

/**
 * @param {URL} url
 * @param {Input} body
 */
export function curlCommand(url, body) {
  const curl = `curl ${quote(url.href)} -H 'Content-Type: text/plain' --data-binary`;
  if (typeof body !== "string") return `${curl} ${quote(`@./${body.name}`)}`;
  const escaped = escapeControls(body);
  // curl would read an argument that starts with @ as a file's name.
  const plain = escaped === body && body.length <= LONGEST_ARGUMENT && !body.startsWith("@");
  return plain ? `${curl} ${quote(body)}` : `printf %b ${quote(escaped)} | ${curl} @-`;
}

/**
 * For a page served over plain HTTP from another machine, which has no navigator.clipboard.
 * @param {string} command
 */
function copyBySelection(command) {
  fallback.hidden = false;
  fallback.value = command;
  fallback.focus();
  fallback.select();
  return document.execCommand("copy");
}

/** @param {string} command */
export async function copyCommand(command) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(command);
  } catch {
    copied = copyBySelection(command);
  }
  status.textContent = copied
    ? "Copied. Paste it into bash, zsh or sh."
    : "The browser refused to copy. Copy the command from here:";
}

export function forgetCommand() {
  status.textContent = fallback.value = "";
  fallback.hidden = true;
}
