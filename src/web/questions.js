// The page's questions about an unclear text. Each possible answer is a button. It also shows what
// the user has chosen.
import { box } from "./box.js";
import { byId, remark, withText } from "./dom.js";
import { isJson, jsonOfSelection } from "./statement.js";
import { shorten } from "./text.js";

/** @import { Problem } from "./api.js" */
/** @import { Choice, Version } from "./history.js" */

/** @typedef {(version: Version) => void} AnswerListener */

const LONGEST_NAME = 40;

/** @param {string[]} names */
const listOf = (names) => new Intl.ListFormat("en").format(names.map((name) => shorten(name, LONGEST_NAME)));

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

/** @type {Version | undefined} the one that the buttons are about, until a newer one is entered */
let asked;

/**
 * @param {() => void} answer
 * @returns {() => void} a click handler that refuses to throw away what was typed after the question
 */
const whileAsked = (answer) => () => {
  if (!asked) return remark("The text has changed since this was asked. Wait for the new answer.");
  const { offsetHeight, style } = byId("messages");
  answer();
  // The messages keep their height, so that nothing from below slides under a second tap.
  style.minHeight = `${offsetHeight}px`;
};

/** Call this whenever the present version changes. */
export function expireQuestions() {
  asked = undefined;
  byId("messages").style.minHeight = "";
}

/**
 * Selecting drops the rest of the text, rules and all. So it is not offered for a JSON level whose
 * grid was found.
 * @param {Problem} [problem]
 */
function maySelect(problem) {
  if (problem?.code === undefined || problem.transient || !/[[{]/.test(box.value)) return false;
  return ["missing_field", "not_a_grid"].includes(problem.code) || !isJson(box.value);
}

/** @param {AnswerListener} onAnswer */
function useSelection(onAnswer) {
  const json = jsonOfSelection(box.value.slice(box.selectionStart, box.selectionEnd));
  if (json) onAnswer({ input: json });
  else remark("First select the array in the text, from its first bracket to its last.");
}

/**
 * @param {Problem | undefined} problem
 * @param {Version} version the one that it is about
 * @param {AnswerListener} onAnswer
 */
export function showQuestions(problem, version, onAnswer) {
  const { input, choices = [] } = version;
  asked = version;
  const buttons = waysOn(problem).map(([label, choice]) => {
    const onclick = whileAsked(() => onAnswer({ input, choices: [...choices, choice] }));
    return Object.assign(withText("button", label), { onclick });
  });
  byId("ways-on").replaceChildren(...buttons);
  byId("chosen").hidden = choices.length === 0;
  byId("chosen-text").textContent = choices.map(describe).join(" ");
  byId("ask-again").onclick = whileAsked(() => onAnswer({ input }));
  byId("selection").hidden = buttons.length > 0 || !maySelect(problem);
  byId("use-selection").onclick = whileAsked(() => useSelection(onAnswer));
}
