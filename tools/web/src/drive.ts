/** A floppy, in the form that v86 takes for a disk of one's own. */
export class Drive {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Called after the PC has read or written sectors. */
  onAccess: () => void = () => {};
  /** Called after the PC has written sectors. */
  onWrite: () => void = () => {};
  /** v86 sets this before it calls `load`. */
  onload: (event: object) => void = () => {};

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    this.bytes = bytes;
  }

  get byteLength(): number {
    return this.bytes.length;
  }

  load(): void {
    this.onload({});
  }

  get(start: number, length: number, done: (sectors: Uint8Array) => void): void {
    this.onAccess();
    done(this.bytes.subarray(start, start + length));
  }

  set(start: number, sectors: Uint8Array, done: () => void): void {
    this.bytes.set(sectors, start);
    this.onAccess();
    this.onWrite();
    done();
  }
}
