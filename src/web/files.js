// The two ways a file comes in: chosen, or dropped anywhere on the page.
import { byId, element } from "./dom.js";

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
