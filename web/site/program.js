// Runs the WebAssembly program of crates/wasm/. Its src/page.rs declares the functions that are provided here.

import { currentLanguage } from "../view/texts.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} Folder A `Map` is one.
 * @property {() => Iterable<string>} keys
 * @property {(name: string) => Bytes | undefined} get
 * @property {(name: string, bytes: Bytes) => unknown} set
 * @property {(name: string) => unknown} delete
 */

/**
 * @typedef {object} Host
 * @property {Folder} files
 * @property {string} language The one to speak, unless the settings choose another.
 * @property {(text: string) => void} send
 * @property {Bytes} [input]
 * @property {(bytes: Bytes) => void} [output]
 * @property {(milliseconds: number) => Promise<string | undefined>} [wait] Gives the view's next reply.
 * @property {() => Promise<boolean>} [commit] Gives whether the files have been stored.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(address: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(address: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/** @typedef {"play" | "check_save" | "read_floppy" | "fill_floppy"} Entry */

const NOTHING = -1;
const PAGE_SIZE = 65_536;
/** The room for the calls that are under way while the program is suspended. */
const SUSPENDED_PAGES = 2;
/** The program's clock starts anywhere, as a PC's does, because a game's first seed comes from it. */
const CLOCK_START_MS = Math.random() * 1e9;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function localTime() {
  const now = new Date();
  const [year, month, day] = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return { year, month, day, hour: now.getHours(), minute: now.getMinutes(), second: now.getSeconds() };
}

/**
 * Runs one of the program's functions in a new instance, until it returns.
 *
 * @param {WebAssembly.Module} module
 * @param {Entry} entry
 * @param {Host} host
 */
export async function run(module, entry, host) {
  /** @type {Uint8Array | undefined} What the program will take next. */
  let held;
  /** @type {Promise<number> | undefined} What the program is suspended for. */
  let awaited;
  /** @type {number | undefined} What that came to, while the program is being resumed. */
  let outcome;
  /** @type {string | undefined} */
  let crash;

  /** @type {(address: number, length: number) => Bytes} */
  const bytesAt = (address, length) => new Uint8Array(exports.memory.buffer, address, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => decoder.decode(bytesAt(address, length));
  /** @type {(value: Uint8Array | string | undefined) => number} */
  const hold = (value) => {
    held = typeof value === "string" ? encoder.encode(value) : value;
    return held?.length ?? NOTHING;
  };
  /**
   * Asyncify calls such a function twice: first to leave the program, and then to go on from the same place.
   *
   * @type {(start: (argument: number) => Promise<number>) => (argument: number) => number}
   */
  const suspending = (start) => (argument) => {
    const result = outcome;
    outcome = undefined;
    if (result === undefined) {
      awaited = start(argument);
      exports.asyncify_start_unwind(suspendedCalls);
    } else {
      exports.asyncify_stop_rewind();
    }
    return result ?? 0;
  };

  /** @type {Record<string, (a: number, b: number, c: number, d: number) => unknown>} */
  const page = {
    take: (address, length) => bytesAt(address, length).set(held ?? []),
    send: (address, length) => host.send(textAt(address, length)),
    report_crash: (address, length) => {
      crash = textAt(address, length);
    },
    input: () => hold(host.input),
    output: (address, length) => host.output?.(bytesAt(address, length).slice()),
    file_names: () => hold(JSON.stringify([...host.files.keys()])),
    read_file: (name, nameLength) => hold(host.files.get(textAt(name, nameLength))),
    write_file: (name, nameLength, address, length) =>
      host.files.set(textAt(name, nameLength), bytesAt(address, length).slice()),
    delete_file: (name, nameLength) => host.files.delete(textAt(name, nameLength)),
    language: () => hold(host.language),
    local_time: () => hold(JSON.stringify(localTime())),
    milliseconds: () => CLOCK_START_MS + performance.now(),
    wait: suspending(async (milliseconds) => hold(await host.wait?.(milliseconds))),
    commit: suspending(async () => Number((await host.commit?.()) ?? true)),
  };
  const instance = await WebAssembly.instantiate(module, { page });
  const exports = /** @type {Exports & Record<Entry, () => void>} */ (/** @type {unknown} */ (instance.exports));

  // Asyncify wants the start and the end of its room, in the room's first two words.
  const suspendedCalls = exports.memory.grow(SUSPENDED_PAGES) * PAGE_SIZE;
  const limits = new Uint32Array(exports.memory.buffer, suspendedCalls, 2);
  limits.set([suspendedCalls + limits.byteLength, suspendedCalls + SUSPENDED_PAGES * PAGE_SIZE]);
  try {
    exports[entry]();
    while (awaited) {
      exports.asyncify_stop_unwind();
      outcome = await awaited;
      awaited = undefined;
      exports.asyncify_start_rewind(suspendedCalls);
      exports[entry]();
    }
  } catch (error) {
    throw crash ? new Error(crash) : error;
  }
}

/**
 * Runs a function that only does a job. Returns its result, or throws its reason for failing.
 *
 * @template Result
 * @param {WebAssembly.Module} module
 * @param {Entry} entry
 * @param {Omit<Host, "language" | "send">} host
 * @returns {Promise<Result>}
 */
export async function runJob(module, entry, host) {
  let sent = "";
  await run(module, entry, {
    ...host,
    language: currentLanguage(),
    send: (text) => {
      sent = text;
    },
  });
  /** @type {{ Ok: Result } | { Err: string }} */
  const result = JSON.parse(sent);
  if ("Err" in result) {
    throw new Error(result.Err);
  }
  return result.Ok;
}
