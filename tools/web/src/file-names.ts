// What a file is, and the name that the games expect it to have. docs/formats.md describes the files.

import type { DiskFile } from "./fat.ts";

const MAX_STEM_LENGTH = 8;
const SIGNATURE_LENGTH = 8;
const MONOPOLY_SIGNATURE = "GN-MONOP";
const MONOPOLY_AUTOSAVES = ["MONOPLY.AU1", "MONOPLY.AU2", "MONOPLY.AU3", "MONOPLY.AU4"];
const SETTINGS = "GAMES.CFG";
/** DOS keeps these names for devices. */
const DEVICE_NAMES = /^(CON|PRN|AUX|NUL|COM\d|LPT\d)$/;

export const MONOPOLY_SLOTS = ["", 2, 3, 4, 5, 6].map((slot) => `MONOPLY${slot}.GAM`);

/** The saves that a disk has only one of. */
const SINGLE_SAVES = [
  { signature: "GN-OPTNS", name: "MONOPLY.OPT", description: "Monopoly options" },
  { signature: "GN-FAME ", name: "MONOPLY.HOF", description: "Monopoly hall of fame" },
  { signature: "GN-HANGM", name: "HANGMAN2.SAV", description: "Hangman game" },
  { signature: "GN-WORDS", name: "HANGMAN2.USE", description: "Words that Hangman has used" },
  { signature: "GN-ELITE", name: "ELITE.SAV", description: "Elite Speak prizes" },
];

/** The text files that a game reads under any name. */
const TEXT_FILES = [
  { extension: /^(LST|CSV|TSV)$/, description: "Word list" },
  { extension: /^TXT$/, description: "Word list or text" },
  { extension: /^BRD$/, description: "Monopoly board" },
];

/** The text files that a game writes by itself, under a name of its own. */
const GAME_TEXTS = [
  { name: /^GAMES\.CFG$/, description: "Settings" },
  { name: /^HANGMAN2\.LRN$/, description: "Words that Hangman has learned" },
  { name: /^ELITE\.DR\d$/, description: "Unfinished Elite Speak text" },
];

export type Placement =
  /** It goes under the first of these names that is free. */
  | { kind: "monopoly"; names: string[] }
  /** It works only under this name. */
  | { kind: "single"; name: string }
  /** It works under any name with the same extension. */
  | { kind: "text"; name: string };

/** Returns the name that a file should have on the disk. Throws an error that says why if no game can use it. */
export function placementOf(file: DiskFile): Placement {
  const name = shortName(file.name);
  const signatures = signaturesOf(file.bytes);
  if (signatures.includes(MONOPOLY_SIGNATURE)) {
    const hasUsableName = [...MONOPOLY_SLOTS, ...MONOPOLY_AUTOSAVES].includes(name);
    return { kind: "monopoly", names: hasUsableName ? [name, ...MONOPOLY_SLOTS] : MONOPOLY_SLOTS };
  }
  const save = SINGLE_SAVES.find(({ signature }) => signatures.includes(signature));
  if (save) {
    return { kind: "single", name: save.name };
  }
  if (file.bytes.length === 0) {
    throw new Error("it is empty");
  }
  if (GAME_TEXTS.some((text) => text.name.test(name))) {
    return { kind: "single", name };
  }
  const extension = extensionOf(file.name);
  if (TEXT_FILES.some((text) => text.extension.test(extension))) {
    return { kind: "text", name };
  }
  if (/^(GAM|AU\d|SAV|OPT|HOF|USE)$/.test(extension)) {
    throw new Error("it is not a Game Night save, or it is damaged");
  }
  if (extension === "CFG") {
    throw new Error(`settings must be named ${SETTINGS}`);
  }
  throw new Error("it is not a save, a board or a word list. Save a list as plain text (.txt) or as .csv first");
}

/** Says in a few words what a file on the disk is. */
export function describe(name: string): string {
  if (MONOPOLY_SLOTS.includes(name)) {
    return `Monopoly game, slot ${MONOPOLY_SLOTS.indexOf(name) + 1}`;
  }
  if (MONOPOLY_AUTOSAVES.includes(name)) {
    return "Monopoly game, autosave";
  }
  const kind =
    SINGLE_SAVES.find((save) => save.name === name) ??
    GAME_TEXTS.find((text) => text.name.test(name)) ??
    TEXT_FILES.find((text) => text.extension.test(extensionOf(name)));
  return kind?.description ?? "Other file";
}

/** Returns a short name if it is free, or else the same with a number at the end of its stem. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  const [stem = "", ...extension] = name.split(".");
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) {
    // The hyphen keeps a second WEEK1 from looking like week 12.
    candidate = [withEnding(stem, `${/\d$/.test(stem) ? "-" : ""}${number}`), ...extension].join(".");
  }
  return candidate;
}

export function extensionOf(name: string): string {
  return /\.([^.]*)$/.exec(name)?.[1]?.toUpperCase() ?? "";
}

/** Returns a name that DOS allows. A number at the end is kept, so "Spelling week 12.txt" is SPELLI12.TXT. */
function shortName(name: string): string {
  // A browser adds " (1)" when it downloads a file again.
  const longStem = name.replace(/( ?\(\d+\))?\.[^.]*$/, "");
  const letters = longStem
    .normalize("NFD")
    .toUpperCase()
    .replace(/[^A-Z0-9_-]/g, "");
  const [, start = "", number = ""] = /^(.*?)(\d{0,3})$/.exec(letters) ?? [];
  const stem = withEnding(start, number) || "FILE";
  return `${DEVICE_NAMES.test(stem) ? `${stem}_` : stem}.${extensionOf(name)}`;
}

function withEnding(stem: string, ending: string): string {
  return stem.slice(0, MAX_STEM_LENGTH - ending.length) + ending;
}

/** A save is two records of the same size, and either may be damaged. */
function signaturesOf(bytes: Uint8Array): string[] {
  return [0, bytes.length >> 1].map((start) => String.fromCharCode(...bytes.subarray(start, start + SIGNATURE_LENGTH)));
}
