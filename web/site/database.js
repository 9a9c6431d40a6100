// The browser's database of the player's files.
//
// Only one tab owns them at a time. The database names the owner, and each write checks that name in the same
// transaction, so a tab that has been replaced cannot write, even if it slept through the news.

import { text } from "../view/texts.js";

/** @typedef {{ name: string, bytes: import("./program.js").Bytes, modified: number }} StoredFile */

/** Players' browsers hold this: "files" in the store "disk", and "owner" in "tab". A change needs a higher version. */
const NAME = "game-night";
const VERSION = 1;
/** A browser's database can stop answering, and the game must not stop with it. */
const TIMEOUT_MS = 10_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function inTime(work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(text("site.storage.silent"))), TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export class Database {
  #tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {IDBDatabase | undefined} */
  #connection;

  /**
   * Makes this tab the owner, and returns the files.
   *
   * @returns {Promise<StoredFile[]>}
   */
  claim() {
    return this.#transact("readwrite", async (disk, tab) => {
      tab.put(this.#tab, "owner");
      return (await resultOf(disk.get("files"))) ?? [];
    });
  }

  /**
   * Replaces all the files at once, unless another tab has become the owner. Returns whether it did.
   *
   * @param {StoredFile[]} files
   */
  store(files) {
    return this.#transact("readwrite", async (disk, tab) => {
      const isOwner = await this.#owns(tab);
      if (isOwner) {
        tab.put(this.#tab, "owner");
        disk.put(files, "files");
      }
      return isOwner;
    });
  }

  isOwner() {
    return this.#transact("readonly", (_, tab) => this.#owns(tab));
  }

  /**
   * There is no owner after the browser has cleared the database.
   *
   * @param {IDBObjectStore} tab
   */
  async #owns(tab) {
    return [this.#tab, undefined].includes(await resultOf(tab.get("owner")));
  }

  /**
   * Gives the result of `work` once its writes are on the disk.
   *
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(disk: IDBObjectStore, tab: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    try {
      this.#connection ??= await inTime(open());
      const transaction = this.#connection.transaction(["disk", "tab"], mode, { durability: "strict" });
      const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error(text("site.storage.noReason")));
      });
      const working = work(transaction.objectStore("disk"), transaction.objectStore("tab"));
      const [result] = await inTime(Promise.all([working, done]));
      return result;
    } catch (error) {
      // The browser may have dropped the connection, so the next try makes another.
      this.#connection?.close();
      this.#connection = undefined;
      throw error;
    }
  }
}

function open() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("disk");
    request.result.createObjectStore("tab");
  };
  return resultOf(request);
}
