// What a page says, in the player's language. texts.json has the English.
//
// src/platform/view/texts.rs puts every language in the page's element with the id "texts". An element with a
// `data-text` or a `data-label` has that text as its contents or its name, and follows each change of language.

/** @typedef {keyof typeof import("./texts.json")} TextKey */

/** @type {Record<string, Record<TextKey, string>>} By two-letter code. */
const TEXTS = JSON.parse(document.getElementById("texts")?.textContent ?? "{}");

export const LANGUAGES = Object.keys(TEXTS);
/** The first of the browser's languages that the page has. */
export const BROWSER_LANGUAGE = navigator.languages.map(codeOf).find((code) => LANGUAGES.includes(code)) ?? "en";

let language = "";

/** @param {string} locale Such as "es-MX". */
function codeOf(locale) {
  return locale.toLowerCase().split("-")[0] ?? "";
}

export function currentLanguage() {
  return language;
}

/** Returns the locale for numbers and dates: the language, with the player's region if the browser gives one. */
export function currentLocale() {
  return navigator.languages.find((locale) => codeOf(locale) === language) ?? language;
}

/** @param {string} code */
export function setLanguage(code) {
  if (code !== language) {
    language = code;
    document.documentElement.lang = code;
    document.querySelectorAll("[data-text], [data-label]").forEach(translate);
  }
}

/**
 * @param {TextKey} key
 * @param {Record<string, string | number>} values One for each `{name}` in the text.
 */
export function text(key, values = {}) {
  const sentence = (TEXTS[language] ?? TEXTS.en)?.[key] ?? key;
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {TextKey} key
 */
export function setText(element, key) {
  element.setAttribute("data-text", key);
  translate(element);
  return element;
}

/**
 * Names an element for screen readers.
 *
 * @param {Element} element
 * @param {TextKey} key
 */
export function setLabel(element, key) {
  element.setAttribute("data-label", key);
  translate(element);
}

/** @param {Element} element */
function translate(element) {
  const keyIn = (/** @type {string} */ name) => /** @type {TextKey | null} */ (element.getAttribute(name));
  const contents = keyIn("data-text");
  const label = keyIn("data-label");
  if (contents) {
    element.textContent = text(contents);
  }
  if (label) {
    element.setAttribute("aria-label", text(label));
  }
}
