// Turns parts of the screen into text that fits any width, in the screen's own colors.

/** @import { Cell } from "./colors.js" */
/** @import { Area, Screen } from "./messages.js" */
import { cellsOf, cssColor } from "./colors.js";
import { create } from "./dom.js";
import { DRAWING_CHARACTERS } from "./screen-text.js";

/** @typedef {{ x: number, text: string, cells: Cell[] }} Phrase Words with at most one space between them. */
/** @typedef {{ x: number, width: number }} Columns */

const HOTEL = "▄█▄";
/** A die is a box of half blocks. Its pips would read as houses. */
const DIE = { top: "▄".repeat(7), width: 7, height: 5 };
/** A line that ends this near to the right margin may go on in the next. The help is wrapped by hand. */
const WRAP_SLACK = 4;
/** As in a Hangman word. */
const SPACED_LETTERS = /^\S( \S)+$/;
/** The width of a column where there is room, in ems. */
const COLUMN_WIDTH = 0.8;
/** A row of this many characters fits across a phone. */
const MAX_UNWRAPPED_LENGTH = 34;

/** @param {Cell} cell */
function blanked(cell) {
  return cell.character === " " ? cell : { ...cell, character: " " };
}

/** A copy of the screen, from which each part is taken once. */
export class ScreenParts {
  #cells;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#cells = cellsOf(screen);
    screen.rows.forEach((row, y) => {
      for (const { index: x } of row.matchAll(new RegExp(DIE.top, "g"))) {
        if (screen.rows[y + DIE.height - 1]?.startsWith("▀".repeat(DIE.width), x)) {
          this.erase({ ...DIE, x, y });
        }
      }
      for (const { index: x } of row.matchAll(new RegExp(`(?<![▀-▟])${HOTEL}(?![▀-▟])`, "g"))) {
        Object.assign(this.#cells[y]?.[x + 1] ?? {}, { character: "⌂" });
      }
    });
    for (const cell of this.#cells.flat()) {
      cell.character = cell.character.replace(DRAWING_CHARACTERS, " ");
    }
  }

  /** @param {Area} area */
  #rowsOf({ x, y, width, height }) {
    return this.#cells.slice(y, y + height).map((row) => row.slice(x, x + width));
  }

  /** @param {Area} area */
  erase(area) {
    // New cells, because the phrases that have been taken keep the old ones.
    this.#rowsOf(area).forEach((cells, index) => {
      this.#cells[area.y + index]?.splice(area.x, cells.length, ...cells.map(blanked));
    });
  }

  /**
   * Erases what a pattern matches in the text to the left of an area. The pattern must end in `$`.
   *
   * @param {Area} area
   * @param {RegExp} pattern
   */
  eraseBefore({ x, y }, pattern) {
    const [before = []] = this.#rowsOf({ x: 0, y, width: x, height: 1 });
    const width = pattern.exec(before.map((cell) => cell.character).join(""))?.[0].length ?? 0;
    this.erase({ x: x - width, y, width, height: 1 });
  }

  /**
   * Returns the color that most of an area is on.
   *
   * @param {Area} area
   */
  background(area) {
    const counts = Array.from({ length: 16 }, () => 0);
    for (const { background } of this.#rowsOf(area).flat()) {
      counts[background] = (counts[background] ?? 0) + 1;
    }
    return counts.indexOf(Math.max(...counts));
  }

  /**
   * Erases an area, and returns the phrases of each of its rows.
   *
   * @param {Area} area
   * @returns {Phrase[][]}
   */
  take(area) {
    const rows = this.#rowsOf(area).map((cells) => {
      const line = cells.map((cell) => cell.character).join("");
      // Not `\S`, because a no-break space is part of an amount such as "200 $".
      return Array.from(line.matchAll(/[^ ]+( [^ ]+)*/g), ({ 0: text, index }) => ({
        x: area.x + index,
        text,
        cells: cells.slice(index, index + text.length),
      }));
    });
    this.erase(area);
    return rows;
  }

  /**
   * Erases an area, and returns its text as one line.
   *
   * @param {Area} area
   */
  takeText(area) {
    return this.take(area)
      .flat()
      .map((phrase) => phrase.text)
      .join(" ");
  }
}

