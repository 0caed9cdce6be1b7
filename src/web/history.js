// The one owner of the dungeon: its versions so far, and which of them is the present one.

/** @import { Problem, Room } from "./api.js" */
/** @import { Level, MadeWalls } from "./level.js" */

/**
 * @typedef {object} Attachment a file that the text box cannot show
 * @property {string} name
 * @property {ArrayBuffer | Blob} content a Blob only if it is too large to hold in memory
 *
 * @typedef {string | Attachment} Input a request's body, with \n for line ends if it is text
 *
 * @typedef {[name: string, value: string]} Choice a query parameter that answers a question
 *
 * @typedef {object} Version
 * @property {Input} input
 * @property {Choice[]} [choices] they hold for this very input, so any change of it drops them
 * @property {MadeWalls} [madeWalls]
 * @property {symbol} [origin] shared by the versions that grew from one dungeon
 * @property {Level} [level] what the input holds, once that is known
 * @property {Room} [room] the one that an edit on the board changed, to make this version
 * @property {Problem} [problem] why a link or a file gave no input
 */

const MOST_VERSIONS = 500;
const MOST_BYTES = 200_000_000;
/** Keys that follow each other within this time are undone together. */
const TYPING_RUN_MS = 1_000;

/** @param {Input} input */
export function sizeOf(input) {
  if (typeof input === "string") return input.length;
  return input.content instanceof Blob ? input.content.size : input.content.byteLength;
}

/**
 * Roughly the memory that a version takes. A Blob stays on disk.
 * @param {Version} version
 */
function weightOf({ input }) {
  if (typeof input !== "string" && input.content instanceof Blob) return 0;
  return 2 * sizeOf(input);
}

export class History {
  #versions;
  #index = 0;
  /** When the present version was typed. */
  #typedAt = -Infinity;

  /** @param {Version} first */
  constructor(first) {
    this.#versions = [first];
  }

  get present() {
    return this.#versions[this.#index];
  }

  /** @param {-1 | 1} direction */
  canStep(direction) {
    return this.#index + direction in this.#versions;
  }

  /** @param {-1 | 1} direction -1 to undo, 1 to redo */
  step(direction) {
    if (this.canStep(direction)) this.#index += direction;
    this.#typedAt = -Infinity;
  }

  /**
   * @param {Version} version
   * @param {{sameRun: boolean}} [typing] given if it was typed
   */
  record(version, typing) {
    const { input, choices, problem } = this.present;
    const hasSameChoices = `${version.choices}` === `${choices}`;
    if (version.input === input && hasSameChoices && version.problem === problem) return;
    const now = performance.now();
    const sameStep = typing?.sameRun && now - this.#typedAt < TYPING_RUN_MS;
    if (!sameStep) this.#index++;
    this.#versions.splice(this.#index, Infinity, version);
    this.#typedAt = typing ? now : -Infinity;
    this.#forgetOldest();
  }

  /** The version before the present one always stays, however large the two are. */
  #forgetOldest() {
    let bytes = this.#versions.reduce((sum, version) => sum + weightOf(version), 0);
    while (this.#index > 1 && (this.#versions.length > MOST_VERSIONS || bytes > MOST_BYTES)) {
      bytes -= weightOf(this.#versions[0]);
      this.#versions.shift();
      this.#index--;
    }
  }
}
