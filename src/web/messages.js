// The answer, its warnings and faults. All of it is set as text, never as markup.
import { byId, withText } from "./dom.js";
import { locate } from "./locate.js";
import { box, selectInBox } from "./source.js";

/** @import { Answer, Problem } from "./api.js" */
/** @import { Source } from "./source.js" */
/** @import { Span } from "./statement.js" */

const MOST_MOVES = 28;
const MOST_MARKED = 60;
const CONTEXT = 14;

/**
 * @param {string} text
 * @param {number} most
 */
const shorten = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** @param {Answer} [answer] */
export function showAnswer(answer) {
  byId("min-hp").textContent = answer ? `${answer.min_hp}` : "–";
  byId("size").textContent = answer ? `${answer.rows} × ${answer.cols}` : "–";
  byId("moves").textContent = shorten(answer?.moves || "–", MOST_MOVES);
  const warnings = answer?.warnings ?? [];
  byId("warnings").replaceChildren(...warnings.map(({ detail }) => withText("li", detail)));
  byId("warnings").hidden = warnings.length === 0;
}

/**
 * The marked span, between its neighbours on the line.
 * @param {string} text
 * @param {Span} span
 */
function excerpt(text, { start, end }) {
  const before = text.slice(Math.max(0, start - CONTEXT - 1), start).replace(/^.*\n/s, "");
  const [after] = text.slice(end, end + CONTEXT + 1).split("\n");
  return [
    before.length > CONTEXT ? `…${before.slice(1)}` : before,
    withText("mark", shorten(text.slice(start, end), MOST_MARKED)),
    shorten(after, CONTEXT),
  ];
}

/**
 * @param {Problem} problem
 * @param {Source} [source]
 */
function markPlace(problem, { body, start } = { body: "", fromStatement: false }) {
  const inBox = typeof body === "string" && start !== undefined;
  const span = inBox ? locate(body, problem) : undefined;
  byId("fault-excerpt").hidden = byId("show-fault").hidden = !span;
  if (!inBox || !span) return;
  byId("fault-excerpt").replaceChildren(...excerpt(body, span));
  byId("show-fault").onclick = () =>
    selectInBox({ start: start + span.start, end: start + span.end });
}

/**
 * @param {Problem} problem
 * @param {Source} [source] what was sent, if it came to that
 */
export function showFault(problem, source) {
  const worthRetrying = source !== undefined && (problem.status ?? 500) >= 500;
  byId("fault-title").textContent = problem.status === 503 ? "The server is busy" : problem.title;
  byId("fault-detail").textContent = problem.detail;
  byId("retry").hidden = !worthRetrying;
  markPlace(problem, source);
  byId("fault").hidden = false;
  box.setAttribute("aria-invalid", `${source !== undefined && !worthRetrying}`);
}

export function clearFault() {
  byId("fault").hidden = true;
  byId("fault-detail").textContent = "";
  box.removeAttribute("aria-invalid");
}
