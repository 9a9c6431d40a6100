// Adding a file from the player's device.

import { currentLocale, text } from "../view/texts.js";
/** @import { Placement } from "./file-kinds.js" */
/** @import { PlayerFiles } from "./player-files.js" */
/** @import { Bytes } from "./program.js" */
import { ask, messageOf } from "./dialogs.js";
import { describe, extensionOf, freeName, MONOPOLY_SLOTS, placementOf, plainName } from "./file-kinds.js";
import { areSame } from "./player-files.js";
import { runJob } from "./program.js";

const KB = 1024;
/** Every save stores all the files again, so there must not be too much of them. */
const ROOM_FOR_TEXTS = 4 * KB * KB;
/** Twice the largest image that Game Night comes on. */
const MAX_IMAGE_SIZE = 32 * KB * KB;

/** @typedef {{ isRefused: boolean, message: string }} Outcome */
/** @typedef {{ signature: string, isWhole: boolean }} Save One of its two records is damaged unless it is whole. */

/** @param {number} bytes */
export function kilobytes(bytes) {
  return text("site.files.size", { number: Math.ceil(bytes / KB).toLocaleString(currentLocale()) });
}

/**
 * @param {string} name
 * @param {unknown} reason
 * @returns {Outcome}
 */
function refusal(name, reason) {
  return { isRefused: true, message: text("site.add.refused", { file: plainName(name), reason: messageOf(reason) }) };
}

/**
 * @param {number} size
 * @param {number} room
 */
function tooLarge(size, room) {
  const wholeKilobytes = Math.floor(Math.max(0, room) / KB) * KB;
  return new Error(text("site.add.reason.tooLarge", { size: kilobytes(size), room: kilobytes(wholeKilobytes) }));
}

export class FileAdder {
  #program;
  #files;

  /**
   * @param {WebAssembly.Module} program
   * @param {PlayerFiles} files
   */
  constructor(program, files) {
    this.#program = program;
    this.#files = files;
  }

  /**
   * Adds a file, or the player's files from a disk image. Returns what became of each.
   *
   * @param {File} upload
   */
  async add(upload) {
    /** @type {Map<string, Bytes>} */
    const found = new Map();
    /** @type {Outcome[]} */
    const outcomes = [];
    try {
      const unreadable = await this.#read(upload, found);
      outcomes.push(...unreadable.map((name) => refusal(name, text("site.add.reason.unreadableOnDisk"))));
    } catch (error) {
      return [refusal(upload.name, error)];
    }
    for (const [name, bytes] of found) {
      try {
        outcomes.push({ isRefused: false, message: await this.#put(name, bytes) });
      } catch (error) {
        outcomes.push(refusal(name, error));
      }
    }
    return outcomes;
  }

  /**
   * Returns the names of any files on an image that cannot be read.
   *
   * @param {File} upload
   * @param {Map<string, Bytes>} found Takes the others.
   * @returns {Promise<string[]>}
   */
  async #read(upload, found) {
    const isImage = ["IMG", "IMA"].includes(extensionOf(upload.name));
    const limit = isImage ? MAX_IMAGE_SIZE : ROOM_FOR_TEXTS;
    if (upload.size > limit) {
      throw tooLarge(upload.size, isImage ? limit : this.#room());
    }
    const contents = await upload.arrayBuffer().catch(() => {
      throw new Error(text("site.add.reason.unreadable"));
    });
    if (!isImage) {
      found.set(upload.name, new Uint8Array(contents));
      return [];
    }
    /** @type {string[] | null} */
    const unreadable = await runJob(this.#program, "read_floppy", { files: found, input: new Uint8Array(contents) });
    if (!unreadable) {
      throw new Error(text("site.add.reason.notADisk"));
    }
    if (found.size + unreadable.length === 0) {
      throw new Error(text("site.add.reason.emptyDisk"));
    }
    return unreadable;
  }

  /**
   * Returns a sentence about what was done.
   *
   * @param {string} name
   * @param {Bytes} bytes
   */
  async #put(name, bytes) {
    if (bytes.length === 0) {
      throw new Error(text("site.add.reason.empty"));
    }
    /** @type {Save | null} */
    const save = await runJob(this.#program, "check_save", { files: new Map([["SAVE.TMP", bytes]]) });
    const placement = placementOf(name, save?.signature);
    // A floppy has a text under its short name.
    const isLike = (/** @type {string} */ other) =>
      placement.kind === "text" ? extensionOf(other) === extensionOf(name) : placement.names.includes(other);
    const copy = this.#files.all().find((own) => isLike(own.name) && areSame(own.bytes, bytes));
    if (copy) {
      return text("site.add.isHere", { file: plainName(name), oldName: copy.name });
    }
    if (!save && bytes.length > this.#room()) {
      throw tooLarge(bytes.length, this.#room());
    }
    const newName = placement.kind === "slot" ? this.#freeSlot(placement) : await this.#agreeOnName(placement, save);
    this.#files.set(newName, bytes);
    const key = newName === name ? "site.add.added" : "site.add.addedAs";
    return text(key, { file: plainName(name), newName, kind: describe(newName) });
  }

  /**
   * @param {Placement} placement
   * @param {Save | null} save
   */
  async #agreeOnName({ kind, names: [name] }, save) {
    const old = this.#files.find(name);
    if (!old) {
      return name;
    }
    if (save && !save.isWhole) {
      throw new Error(text("site.add.reason.partlyDamaged", { file: old.name }));
    }
    const question = text("site.add.askReplace", { file: old.name, kind: describe(old.name) });
    const answer = await ask(
      question,
      kind === "text"
        ? ["site.add.cancel", "site.add.keepBoth", "site.add.replace"]
        : ["site.add.cancel", "site.add.replace"],
    );
    if (answer === "site.add.cancel") {
      throw new Error(text("site.add.reason.keptOld", { file: old.name }));
    }
    return answer === "site.add.replace" ? old.name : freeName(name, (other) => this.#files.find(other) !== undefined);
  }

  /** @param {Placement} placement */
  #freeSlot({ names }) {
    const name = names.find((slot) => !this.#files.find(slot));
    if (name === undefined) {
      throw new Error(text("site.add.reason.noSlot", { count: MONOPOLY_SLOTS.length }));
    }
    return name;
  }

  #room() {
    return this.#files.all().reduce((room, { bytes }) => room - bytes.length, ROOM_FOR_TEXTS);
  }
}
