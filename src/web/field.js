// A field for a whole number. It is a text field, since a number field changes its value on an
// arrow key or a turn of the wheel. What is typed stays a draft until it is set or the focus leaves.
import { element, showNote } from "./dom.js";

/**
 * @param {string} text
 * @returns {number | undefined} undefined if it is blank, and NaN if it is no whole number
 */
function wholeNumberOf(text) {
  const plain = text.trim().replace(/^[−–]/, "-");
  if (!plain) return undefined;
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : NaN;
}

export class NumberField {
  #shown = "";
  #drafting = false;
  #complain;
  #onSet;

  /**
   * @param {string} id of the form. Its parts' ids have `-value` and `-complaint` added.
   * @param {(value: number | undefined) => string} complain what is wrong with a value, if anything
   * @param {(value: number | undefined) => void} onSet
   */
  constructor(id, complain, onSet) {
    this.form = element(id, HTMLFormElement);
    this.input = element(`${id}-value`, HTMLInputElement);
    this.#complain = complain;
    this.#onSet = onSet;
    this.#watch();
  }

  #watch() {
    const { form, input } = this;
    input.addEventListener("input", () => this.#markDraft());
    input.addEventListener("focus", () => this.#drafting || input.select());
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
      if (!(relatedTarget instanceof Node && form.contains(relatedTarget))) this.#leave();
    });
  }

  #markDraft() {
    this.#drafting = true;
    this.input.setCustomValidity(this.#complain(wholeNumberOf(this.input.value)));
  }

  /** The field must not go on showing a value that the dungeon does not have. */
  #leave() {
    if (this.set()) return;
    const complaint = `“${this.input.value}” was not set. ${this.input.validationMessage}`;
    this.dropDraft();
    const id = `${this.form.id}-complaint`;
    showNote(id, complaint);
    for (const type of ["pointerdown", "keydown"]) {
      document.addEventListener(type, () => showNote(id, undefined), { once: true, capture: true });
    }
  }

  /** @param {number | undefined} value */
  show(value) {
    this.#shown = `${value ?? ""}`;
    // The level may have changed, and with it what is valid.
    if (this.#drafting) this.#markDraft();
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
    if (!this.#drafting) return true;
    if (!this.input.validity.valid) return false;
    this.#drafting = false;
    const value = wholeNumberOf(this.input.value);
    if (`${value ?? ""}` === this.#shown) this.#restore();
    else this.#onSet(value);
    return true;
  }

  /** Returns whether there was a draft. */
  dropDraft() {
    if (!this.#drafting) return false;
    this.#drafting = false;
    this.#restore();
    return true;
  }

  /** A phone's keypad for numbers has no minus. The sign may come before the digits or after. */
  changeSign() {
    const { input } = this;
    input.focus();
    const selected = input.selectionStart !== input.selectionEnd;
    const digits = input.value.trim().replace(/^[-−–+]/, "");
    const sign = /^\s*[-−–]/.test(input.value) ? "" : "-";
    input.value = sign + digits;
    if (selected) input.setSelectionRange(sign.length, input.value.length);
    this.#markDraft();
  }
}
