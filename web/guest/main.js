// The page that `game-night host` serves. The game runs on the host, and this only shows it and sends keys.

/** @import { State } from "./connection.js" */
/** @import { TextKey } from "../view/texts.js" */
import { create, createButton } from "../view/dom.js";
import { BROWSER_LANGUAGE, LANGUAGES, setLabel, setLanguage, setText, text } from "../view/texts.js";
import { View } from "../view/view.js";
import { Connection } from "./connection.js";
import { loadLanguage, loadSecret, saveLanguage } from "./remembered.js";

const TITLE = document.title;
const VIBRATION_MS = [150, 80, 150];

/** @type {Record<State, { message?: TextKey, button?: TextKey }>} */
const STATUSES = {
  connected: {},
  lost: { message: "guest.lost" },
  busy: { message: "guest.busy" },
  hostStopped: { message: "guest.hostStopped" },
  left: { message: "guest.left", button: "guest.joinAgain" },
  replaced: { message: "guest.replaced", button: "guest.playHere" },
  otherVersion: { message: "guest.otherVersion", button: "guest.reload" },
};

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const secret = loadSecret();
/** @type {State | undefined} */
let shownState;

const view = new View(document.body, (reply) => connection.send(reply));
const languageMenu = createLanguageMenu();
view.toolbar.append(languageMenu);
setLanguage(languageMenu.value);
// What follows the `#` of a link is in no request, so no proxy logs the code.
const greeting = () => ({
  version: document.documentElement.dataset.version ?? "",
  code: location.hash.slice(1),
  secret,
  language: languageMenu.value,
});
const connection = new Connection(greeting, {
  onViewMessage: (message) => view.receive(message),
  onTurn: showTurn,
  onState: showState,
});
addEventListener("hashchange", () => connection.open());
connection.open();

/** Each language is named in itself, so that a child who reads only that one can find it. */
function createLanguageMenu() {
  const nameOf = (/** @type {string} */ code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  const menu = create("select", "", ...LANGUAGES.map((code) => new Option(nameOf(code), code)));
  setLabel(menu, "guest.language");
  menu.value = LANGUAGES.find((code) => code === loadLanguage()) ?? BROWSER_LANGUAGE;
  menu.addEventListener("change", () => {
    saveLanguage(menu.value);
    setLanguage(menu.value);
    connection.open();
    view.focus();
  });
  return menu;
}

/** @param {boolean} isTurn */
function showTurn(isTurn) {
  // The game plays a tune as well.
  if (isTurn && document.title === TITLE) {
    navigator.vibrate?.(VIBRATION_MS);
  }
  document.title = isTurn ? text("guest.yourTurnTitle", { title: TITLE }) : TITLE;
}

/** @param {State} state */
function showState(state) {
  if (state === shownState) {
    return;
  }
  shownState = state;
  const { message, button } = STATUSES[state];
  status.hidden = state === "connected";
  status.replaceChildren(message ? setText(create("span"), message) : "");
  if (button) {
    status.append(createButton(button, () => location.reload()));
  }
  if (state !== "connected") {
    view.speaker.stop();
    showTurn(false);
  }
  if (state === "left" || state === "replaced") {
    view.hide();
  }
}
