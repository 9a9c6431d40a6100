// The player's files. They are all in memory, and each commit copies them to the browser's database.

import { text } from "../view/texts.js";
/** @import { StoredFile } from "./database.js" */
/** @import { OtherTabs } from "./other-tabs.js" */
/** @import { Bytes } from "./program.js" */
import { Database } from "./database.js";
import { byId, messageOf, showNotice } from "./dialogs.js";
import { freeName } from "./file-kinds.js";

const RETRY_INTERVAL_MS = 3000;

/**
 * @param {Uint8Array} first
 * @param {Uint8Array} second
 */
export function areSame(first, second) {
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}

export class PlayerFiles {
  /** @type {Map<string, StoredFile>} */
  #files = new Map();
  #database = new Database();
  #tabs;
  #onLost;
  /** @type {"unread" | "owned" | "lost"} Nothing is written until what the database holds has been read. */
  #state = "unread";
  #changes = 0;
  /** How many of those the browser has stored. */
  #storedChanges = 0;
  #lastCommit = Promise.resolve(true);
  /** @type {number | undefined} */
  #retryTimer;

  /**
   * The first commit reads the files.
   *
   * @param {OtherTabs} tabs
   * @param {() => void} onLost Called when another tab has become their owner.
   */
  constructor(tabs, onLost) {
    this.#tabs = tabs;
    this.#onLost = onLost;
    document.addEventListener("visibilitychange", () => void this.#checkOwner());
    addEventListener("beforeunload", (event) => {
      if (this.#state !== "lost" && this.#storedChanges < this.#changes) {
        event.preventDefault();
      }
    });
  }

  keys() {
    return this.#files.keys();
  }

  all() {
    return [...this.#files.values()];
  }

  /**
   * Returns the file that has this name, in either case.
   *
   * @param {string} name
   */
  find(name) {
    return this.all().find((file) => file.name.toUpperCase() === name.toUpperCase());
  }

  /** @param {string} name */
  get(name) {
    return this.#files.get(name)?.bytes;
  }

  /**
   * @param {string} name
   * @param {Bytes} bytes
   */
  set(name, bytes) {
    this.#files.set(name, { name, bytes, modified: Date.now() });
    this.#changes++;
  }

  /** @param {string} name */
  delete(name) {
    this.#files.delete(name);
    this.#changes++;
  }

  /** Stores the files, and gives whether that worked. After a failure it shows a banner, and tries until it does. */
  commit() {
    this.#lastCommit = this.#lastCommit.then(async () => {
      const banner = byId("storage-warning", HTMLElement);
      clearTimeout(this.#retryTimer);
      try {
        await this.#synchronize();
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        byId("storage-reason", HTMLElement).textContent = `(${isFull ? text("site.storage.full") : messageOf(error)})`;
        banner.hidden = false;
        this.#retryTimer = setTimeout(() => void this.commit(), RETRY_INTERVAL_MS);
        return false;
      }
      banner.hidden = true;
      return this.#state === "owned";
    });
    return this.#lastCommit;
  }

  async #synchronize() {
    if (this.#state === "unread") {
      this.#merge(await this.#database.claim());
      this.#state = "owned";
      this.#tabs.takeOver(() => void this.#checkOwner());
    }
    const changes = this.#changes;
    if (this.#state === "owned" && this.#storedChanges < changes) {
      if (await this.#database.store(this.all())) {
        this.#storedChanges = changes;
      } else {
        this.#giveUp();
      }
    }
  }

  /**
   * If the database could not be read at first, a game may since have made a file that it has too. Both are kept.
   *
   * @param {StoredFile[]} stored
   */
  #merge(stored) {
    const renamed = [];
    const isTaken = (/** @type {string} */ name) =>
      Boolean(this.find(name)) || stored.some((file) => file.name === name);
    for (const file of stored) {
      const own = this.find(file.name);
      if (!own) {
        this.#files.set(file.name, file);
      } else if (!areSame(own.bytes, file.bytes)) {
        const name = freeName(file.name, isTaken);
        this.#files.set(name, { ...file, name });
        renamed.push(text("site.storage.renamed", { file: file.name, newName: name }));
      }
    }
    if (renamed.length > 0) {
      showNotice([text("site.storage.worksAgain"), ...renamed, text("site.storage.useRenamed")].join(" "));
    }
  }

  async #checkOwner() {
    // If the database cannot be read, the next commit fails and says so.
    if (this.#state === "owned" && !(await this.#database.isOwner().catch(() => true))) {
      this.#giveUp();
    }
  }

  #giveUp() {
    this.#state = "lost";
    this.#tabs.leave();
    this.#onLost();
  }
}
