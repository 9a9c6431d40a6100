// The questions and notices of index.html.

/** @import { TextKey } from "../view/texts.js" */
import { create } from "../view/dom.js";
import { setText } from "../view/texts.js";

/**
 * Returns the element of index.html that has this id and type.
 *
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`index.html has no ${type.name} with the id "${id}"`);
  }
  return element;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Asks in a dialog.
 *
 * @template {TextKey} Answer
 * @param {string} question
 * @param {[Answer, ...Answer[]]} answers The first must be the harmless one, because Enter and Esc give it.
 */
export async function ask(question, answers) {
  const dialog = byId("question", HTMLDialogElement);
  byId("question-text", HTMLElement).textContent = question;
  const buttons = answers.map((answer) => Object.assign(setText(create("button"), answer), { value: answer }));
  byId("answers", HTMLElement).replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return answers.find((answer) => answer === dialog.returnValue) ?? answers[0];
}

/**
 * Shows a message above the screen until it is dismissed.
 *
 * @param {string} message
 */
export function showNotice(message) {
  const notice = byId("notice", HTMLElement);
  byId("notice-text", HTMLElement).textContent = message;
  byId("close-notice", HTMLElement).onclick = () => {
    notice.hidden = true;
  };
  notice.hidden = false;
}
