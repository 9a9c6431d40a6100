// The WebSocket to the host, which opens again whenever it is lost. src/platform/terminal/link/server/socket.rs is the
// other end.

/** @typedef {"otherVersion" | "busy" | "replaced" | "left" | "hostStopped"} Ending Why the host closed the socket. */
/** @typedef {"connected" | "lost" | Ending} State */

/**
 * @typedef {object} Listener
 * @property {(message: string) => void} onViewMessage
 * @property {(isTurn: boolean) => void} onTurn
 * @property {(state: State) => void} onState
 */

/** The host sends something every two seconds. A socket can die with no event, as when a phone changes network. */
const SILENCE_LIMIT_MS = 6000;
const RETRY_INTERVAL_MS = 1000;
/** After these, connecting again would undo what the player did, or would fail again. */
const FINAL_ENDINGS = ["otherVersion", "replaced", "left"];

export class Connection {
  #greeting;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Ending | undefined} */
  #ending;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {() => { version: string, code: string, secret: string, language: string }} greeting
   * @param {Listener} listener
   */
  constructor(greeting, listener) {
    this.#greeting = greeting;
    this.#listener = listener;
    // A phone that wakes would take seconds to find that its socket is dead.
    const wake = () => {
      if (!document.hidden && !this.#hasEndedForGood()) {
        this.open();
      }
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /** Opens a socket, in place of any other. */
  open() {
    this.#close();
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(JSON.stringify(this.#greeting()));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    if (this.#hasEndedForGood()) {
      this.#ending = undefined;
    }
    this.#schedule(() => this.#retry(), SILENCE_LIMIT_MS);
  }

  /**
   * A reply is never kept for later, when it might answer another question.
   *
   * @param {string} reply
   */
  send(reply) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(reply);
    }
  }

  /** @param {string} text */
  #receive(text) {
    /** @type {{ ended?: Ending, isTurn?: boolean }} */
    const notice = JSON.parse(text);
    this.#ending = notice.ended;
    if (notice.ended) {
      this.#retry();
      return;
    }
    this.#schedule(() => this.#retry(), SILENCE_LIMIT_MS);
    this.#listener.onState("connected");
    if (notice.isTurn === undefined) {
      this.#listener.onViewMessage(text);
    } else {
      this.#listener.onTurn(notice.isTurn);
    }
  }

  #retry() {
    this.#close();
    this.#listener.onState(this.#ending ?? "lost");
    if (!this.#hasEndedForGood()) {
      this.#schedule(() => this.open(), RETRY_INTERVAL_MS);
    }
  }

  #hasEndedForGood() {
    return FINAL_ENDINGS.some((ending) => ending === this.#ending);
  }

  /**
   * @param {() => void} action
   * @param {number} delayMs
   */
  #schedule(action, delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
  }
}
