// Copies the player's files to the browser's storage as they are written, and says when that fails.

import { byId, messageOf } from "./dom.ts";
import type { PlayerDisk } from "./player-disk.ts";
import type { Storage } from "./storage.ts";

/** A save is several writes in a row. This gathers them into one copy. */
const DELAY_MS = 50;

export function warnOfStorageFailure(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const warning = byId("storage-warning", HTMLElement);
  warning.textContent =
    "This browser is not keeping your saves. Download them from My files before you close the page. " +
    `(${isFull ? "It is out of space." : messageOf(error)})`;
  warning.hidden = false;
}

export class Autostore {
  readonly #disk: PlayerDisk;
  readonly #storage: Storage | undefined;
  #timer: number | undefined;
  /** Counts the changes to the disk. */
  #changes = 0;
  /** How many of those the browser has stored. */
  #storedChanges = 0;

  /** With no `storage`, it only warns before the page is closed. */
  constructor(disk: PlayerDisk, storage: Storage | undefined) {
    this.#disk = disk;
    this.#storage = storage;
    disk.drive.onWrite = () => {
      this.#changes++;
      this.#timer ??= setTimeout(() => this.storeNow(), DELAY_MS);
    };
    addEventListener("beforeunload", (event) => {
      if (this.#storedChanges < this.#changes) {
        event.preventDefault();
      }
    });
  }

  /** Stores the files as they are now. A failure shows a warning, which stays until a later try succeeds. */
  async storeNow(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const changes = ++this.#changes;
    if (!this.#storage) {
      return;
    }
    try {
      await this.#storage.store([...this.#disk.ownFiles(), ...this.#disk.leftOut]);
    } catch (error) {
      warnOfStorageFailure(error);
      return;
    }
    if (this.#storedChanges === 0) {
      // Asks the browser not to clear them when it is short of space. It may refuse, and only HTTPS can ask.
      void navigator.storage?.persist?.();
    }
    this.#storedChanges = changes;
    byId("storage-warning", HTMLElement).hidden = true;
  }
}
