// The screen's text in the page, for screen readers.

import { decode } from "./cp437.ts";
import { byId, create } from "./dom.ts";
import { COLUMNS, ROWS } from "./pc.ts";

/** The lines and blocks that draw windows and pictures. A screen reader would read out each one's name. */
const DRAWING_CHARACTERS = /[\u2500-\u259f]/g;
/** Changes are announced once the screen has been still for this long, so that an animation is not read out. */
const SETTLE_MS = 300;

export class ScreenText {
  /** One for each row, with its text in the same columns as on the screen. */
  readonly #rows = Array.from({ length: ROWS }, () => create("div"));
  #announced = new Set<string>();
  #timer: number | undefined;

  constructor() {
    byId("screen-text", HTMLElement).replaceChildren(...this.#rows);
  }

  update(textMemory: Uint8Array): void {
    const glyphs = textMemory.filter((_, index) => index % 2 === 0);
    const text = Array.from(glyphs, decode).join("").replace(DRAWING_CHARACTERS, " ");
    this.#rows.forEach((element, row) => {
      const line = text.slice(row * COLUMNS, (row + 1) * COLUMNS).trimEnd();
      if (element.textContent !== line) {
        element.textContent = line;
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#announceChanges(), SETTLE_MS);
      }
    });
  }

  /** Announces the phrases that were not on the screen before. Several spaces separate one phrase from the next. */
  #announceChanges(): void {
    const phrases = this.#rows.flatMap((row) => row.textContent.trim().split(/ {3,}/));
    const fresh = phrases.filter((phrase) => phrase !== "" && !this.#announced.has(phrase));
    byId("screen-changes", HTMLElement).textContent = fresh.join("\n");
    this.#announced = new Set(phrases);
  }
}
