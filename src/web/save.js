// A level as files, and the command that gives the same answer for those.
import { byId, remark, withText } from "./dom.js";
import { BARRED, editable } from "./editor.js";
import { formatLevel, hasRules, namedEnds } from "./level.js";

/** @import { Level } from "./level.js" */

/** @type {Record<string, [name: string, content: (level: Level) => string]>} by the button's id */
const FILES = {
  "save-grid": ["level.csv", ({ stored }) => stored.join("\n")],
  "save-rules": ["rules.json", ({ rules }) => JSON.stringify(rules, null, 2)],
  "save-level": ["level.json", formatLevel],
};

/**
 * The saved grid is bare, and the two skips say so. Without them, a first row of 1,2,3 would be
 * doubted.
 * @param {Level} level
 */
export function showCommand(level) {
  const rules = hasRules(level) ? ["--rules rules.json"] : [];
  const ends = Object.entries(namedEnds(level)).map(
    ([end, place]) => `--${end} ${"tile" in place ? `tile:${place.tile}` : place}`,
  );
  const check = level.check ? [`--check ${level.check}`] : [];
  const words = ["min-hp solve level.csv", ...rules, ...ends, ...check, "--skip-rows 0 --skip-cols 0"];
  const parts = words.flatMap((word) => [" ", withText("span", word)]);
  byId("solve-command").replaceChildren(...parts.slice(1));
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers fetch the file only once the user has said where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

export function watchSave() {
  for (const [id, [name, content]] of Object.entries(FILES)) {
    byId(id).addEventListener("click", () => {
      const level = editable();
      if (level) download(name, `${content(level)}\n`);
      else remark(BARRED);
    });
  }
}
