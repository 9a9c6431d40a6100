// The whole screen's text in the document, for screen readers.

import { create } from "./dom.js";
import { ROWS } from "./messages.js";
import { setLabel } from "./texts.js";

/** The lines and blocks that draw windows and pictures. A screen reader would read out each one's name. */
export const DRAWING_CHARACTERS = /[\u2500-\u259f]/g;
/** Changes are announced once the screen has been still for this long, so that an animation is not read out. */
const SETTLE_MS = 300;

export class ScreenText {
  /** One for each row, with its text in the same columns as on the screen. */
  #rows = Array.from({ length: ROWS }, () => create("div"));
  #text = create("section", "screen-text", ...this.#rows);
  #changes = create("p", "screen-changes");
  element = create("div", "for-screen-readers", this.#text, this.#changes);

  /** @type {Set<string>} */
  #announced = new Set();
  /** @type {number | undefined} */
  #timer;

  constructor() {
    setLabel(this.#text, "view.screenText");
    this.#changes.setAttribute("aria-live", "polite");
  }

  /** @param {string[]} rows */
  show(rows) {
    this.#rows.forEach((element, y) => {
      const line = (rows[y] ?? "").replace(DRAWING_CHARACTERS, " ").trimEnd();
      if (element.textContent !== line) {
        element.textContent = line;
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#announceChanges(), SETTLE_MS);
      }
    });
  }

  /** Announces the phrases that were not on the screen before. Several spaces separate one phrase from the next. */
  #announceChanges() {
    const phrases = this.#rows.flatMap((row) => row.textContent.trim().split(/ {3,}/));
    const fresh = phrases.filter((phrase) => phrase !== "" && !this.#announced.has(phrase));
    this.#changes.textContent = fresh.join("\n");
    this.#announced = new Set(phrases);
  }
}
