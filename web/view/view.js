// The view: it shows a game's screen and prompt, and gives back keys. It knows nothing of where the game runs.
//
//     const view = new View(parent, (reply) => socket.send(reply));
//     socket.onmessage = ({ data }) => view.receive(data);
//
// Both are JSON texts, which messages.js describes and src/platform/view.rs makes and reads. The page must link
// view.css, hold the texts that texts.js describes, and give `parent` a size. It may add buttons to `view.toolbar`.
// Nothing here is built or fetched.

/** @import { Message, Reply, Screen } from "./messages.js" */
import { ClipboardButtons } from "./clipboard.js";
import { createComposer } from "./composer.js";
import { create, createButton, isDialogOpen, setPressed } from "./dom.js";
import { createFullScreenButton } from "./full-screen.js";
import { connectKeyboard } from "./keyboard.js";
import { Panel } from "./panel.js";
import { Picture } from "./picture.js";
import { ScreenText } from "./screen-text.js";
import { Speaker } from "./speaker.js";
import { TextBoxes } from "./text-boxes.js";
import { setLanguage } from "./texts.js";

/** A key that is held down repeats only once the game has answered it, or after this long. */
const REPEAT_TIMEOUT_MS = 500;
/** An upright phone has less than this only while its keyboard is up. In CSS pixels. */
const MIN_HEIGHT_FOR_PICTURE = 480;

export class View {
  element = create("div", "view");
  toolbar = create("div", "toolbar");
  speaker = new Speaker();

  #picture;
  #composer;
  #boxes;
  #panel;
  #clipboard;
  #screenText = new ScreenText();
  #panelButton = createButton("view.bigButtons", () => this.#setPanelShown(!this.#isPanelShown));
  #isPanelShown = false;
  #lastScreen = "";
  #nextRepeatTime = 0;

  /**
   * @param {HTMLElement} parent
   * @param {(reply: string) => void} sendText
   */
  constructor(parent, sendText) {
    const send = (/** @type {Reply} */ reply) => {
      if (!this.element.hidden) {
        this.#nextRepeatTime = performance.now() + REPEAT_TIMEOUT_MS;
        sendText(JSON.stringify(reply));
      }
    };
    this.#picture = new Picture(send);
    this.#composer = createComposer(send);
    this.#boxes = new TextBoxes(send);
    this.#panel = new Panel(send, this.#boxes);
    this.#clipboard = new ClipboardButtons(send, this.#boxes);
    connectKeyboard(
      (event) => this.#boxes.takes(event),
      ({ key, repeat }) => {
        if (!repeat || performance.now() >= this.#nextRepeatTime) {
          send({ key });
        }
      },
    );

    this.#panelButton.className = "panel-switch";
    this.toolbar.append(this.#picture.zoomButton, this.#panelButton, this.speaker.button, createFullScreenButton());
    this.element.append(
      this.toolbar,
      this.#composer,
      this.#picture.element,
      this.#panel.element,
      this.#screenText.element,
    );
    this.element.hidden = true;
    parent.append(this.element);
    this.#setPanelShown(matchMedia("(pointer: coarse)").matches);
    this.#manageFocus();
    fitAboveKeyboard();
  }

  /**
   * Takes a message from the game. The view is hidden, and sends nothing, until its first screen.
   *
   * @param {string} text
   */
  receive(text) {
    /** @type {Message} */
    const message = JSON.parse(text);
    if (message === "bell") {
      // The game plays a tune as well, and that is enough.
      return;
    }
    if (message === "silence") {
      this.speaker.stop();
    } else if ("tone" in message) {
      this.speaker.play(message.tone);
    } else {
      this.#nextRepeatTime = 0;
      if (text !== this.#lastScreen) {
        this.#lastScreen = text;
        this.#show(message.screen);
      }
    }
  }

  /** Hides the view until the next screen. */
  hide() {
    this.element.hidden = true;
    this.#lastScreen = "";
    this.speaker.stop();
  }

  /** Gives the keys back to the game. */
  focus() {
    // The panel has real text boxes, and there the composer might bring up a phone's keyboard.
    const isComposing = this.#boxes.typed && !this.#isPanelShown;
    (isComposing ? this.#composer : this.#picture.element).focus({ preventScroll: true });
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.element.hidden = false;
    setLanguage(screen.language);
    const isInDialog = isDialogOpen();
    this.#picture.show(screen);
    this.#screenText.show(screen.rows);
    this.#panel.show(screen);
    this.#boxes.show(screen, this.#isPanelShown && !isInDialog);
    this.#clipboard.update();
    const focused = document.activeElement;
    const isInGame = [document.body, this.#picture.element, this.#composer].some((element) => element === focused);
    if (!isInDialog && (isInGame || focused?.closest("[hidden]"))) {
      this.focus();
    }
  }

  /** @param {boolean} isShown */
  #setPanelShown(isShown) {
    this.#isPanelShown = isShown;
    setPressed(this.#panelButton, isShown);
    this.element.classList.toggle("with-panel", isShown);
    this.#panel.element.classList.toggle("for-screen-readers", !isShown);
    if (isShown) {
      this.#boxes.line.after(this.#clipboard.element);
    } else {
      this.toolbar.prepend(this.#clipboard.element);
    }
  }

  #manageFocus() {
    // A button that is clicked does not take the focus, so keys still go to the game and a phone's keyboard stays up.
    this.element.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("button")) {
        event.preventDefault();
      }
    });
    this.#picture.element.addEventListener("focus", () => this.focus());
    this.#panel.element.addEventListener("focusin", () => {
      if (!this.#isPanelShown) {
        this.#setPanelShown(true);
      }
    });
  }
}

/** Sets `--visible-height` to the height that a device's keyboard leaves. An iPhone does not shrink the page for it. */
function fitAboveKeyboard() {
  const viewport = visualViewport;
  viewport?.addEventListener("resize", () => {
    const isZoomed = viewport.scale > 1;
    document.documentElement.style.setProperty("--visible-height", isZoomed ? "" : `${viewport.height}px`);
    document.documentElement.classList.toggle("above-keyboard", !isZoomed && viewport.height < MIN_HEIGHT_FOR_PICTURE);
    if (!isZoomed) {
      scrollTo(0, 0);
    }
  });
}