/**
 * Returns an element for each paragraph, and for each row of a table.
 *
 * @param {Phrase[][]} rows
 * @param {Area} area Where the rows are from.
 * @param {number} background
 * @param {Columns} [columns] What tables line up with. Without them, each table takes the whole width.
 */
export function createLines(rows, area, background, columns) {
  /** @type {Phrase[][][]} Runs of rows with no blank one between them. */
  const blocks = [[]];
  for (const row of rows) {
    if (row.length > 0) {
      blocks.at(-1)?.push(row);
    } else {
      blocks.push([]);
    }
  }
  return blocks.flatMap((block) => {
    const lines = joinWrappedRows(block, area.x + area.width);
    const elements = lines.map((line) => createLine(line, columns ?? extentOf(block.flat()), background));
    elements[0]?.classList.add("after-gap");
    return elements;
  });
}

/**
 * @param {Phrase[]} phrases
 * @returns {Columns}
 */
function extentOf(phrases) {
  const x = Math.min(...phrases.map((phrase) => phrase.x));
  return { x, width: Math.max(...phrases.map((phrase) => phrase.x + phrase.text.length)) - x };
}

/**
 * @param {Phrase[][]} rows
 * @param {number} margin The column after the last.
 */
function joinWrappedRows(rows, margin) {
  /** @type {Phrase[][]} */
  const lines = [];
  let end = 0;
  for (const row of rows) {
    const [first, second] = row;
    const line = lines.at(-1) ?? [];
    const previous = line.at(-1);
    const wordLength = first?.text.split(" ")[0]?.length ?? 0;
    if (first?.cells[0] && !second && previous?.x === first.x && end + wordLength >= margin - WRAP_SLACK) {
      const cells = [...previous.cells, blanked(first.cells[0]), ...first.cells];
      lines[lines.length - 1] = [...line.slice(0, -1), { x: first.x, text: `${previous.text} ${first.text}`, cells }];
    } else {
      lines.push(row);
    }
    const last = row.at(-1);
    end = last ? last.x + last.text.length : 0;
  }
  return lines;
}

/**
 * Each phrase starts near its own column, so a table stays lined up for as long as it fits.
 *
 * @param {Phrase[]} phrases
 * @param {Columns} columns
 * @param {number} background
 */
export function createLine(phrases, columns, background) {
  const elements = phrases.map(({ cells }) => create("span", "phrase", ...coloredRuns(cells, background), " "));
  const line = create("div", "line", ...elements);
  const texts = phrases.map(({ text }) => text);
  const starts = phrases.map(({ x }) => x - columns.x);
  const [indent = 0] = starts;
  if (texts.some((text) => SPACED_LETTERS.test(text)) && !texts.some((text) => /\S\S/.test(text))) {
    line.classList.add("spaced");
  } else if (phrases.length > 1 || indent > columns.width / 2) {
    const tracks = starts.map((start, index) => `minmax(auto, ${(starts[index + 1] ?? columns.width) - start}fr)`);
    line.classList.add("row");
    line.classList.toggle("short", texts.join(" ").length <= MAX_UNWRAPPED_LENGTH);
    line.prepend(create("span"));
    line.style.gridTemplateColumns = [`${indent}fr`, ...tracks].join(" ");
    line.style.maxWidth = `${columns.width * COLUMN_WIDTH}em`;
  }
  return line;
}

/**
 * @param {Cell[]} cells
 * @param {number} background What they will be shown on.
 */
function coloredRuns(cells, background) {
  /** @type {HTMLElement[]} */
  const runs = [];
  cells.forEach((cell, index) => {
    const previous = cells[index - 1];
    if (previous?.foreground !== cell.foreground || previous.background !== cell.background) {
      const run = create("span", cell.background === background ? "" : "patch");
      run.style.color = cssColor(cell.foreground);
      run.style.background = cell.background === background ? "" : cssColor(cell.background);
      runs.push(run);
    }
    const run = runs.at(-1);
    if (run) {
      run.textContent += cell.character;
    }
  });
  return runs;
}
