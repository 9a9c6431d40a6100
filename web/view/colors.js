const BROWN = 6;

/** The 16 colors of a VGA's text, as red, green, blue and opacity. */
export const PALETTE = Array.from({ length: 16 }, (_, color) => {
  const level = (/** @type {number} */ bit) => (color & bit ? 0xaa : 0) + (color & 8 ? 0x55 : 0);
  return [level(4), color === BROWN ? 0x55 : level(2), level(1), 0xff];
});

/** @param {number} color */
export function cssColor(color) {
  return `rgb(${PALETTE[color]?.slice(0, 3).join(" ")})`;
}

/** @typedef {{ character: string, background: number, foreground: number }} Cell */

/**
 * @param {import("./messages.js").Screen} screen
 * @returns {Cell[][]} By row, and then by column.
 */
export function cellsOf({ rows, colors }) {
  return rows.map((row, y) => {
    const digit = (/** @type {number} */ index) => Number.parseInt(colors[y]?.[index] ?? "0", 16);
    return [...row].map((character, x) => ({ character, background: digit(2 * x), foreground: digit(2 * x + 1) }));
  });
}
