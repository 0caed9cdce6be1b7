// The two ways a file comes in: chosen, or dropped anywhere on the page.
import { MOST_KEPT_BYTES } from "./address.js";
import { MOST_CHARACTERS } from "./box.js";
import { byId, element } from "./dom.js";
import { decodeText, withPlainLineEnds } from "./text.js";

/** @import { Input, Version } from "./history.js" */

/**
 * A file's text. One that is large, or is not UTF-8, stays as it is for the server to judge.
 * @param {File} file
 * @returns {Promise<Input>}
 */
async function inputOf(file) {
  // The bytes are copied so that they can outlast a reload. A larger file could not anyway.
  if (file.size > MOST_KEPT_BYTES) return { name: file.name, content: file };
  const content = await file.arrayBuffer();
  const text = file.size > 2 * MOST_CHARACTERS ? undefined : decodeText(content);
  return text === undefined ? { name: file.name, content } : withPlainLineEnds(text);
}

/**
 * @param {File} file
 * @returns {Promise<Version>}
 */
export async function readFile(file) {
  try {
    return { input: await inputOf(file) };
  } catch {
    const detail = `${file.name} is a folder, or the browser may not open it.`;
    return { input: "", problem: { title: "The file could not be read", detail } };
  }
}

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

/** @param {boolean} on */
const showDropTarget = (on) => document.body.classList.toggle("dropping", on);

/** @param {(file: File) => void} onFile */
export function watchFiles(onFile) {
  const chooser = element("file", HTMLInputElement);
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) onFile(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  });

  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDropTarget(true);
  });
  document.addEventListener("dragleave", () => showDropTarget(false));
  document.addEventListener("drop", (event) => {
    showDropTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFile(event.dataTransfer.files[0]);
  });
}
