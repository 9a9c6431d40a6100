// What the tabs that have the game open tell each other.

/** How long a new tab waits for an open one to answer. */
const ANSWER_TIME_MS = 150;

/** @typedef {"anyone-playing" | "playing" | "taken"} Message */

export class OtherTabs {
  /** @type {BroadcastChannel | undefined} */
  #channel;

  constructor() {
    try {
      this.#channel = new BroadcastChannel("game-night");
    } catch {
      // Firefox refuses when cookies are blocked. Then no tab can store anything either.
    }
  }

  /**
   * Returns whether another tab has the game open. One that the browser has put to sleep does not answer.
   *
   * @returns {Promise<boolean>}
   */
  isAnyPlaying() {
    return new Promise((resolve) => {
      this.#on("playing", () => resolve(true));
      this.#post("anyone-playing");
      setTimeout(() => resolve(false), ANSWER_TIME_MS);
    });
  }

  /**
   * Says that this tab has the game now.
   *
   * @param {() => void} onTaken Called when another tab says the same.
   */
  takeOver(onTaken) {
    this.#on("anyone-playing", () => this.#post("playing"));
    this.#on("taken", onTaken);
    this.#post("taken");
  }

  leave() {
    this.#channel?.close();
  }

  /**
   * @param {Message} message
   * @param {() => void} action
   */
  #on(message, action) {
    this.#channel?.addEventListener("message", ({ data }) => data === message && action());
  }

  /** @param {Message} message */
  #post(message) {
    this.#channel?.postMessage(message);
  }
}
