// The screen as a PC shows it, on a canvas.

/** @import { Cell } from "./colors.js" */
/** @import { Screen, Send } from "./messages.js" */
import { cellsOf, PALETTE } from "./colors.js";
import { create, createButton, setPressed } from "./dom.js";
import { FONT } from "./font.js";
import { COLUMNS, ROWS } from "./messages.js";
import { setLabel, text } from "./texts.js";

const CELL_WIDTH = 9;
const CELL_HEIGHT = 16;
const WIDTH = COLUMNS * CELL_WIDTH;
const HEIGHT = ROWS * CELL_HEIGHT;
/** A glyph is eight pixels wide. Lines and solid blocks repeat their last pixel to fill the ninth. */
const JOINING_CHARACTER = /[\u2500-\u2590]/;
const BLINK_INTERVAL_MS = 400;
/** A finger cannot hit a lower row, so a tap zooms in instead. In CSS pixels. */
const MIN_ROW_HEIGHT_FOR_TAPS = 24;
/** How far the wheel must turn for one step, in pixels. A touchpad reports many small turns. */
const WHEEL_STEP = 40;

const GLYPHS = new Map(
  Array.from(FONT.matchAll(/(\w+):(\w+)/g), ([, codePoint = "", rows = ""]) => [
    String.fromCodePoint(Number.parseInt(codePoint, 16)),
    Array.from(rows.match(/../g) ?? [], (row) => Number.parseInt(row, 16)),
  ]),
);

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) {
    throw new Error(text("view.cannotDraw"));
  }
  return context;
}

export class Picture {
  #canvas = create("canvas");
  #cursor = create("div", "cursor");
  element = create("div", "picture", create("div", "", this.#canvas, this.#cursor));
  zoomButton = createButton("view.zoom", () => this.#setZoomed(!this.#isZoomed));

  /** The screen at the PC's own resolution. */
  #small = Object.assign(create("canvas"), { width: WIDTH, height: HEIGHT });
  #pixels = new ImageData(WIDTH, HEIGHT);
  /** @type {Cell[][]} What `#pixels` shows. */
  #drawn = [];
  /** @type {Screen | undefined} What the next animation frame will draw. */
  #next;
  /** @type {number | undefined} */
  #blinkTimer;
  #isZoomed = false;
  #wheelDistance = 0;

  /** @param {Send} send */
  constructor(send) {
    this.element.tabIndex = 0;
    this.element.setAttribute("role", "application");
    setLabel(this.element, "view.picture");
    this.zoomButton.className = "zoom";
    setPressed(this.zoomButton, false);
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.element.addEventListener("wheel", (event) => this.#turnWheel(event, send), { passive: false });

    // Safari's click event does not say what made it.
    let isTouch = false;
    this.#canvas.addEventListener("pointerdown", (event) => {
      isTouch = event.pointerType === "touch";
    });
    this.#canvas.addEventListener("click", (event) => {
      const box = this.#canvas.getBoundingClientRect();
      const x = (event.clientX - box.left) / box.width;
      const y = (event.clientY - box.top) / box.height;
      if (isTouch && box.height / ROWS < MIN_ROW_HEIGHT_FOR_TAPS) {
        this.#setZoomed(true, x, y);
      } else {
        const index = (/** @type {number} */ part, /** @type {number} */ count) =>
          Math.max(0, Math.min(count - 1, Math.floor(part * count)));
        send({ click: { column: index(x, COLUMNS), row: index(y, ROWS) } });
      }
    });
  }

  /** @param {Screen} screen */
  show(screen) {
    if (!this.#next) {
      requestAnimationFrame(() => this.#drawNext());
    }
    this.#next = screen;
  }

  /**
   * `x` and `y` are the point to put in the middle, from 0 to 1.
   *
   * @param {boolean} isZoomed
   */
  #setZoomed(isZoomed, x = 0, y = 0) {
    const { element } = this;
    this.#isZoomed = isZoomed;
    setPressed(this.zoomButton, isZoomed);
    element.classList.toggle("zoomed", isZoomed);
    element.scrollTo(
      x * element.scrollWidth - element.clientWidth / 2,
      y * element.scrollHeight - element.clientHeight / 2,
    );
  }

  /**
   * @param {WheelEvent} event
   * @param {Send} send
   */
  #turnWheel(event, send) {
    // With Ctrl, the browser zooms.
    if (this.#isZoomed || event.ctrlKey) {
      return;
    }
    event.preventDefault();
    this.#wheelDistance += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_STEP);
    if (Math.abs(this.#wheelDistance) >= WHEEL_STEP) {
      send({ wheel: this.#wheelDistance < 0 ? "up" : "down" });
      this.#wheelDistance = 0;
    }
  }

  #drawNext() {
    const screen = this.#next;
    this.#next = undefined;
    if (!screen) {
      return;
    }
    const cells = cellsOf(screen);
    cells.forEach((row, y) => {
      row.forEach((cell, x) => {
        const old = this.#drawn[y]?.[x];
        const isSame = old?.character === cell.character && old.foreground === cell.foreground;
        if (!isSame || old.background !== cell.background) {
          this.#drawCell(x, y, cell);
        }
      });
    });
    this.#drawn = cells;
    this.#enlarge();
    this.#placeCursor(screen.cursor);
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {Cell} cell
   */
  #drawCell(column, row, { character, foreground, background }) {
    const glyph = GLYPHS.get(character);
    const joins = JOINING_CHARACTER.test(character);
    for (let y = 0; y < CELL_HEIGHT; y++) {
      const eightPixels = glyph?.[y] ?? 0;
      const ninePixels = (eightPixels << 1) | (joins ? eightPixels & 1 : 0);
      const start = (row * CELL_HEIGHT + y) * WIDTH + column * CELL_WIDTH;
      for (let x = 0; x < CELL_WIDTH; x++) {
        const isLit = (ninePixels >> (CELL_WIDTH - 1 - x)) & 1;
        this.#pixels.data.set(PALETTE[isLit ? foreground : background] ?? [], 4 * (start + x));
      }
    }
  }

  /** The canvas is a whole multiple of the PC's screen, and the browser shrinks it a little. So edges stay even. */
  #resize() {
    const multiple = (/** @type {number} */ shown, /** @type {number} */ size) =>
      Math.max(1, Math.ceil((shown * devicePixelRatio) / size)) * size;
    this.#canvas.width = multiple(this.#canvas.clientWidth, WIDTH);
    this.#canvas.height = multiple(this.#canvas.clientHeight, HEIGHT);
    this.#enlarge();
  }

  #enlarge() {
    contextOf(this.#small).putImageData(this.#pixels, 0, 0);
    const context = contextOf(this.#canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#small, 0, 0, this.#canvas.width, this.#canvas.height);
  }

  /**
   * It blinks by a timer, because a CSS animation would keep the browser busy.
   *
   * @param {Screen["cursor"]} place
   */
  #placeCursor(place) {
    const cursor = this.#cursor;
    clearInterval(this.#blinkTimer);
    cursor.hidden = !place;
    if (place) {
      cursor.style.left = `${(100 * place[0]) / COLUMNS}%`;
      cursor.style.top = `${(100 * (place[1] + 1)) / ROWS}%`;
      this.#blinkTimer = setInterval(() => cursor.toggleAttribute("hidden"), BLINK_INTERVAL_MS);
    }
  }
}
