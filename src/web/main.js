// Ties the parts together: every change of the input becomes a request, and the newest one wins.
import { Refusal, solve, solveUrl } from "./api.js";
import { needBox } from "./board.js";
import { copyCommand, curlCommand, forgetCommand } from "./curl.js";
import { byId, element } from "./dom.js";
import { explore, freezeExplorer, watchExplorer } from "./explorer.js";
import { watchFiles } from "./files.js";
import { EXAMPLE, formatGrid, randomGrid } from "./grids.js";
import { clearFault, showAnswer, showFault } from "./messages.js";
import { currentSource, readFile, setSource, watchBox } from "./source.js";

/** @import { Problem } from "./api.js" */
/** @import { Source } from "./source.js" */

const TYPING_PAUSE_MS = 200;

let newest = new AbortController();

/** Calls off the work for earlier input, and returns the signal for the work that replaces it. */
function supersede() {
  newest.abort();
  newest = new AbortController();
  forgetCommand();
  byId("result").setAttribute("aria-busy", "true");
  return newest.signal;
}

/**
 * @param {Partial<Awaited<ReturnType<typeof solve>>> & {problem?: Problem}} outcome
 * @param {Source} [source]
 */
function show({ answer, dungeon, problem }, source) {
  showAnswer(answer);
  if (problem) {
    showFault(problem, source);
    freezeExplorer();
  } else {
    clearFault();
    explore(dungeon);
  }
  byId("statement-note").hidden = !source?.fromStatement;
  byId("too-large").hidden = !answer || dungeon !== undefined;
  byId("result").setAttribute("aria-busy", "false");
}

/** @param {unknown} error */
function outcomeOf(error) {
  if (error instanceof Refusal) return { problem: error.problem };
  return { problem: { title: "The reply is not one of min-hp’s", detail: `${error}` } };
}

async function refresh() {
  const signal = supersede();
  const source = currentSource();
  const outcome = await solve(source.body, signal).catch(outcomeOf);
  if (!signal.aborted) show(outcome, source);
}

function refreshAfterPause() {
  const signal = supersede();
  freezeExplorer();
  setTimeout(() => signal.aborted || refresh(), TYPING_PAUSE_MS);
}

/** @param {string | File} input */
function load(input) {
  setSource(input);
  freezeExplorer();
  refresh();
}

/** @param {File} file */
async function loadFile(file) {
  const signal = supersede();
  const input = await readFile(file).catch(() => undefined);
  if (signal.aborted) return;
  if (input !== undefined) return load(input);
  const detail = `${file.name} is a folder, or the browser may not open it.`;
  show({ problem: { title: "The file could not be read", detail } });
}

watchBox(refreshAfterPause);
watchFiles(loadFile);
watchExplorer((cells) => {
  setSource(formatGrid(cells));
  refresh();
});
byId("retry").addEventListener("click", refresh);
byId("example").addEventListener("click", () => load(formatGrid(EXAMPLE)));
byId("random").addEventListener("submit", (event) => {
  event.preventDefault();
  const [rows, cols] = ["rows", "cols"].map((id) => element(id, HTMLInputElement).valueAsNumber);
  load(formatGrid(randomGrid(rows, cols)));
});
byId("copy").addEventListener("click", () => {
  const url = new URL(solveUrl({ table: needBox.checked }), location.href);
  copyCommand(curlCommand(url, currentSource().body));
});

load(formatGrid(EXAMPLE));
