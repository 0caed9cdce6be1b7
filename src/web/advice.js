// The server words its advice for callers at a shell. On the page, some of it would mislead.

const ONE_GRID = "The page takes one grid at a time";

/** @type {[advice: string, onThePage: string][]} */
const REWORDINGS = [
  [" The text has no line end: curl -d @FILE strips them, and --data-binary does not.", ""],
  [" Send all of it, as binary data: with curl, use --data-binary.", ""],
  [", or send it with Content-Encoding: gzip", ""],
  ["a shell's single quotes, which Windows cmd passes on", "single quotes"],
  ["Use double quotes there, or send a file", "Remove them"],
  ["Check how your shell passes quotes", "Remove it"],
  [", which a shell may have removed", ""],
  ["Several grids go to /min-hp/batch, or one a line to solve --lines", ONE_GRID],
  ["Post a stack of grids to /min-hp/batch", ONE_GRID],
  [", or the grids of a batch,", ""],
  ["For one grid a line, solve has --lines", ONE_GRID],
  [", or post this body to /min-hp/batch", `. ${ONE_GRID}`],
];

/** @param {string} detail a message of the server's */
export const forThePage = (detail) =>
  REWORDINGS.reduce((text, [advice, onThePage]) => text.replace(advice, onThePage), detail);
