// Putting a file from the player's computer on the floppy.

import { ask, messageOf } from "./dom.ts";
import { type DiskFile, DiskFullError, type Fat } from "./fat.ts";
import { describe, extensionOf, freeName, MONOPOLY_SLOTS, type Placement, placementOf } from "./file-names.ts";
import type { Pc } from "./pc.ts";
import { haveSameBytes, type PlayerDisk } from "./player-disk.ts";

const KB = 1024;
/** Lists and boards must leave this much free, so that every game can still be saved. */
const SPACE_FOR_SAVES = 100 * KB;
/** Twice the largest image that Game Night comes on. */
const MAX_IMAGE_SIZE = 32 * KB * KB;
const MAX_SHOWN_NAME_LENGTH = 80;

export interface Outcome {
  isRefused: boolean;
  message: string;
}

export function kilobytes(bytes: number): string {
  return `${Math.ceil(bytes / KB).toLocaleString("en-US")} KB`;
}

/** Quotes a name from outside, without the characters that could hide or reorder the text around it. */
function quoted(name: string): string {
  const characters = [...name.replace(/\p{C}/gu, "?")];
  const ending = characters.length > MAX_SHOWN_NAME_LENGTH ? "…" : "";
  return `“${characters.slice(0, MAX_SHOWN_NAME_LENGTH).join("")}${ending}”`;
}

function refusal(name: string, error: unknown): Outcome {
  return { isRefused: true, message: `${quoted(name)} was not added: ${messageOf(error)}.` };
}

export class FileAdder {
  readonly #pc: Pc;
  readonly #disk: PlayerDisk;
  readonly #fat: Fat;

  constructor(pc: Pc, disk: PlayerDisk, fat: Fat) {
    this.#pc = pc;
    this.#disk = disk;
    this.#fat = fat;
  }

  /** Adds a file, or the player's files from a disk image. Returns what became of each. */
  async add(upload: File): Promise<Outcome[]> {
    let files: DiskFile[];
    try {
      files = await this.#read(upload);
    } catch (error) {
      return [refusal(upload.name, error)];
    }
    const outcomes: Outcome[] = [];
    for (const file of files) {
      try {
        outcomes.push({ isRefused: false, message: `${quoted(file.name)} ${await this.#put(file)}` });
      } catch (error) {
        outcomes.push(refusal(file.name, error));
      }
    }
    return outcomes;
  }

  async #read(upload: File): Promise<DiskFile[]> {
    const isImage = ["IMG", "IMA"].includes(extensionOf(upload.name));
    if (upload.size > (isImage ? MAX_IMAGE_SIZE : this.#disk.drive.byteLength)) {
      throw this.#tooLarge(upload.size);
    }
    const contents = await upload.arrayBuffer().catch(() => {
      throw new Error("it could not be read. If it is a folder, add the files in it");
    });
    const bytes = new Uint8Array(contents);
    if (!isImage) {
      return [{ name: upload.name, bytes }];
    }
    const files = this.#fat.readAll(bytes).filter(({ name }) => !this.#disk.isShipped(name) && !name.startsWith("."));
    if (files.length === 0) {
      throw new Error("that disk has no saves or word lists on it");
    }
    return files;
  }

  /** Returns the end of a sentence about what was done. */
  async #put(file: DiskFile): Promise<string> {
    const placement = placementOf(file);
    const copy = this.#disk.ownFiles().find((own) => haveSameBytes(own, file) && namesOf(placement).includes(own.name));
    if (copy) {
      return `is on the disk already, as ${copy.name}.`;
    }
    const agreedName = placement.kind === "monopoly" ? undefined : await this.#agreeOnName(placement);
    return this.#pc.whenDriveIsIdle(() => {
      // A slot is chosen only now, because the game may just have filled one.
      const name = agreedName ?? this.#freeSlot(placement);
      try {
        this.#disk.write({ name, bytes: file.bytes }, placement.kind === "text" ? SPACE_FOR_SAVES : 0);
      } catch (error) {
        const isForLackOfSpace = error instanceof DiskFullError && file.bytes.length > this.#room();
        throw isForLackOfSpace ? this.#tooLarge(file.bytes.length) : error;
      }
      return `is now on the disk as ${name} (${describe(name)}). If its game is open, leave it and start it again.`;
    });
  }

  async #agreeOnName({ kind, name }: Exclude<Placement, { kind: "monopoly" }>): Promise<string> {
    const ownNames = this.#disk.ownFiles().map((own) => own.name);
    const otherName = freeName(name, (other) => this.#disk.isShipped(other) || ownNames.includes(other));
    if (!ownNames.includes(name)) {
      return otherName;
    }
    const question = `The disk already has a different ${name} (${describe(name)}). Replace it with this one?`;
    const answer = await ask(question, kind === "text" ? ["Cancel", "Keep both", "Replace"] : ["Cancel", "Replace"]);
    if (answer === "Cancel") {
      throw new Error(`you kept the old ${name}`);
    }
    return answer === "Replace" ? name : otherName;
  }

  #freeSlot(placement: Placement): string {
    const ownNames = this.#disk.ownFiles().map((own) => own.name);
    const name = namesOf(placement).find((slot) => !ownNames.includes(slot));
    if (name === undefined) {
      throw new Error(`all ${MONOPOLY_SLOTS.length} Monopoly slots are in use. Delete one of those games first`);
    }
    return name;
  }

  #room(): number {
    return Math.max(0, this.#disk.freeSpace() - SPACE_FOR_SAVES);
  }

  #tooLarge(size: number): Error {
    const room = Math.floor(this.#room() / KB) * KB;
    return new Error(`it is too large. It is ${kilobytes(size)}, and the disk has room for ${kilobytes(room)}`);
  }
}

function namesOf(placement: Placement): string[] {
  return placement.kind === "monopoly" ? placement.names : [placement.name];
}
