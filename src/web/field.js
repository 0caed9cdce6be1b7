// A field for a whole number. It is a text field, since a number field would change its value on an
// arrow key or a turn of the wheel. What the user types is a draft. The draft is set when the user
// presses Enter, or when the focus leaves the field.
import { remark } from "./dom.js";
import { afterPress } from "./pointer.js";

/**
 * @param {string} text
 * @returns {number | undefined} undefined if it is blank, and NaN if it is no whole number
 */
function wholeNumberOf(text) {
  const plain = text.trim().replace(/^[−–]/, "-");
  if (!plain) return undefined;
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : NaN;
}

/** @type {NumberField | undefined} the one with a draft, which only the focused field can have */
let drafting;

/** Drops what is typed but not set, and returns whether there was anything. */
export const dropDraft = () => drafting?.dropDraft() ?? false;

export class NumberField {
  #shown = "";
  #complain;
  #onSet;

  /**
   * @param {HTMLFormElement} form it holds the field, and perhaps a button for the sign
   * @param {(value: number | undefined) => string} complain what is wrong with a value, if anything
   * @param {(value: number | undefined) => void} onSet
   */
  constructor(form, complain, onSet) {
    this.form = form;
    this.input = form.getElementsByTagName("input")[0];
    this.#complain = complain;
    this.#onSet = onSet;
    this.#watch();
  }

  #watch() {
    const { form, input } = this;
    input.addEventListener("input", () => this.#markDraft());
    input.addEventListener("focus", () => drafting === this || input.select());
    // The click that brings the focus would also place a caret, and so undo the selection.
    input.addEventListener("mousedown", (event) => {
      if (document.activeElement === input) return;
      event.preventDefault();
      input.focus();
    });
    input.addEventListener("keydown", ({ key }) => key === "Escape" && this.dropDraft());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.set();
    });
    form.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && form.contains(relatedTarget))) afterPress(() => this.#leave());
    });
    const sign = form.querySelector(".sign");
    sign?.addEventListener("click", () => this.#changeSign());
    // The field keeps the focus, so that a phone's keypad stays open and the draft stays a draft.
    sign?.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Watches a toggle in the field's form. A press first sets the draft, which may itself bring the
   * toggle to the state that was wanted.
   * @param {HTMLElement} button
   * @param {(on: boolean) => void} setState
   */
  onPress(button, setState) {
    const isOn = () => button.getAttribute("aria-pressed") === "true";
    button.addEventListener("click", () => {
      const wanted = !isOn();
      if (!this.set()) this.input.reportValidity();
      else if (isOn() !== wanted) setState(wanted);
    });
  }

  /**
   * @param {string} question for a value that the page does not know
   * @returns {undefined}
   */
  ask(question) {
    this.input.focus();
    remark(question);
  }

  #markDraft() {
    drafting = this;
    this.input.setCustomValidity(this.#complain(wholeNumberOf(this.input.value)));
  }

  /** The field must not go on showing a value that the dungeon does not have. */
  #leave() {
    if (this.set()) return;
    remark(`“${this.input.value}” was not set. ${this.input.validationMessage}`);
    this.dropDraft();
  }

  /** @param {number | undefined} value */
  show(value) {
    this.#shown = `${value ?? ""}`;
    // The level may have changed, and with it what is valid.
    if (drafting === this) this.#markDraft();
    // Writing even the same text would undo the selection that the next key is to replace.
    else if (this.input.value !== this.#shown) this.#restore();
  }

  #restore() {
    this.input.value = this.#shown;
    this.input.setCustomValidity("");
    if (document.activeElement === this.input) this.input.select();
  }

  /** Sets the draft, if there is one. Returns false if it is not valid. */
  set() {
    if (drafting !== this) return true;
    if (!this.input.validity.valid) return false;
    drafting = undefined;
    const value = wholeNumberOf(this.input.value);
    if (`${value ?? ""}` === this.#shown) this.#restore();
    else this.#onSet(value);
    return true;
  }

  /** Returns whether there was a draft. */
  dropDraft() {
    if (drafting !== this) return false;
    drafting = undefined;
    this.#restore();
    return true;
  }

  /** A phone's keypad for numbers has no minus. Before any digit, this starts a negative number. */
  #changeSign() {
    const { input } = this;
    input.focus();
    const typed = drafting === this ? input.value.trim() : "";
    input.value = (/^[-−–]/.test(typed) ? "" : "-") + typed.replace(/^[-−–+]/, "");
    this.#markDraft();
  }
}
