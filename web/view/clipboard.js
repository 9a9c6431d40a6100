// Copying and pasting, by the usual keys and by two buttons.

/** @import { Send } from "./messages.js" */
/** @import { TextBoxes } from "./text-boxes.js" */
import { create, createButton, isDialogOpen } from "./dom.js";

const HINT_TIME_MS = 4000;

/** @param {Event} event */
function isForBrowser({ target }) {
  const isInBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return isInBox || isDialogOpen();
}

export class ClipboardButtons {
  #copyButton = createButton("Copy", () => void this.#copy());
  #pasteButton = createButton("Paste", () => void this.#paste());
  #hint = create("span", "hint");
  element = create("span", "clipboard", this.#hint, this.#copyButton, this.#pasteButton);

  #send;
  #boxes;
  /** @type {number | undefined} */
  #hintTimer;
  #isCopying = false;

  /**
   * @param {Send} send
   * @param {TextBoxes} boxes
   */
  constructor(send, boxes) {
    this.#send = send;
    this.#boxes = boxes;
    this.#hint.setAttribute("role", "status");
    document.addEventListener("paste", (event) => {
      if (!isForBrowser(event)) {
        event.preventDefault();
        send({ paste: event.clipboardData?.getData("text/plain") ?? "" });
      }
    });
    document.addEventListener("copy", (event) => {
      const isForGame = this.#isCopying || (!isForBrowser(event) && !getSelection()?.toString());
      if (isForGame && boxes.copyable) {
        event.preventDefault();
        event.clipboardData?.setData("text/plain", boxes.copyable);
        this.#say("Copied.");
      }
    });
  }

  update() {
    this.element.hidden = !this.#boxes.typed;
    this.#copyButton.disabled = this.#boxes.copyable === "";
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#boxes.copyable);
      this.#say("Copied.");
    } catch {
      // Over plain HTTP there is only the old way.
      this.#isCopying = true;
      if (!document.execCommand("copy")) {
        this.#say("This browser will not copy. Select the text, and copy that.");
      }
      this.#isCopying = false;
    }
  }

  async #paste() {
    try {
      const text = await navigator.clipboard.readText();
      if (!this.#boxes.insert(text)) {
        this.#send({ paste: text });
      }
    } catch {
      this.#say("Press Ctrl+V, or hold your finger in the text box and choose Paste.");
    }
  }

  /** @param {string} text */
  #say(text) {
    this.#hint.textContent = text;
    clearTimeout(this.#hintTimer);
    this.#hintTimer = setTimeout(() => this.#hint.replaceChildren(), HINT_TIME_MS);
  }
}
