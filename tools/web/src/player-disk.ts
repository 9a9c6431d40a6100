// The floppy in the PC: the site's own image, with the player's files on it.
//
// The browser stores only the player's files, and each visit puts them on a fresh image. So carrying them to a newer
// release is no different from any other visit.

import { Drive } from "./drive.ts";
import { type DiskFile, DiskFullError, type Fat } from "./fat.ts";
import { freeName } from "./file-names.ts";
import type { StoredFile } from "./storage.ts";

export function haveSameBytes(first: DiskFile, second: DiskFile): boolean {
  return first.bytes.length === second.bytes.length && first.bytes.every((byte, index) => byte === second.bytes[index]);
}

export class PlayerDisk {
  readonly drive: Drive;
  /** The player's files that did not fit on this release's floppy. They stay in the browser. */
  leftOut: StoredFile[] = [];

  readonly #fat: Fat;
  readonly #shipped: Map<string, DiskFile>;
  /** The player's files on the floppy, when they were last read. */
  #known = new Map<string, StoredFile>();

  constructor(fat: Fat, image: Uint8Array<ArrayBuffer>) {
    this.drive = new Drive(image);
    this.#fat = fat;
    this.#shipped = new Map(fat.readAll(image).map((file) => [file.name, file]));
  }

  /** Puts stored files on the floppy. Returns a sentence about each one that could not go on as it was. */
  restore(files: StoredFile[]): string[] {
    const problems: string[] = [];
    const storedNames = new Set(files.map((file) => file.name));
    const isInUse = (name: string) => this.isShipped(name) || this.#known.has(name);
    // The smallest go first, so that a long list cannot keep a save off the disk.
    for (const file of files.toSorted((first, second) => first.bytes.length - second.bytes.length)) {
      const name = freeName(file.name, (other) => isInUse(other) || (other !== file.name && storedNames.has(other)));
      try {
        this.write({ name, bytes: file.bytes });
      } catch (error) {
        const reason = error instanceof DiskFullError ? "no longer fits on the disk" : "could not be put on the disk";
        problems.push(`${file.name} ${reason}. You can still download it from My files.`);
        this.leftOut.push(file);
        continue;
      }
      this.#known.set(name, { ...file, name });
      if (name !== file.name) {
        problems.push(`Your ${file.name} is now ${name}, because the disk has another file with that name.`);
      }
    }
    return problems;
  }

  /** Returns whether Game Night comes with a file of this name. */
  isShipped(name: string): boolean {
    return this.#shipped.has(name);
  }

  /**
   * Returns the player's files on the floppy. The PC may be in the middle of a save, but it writes whole sectors in
   * order, so this finds only what a power cut could also leave.
   */
  ownFiles(): StoredFile[] {
    const own: StoredFile[] = [];
    for (const file of this.#fat.readAll(this.drive.bytes)) {
      const shipped = this.#shipped.get(file.name);
      if (!shipped || !haveSameBytes(file, shipped)) {
        const known = this.#known.get(file.name);
        own.push(known && haveSameBytes(file, known) ? known : { ...file, modified: Date.now() });
      }
    }
    this.#known = new Map(own.map((file) => [file.name, file]));
    return own;
  }

  freeSpace(): number {
    return this.#fat.freeSpace(this.drive.bytes);
  }

  /** Creates or replaces a file, whole or not at all. It fails unless `bytesToSpare` stay free. */
  write(file: DiskFile, bytesToSpare = 0): void {
    const copy = this.drive.bytes.slice();
    this.#fat.write(copy, file);
    if (this.#fat.freeSpace(copy) < bytesToSpare) {
      throw new DiskFullError("the disk is nearly full");
    }
    this.drive.bytes.set(copy);
  }

  delete(file: StoredFile): void {
    if (this.leftOut.includes(file)) {
      this.leftOut = this.leftOut.filter((other) => other !== file);
    } else {
      this.#fat.delete(this.drive.bytes, file.name);
    }
  }
}
