// The answer, its warnings and faults. All of it is set as text, never as markup.
import { MOST_ROOMS } from "./api.js";
import { box, selectInBox } from "./box.js";
import { byId, showNote, withCodeParts, withText } from "./dom.js";
import { locate } from "./locate.js";
import { pressEnded } from "./pointer.js";
import { describeRemedy } from "./remedy.js";
import { describeRating } from "./route.js";
import { lineAt, shorten } from "./text.js";

/** @import { Answer, Outcome, Problem } from "./api.js" */
/** @import { Source, Span } from "./statement.js" */

/** A reply that comes sooner gets no sign of waiting, which would only flicker. */
const QUICK_REPLY_MS = 600;
const MOST_MOVES = 28;
const MOST_MARKED = 60;
const CONTEXT = 14;

/** @type {Record<string, string | undefined>} what to do about a problem's `hint` on this page */
const ADVICE = {
  several_grids: "The page takes one grid at a time.",
  contest_cases: "The page takes one case at a time.",
  labels: "If the text has titles or labels, delete them.",
  query_only: "The page does not need it, so delete it.",
};

/** The timer of the wait that is going on, or 0. */
let waitingTimer = 0;

/** @param {Answer} [answer] */
function showAnswer(answer) {
  byId("min-hp").textContent = answer ? `${answer.min_hp ?? "No route"}` : "–";
  byId("size").textContent = answer ? `${answer.rows} × ${answer.cols}` : "–";
  byId("moves").textContent = shorten(answer?.moves || "–", MOST_MOVES);
  const warnings = answer?.warnings ?? [];
  const items = warnings.map(() => document.createElement("li"));
  items.forEach((item, k) => item.append(...withCodeParts(warnings[k].detail)));
  byId("warnings").replaceChildren(...items);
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
 * @param {Source} source
 */
function markPlace(problem, { input, body, start }) {
  const place = typeof body === "string" && input === box.value && locate(body, problem);
  byId("fault-excerpt").hidden = byId("show-fault").hidden = !place;
  if (!place) return;
  const span = { start: start + place.start, end: start + place.end };
  byId("fault-excerpt").replaceChildren(...excerpt(box.value, span));
  byId("show-fault").onclick = () => selectInBox(span);
}

/**
 * @param {Problem | undefined} problem
 * @param {Source} source
 */
function showFault(problem, source) {
  const detail = [problem?.reason ?? problem?.detail, ADVICE[problem?.hint ?? ""]].join(" ").trim();
  byId("fault").hidden = !problem;
  byId("fault-title").textContent = problem?.title ?? "";
  showNote("fault-detail", detail);
  byId("retry").hidden = !problem?.transient;
  if (problem) showNote("echo", `${problem.title}. ${detail}`);
  box.setAttribute("aria-invalid", `${problem?.code !== undefined && !problem.transient}`);
  if (problem) markPlace(problem, source);
}

/** @param {Source} source */
function describePart({ input, body, start }) {
  if (typeof input !== "string" || typeof body !== "string") return undefined;
  if (input.trim().length === body.trim().length) return undefined;
  const line = lineAt(input, start);
  const quoted = shorten(input.slice(start, start + Math.min(body.length, 25)), 24);
  const counting = "Lines and columns in a message count from its start.";
  return `Only the array in line ${line} was sent, “${quoted.trim()}”. ${counting}`;
}

/**
 * For a dungeon that is not drawn, this gives the facts that normally stand beside the board.
 * @param {Answer} answer
 */
function describeUndrawn({ rows, cols, detail, check }) {
  const why =
    rows * cols > MOST_ROOMS
      ? "The page draws up to 40,000 rooms, and this dungeon has more. The answer above is exact."
      : "The page cannot draw a dungeon whose text turns `echo` off.";
  return [detail, check && describeRating(check), why].filter(Boolean).join(" ");
}

export function showWaiting() {
  byId("result").setAttribute("aria-busy", "true");
  const timer = setTimeout(async () => {
    await pressEnded();
    if (timer !== waitingTimer) return;
    for (const id of ["waiting", "echo"]) showNote(id, "Waiting for the server…");
  }, QUICK_REPLY_MS);
  waitingTimer = timer;
}

/**
 * @param {Outcome} outcome
 * @param {Source} source what was sent
 */
export function showOutcome({ answer, dungeon, problem }, source) {
  waitingTimer = 0;
  showNote("waiting", undefined);
  showAnswer(answer);
  showNote("echo", answer?.remedy && `No route. ${describeRemedy(answer)}`);
  showFault(problem, source);
  showNote("statement-note", describePart(source));
  showNote("no-board", answer && !dungeon ? describeUndrawn(answer) : undefined);
  byId("result").setAttribute("aria-busy", "false");
}
