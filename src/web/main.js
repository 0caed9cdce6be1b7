// Ties the parts together. Every change becomes a version in the history. The text box, the address
// and the board are drawn from the present version, and from nothing else.
import { showInAddress, versionInAddress, watchAddress } from "./address.js";
import { solve, solveUrl } from "./api.js";
import { needBox } from "./board.js";
import { box, showInBox, watchBox } from "./box.js";
import { copyCommand, curlCommand, forgetCommand } from "./curl.js";
import { byId, element, keepingPlace } from "./dom.js";
import { dropDrafts, explore, expectLevel, goTo, watchExplorer } from "./explorer.js";
import { readFile, watchFiles } from "./files.js";
import { EXAMPLE, formatGrid, randomGrid } from "./grids.js";
import { History } from "./history.js";
import { formatLevel, levelOf } from "./level.js";
import { showOutcome, showWaiting } from "./messages.js";
import { pressEnded, watchPointer } from "./pointer.js";
import { expireQuestions, showQuestions } from "./questions.js";
import { sourceOf } from "./statement.js";
import { showUndo, watchUndo } from "./undo.js";

/** @import { Version } from "./history.js" */

const TYPING_PAUSE_MS = 200;

const example = () => ({ input: formatGrid(EXAMPLE) });
const versions = new History({ ...(versionInAddress() ?? example()), origin: Symbol() });

let newest = new AbortController();
/** Where the user last worked. The focus returns there if its element goes away. */
let workplace = document.activeElement;
/** @type {Version | undefined} the one whose curl command was copied last */
let copied;
/** @type {Version | undefined} the last one that was answered */
let explored;

/** Calls off the work for earlier input, and returns the signal for the work that replaces it. */
function supersede() {
  newest.abort();
  newest = new AbortController();
  showWaiting();
  return newest.signal;
}

/** @param {AbortSignal} signal */
async function solvePresent(signal) {
  const version = versions.present;
  const source = sourceOf(version.input);
  const { problem } = version;
  const outcome = problem ? { problem } : await solve(source.body, version.choices, signal);
  await pressEnded();
  if (signal.aborted) return;
  if (outcome.dungeon) {
    version.level ??= levelOf(outcome.dungeon, version.madeWalls);
    outcome.dungeon.level = version.level;
  }
  keepingPlace([workplace, box], () => {
    if (version !== copied) forgetCommand();
    showOutcome(outcome, source);
    showQuestions(outcome.problem, version, change);
    if (!outcome.answer) return;
    explore(outcome.dungeon, version.origin !== explored?.origin);
    explored = version;
  });
}

/** @param {number} [pause] milliseconds to wait for more keys before asking the server */
function showPresent(pause = 0) {
  const { present } = versions;
  showInBox(present.input);
  showInAddress(present);
  showUndo(versions);
  expireQuestions();
  expectLevel(present.level);
  const signal = supersede();
  setTimeout(() => {
    workplace = document.activeElement;
    if (!signal.aborted) solvePresent(signal);
  }, pause);
}

/**
 * Records a new version, and shows it. Every change goes through here.
 * @param {Version} version without an origin, it is a new dungeon
 * @param {{sameRun: boolean}} [typing] given if it was typed
 */
function change(version, typing) {
  versions.record({ ...version, origin: version.origin ?? Symbol() }, typing);
  showPresent(typing ? TYPING_PAUSE_MS : 0);
}

watchPointer();
watchBox((input, typing) => {
  const { origin, madeWalls: { own } = {} } = versions.present;
  // Typing may move the rooms, so what the walls covered is no longer known.
  change(typing ? { input, origin, madeWalls: own ? { own } : undefined } : { input }, typing);
});
watchFiles(async (file) => {
  const signal = supersede();
  const version = await readFile(file);
  if (!signal.aborted) change(version);
});
watchExplorer((level, room) => {
  const { origin } = versions.present;
  change({ input: formatLevel(level), madeWalls: level.madeWalls, origin, level, room });
});
watchUndo((direction) => {
  // What is typed but not yet set is the newest change of all.
  if (direction < 0 && dropDrafts()) return;
  if (!versions.canStep(direction)) return;
  const left = versions.present;
  versions.step(direction);
  showPresent();
  const { room } = direction < 0 ? left : versions.present;
  if (room) goTo(room);
});
watchAddress((version) => change(version ?? example()));
byId("retry").addEventListener("click", () => solvePresent(supersede()));
byId("example").addEventListener("click", () => change(example()));
byId("random").addEventListener("submit", (event) => {
  event.preventDefault();
  const [rows, cols] = ["rows", "cols"].map((id) => element(id, HTMLInputElement).valueAsNumber);
  change({ input: formatGrid(randomGrid(rows, cols)) });
});
byId("copy").addEventListener("click", () => {
  copied = versions.present;
  const url = new URL(solveUrl(needBox.checked ? ["table"] : [], copied.choices), location.href);
  copyCommand(curlCommand(url, sourceOf(copied.input).body));
});

showPresent();
