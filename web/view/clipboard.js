// Copying and pasting, by the usual keys and by two buttons.

/** @import { Send } from "./messages.js" */
/** @import { TextBoxes } from "./text-boxes.js" */
/** @import { TextKey } from "./texts.js" */
import { create, createButton, isDialogOpen } from "./dom.js";
import { text } from "./texts.js";

const HINT_TIME_MS = 4000;

/** @param {Event} event */
function isForBrowser({ target }) {
  const isInBox = target instanceof Element && target.matches("input:not(.composer), textarea");
  return isInBox || isDialogOpen();
}

export class ClipboardButtons {
  #copyButton = createButton("view.copy", () => void this.#copy());
  #pasteButton = createButton("view.paste", () => void this.#paste());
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
        this.#say("view.copied");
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
      this.#say("view.copied");
    } catch {
      // Over plain HTTP there is only the old way.
      this.#isCopying = true;
      if (!document.execCommand("copy")) {
        this.#say("view.cannotCopy");
      }
      this.#isCopying = false;
    }
  }

  async #paste() {
    try {
      const pasted = await navigator.clipboard.readText();
      if (!this.#boxes.insert(pasted)) {
        this.#send({ paste: pasted });
      }
    } catch {
      this.#say("view.cannotPaste");
    }
  }

  /** @param {TextKey} key */
  #say(key) {
    this.#hint.textContent = text(key);
    clearTimeout(this.#hintTimer);
    this.#hintTimer = setTimeout(() => this.#hint.replaceChildren(), HINT_TIME_MS);
  }
}
