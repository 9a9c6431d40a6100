// The open window as large text and real buttons, for fingers and for screen readers.

/** @import { Area, Choice, Screen, Send } from "./messages.js" */
/** @import { TextBoxes } from "./text-boxes.js" */
import { ChoiceButtons, withKeyMarked } from "./choice-buttons.js";
import { cssColor } from "./colors.js";
import { create, setChildren } from "./dom.js";
import { COLUMNS, ROWS } from "./messages.js";
import { createLine, createLines, ScreenParts } from "./reflow.js";
import { setLabel, text } from "./texts.js";

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
/** In CSS pixels, with some to spare. */
const BODY_PADDING = 8;
const WORD_AND_CLUE_ROWS = 3;
/** Elite names a button's keys just before it, as in "F5" or "Tab A". They are of no use to a finger. */
const KEY_HINT = /(?:^| {2})( ?F\d+|\S+ \p{Lu}) {1,2}$/u;

/**
 * For a wait with no choices, which any key ends.
 *
 * @param {Screen} screen
 * @returns {Choice}
 */
function anyKey({ isPause }) {
  const label = text(isPause ? "view.skipPause" : "view.continue");
  return { kind: "button", label, keyName: "", area: NOWHERE, reply: { key: "Unidentified" } };
}

/**
 * Returns the top border, and the rows between that and the prompt. A screen with no window is all body.
 *
 * @param {Screen} screen
 * @returns {{ top: Area, body: Area, question: Area }}
 */
function areasOf({ rows, window, question }) {
  if (rows[window.y]?.[window.x] !== "╔") {
    return { top: NOWHERE, body: { x: 0, y: 0, width: COLUMNS, height: ROWS }, question: NOWHERE };
  }
  const bottom = window.y + window.height - 1;
  const divider = question.width > 0 ? question.y - 1 : bottom;
  const columns = { x: window.x + 2, width: window.width - 4 };
  return {
    top: { ...window, height: 1 },
    body: { ...columns, y: window.y + 1, height: Math.max(0, divider - window.y - 1) },
    // With the row of the answer, which has a field's label.
    question: { ...columns, y: divider + 1, height: Math.max(0, bottom - divider - 1) },
  };
}

export class Panel {
  #status = create("div", "status");
  #title = create("h2", "title");
  #above = create("div");
  #list = create("div", "list");
  #below = create("div");
  #body = create("div", "body", this.#title, this.#above, this.#list, this.#below);
  #message = create("div", "message");
  #word = create("div", "word");
  #question = create("p", "question");
  #letters = create("div", "letters");
  #answers = create("div", "answers");
  #keys = create("div", "keys");
  element = create("section", "panel");

  #buttons;
  #boxes;

