// Helpers for elements. Text only ever goes in as text, so a name cannot become markup.

/** @import { TextKey } from "./texts.js" */
import { setText } from "./texts.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function create(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) {
    element.className = className;
  }
  element.append(...children);
  return element;
}

/**
 * @param {TextKey | undefined} label
 * @param {() => void} action
 */
export function createButton(label, action) {
  const button = label ? setText(create("button"), label) : create("button");
  button.type = "button";
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} isPressed
 */
export function setPressed(button, isPressed) {
  button.setAttribute("aria-pressed", String(isPressed));
}

/**
 * Like `replaceChildren`, but a child that stays is not moved, so it keeps the focus and any tap that is under way.
 *
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function setChildren(parent, children) {
  for (const old of [...parent.children]) {
    if (!children.some((child) => child === old)) {
      old.remove();
    }
  }
  children.forEach((child, index) => {
    if (parent.children[index] !== child) {
      parent.insertBefore(child, parent.children[index] ?? null);
    }
  });
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}
