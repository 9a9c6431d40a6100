// The emulated PC. Only this file uses v86, whose version is pinned because some of what it uses is undocumented.

import { V86, type V86Image } from "v86";
import type { Drive } from "./drive.ts";

export const COLUMNS = 80;
export const ROWS = 25;

const MEGABYTE = 1024 * 1024;
/** The frequency that the speaker's timer divides, in hertz. */
const TIMER_FREQUENCY = 1_193_182;

// Addresses in the BIOS data area.
const BIOS_DATA = 0x400;
const KEY_BUFFER_HEAD = 0x41a;
const KEY_BUFFER_TAIL = 0x41c;
const TICKS = 0x46c;
// The BIOS's ring of keys, as offsets from BIOS_DATA.
const KEY_BUFFER_START = 0x1e;
const KEY_BUFFER_END = 0x3e;

/** A scan code that changes nothing. Its interrupt wakes a waiting game, which would otherwise sleep until a tick. */
const RELEASE_SHIFT = 0xaa;
/** The kernel stops trusting its cache after 18 ticks with no drive work, since the disk may have been changed. */
const TICKS_TO_CHANGE_DISK = 20;
const POLL_INTERVAL_MS = 20;

export interface Firmware {
  emulator: ArrayBuffer;
  bios: ArrayBuffer;
  vgaBios: ArrayBuffer;
}

export interface Place {
  column: number;
  row: number;
}

/** A key as the BIOS stores it: a scan code in the high byte, and a character of code page 437 in the low. */
export type Keystroke = number;

/** The parts of v86 that its type definitions leave out. */
interface Internals {
  bus: {
    send(event: string, value: unknown): void;
    register<Value>(event: string, listener: (value: Value) => void): void;
  };
  screen_adapter: {
    put_char(): void;
    update_cursor(row: number, column: number): void;
    update_cursor_scanline(start: number, end: number, isVisible: boolean): void;
  };
  v86: { cpu: { devices: { vga: { vga_memory: Uint8Array; plane2: Uint8Array }; rtc: { rtc_time: number } } } };
}

export class Pc {
  /** Called whenever the screen or the cursor may have changed. */
  onScreenChange: () => void = () => {};
  /** Called with the speaker's pitch in hertz, or with nothing for silence. */
  onTone: (hertz?: number) => void = () => {};

  readonly #emulator: V86 & Internals;
  readonly #waitingKeys: Keystroke[] = [];
  #cursor: Place = { column: 0, row: 0 };
  #isCursorVisible = false;
  #lastDriveTick = 0;

  /** Returns a PC that is ready to be switched on. */
  static async create(firmware: Firmware, drive: Drive): Promise<Pc> {
    const module = await WebAssembly.compile(firmware.emulator);
    const emulator = new V86({
      wasm_fn: async (imports) => (await WebAssembly.instantiate(module, imports)).exports,
      bios: { buffer: firmware.bios },
      vga_bios: { buffer: firmware.vgaBios },
      fda: drive as unknown as V86Image,
      memory_size: 16 * MEGABYTE,
      vga_memory_size: 2 * MEGABYTE,
      fastboot: true,
      disable_keyboard: true,
      disable_mouse: true,
      disable_speaker: true,
    });
    await new Promise((resolve) => emulator.add_listener("emulator-loaded", resolve));
    return new Pc(emulator as V86 & Internals, drive);
  }

  private constructor(emulator: V86 & Internals, drive: Drive) {
    this.#emulator = emulator;
    // v86's clock is in UTC, and a PC's is in local time.
    emulator.v86.cpu.devices.rtc.rtc_time -= new Date().getTimezoneOffset() * 60_000;
    drive.onAccess = () => {
      this.#lastDriveTick = this.#readWord(TICKS);
    };
    this.#watchScreen();
    this.#watchSpeaker();
  }

  switchOn(): void {
    void this.#emulator.run();
  }

  switchOff(): void {
    void this.#emulator.stop();
    this.onTone();
  }

