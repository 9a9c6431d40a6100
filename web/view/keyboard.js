// A real keyboard.

import { isDialogOpen } from "./dom.js";

/** F11 and F12 are left to the browser. */
const NAMED_KEY = /^(Escape|Backspace|Tab|Enter|Home|End|Delete|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F[1-9]|F10)$/;
const COMPOSING_KEY_CODE = 229;

/**
 * Passes on keys, apart from those that the browser or the page's own controls need.
 *
 * @param {(event: KeyboardEvent) => boolean} isForTextBox
 * @param {(event: KeyboardEvent) => void} press
 */
export function connectKeyboard(isForTextBox, press) {
  document.addEventListener("keydown", (event) => {
    // A browser's autofill sends this event with no key.
    const { key = "", target } = event;
    const isKnown = [...key].length === 1 || NAMED_KEY.test(key);
    // Safari reports the key that ends a composition only after that has ended.
    const isComposing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    if (!isKnown || isComposing || isShortcut(event)) {
      return;
    }
    if (isDialogOpen()) {
      // F5 would reload the page.
      if (/^F\d/.test(key)) {
        event.preventDefault();
      }
      return;
    }
    const worksAMenu = target instanceof HTMLSelectElement;
    const worksAButton = target instanceof HTMLButtonElement && ["Tab", "Enter", " "].includes(key);
    const leavesTheScreen = key === "Tab" && event.shiftKey;
    if (!worksAMenu && !worksAButton && !leavesTheScreen && !isForTextBox(event)) {
      event.preventDefault();
      press(event);
    }
  });
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  // AltGr, and Option on a Mac, type characters.
  const isTyping = event.getModifierState("AltGraph") || (event.altKey && /^[^a-z0-9]$/i.test(event.key));
  return event.metaKey || (!isTyping && (event.ctrlKey || event.altKey));
}
