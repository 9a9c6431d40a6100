// The button of each choice. One that is offered again is the same element, so it keeps the focus.

/** @import { Choice, Send } from "./messages.js" */
import { create, createButton } from "./dom.js";

export class ChoiceButtons {
  #send;
  /** @type {Map<string, HTMLButtonElement>} */
  #old = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  #current = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** Forgets the buttons that the last screen did not have. */
  startScreen() {
    this.#old = this.#current;
    this.#current = new Map();
  }

  /**
   * @param {Choice} choice
   * @param {(Node | string)[]} [contents] What to show in place of its label.
   */
  get({ kind, label, keyName, reply }, contents) {
    const isInGrid = kind === "item" || kind === "letter";
    const id = JSON.stringify([reply, isInGrid ? kind : label]);
    const button = this.#old.get(id) ?? createButton(undefined, () => this.#send(reply));
    this.#current.set(id, button);

    const name = `${keyName} ${label}`.trim();
    button.className = `choice ${kind}`;
    button.setAttribute("aria-label", name);
    button.disabled = name === "";
    const parts = contents ?? (keyName ? [create("kbd", "", keyName), " ", label] : withKeyMarked(label));
    const face = create("span", "", ...parts);
    if (!button.firstChild?.isEqualNode(face)) {
      button.replaceChildren(face);
    }
    return button;
  }
}

/**
 * Marks the key in a label such as "(Y)es" or "<1> New Game".
 *
 * @param {string} label
 */
export function withKeyMarked(label) {
  const [, before, key, after] = /^(.*?[(<])(.)(.*)$/.exec(label) ?? [];
  return before && key ? [before, create("kbd", "", key), after ?? ""] : [label];
}
