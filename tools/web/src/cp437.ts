// Code page 437, the characters in the PC's font.

/** All 256 characters in order. The build takes them from the games' own table. */
declare const CODE_PAGE_437: string;

const FIRST_PRINTABLE = 0x20;
const PLAIN_MARKS: Record<string, string> = { "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-" };

export function decode(code: number): string {
  return CODE_PAGE_437.charAt(code);
}

/** Returns the code that types a character, or else the same letter without its accent. */
export function encode(character: string): number | undefined {
  const spellings = [PLAIN_MARKS[character] ?? character, character.normalize("NFD").charAt(0)];
  return spellings.map((spelling) => CODE_PAGE_437.indexOf(spelling, FIRST_PRINTABLE)).find((code) => code >= 0);
}
