// The on-screen keyboard. A tablet's own has no Esc, arrows or function keys, and would cover the screen.

import { byId, create, setPressed } from "./dom.ts";
import { keystrokeOf } from "./keys.ts";
import type { Pc } from "./pc.ts";

interface NamedKey {
  label: string;
  /** What a screen reader says, if not the label. */
  spoken?: string;
  /** In columns, of which a row has twelve. */
  width?: number;
}

const SHIFT = "Shift";
const SYMBOLS = "Symbols";

const NAMED_KEYS: Record<string, NamedKey> = {
  Escape: { label: "Esc" },
  Backspace: { label: "Erase", width: 2 },
  Enter: { label: "Enter", width: 2 },
  PageUp: { label: "PgUp", spoken: "Page Up" },
  PageDown: { label: "PgDn", spoken: "Page Down" },
  ArrowUp: { label: "↑", spoken: "Up" },
  ArrowDown: { label: "↓", spoken: "Down" },
  ArrowLeft: { label: "←", spoken: "Left" },
  ArrowRight: { label: "→", spoken: "Right" },
  " ": { label: "Space", width: 5 },
  [SYMBOLS]: { label: "é # !", spoken: "Accents and symbols", width: 2 },
};

/** Returns the keys, by the browser's names for them, in reading order. */
function layout(top: string, middle: string, bottom: string): string[] {
  return [
    ["Escape", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "Tab"],
    [..."1234567890", "Backspace"],
    [...top, "PageUp", "PageDown"],
    [...middle, "Enter"],
    [SHIFT, ...bottom, "ArrowUp", "?"],
    [SYMBOLS, "-", " ", "+", "ArrowLeft", "ArrowDown", "ArrowRight"],
  ].flat();
}

const LETTER_KEYS = layout("qwertyuiop", "asdfghjkl'", "zxcvbnm,.");
const SYMBOL_KEYS = layout("áàâäéèêëíï", "óôöúüñçßåæ", '!@#$&:"/_');

export class TouchKeyboard {
  readonly #pc: Pc;
  readonly #element = byId("keyboard", HTMLElement);
  readonly #toggle = byId("toggle-keyboard", HTMLButtonElement);
  readonly #isTouchScreen = matchMedia("(pointer: coarse)");
  readonly #isShortWindow = matchMedia("(max-height: 500px)");
  readonly #buttons = LETTER_KEYS.map(() => create("button"));
  /** Whether the player wants it shown, once they have said. */
  #choice: boolean | undefined;
  #hasShift = false;
  #hasSymbols = false;

  constructor(pc: Pc) {
    this.#pc = pc;
    this.#element.replaceChildren(...this.#buttons);
    for (const button of this.#buttons) {
      button.tabIndex = -1;
      button.addEventListener("click", () => this.#press(button.value));
    }
    this.#toggle.addEventListener("click", () => {
      this.#choice = this.#element.hidden === true;
      this.showIfWanted();
    });
    this.#isShortWindow.addEventListener("change", () => this.showIfWanted());
    this.#labelKeys();
    this.showIfWanted();
  }

  /** A touch screen has it by default. Where it would leave little room, it comes up only for typing. */
  showIfWanted(): void {
    const isNeeded = this.#isTouchScreen.matches && (!this.#isShortWindow.matches || this.#pc.cursor !== undefined);
    const isShown = this.#choice ?? isNeeded;
    this.#element.hidden = !isShown;
    setPressed(this.#toggle, isShown);
  }

  #press(key: string): void {
    const keystroke = keystrokeOf(key);
    if (keystroke !== undefined) {
      this.#pc.press(keystroke);
    }
    if (key === SYMBOLS) {
      this.#hasSymbols = !this.#hasSymbols;
    } else {
      this.#hasShift = key === SHIFT && !this.#hasShift;
    }
    this.#labelKeys();
  }

  #labelKeys(): void {
    const keys = this.#hasSymbols ? SYMBOL_KEYS : LETTER_KEYS;
    this.#buttons.forEach((button, index) => {
      const key = keys[index] ?? "";
      const named = NAMED_KEYS[key];
      const capital = key.toUpperCase();
      button.value = this.#hasShift && capital.length === 1 ? capital : key;
      button.textContent = named?.label ?? button.value;
      button.setAttribute("aria-label", named?.spoken ?? button.textContent);
      button.style.gridColumn = `span ${named?.width ?? 1}`;
      button.classList.toggle("named", button.textContent.length > 1);
      if (key === SHIFT || key === SYMBOLS) {
        setPressed(button, key === SHIFT ? this.#hasShift : this.#hasSymbols);
      }
    });
  }
}
