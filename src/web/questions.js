// What the page asks in place of guessing, with each way on as a button, and what the user chose.
import { byId, showNote, withText } from "./dom.js";
import { MOST_ARRAYS } from "./statement.js";
import { lineAt, shorten } from "./text.js";

/** @import { Problem } from "./api.js" */
/** @import { Choice, Version } from "./history.js" */
/** @import { Found, Source } from "./statement.js" */

/** @typedef {(version: Version) => void} AnswerListener */

/** @param {string[]} names */
const listOf = (names) => shorten(new Intl.ListFormat("en").format(names), 80);

/** @type {Record<string, string | undefined>} what each `exit` leaves out */
const TOTALS = { "-2,-1": "the last row", "-1,-2": "the last column", "-2,-2": "the last row and column" };

/**
 * @param {Choice} choice of `skip_rows`, `skip_cols` or `exit`
 * @returns {string | undefined} undefined if it leaves nothing out
 */
function partLeftOut([name, value]) {
  if (name === "exit") return TOTALS[value];
  if (value === "0") return undefined;
  const unit = name === "skip_rows" ? "line" : "column";
  return value === "1" ? `the first ${unit}` : `the first ${value} ${unit}s`;
}

/** @param {Choice} choice */
function describe([name, value]) {
  if (name === "ignore") return `Ignored: ${listOf(value.split(","))}.`;
  const part = partLeftOut([name, value]);
  if (part) return `Left out: ${part}.`;
  if (name === "exit") return "The last row and column are read as rooms.";
  return `Every ${name === "skip_rows" ? "line" : "column"} is read as rooms.`;
}

/**
 * @param {Problem} [problem]
 * @returns {[label: string, choice: Choice][]}
 */
function waysOn(problem) {
  const { choices = {}, fields = [], hint } = problem ?? {};
  // Only this hint says that none of the names is one of ours in the wrong place.
  const mayIgnore = hint === "own_names" && !fields.join("").includes(",");
  if (mayIgnore) return [[`Ignore ${listOf(fields)}`, ["ignore", fields.join(",")]]];
  return Object.entries(choices).map(([kind, query]) => {
    const [choice] = new URLSearchParams(query);
    return [kind === "keep" ? "These are rooms" : `Leave out ${partLeftOut(choice) ?? "nothing"}`, choice];
  });
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
const button = (label, onClick) => Object.assign(withText("button", label), { onclick: onClick });

/**
 * @param {Problem | undefined} problem
 * @param {Version} version the one that it is about
 * @param {AnswerListener} onAnswer
 */
export function showWaysOn(problem, { input, choices = [] }, onAnswer) {
  const buttons = waysOn(problem).map(([label, choice]) =>
    button(label, () => onAnswer({ input, choices: [...choices, choice] })),
  );
  byId("ways-on").replaceChildren(...buttons);
  byId("chosen").hidden = choices.length === 0;
  byId("chosen-text").textContent = choices.map(describe).join(" ");
  byId("ask-again").onclick = () => onAnswer({ input });
}

/**
 * Only for a label. Whether an array is a good grid is for the server to say.
 * @param {Found} array
 */
function sizeOf({ json }) {
  try {
    const rows = JSON.parse(json);
    return `${rows.length} × ${rows[0].length}`;
  } catch {
    return "Unreadable,";
  }
}

/**
 * @param {Source} source
 * @param {AnswerListener} onAnswer
 */
export function showArrays({ input, arrays }, onAnswer) {
  const buttons = arrays.map((array) => {
    const label = `${sizeOf(array)} in line ${lineAt(`${input}`, array.start)} `;
    const pick = button(label, () => onAnswer({ input: array.json }));
    pick.append(withText("code", shorten(array.json.slice(0, 99).replace(/\s+/g, " "), 24)));
    return pick;
  });
  byId("choices").replaceChildren(...buttons);
  byId("choice").hidden = arrays.length === 0;
  byId("more-choices").hidden = arrays.length < MOST_ARRAYS;
  if (arrays.length > 0) showNote("echo", "Pick the dungeon among the arrays under the text.");
}