  /** A character and an attribute for each cell. */
  get textMemory(): Uint8Array {
    return this.#emulator.v86.cpu.devices.vga.vga_memory.subarray(0, 2 * COLUMNS * ROWS);
  }

  /** 32 bytes for each character, with a row of pixels in each of the first 16. */
  get font(): Uint8Array {
    return this.#emulator.v86.cpu.devices.vga.plane2;
  }

  get cursor(): Place | undefined {
    return this.#isCursorVisible ? this.#cursor : undefined;
  }

  /** Whether keys have been pressed that the game has not taken yet. */
  get hasUnreadKeys(): boolean {
    return this.#readWord(KEY_BUFFER_HEAD) !== this.#readWord(KEY_BUFFER_TAIL);
  }

  /** Presses a key. It goes straight into the BIOS's buffer, so every keyboard layout types what its keys say. */
  press(key: Keystroke): void {
    if (this.#waitingKeys.push(key) === 1) {
      this.#deliverKeys();
    }
  }

  /** Clicks the left button in the middle of a cell. */
  click({ column, row }: Place): void {
    const { bus } = this.#emulator;
    bus.send("mouse-absolute", [column + 0.5, row + 0.5, COLUMNS, ROWS]);
    bus.send("mouse-click", [true, false, false]);
    bus.send("mouse-click", [false, false, false]);
  }

  /** Calls `change` at a moment when the kernel is ready for the disk to be changed, and returns its result. */
  async whenDriveIsIdle<T>(change: () => T): Promise<T> {
    while (((this.#readWord(TICKS) - this.#lastDriveTick) & 0xffff) < TICKS_TO_CHANGE_DISK) {
      if (!this.#emulator.is_running()) {
        throw new Error("the game has stopped");
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    }
    return change();
  }

  #deliverKeys(): void {
    for (let key = this.#waitingKeys[0]; key !== undefined; key = this.#waitingKeys[0]) {
      const tail = this.#readWord(KEY_BUFFER_TAIL);
      const next = tail + 2 === KEY_BUFFER_END ? KEY_BUFFER_START : tail + 2;
      const isBufferSetUp = tail >= KEY_BUFFER_START && tail < KEY_BUFFER_END;
      if (!isBufferSetUp || next === this.#readWord(KEY_BUFFER_HEAD)) {
        setTimeout(() => this.#deliverKeys(), POLL_INTERVAL_MS);
        return;
      }
      this.#writeWord(BIOS_DATA + tail, key);
      this.#writeWord(KEY_BUFFER_TAIL, next);
      this.#waitingKeys.shift();
      this.#emulator.bus.send("keyboard-code", RELEASE_SHIFT);
    }
  }

  #watchScreen(): void {
    const adapter = this.#emulator.screen_adapter;
    adapter.put_char = () => this.onScreenChange();
    adapter.update_cursor = (row, column) => {
      this.#cursor = { column, row };
      this.onScreenChange();
    };
    adapter.update_cursor_scanline = (_start, _end, isVisible) => {
      this.#isCursorVisible = isVisible;
      this.onScreenChange();
    };
  }

  #watchSpeaker(): void {
    const { bus } = this.#emulator;
    let hertz = 0;
    let isOn = false;
    const report = () => this.onTone(isOn ? hertz : undefined);
    bus.register("pcspeaker-update", ([, divisor]: [mode: number, divisor: number]) => {
      hertz = TIMER_FREQUENCY / (divisor || 0x10000);
      report();
    });
    bus.register("pcspeaker-enable", () => {
      isOn = true;
      report();
    });
    bus.register("pcspeaker-disable", () => {
      isOn = false;
      report();
    });
  }

  #readWord(address: number): number {
    const [low = 0, high = 0] = this.#emulator.read_memory(address, 2);
    return (high << 8) | low;
  }

  #writeWord(address: number, value: number): void {
    this.#emulator.write_memory([value & 0xff, value >> 8], address);
  }
}
