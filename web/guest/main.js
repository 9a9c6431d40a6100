// The page that `game-night host` serves. The game runs on the host, and this only shows it and sends keys.

/** @import { State } from "./connection.js" */
import { createButton } from "../view/dom.js";
import { View } from "../view/view.js";
import { Connection } from "./connection.js";
import { loadSecret } from "./secret.js";

const TITLE = document.title;
const VIBRATION_MS = [150, 80, 150];

/** @type {Record<State, { text: string, button?: string }>} */
const STATUSES = {
  connected: { text: "" },
  lost: { text: "Not connected to the host. Trying again…" },
  busy: { text: "The host has too many guests. Trying again…" },
  hostStopped: { text: "The host has stopped. This page will join again when the host is back." },
  left: { text: "You have left the game.", button: "Join again" },
  replaced: { text: "The game is open in another tab.", button: "Play here" },
  otherVersion: { text: "The host has another version of Game Night. Reload this page to get it.", button: "Reload" },
};

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const secret = loadSecret();
/** @type {State | undefined} */
let shownState;

const view = new View(document.body, (reply) => connection.send(reply));
// What follows the `#` of a link is in no request, so no proxy logs the code.
const greeting = () => ({
  version: document.documentElement.dataset.version ?? "",
  code: location.hash.slice(1),
  secret,
});
const connection = new Connection(greeting, {
  onViewMessage: (message) => view.receive(message),
  onTurn: showTurn,
  onState: showState,
});
addEventListener("hashchange", () => connection.open());
connection.open();

/** @param {boolean} isTurn */
function showTurn(isTurn) {
  // The game plays a tune as well.
  if (isTurn && document.title === TITLE) {
    navigator.vibrate?.(VIBRATION_MS);
  }
  document.title = isTurn ? `Your turn! ${TITLE}` : TITLE;
}

/** @param {State} state */
function showState(state) {
  if (state === shownState) {
    return;
  }
  shownState = state;
  const { text, button } = STATUSES[state];
  status.hidden = state === "connected";
  status.replaceChildren(text);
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
