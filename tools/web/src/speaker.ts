// The PC's speaker, and the Mute button.

import { byId, setPressed } from "./dom.ts";

/** A square wave at full volume is painfully loud. */
const VOLUME = 0.06;
const HIGHEST_AUDIBLE_HERTZ = 20_000;
const MUTED_SETTING = "game-night-muted";
const AWAKE_TIME_MS = 10_000;

interface Audio {
  context: AudioContext;
  output: AudioNode;
}

function openAudio(): Audio {
  const context = new AudioContext();
  const output = new GainNode(context, { gain: VOLUME });
  output.connect(context.destination);
  return { context, output };
}

export class Speaker {
  #audio: Audio | undefined;
  #sleepTimer: number | undefined;
  #oscillator: OscillatorNode | undefined;
  #isMuted = false;

  constructor() {
    const button = byId("mute", HTMLButtonElement);
    try {
      this.#isMuted = localStorage.getItem(MUTED_SETTING) === "true";
    } catch {
      // The browser stores nothing for this page, and a banner says so.
    }
    setPressed(button, this.#isMuted);
    button.addEventListener("click", () => {
      this.#isMuted = !this.#isMuted;
      setPressed(button, this.#isMuted);
      this.play();
      try {
        localStorage.setItem(MUTED_SETTING, String(this.#isMuted));
      } catch {
        // It stays muted until the page is closed.
      }
    });
    // A browser allows sound only after a key or a click.
    for (const type of ["keydown", "click"]) {
      document.addEventListener(type, () => this.#wake(), { capture: true });
    }
  }

  /** Plays a pitch until the next call. With none, it is silent. */
  play(hertz?: number): void {
    if (hertz === undefined || this.#isMuted || !this.#audio) {
      this.#oscillator?.stop();
      this.#oscillator = undefined;
      return;
    }
    this.#wake();
    if (!this.#oscillator) {
      this.#oscillator = new OscillatorNode(this.#audio.context, { type: "square" });
      this.#oscillator.connect(this.#audio.output);
      this.#oscillator.start();
    }
    this.#oscillator.frequency.value = Math.min(hertz, HIGHEST_AUDIBLE_HERTZ);
  }

  /** Starts the sound card for a while. Even when silent, it takes more CPU than the idle PC does. */
  #wake(): void {
    if (this.#isMuted) {
      return;
    }
    this.#audio ??= openAudio();
    const { context } = this.#audio;
    if (context.state !== "running") {
      void context.resume();
    }
    clearTimeout(this.#sleepTimer);
    this.#sleepTimer = setTimeout(() => void context.suspend(), AWAKE_TIME_MS);
  }
}