  /**
   * @param {Send} send
   * @param {TextBoxes} boxes
   */
  constructor(send, boxes) {
    this.#buttons = new ChoiceButtons(send);
    this.#boxes = boxes;
    this.#body.addEventListener("scroll", () => this.#pointToMore());
    new ResizeObserver(() => this.#pointToMore()).observe(this.#body);
    this.#title.after(boxes.paragraphs);
    const prompt = create(
      "div",
      "prompt",
      this.#message,
      this.#word,
      this.#question,
      boxes.line,
      this.#letters,
      this.#answers,
    );
    setLabel(this.element, "view.panel");
    this.element.append(this.#status, create("div", "window", this.#body, prompt), this.#keys);
  }

  /** @param {Screen} screen */
  show(screen) {
    const parts = new ScreenParts(screen);
    const { top, body, question } = areasOf(screen);
    const choices = screen.choices.length > 0 ? screen.choices : [anyKey(screen)];
    const isInBody = (/** @type {Choice} */ { kind, area }) =>
      kind !== "key" && kind !== "letter" && area.width > 0 && area.y < body.y + body.height;
    this.#buttons.startScreen();

    this.#showMessage(parts, screen.message);
    for (const { kind, area } of choices) {
      if (kind !== "item") {
        parts.erase(area);
      }
    }
    for (const { area } of choices.filter((choice) => choice.kind !== "item" && isInBody(choice))) {
      parts.eraseBefore(area, KEY_HINT);
    }
    for (const { kind, area } of screen.boxes) {
      // With a field's brackets, or a box's heading.
      const isField = kind !== "paragraphs" && kind !== "result";
      parts.erase(
        isField
          ? { ...area, x: area.x - 1, width: area.width + 2 }
          : { ...area, y: area.y - 1, height: area.height + 1 },
      );
    }
    this.#showWord(parts, screen, body);
    this.#showBody(parts, top, body, choices.filter(isInBody));
    this.#question.textContent = parts.takeText(question);
    this.#boxes.setQuestion(this.#question.textContent);
    this.#showStatus(parts, screen.window);

    const others = choices.filter((choice) => !isInBody(choice));
    const buttonsOf = (/** @type {Choice["kind"][]} */ ...kinds) =>
      others.filter(({ kind }) => kinds.includes(kind)).map((choice) => this.#buttons.get(choice));
    const letters = others.filter(({ kind }) => kind === "letter");
    setChildren(
      this.#letters,
      letters.map((choice) => this.#letter(parts, choice, parts.background(top))),
    );
    setChildren(this.#answers, buttonsOf("button", "selected"));
    setChildren(this.#keys, buttonsOf("key"));
    this.#pointToMore();
  }

  /** A phone has no scroll bar to show that the body goes on. */
  #pointToMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.#body;
    this.#body.classList.toggle("has-more", scrollHeight - scrollTop - clientHeight > BODY_PADDING);
  }

  /**
   * @param {ScreenParts} parts
   * @param {Area | null} area
   */
  #showMessage(parts, area) {
    if (!area) {
      this.#message.replaceChildren();
      return;
    }
    const background = parts.background(area);
    this.#message.style.background = cssColor(background);
    this.#message.replaceChildren(...createLines(parts.take(area), area, background));
  }

  /**
   * Keeps Hangman's word, and the clue under it, just above the letter keys.
   *
   * @param {ScreenParts} parts
   * @param {Screen} screen
   * @param {Area} body
   */
  #showWord(parts, { rows, choices }, body) {
    const y = rows.findIndex((row) => row.includes(" _ "));
    const hasWord = y >= 0 && choices.some(({ kind }) => kind === "letter");
    const area = hasWord ? { ...body, y, height: WORD_AND_CLUE_ROWS } : NOWHERE;
    const background = parts.background(area);
    this.#word.style.background = cssColor(background);
    this.#word.replaceChildren(...createLines(parts.take(area), area, background));
  }

  /**
   * Shows the screen's last row, where Monopoly has each player's cash.
   *
   * @param {ScreenParts} parts
   * @param {Area} window
   */
  #showStatus(parts, window) {
    const area = { x: 0, y: ROWS - 1, width: COLUMNS, height: 1 };
    const phrases = window.y + window.height < ROWS ? parts.take(area).flat() : [];
    const hasFigures = phrases.some((phrase) => /\d/.test(phrase.text));
    // A token stays on one line with the name after it.
    const starts = phrases.flatMap((_, index) => (phrases[index - 1]?.text.length === 1 ? [] : [index]));
    const groups = hasFigures ? starts.map((start, index) => phrases.slice(start, starts[index + 1])) : [];
    this.#status.replaceChildren(...groups.map((group) => createLine(group, area, 0)));
  }

  /**
   * @param {ScreenParts} parts
   * @param {Area} top
   * @param {Area} body
   * @param {Choice[]} choices
   */
  #showBody(parts, top, body, choices) {
    const background = parts.background(top.width > 0 ? top : body);
    const oldTitle = this.#title.firstChild?.textContent;
    const oldLines = new Set(Array.from(this.#body.querySelectorAll(".line"), (line) => line.textContent));
    const oldSelection = this.#list.querySelector(".marked");
    this.#body.style.background = cssColor(background);
    const titles = parts.take(top).flat();
    this.#title.replaceChildren(...titles.map((phrase) => createLine([phrase], { ...top, x: phrase.x }, background)));

    const items = choices.filter(({ kind }) => kind === "item");
    const starts = [...new Set(items.map(({ area }) => area.x))];
    const buttons = choices.map((choice) =>
      choice.kind === "item"
        ? this.#item(parts, choice, starts, background)
        : this.#button(parts, choice, choices, body),
    );
    this.#list.classList.toggle("items", items.length > 0);
    setChildren(this.#list, buttons);

    const rows = parts.take(body);
    const split = Math.min(rows.length, ...choices.map(({ area }) => area.y - body.y));
    const columns = items.length > 0 ? body : undefined;
    this.#above.replaceChildren(...createLines(rows.slice(0, split), body, background, columns));
    this.#below.replaceChildren(...createLines(rows.slice(split), body, background));

    const selection = this.#list.querySelector(".marked");
    if (oldTitle !== this.#title.firstChild?.textContent) {
      this.#body.scrollTop = 0;
    } else if (selection && selection !== oldSelection) {
      this.#scrollTo(selection);
    } else if (choices.length === 0 && !this.#word.hasChildNodes()) {
      this.#scrollTo([...this.#above.children].findLast((line) => !oldLines.has(line.textContent)));
    }
  }

  /**
   * Scrolls only the body. `scrollIntoView` would also move a page that is zoomed.
   *
   * @param {Element | undefined} element
   */
  #scrollTo(element) {
    const shown = this.#body.getBoundingClientRect();
    const { top, bottom } = element?.getBoundingClientRect() ?? shown;
    this.#body.scrollTop += Math.min(top - shown.top, Math.max(0, bottom - shown.bottom));
  }

  /**
   * @param {ScreenParts} parts
   * @param {Choice} choice
   * @param {number[]} starts Where each column of the list starts.
   * @param {number} windowBackground
   */
  #item(parts, choice, starts, windowBackground) {
    const background = parts.background(choice.area);
    const button = this.#buttons.get(choice, [createLine(parts.take(choice.area).flat(), choice.area, background)]);
    button.classList.toggle("marked", background !== windowBackground);
    button.style.background = cssColor(background);
    button.style.gridColumn = String(1 + starts.indexOf(choice.area.x));
    return button;
  }

  /**
   * A letter that stands out on the screen, as a wrong one does, has the same color here.
   *
   * @param {ScreenParts} parts
   * @param {Choice} choice
   * @param {number} windowBackground
   */
  #letter(parts, choice, windowBackground) {
    const background = parts.background({ ...choice.area, width: 1 });
    const button = this.#buttons.get(choice);
    button.style.boxShadow = background === windowBackground ? "" : `inset 0 0 0 5px ${cssColor(background)}`;
    return button;
  }

  /**
   * Any text that follows a button in its row describes it, and goes inside it.
   *
   * @param {ScreenParts} parts
   * @param {Choice} choice
   * @param {Choice[]} choices
   * @param {Area} body
   */
  #button(parts, choice, choices, body) {
    const { x, y } = choice.area;
    const later = choices.filter(({ area }) => area.y === y && area.x > x).map(({ area }) => area.x);
    const phrases = parts.take({ x, y, width: Math.min(body.x + body.width, ...later) - x, height: 1 }).flat();
    const description = phrases.map((phrase) => phrase.text).join(" · ");
    const contents = [...withKeyMarked(choice.label), ...(description ? [create("small", "", description)] : [])];
    const button = this.#buttons.get(choice, contents);
    button.classList.toggle("described", description !== "");
    button.setAttribute("aria-description", description);
    return button;
  }
}
