// What a file is, and the name that the games expect it to have. docs/formats.md describes the files.

/** @import { TextKey } from "../view/texts.js" */
import { text } from "../view/texts.js";

const MONOPOLY_SIGNATURE = "GN-MONOP";
const MONOPOLY_AUTOSAVES = [1, 2, 3, 4].map((slot) => `MONOPLY.AU${slot}`);
const MAX_STEM_LENGTH = 100;

export const MONOPOLY_SLOTS = ["", 2, 3, 4, 5, 6].map((slot) => `MONOPLY${slot}.GAM`);

/** @type {{ signature: string, name: string, description: TextKey }[]} The saves that there is only one of. */
const SINGLE_SAVES = [
  { signature: "GN-OPTNS", name: "MONOPLY.OPT", description: "site.kind.monopolyOptions" },
  { signature: "GN-FAME ", name: "MONOPLY.HOF", description: "site.kind.hallOfFame" },
  { signature: "GN-HANGM", name: "HANGMAN2.SAV", description: "site.kind.hangmanGame" },
  { signature: "GN-WORDS", name: "HANGMAN2.USE", description: "site.kind.usedWords" },
  { signature: "GN-ELITE", name: "ELITE.SAV", description: "site.kind.prizes" },
];

/** @type {{ extension: RegExp, description: TextKey }[]} The text files that a game reads under any name. */
const TEXT_FILES = [
  { extension: /^(LST|CSV|TSV)$/, description: "site.kind.wordList" },
  { extension: /^TXT$/, description: "site.kind.listOrText" },
  { extension: /^BRD$/, description: "site.kind.board" },
];

/** @type {{ name: RegExp, description: TextKey }[]} The text files that a game writes under a name of its own. */
const GAME_TEXTS = [
  { name: /^GAMES\.CFG$/, description: "site.kind.settings" },
  { name: /^(HANGMAN2|WORDS-[A-Z]{2})\.LRN$/, description: "site.kind.learnedWords" },
  { name: /^ELITE\.DR\d$/, description: "site.kind.draft" },
];

/**
 * @typedef {object} Placement
 * @property {"slot" | "single" | "text"} kind A Monopoly game goes under the first of its names that is free. A
 *   single file works only under its name, and a text under any with the same extension.
 * @property {[string, ...string[]]} names
 */

/**
 * Returns the name that a file should have. Throws an error that says why if no game can use it.
 *
 * @param {string} name
 * @param {string | undefined} signature If it is a save.
 * @returns {Placement}
 */
export function placementOf(name, signature) {
  // A browser adds " (1)" when it downloads a file again.
  const dosName = name.replace(/ ?\(\d+\)(?=\.[^.]*$)/, "").toUpperCase();
  if (signature === MONOPOLY_SIGNATURE) {
    const hasUsableName = [...MONOPOLY_SLOTS, ...MONOPOLY_AUTOSAVES].includes(dosName);
    return { kind: "slot", names: [hasUsableName ? dosName : "MONOPLY.GAM", ...MONOPOLY_SLOTS] };
  }
  const save = SINGLE_SAVES.find((save) => save.signature === signature);
  if (save) {
    return { kind: "single", names: [save.name] };
  }
  if (GAME_TEXTS.some((kind) => kind.name.test(dosName))) {
    return { kind: "single", names: [dosName] };
  }
  const extension = extensionOf(name);
  if (TEXT_FILES.some((kind) => kind.extension.test(extension))) {
    return { kind: "text", names: [plainName(name)] };
  }
  if (/^(GAM|AU\d|SAV|OPT|HOF|USE)$/.test(extension)) {
    throw new Error(text("site.add.reason.notASave"));
  }
  if (extension === "CFG") {
    throw new Error(text("site.add.reason.settingsName"));
  }
  throw new Error(text("site.add.reason.unknownKind"));
}

/**
 * Says in a few words what a stored file is.
 *
 * @param {string} name
 */
export function describe(name) {
  if (MONOPOLY_SLOTS.includes(name)) {
    return text("site.kind.monopolyGame", { number: MONOPOLY_SLOTS.indexOf(name) + 1 });
  }
  if (MONOPOLY_AUTOSAVES.includes(name)) {
    return text("site.kind.monopolyAutosave");
  }
  const found =
    SINGLE_SAVES.find((save) => save.name === name) ??
    GAME_TEXTS.find((kind) => kind.name.test(name)) ??
    TEXT_FILES.find((kind) => kind.extension.test(extensionOf(name)));
  return text(found?.description ?? "site.kind.other");
}

/**
 * Returns a name such as "Week 1 (2).txt" that is not taken.
 *
 * @param {string} name
 * @param {(name: string) => boolean} isTaken
 */
export function freeName(name, isTaken) {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) {
    candidate = name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
  }
  return candidate;
}

/** @param {string} name */
export function extensionOf(name) {
  return /\.([^.]*)$/.exec(name)?.[1]?.toUpperCase() ?? "";
}

/**
 * Returns a name that is not a path, is not hidden, and has no characters that could reorder the text around it.
 *
 * @param {string} name
 */
export function plainName(name) {
  const plain = name.normalize().replace(/^\.|[/\\\p{C}]/gu, "_");
  return plain.replace(new RegExp(`^(.{${MAX_STEM_LENGTH}}).+(?=\\.[^.]*$)`, "u"), "$1");
}
