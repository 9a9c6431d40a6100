// Adding a file from the player's device.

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
  return `${Math.ceil(bytes / KB).toLocaleString("en-US")} KB`;
}

/**
 * @param {string} name
 * @param {unknown} reason
 * @returns {Outcome}
 */
function refusal(name, reason) {
  return { isRefused: true, message: `“${plainName(name)}” was not added: ${messageOf(reason)}.` };
}

/**
 * @param {number} size
 * @param {number} room
 */
function tooLarge(size, room) {
  const wholeKilobytes = Math.floor(Math.max(0, room) / KB) * KB;
  return new Error(`it is too large. It is ${kilobytes(size)}, and there is room for ${kilobytes(wholeKilobytes)}`);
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
      outcomes.push(...unreadable.map((name) => refusal(name, "it cannot be read from that disk")));
    } catch (error) {
      return [refusal(upload.name, error)];
    }
    for (const [name, bytes] of found) {
      try {
        outcomes.push({ isRefused: false, message: `“${plainName(name)}” ${await this.#put(name, bytes)}` });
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
      throw new Error("it could not be read. If it is a folder, add the files in it");
    });
    if (!isImage) {
      found.set(upload.name, new Uint8Array(contents));
      return [];
    }
    /** @type {string[]} */
    const unreadable = await runJob(this.#program, "read_floppy", { files: found, input: new Uint8Array(contents) });
    if (found.size + unreadable.length === 0) {
      throw new Error("that disk has no saves or word lists on it");
    }
    return unreadable;
  }

  /**
   * Returns the end of a sentence about what was done.
   *
   * @param {string} name
   * @param {Bytes} bytes
   */
  async #put(name, bytes) {
    if (bytes.length === 0) {
      throw new Error("it is empty");
    }
    /** @type {Save | null} */
    const save = await runJob(this.#program, "check_save", { files: new Map([["SAVE.TMP", bytes]]) });
    const placement = placementOf(name, save?.signature);
    // A floppy has a text under its short name.
    const isLike = (/** @type {string} */ other) =>
      placement.kind === "text" ? extensionOf(other) === extensionOf(name) : placement.names.includes(other);
    const copy = this.#files.all().find((own) => isLike(own.name) && areSame(own.bytes, bytes));
    if (copy) {
      return `is here already, as ${copy.name}.`;
    }
    if (!save && bytes.length > this.#room()) {
      throw tooLarge(bytes.length, this.#room());
    }
    const newName = placement.kind === "slot" ? this.#freeSlot(placement) : await this.#agreeOnName(placement, save);
    this.#files.set(newName, bytes);
    const renaming = newName === name ? "" : ` as ${newName}`;
    return `is added${renaming} (${describe(newName)}). If its game is open, leave it and start it again.`;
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
      throw new Error(`part of it is damaged, so it does not replace your ${old.name}`);
    }
    const question = `You already have a different ${old.name} (${describe(old.name)}). Replace it with this one?`;
    const answer = await ask(question, kind === "text" ? ["Cancel", "Keep both", "Replace"] : ["Cancel", "Replace"]);
    if (answer === "Cancel") {
      throw new Error(`you kept the old ${old.name}`);
    }
    return answer === "Replace" ? old.name : freeName(name, (other) => this.#files.find(other) !== undefined);
  }

  /** @param {Placement} placement */
  #freeSlot({ names }) {
    const name = names.find((slot) => !this.#files.find(slot));
    if (name === undefined) {
      throw new Error(`all ${MONOPOLY_SLOTS.length} Monopoly slots are in use. Delete one of those games first`);
    }
    return name;
  }

  #room() {
    return this.#files.all().reduce((room, { bytes }) => room - bytes.length, ROOM_FOR_TEXTS);
  }
}
