// The player's files in the browser's database.
//
// Only one tab owns them at a time. The database names the owner, and each write checks that name in the same
// transaction, so a tab that has been replaced cannot write, even if it slept through the news.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { DiskFile } from "./fat.ts";

const NAME = "game-night";
/** How long a new tab waits for an open one to answer. */
const ANSWER_TIME_MS = 250;

export interface StoredFile extends DiskFile {
  /** In milliseconds since 1970. */
  modified: number;
}

/** Players' browsers hold this. A change needs a higher version, and an upgrade from this one. */
interface Schema extends DBSchema {
  disk: { key: "files"; value: StoredFile[] };
  tab: { key: "owner"; value: string };
}
const SCHEMA_VERSION = 1;

type Message = "anyone-playing" | "playing" | "taken";

/** Returns whether another tab has the game open. One that the browser has put to sleep does not answer. */
export function isOpenElsewhere(): Promise<boolean> {
  const channel = new BroadcastChannel(NAME);
  return new Promise<boolean>((resolve) => {
    channel.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data === "playing") {
        resolve(true);
      }
    };
    channel.postMessage("anyone-playing" satisfies Message);
    setTimeout(() => resolve(false), ANSWER_TIME_MS);
  }).finally(() => channel.close());
}

export class Storage {
  /** What was stored when this tab became the owner. */
  readonly files: StoredFile[];
  /** Resolves when another tab has become the owner. */
  readonly lost: Promise<void>;

  readonly #database: IDBPDatabase<Schema>;
  readonly #tab: string;
  #giveUp: () => void = () => {};

  /** Makes this tab the owner. */
  static async claim(): Promise<Storage> {
    const database = await openDB<Schema>(NAME, SCHEMA_VERSION, {
      upgrade(database) {
        database.createObjectStore("disk");
        database.createObjectStore("tab");
      },
    });
    const tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const transaction = database.transaction(["disk", "tab"], "readwrite");
    const [files] = await Promise.all([
      transaction.objectStore("disk").get("files"),
      transaction.objectStore("tab").put(tab, "owner"),
      transaction.done,
    ]);
    return new Storage(database, tab, files ?? []);
  }

  private constructor(database: IDBPDatabase<Schema>, tab: string, files: StoredFile[]) {
    this.#database = database;
    this.#tab = tab;
    this.files = files;

    const channel = new BroadcastChannel(NAME);
    this.lost = new Promise((resolve) => {
      this.#giveUp = () => {
        channel.close();
        resolve();
      };
    });
    channel.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data === "anyone-playing") {
        channel.postMessage("playing" satisfies Message);
      } else if (data === "taken") {
        void this.#checkOwner();
      }
    };
    channel.postMessage("taken" satisfies Message);
    document.addEventListener("visibilitychange", () => void this.#checkOwner());
  }

  /** Replaces all the stored files at once, unless another tab has become the owner. */
  async store(files: StoredFile[]): Promise<void> {
    const transaction = this.#database.transaction(["disk", "tab"], "readwrite", { durability: "strict" });
    const write = async () => {
      if ((await transaction.objectStore("tab").get("owner")) === this.#tab) {
        await transaction.objectStore("disk").put(files, "files");
      } else {
        this.#giveUp();
      }
    };
    await Promise.all([write(), transaction.done]);
  }

  async #checkOwner(): Promise<void> {
    // If the database cannot be read, the next write fails and says so.
    const owner = await this.#database.get("tab", "owner").catch(() => this.#tab);
    if (owner !== this.#tab) {
      this.#giveUp();
    }
  }
}
