// Real text boxes for whatever a game lets the player type in, so that a device brings up its own keyboard.
//
// A phone's keyboard does not report keys, and may rewrite a word at any time. So each change sends the whole text.

/** @import { Screen, Send, TextBox } from "./messages.js" */
import { create } from "./dom.js";
import { setLabel, text } from "./texts.js";

/** Once typing has stopped for this long, a box shows what the game made of it. Sooner, that could be out of date. */
const SETTLE_MS = 400;
const EDITING_KEY = /^(.|Backspace|Delete|Home|End|ArrowLeft|ArrowRight)$/u;
const PARAGRAPH_KEY = /^(Enter|ArrowUp|ArrowDown|PageUp|PageDown)$/;

/**
 * A field drops spaces at its ends, and may make capitals. Copying that back would break into a phone's typing.
 *
 * @param {string} first
 * @param {string} second
 */
function isSameLine(first, second) {
  return first.trim().toUpperCase() === second.trim().toUpperCase();
}

export class TextBoxes {
  #input = create("input");
  #textArea = create("textarea");
  #result = create("output");
  /** The one-line box. */
  line = create("div", "text-line", this.#input);
  /** The box of many lines, and what the game makes of it. */
  paragraphs = create("div", "paragraphs", this.#textArea, this.#result);
  /** @type {TextBox | undefined} What is typed in. */
  typed;
  /** The text to copy. */
  copyable = "";

  #question = "";
  /** A box takes the text of a new question, even if the player has only just typed. */
  #isNewQuestion = true;
  /** @type {number | undefined} */
  #settleTimer;
  /** @type {string[]} */
  #choiceKeys = [];

  /** @param {Send} send */
  constructor(send) {
    this.#input.enterKeyHint = "done";
    setLabel(this.#textArea, "view.yourText");
    setLabel(this.#result, "view.result");
    for (const box of [this.#input, this.#textArea]) {
      for (const name of ["autocomplete", "autocorrect", "autocapitalize"]) {
        box.setAttribute(name, "off");
      }
      box.spellcheck = false;
      box.addEventListener("input", () => {
        clearTimeout(this.#settleTimer);
        this.#settleTimer = setTimeout(() => this.#copyFromGame(), SETTLE_MS);
        send({ replace: box.value });
      });
    }
  }

  get #box() {
    return this.typed?.kind === "paragraphs" ? this.#textArea : this.#input;
  }

  /** @param {string} question */
  setQuestion(question) {
    this.#isNewQuestion ||= question !== this.#question;
    this.#question = question;
    this.#input.setAttribute("aria-label", question || text("view.yourAnswer"));
  }

  /**
   * @param {Screen} screen
   * @param {boolean} takesFocus Whether a new field brings up the keyboard.
   */
  show({ boxes, choices }, takesFocus) {
    const typed = boxes.find(({ kind }) => kind !== "result");
    const result = boxes.find(({ kind }) => kind === "result");
    const isNew = this.#isNewQuestion || !this.typed;
    this.#isNewQuestion = false;
    this.typed = typed;
    this.copyable = result?.text || (typed && typed.kind !== "secret" ? typed.text : "");
    this.#choiceKeys = choices.flatMap(({ reply }) => ("key" in reply ? [reply.key] : []));

    this.paragraphs.hidden = typed?.kind !== "paragraphs";
    this.#textArea.placeholder = text("view.yourText");
    this.line.hidden = !typed || typed.kind === "paragraphs";
    this.#result.hidden = !result?.text;
    if (this.#result.textContent !== (result?.text ?? "")) {
      this.#result.textContent = result?.text ?? "";
    }
    this.#input.type = typed?.kind === "secret" ? "password" : "text";
    this.#input.inputMode = typed?.kind === "number" ? "numeric" : "text";
    if (isNew || this.#settleTimer === undefined) {
      this.#copyFromGame();
    }
    // Beside a list, the keyboard would hide the easier way to answer.
    if (isNew && takesFocus && !this.line.hidden && !choices.some(({ kind }) => kind === "item")) {
      this.focus();
      this.#input.select();
    }
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  /**
   * Types a text at the caret, if a box has the focus. Returns whether one did.
   *
   * @param {string} pasted
   */
  insert(pasted) {
    const box = this.#box;
    if (document.activeElement !== box) {
      return false;
    }
    box.setRangeText(pasted, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.dispatchEvent(new Event("input"));
    return true;
  }

  /**
   * Returns whether a key from a real keyboard is for the box that has the focus, and not for the game.
   *
   * @param {KeyboardEvent} event
   */
  takes({ key, target }) {
    if (target !== this.#box || !this.typed) {
      return false;
    }
    const isChoice = this.#box.value === "" && key.length === 1 && this.#choiceKeys.includes(key.toUpperCase());
    return !isChoice && (EDITING_KEY.test(key) || (target === this.#textArea && PARAGRAPH_KEY.test(key)));
  }

  #copyFromGame() {
    clearTimeout(this.#settleTimer);
    this.#settleTimer = undefined;
    const box = this.#box;
    const inGame = this.typed?.text ?? "";
    if (this.typed?.kind === "secret") {
      // Only the box knows what is behind the stars.
      if (box.value.trimEnd().length > inGame.length) {
        box.value = box.value.slice(0, inGame.length);
      }
    } else if (box === this.#input ? !isSameLine(box.value, inGame) : box.value !== inGame) {
      box.value = inGame;
    }
  }
}
