// The PC's speaker, and the Mute button.

import { createButton, setPressed } from "./dom.js";

/** A square wave at full volume is painfully loud. */
const VOLUME = 0.06;
const HIGHEST_AUDIBLE_HERTZ = 20_000;
const AWAKE_TIME_MS = 10_000;

function openAudio() {
  const context = new AudioContext();
  const output = new GainNode(context, { gain: VOLUME });
  output.connect(context.destination);
  return { context, output };
}

export class Speaker {
  button = createButton("view.mute", () => this.setMuted(!this.isMuted));
  isMuted = false;

  /** @type {ReturnType<typeof openAudio> | undefined} */
  #audio;
  /** @type {number | undefined} */
  #sleepTimer;
  /** @type {OscillatorNode | undefined} */
  #oscillator;

  constructor() {
    setPressed(this.button, false);
    // A browser allows sound only after a key or a click.
    for (const type of ["keydown", "click"]) {
      document.addEventListener(type, () => this.#wake(), { capture: true });
    }
  }

  /** @param {boolean} isMuted */
  setMuted(isMuted) {
    this.isMuted = isMuted;
    setPressed(this.button, isMuted);
    this.stop();
  }

  /**
   * Plays a pitch until the next one, or until it is stopped.
   *
   * @param {number} hertz
   */
  play(hertz) {
    if (this.isMuted || !this.#audio) {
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

  stop() {
    this.#oscillator?.stop();
    this.#oscillator = undefined;
  }

  /** Starts the sound card for a while. Even when silent, it takes more CPU than a waiting game does. */
  #wake() {
    if (this.isMuted || typeof AudioContext === "undefined") {
      return;
    }
    this.#audio ??= openAudio();
    const { context } = this.#audio;
    // A machine with no sound card refuses both calls.
    if (context.state !== "running") {
      context.resume().catch(() => {});
    }
    clearTimeout(this.#sleepTimer);
    this.#sleepTimer = setTimeout(() => context.suspend().catch(() => {}), AWAKE_TIME_MS);
  }
}
