// Draws the PC's text screen on a canvas, in its own font, and passes clicks back.

import { byId, create } from "./dom.ts";
import { COLUMNS, type Pc, ROWS } from "./pc.ts";

const CELL_WIDTH = 9;
const CELL_HEIGHT = 16;
const WIDTH = COLUMNS * CELL_WIDTH;
const HEIGHT = ROWS * CELL_HEIGHT;
const BYTES_PER_GLYPH = 32;
/** A glyph is eight pixels wide. These ones, which draw lines and blocks, repeat their last pixel to fill the ninth. */
const JOINING_GLYPHS = { first: 0xc0, last: 0xdf };
const BLINK_INTERVAL_MS = 400;

/** The 16 colors of a VGA's text, as red, green, blue and opacity. */
const PALETTE = Array.from({ length: 16 }, (_, color) => {
  const BROWN = 6;
  const level = (bit: number) => (color & bit ? 0xaa : 0) + (color & 8 ? 0x55 : 0);
  return [level(4), color === BROWN ? 0x55 : level(2), level(1), 0xff];
});

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) {
    throw new Error("this browser cannot draw on a canvas");
  }
  return context;
}

export class Screen {
  /** Called after each frame. */
  onDraw: () => void = () => {};

  readonly #pc: Pc;
  readonly #canvas = byId("canvas", HTMLCanvasElement);
  readonly #cursor = byId("cursor", HTMLElement);
  /** The screen at the PC's own resolution. */
  readonly #small = Object.assign(create("canvas"), { width: WIDTH, height: HEIGHT });
  readonly #pixels = new ImageData(WIDTH, HEIGHT);
  /** The character and attribute that each cell of `#pixels` shows, or -1. */
  readonly #drawn = new Int32Array(COLUMNS * ROWS).fill(-1);
  #isFrameRequested = false;

  constructor(pc: Pc) {
    this.#pc = pc;
    pc.onScreenChange = () => this.#requestFrame();
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    setInterval(() => {
      this.#cursor.style.opacity = this.#cursor.style.opacity === "0" ? "1" : "0";
    }, BLINK_INTERVAL_MS);
    this.#canvas.addEventListener("click", (event) => {
      const box = this.#canvas.getBoundingClientRect();
      const column = Math.floor(((event.clientX - box.left) / box.width) * COLUMNS);
      const row = Math.floor(((event.clientY - box.top) / box.height) * ROWS);
      pc.click({ column, row });
    });
  }

  #requestFrame(): void {
    if (this.#isFrameRequested) {
      return;
    }
    this.#isFrameRequested = true;
    requestAnimationFrame(() => {
      this.#isFrameRequested = false;
      if (this.#drawChangedCells()) {
        this.#enlarge();
      }
      this.#placeCursor();
      this.onDraw();
    });
  }

  /** The canvas is a whole multiple of the PC's screen, and the browser shrinks it a little. So edges stay sharp and even. */
  #resize(): void {
    const multiple = (shown: number, size: number) => Math.max(1, Math.ceil((shown * devicePixelRatio) / size)) * size;
    this.#canvas.width = multiple(this.#canvas.clientWidth, WIDTH);
    this.#canvas.height = multiple(this.#canvas.clientHeight, HEIGHT);
    this.#enlarge();
  }

  #enlarge(): void {
    contextOf(this.#small).putImageData(this.#pixels, 0, 0);
    const context = contextOf(this.#canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#small, 0, 0, this.#canvas.width, this.#canvas.height);
  }

  /** Returns whether any cell had changed. */
  #drawChangedCells(): boolean {
    const memory = this.#pc.textMemory;
    const cells = new Uint16Array(memory.buffer, memory.byteOffset, COLUMNS * ROWS);
    let hasChanged = false;
    cells.forEach((cell, index) => {
      if (cell !== this.#drawn[index]) {
        this.#drawCell(index, cell & 0xff, cell >> 8);
        this.#drawn[index] = cell;
        hasChanged = true;
      }
    });
    return hasChanged;
  }

  #drawCell(index: number, glyph: number, attribute: number): void {
    const foreground = PALETTE[attribute & 0xf] ?? [];
    const background = PALETTE[attribute >> 4] ?? [];
    const joins = glyph >= JOINING_GLYPHS.first && glyph <= JOINING_GLYPHS.last;
    const left = (index % COLUMNS) * CELL_WIDTH;
    const top = Math.floor(index / COLUMNS) * CELL_HEIGHT;
    const start = glyph * BYTES_PER_GLYPH;
    this.#pc.font.subarray(start, start + CELL_HEIGHT).forEach((eightPixels, y) => {
      const ninePixels = (eightPixels << 1) | (joins ? eightPixels & 1 : 0);
      for (let x = 0; x < CELL_WIDTH; x++) {
        const isLit = (ninePixels >> (CELL_WIDTH - 1 - x)) & 1;
        this.#pixels.data.set(isLit ? foreground : background, 4 * ((top + y) * WIDTH + left + x));
      }
    });
  }

  #placeCursor(): void {
    const place = this.#pc.cursor;
    this.#cursor.hidden = !place;
    if (place) {
      this.#cursor.style.left = `${(100 * place.column) / COLUMNS}%`;
      this.#cursor.style.top = `${(100 * (place.row + 1)) / ROWS}%`;
    }
  }
}
