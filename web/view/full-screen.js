import { createButton, setPressed } from "./dom.js";

/** @typedef {{ keyboard?: { lock(keys: string[]): Promise<void> } }} KeyboardLock */

export function createFullScreenButton() {
  const button = createButton("view.fullScreen", () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => {
      button.disabled = true;
    });
  });
  setPressed(button, false);
  // An iPhone has no full screen for pages.
  button.hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    setPressed(button, document.fullscreenElement !== null);
    if (document.fullscreenElement) {
      // Chromium lets the page keep Esc, which every game uses. Holding it down still leaves.
      /** @type {KeyboardLock} */ (navigator).keyboard?.lock(["Escape"]).catch(() => {});
    }
  });
  return button;
}
