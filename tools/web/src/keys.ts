// The computer's own keyboard.

import { encode } from "./cp437.ts";
import type { Keystroke, Pc } from "./pc.ts";

const FIRST_FUNCTION_KEY = 0x3b00;
/** A key that no game uses, so that each answers it with a hint. */
const INSERT = 0x5200;

/** The keys that type no character, by the browser's names for them. F11 and F12 are left to the browser. */
const NAMED_KEYS = new Map<string, Keystroke>([
  ["Escape", 0x011b],
  ["Backspace", 0x0e08],
  ["Tab", 0x0f09],
  ["Enter", 0x1c0d],
  ["Home", 0x4700],
  ["ArrowUp", 0x4800],
  ["PageUp", 0x4900],
  ["ArrowLeft", 0x4b00],
  ["ArrowRight", 0x4d00],
  ["End", 0x4f00],
  ["ArrowDown", 0x5000],
  ["PageDown", 0x5100],
  ["Delete", 0x5300],
  ...Array.from({ length: 10 }, (_, index) => [`F${index + 1}`, FIRST_FUNCTION_KEY + (index << 8)] as const),
]);

/** Returns the keystroke for a key's name or character. A character has no scan code, so no layout changes it. */
export function keystrokeOf(key: string): Keystroke | undefined {
  const isCharacter = [...key].length === 1;
  return isCharacter ? (encode(key) ?? INSERT) : NAMED_KEYS.get(key);
}

/** Sends keys to the PC, apart from those that the browser or the page's own controls need. */
export function connectKeyboard(pc: Pc): void {
  document.addEventListener("keydown", (event) => {
    const keystroke = keystrokeOf(event.key);
    if (keystroke === undefined || isShortcut(event)) {
      return;
    }
    if (document.querySelector("dialog[open]")) {
      // F5 would reload the page, and lose the turn.
      if (/^F\d/.test(event.key)) {
        event.preventDefault();
      }
      return;
    }
    const worksAButton = event.target instanceof HTMLButtonElement && ["Tab", "Enter", " "].includes(event.key);
    const leavesTheScreen = event.key === "Tab" && event.shiftKey;
    if (worksAButton || leavesTheScreen) {
      return;
    }
    event.preventDefault();
    // A key that is held down must not go on acting after it is let go.
    if (!(event.repeat && pc.hasUnreadKeys)) {
      pc.press(keystroke);
    }
  });
}

function isShortcut(event: KeyboardEvent): boolean {
  // AltGr, and Option on a Mac, type characters.
  const isTyping = event.getModifierState("AltGraph") || (event.altKey && /^[^a-z0-9]$/i.test(event.key));
  return event.metaKey || (!isTyping && (event.ctrlKey || event.altKey));
}
