// Helpers for the page's elements. Text only ever goes in through `textContent`, so a file's name cannot become markup.

/** Returns the element of index.html that has this id and type. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`index.html has no ${type.name} with the id "${id}"`);
  }
  return element;
}

export function create<K extends keyof HTMLElementTagNameMap>(tag: K, text = ""): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

export function setPressed(button: HTMLButtonElement, isPressed: boolean): void {
  button.setAttribute("aria-pressed", String(isPressed));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Asks in a dialog. The first answer must be the harmless one, because Enter and Esc give it. */
export async function ask<Answer extends string>(question: string, answers: [Answer, ...Answer[]]): Promise<Answer> {
  const dialog = byId("question", HTMLDialogElement);
  const closed = () => new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  while (dialog.open) {
    await closed();
  }
  byId("question-text", HTMLElement).textContent = question;
  const buttons = answers.map((answer) => Object.assign(create("button", answer), { value: answer }));
  byId("answers", HTMLElement).replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  await closed();
  return answers.find((answer) => answer === dialog.returnValue) ?? answers[0];
}

/** Shows a message above the screen until it is dismissed. */
export function showNotice(text: string): void {
  const notice = byId("notice", HTMLElement);
  byId("notice-text", HTMLElement).textContent = text;
  byId("close-notice", HTMLElement).onclick = () => {
    notice.hidden = true;
  };
  notice.hidden = false;
}

/** Has the browser save bytes as a file. */
export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  // Safari reads the address some time after the click.
  const LIFETIME_MS = 60_000;
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(create("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), LIFETIME_MS);
}
