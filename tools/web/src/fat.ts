// The files in the root directory of a disk image, through the FatFs library.

import * as FatFs from "js-fatfs";

const SECTOR_SIZE = 512;

export interface DiskFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** There is no space on the disk, or in its directory. */
export class DiskFullError extends Error {}

function check(result: number): void {
  if (result === FatFs.FR_NO_FILESYSTEM) {
    throw new Error("it is not a DOS disk");
  }
  if (result !== FatFs.FR_OK) {
    throw new Error(`the disk is damaged (FatFs error ${result})`);
  }
}

/** Gives FatFs the sectors of an image. */
class ImageDevice implements FatFs.DiskIO {
  image: Uint8Array = new Uint8Array();

  initialize(): number {
    return FatFs.RES_OK;
  }

  status(): number {
    return FatFs.RES_OK;
  }

  ioctl(library: FatFs.FatFs, _drive: number, command: number, result: number): number {
    if (command === FatFs.GET_SECTOR_SIZE) {
      library.setValue(result, SECTOR_SIZE, "i16");
    }
    return FatFs.RES_OK;
  }

  read(library: FatFs.FatFs, _drive: number, buffer: number, first: number, count: number): number {
    const sectors = this.image.subarray(first * SECTOR_SIZE, (first + count) * SECTOR_SIZE);
    library.HEAPU8.set(sectors, buffer);
    return sectors.length === count * SECTOR_SIZE ? FatFs.RES_OK : FatFs.RES_ERROR;
  }

  write(library: FatFs.FatFs, _drive: number, buffer: number, first: number, count: number): number {
    this.image.set(library.HEAPU8.subarray(buffer, buffer + count * SECTOR_SIZE), first * SECTOR_SIZE);
    return FatFs.RES_OK;
  }
}

export class Fat {
  readonly #library: FatFs.FatFs;
  readonly #device: ImageDevice;
  // Addresses of structures in the library's memory.
  readonly #volume: number;
  readonly #directory: number;
  readonly #entry: number;
  readonly #file: number;
  readonly #sector: number;
  readonly #count: number;

  static async create(wasmBinary: ArrayBuffer): Promise<Fat> {
    const options = { diskio: new ImageDevice(), codepage: 437, wasmBinary };
    return new Fat(await FatFs.create(options), options.diskio);
  }

  private constructor(library: FatFs.FatFs, device: ImageDevice) {
    this.#library = library;
    this.#device = device;
    this.#volume = library.malloc(FatFs.sizeof_FATFS);
    this.#directory = library.malloc(FatFs.sizeof_DIR);
    this.#entry = library.malloc(FatFs.sizeof_FILINFO);
    this.#file = library.malloc(FatFs.sizeof_FIL);
    this.#sector = library.malloc(SECTOR_SIZE);
    this.#count = library.malloc(Uint32Array.BYTES_PER_ELEMENT);
  }

  /** Returns every file that is not hidden. */
  readAll(image: Uint8Array): DiskFile[] {
    const library = this.#mount(image);
    const files: DiskFile[] = [];
    let totalSize = 0;
    check(library.f_opendir(this.#directory, "/"));
    for (;;) {
      check(library.f_readdir(this.#directory, this.#entry));
      const name = library.FILINFO_fname(this.#entry);
      if (name === "") {
        return files;
      }
      if (library.FILINFO_fattrib(this.#entry) & (FatFs.AM_DIR | FatFs.AM_HID)) {
        continue;
      }
      const size = library.FILINFO_fsize(this.#entry) >>> 0;
      totalSize += size;
      if (totalSize > image.length) {
        throw new Error("the disk is damaged: its files are larger than it is");
      }
      files.push({ name, bytes: this.#read(name, size) });
    }
  }

  /** Creates or replaces a file. After a failure the image may hold part of it. */
  write(image: Uint8Array, { name, bytes }: DiskFile): void {
    const library = this.#mount(image);
    const opened = library.f_open(this.#file, name, FatFs.FA_WRITE | FatFs.FA_CREATE_ALWAYS);
    if (opened === FatFs.FR_DENIED) {
      throw new DiskFullError("the disk cannot hold any more files");
    }
    check(opened);
    for (let start = 0; start < bytes.length; start += SECTOR_SIZE) {
      const part = bytes.subarray(start, start + SECTOR_SIZE);
      library.HEAPU8.set(part, this.#sector);
      check(library.f_write(this.#file, this.#sector, part.length, this.#count));
      if (library.getValue(this.#count, "i32") < part.length) {
        throw new DiskFullError("the disk is full");
      }
    }
    check(library.f_close(this.#file));
  }

  delete(image: Uint8Array, name: string): void {
    check(this.#mount(image).f_unlink(name));
  }

  /** Returns the bytes that are free on a 1.44 MB floppy, where a cluster is one sector. */
  freeSpace(image: Uint8Array): number {
    const library = this.#mount(image);
    // It also returns the volume's address, which goes in the spare sector.
    check(library.f_getfree("", this.#count, this.#sector));
    return library.getValue(this.#count, "i32") * SECTOR_SIZE;
  }

  /** Each operation mounts afresh, because the PC changes the image behind the library's cache. */
  #mount(image: Uint8Array): FatFs.FatFs {
    const MOUNT_NOW = 1;
    this.#device.image = image;
    check(this.#library.f_mount(this.#volume, "", MOUNT_NOW));
    return this.#library;
  }

  #read(name: string, size: number): Uint8Array<ArrayBuffer> {
    const library = this.#library;
    const bytes = new Uint8Array(size);
    check(library.f_open(this.#file, name, FatFs.FA_READ));
    for (let start = 0; start < size; start += SECTOR_SIZE) {
      const length = Math.min(SECTOR_SIZE, size - start);
      check(library.f_read(this.#file, this.#sector, length, this.#count));
      bytes.set(library.HEAPU8.subarray(this.#sector, this.#sector + length), start);
    }
    check(library.f_close(this.#file));
    return bytes;
  }
}
