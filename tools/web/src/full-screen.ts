import { byId, setPressed, showNotice } from "./dom.ts";

/** Chromium lets a page in full screen keep Esc, which every game uses. Holding it down still leaves. */
interface KeyboardLock {
  keyboard?: { lock(keys: string[]): Promise<void> };
}

export function connectFullScreenButton(): void {
  const button = byId("full-screen", HTMLButtonElement);
  // An iPhone has no full screen for pages.
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => showNotice("The browser did not allow full screen."));
  });
  document.addEventListener("fullscreenchange", () => {
    setPressed(button, document.fullscreenElement !== null);
    if (document.fullscreenElement) {
      // If this is refused, Esc leaves full screen as in any other browser.
      (navigator as KeyboardLock).keyboard?.lock(["Escape"]).catch(() => {});
    }
  });
}
