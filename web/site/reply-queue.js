/** The view's replies that the program has not yet taken. */
export class ReplyQueue {
  /** @type {string[]} */
  #replies = [];
  #wake = () => {};

  /** @param {string} reply */
  push(reply) {
    this.#replies.push(reply);
    this.#wake();
  }

  /**
   * Gives the next reply, or nothing if the time passes first.
   *
   * @param {number} milliseconds It may be infinite.
   */
  async next(milliseconds) {
    if (this.#replies.length === 0) {
      await new Promise((resolve) => {
        const timer = Number.isFinite(milliseconds) ? setTimeout(resolve, Math.ceil(milliseconds)) : undefined;
        this.#wake = () => resolve(clearTimeout(timer));
      });
    }
    return this.#replies.shift();
  }
}
