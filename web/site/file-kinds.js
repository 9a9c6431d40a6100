// What a file is, and the name that the games expect it to have. docs/formats.md describes the files.

const MONOPOLY_SIGNATURE = "GN-MONOP";
const MONOPOLY_AUTOSAVES = [1, 2, 3, 4].map((slot) => `MONOPLY.AU${slot}`);
const MAX_STEM_LENGTH = 100;

export const MONOPOLY_SLOTS = ["", 2, 3, 4, 5, 6].map((slot) => `MONOPLY${slot}.GAM`);

/** The saves that there is only one of. */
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
  { name: /^(HANGMAN2|WORDS-[A-Z]{2})\.LRN$/, description: "Words that Hangman has learned" },
  { name: /^ELITE\.DR\d$/, description: "Unfinished Elite Speak text" },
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
  if (GAME_TEXTS.some((text) => text.name.test(dosName))) {
    return { kind: "single", names: [dosName] };
  }
  const extension = extensionOf(name);
  if (TEXT_FILES.some((text) => text.extension.test(extension))) {
    return { kind: "text", names: [plainName(name)] };
  }
  if (/^(GAM|AU\d|SAV|OPT|HOF|USE)$/.test(extension)) {
    throw new Error("it is not a Game Night save, or it is damaged");
  }
  if (extension === "CFG") {
    throw new Error("settings must be named GAMES.CFG");
  }
  throw new Error("it is not a save, a board or a word list. Save a list as plain text (.txt) or as .csv first");
}

/**
 * Says in a few words what a stored file is.
 *
 * @param {string} name
 */
export function describe(name) {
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
