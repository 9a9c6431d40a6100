// The translations in assets/languages/, which tests/emulators/web.rs has read.

import { readFileSync } from "node:fs";
import { sharedFile } from "./host.ts";

/** Returns the translation of one of the games' texts, or with the context "page" of one of the page's. */
export function translated(language: string, english: string, context = ""): string {
  const all: Record<string, Record<string, string>> = JSON.parse(readFileSync(sharedFile("translations.json"), "utf8"));
  const translation = all[language]?.[`${context}|${english}`];
  if (!translation || translation === english) {
    throw new Error(`the language "${language}" has no words of its own for: ${english}`);
  }
  return translation;
}
