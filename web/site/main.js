// Starts the page: fetches the games, reads the player's files, and connects both to the view.

/** @import { TextKey } from "../view/texts.js" */
import { createButton } from "../view/dom.js";
import { BROWSER_LANGUAGE, currentLanguage, setLanguage, text } from "../view/texts.js";
import { View } from "../view/view.js";
import { byId, messageOf } from "./dialogs.js";
import { fetchPacked } from "./download.js";
import { FilesDialog } from "./files-dialog.js";
import { OtherTabs } from "./other-tabs.js";
import { PlayerFiles } from "./player-files.js";
import { run } from "./program.js";
import { ReplyQueue } from "./reply-queue.js";

const MUTED_SETTING = "game-night-muted";
/** The language that the games last spoke. The page speaks it until they have read their settings. */
const LANGUAGE_SETTING = "game-night-language";
/** What a game that has been stopped waits for. */
const NEVER = new Promise(() => {});

setLanguage(loadSetting(LANGUAGE_SETTING) ?? BROWSER_LANGUAGE);
const replies = new ReplyQueue();
const view = new View(document.body, (reply) => replies.push(reply));

/**
 * Shows a message in place of the game. With a button's label, it gives way when that is pressed.
 *
 * @param {string} message
 * @param {TextKey} [label]
 */
function showInPlaceOfGame(message, label) {
  const button = byId("loading-button", HTMLButtonElement);
  view.hide();
  byId("loading-hint", HTMLElement).hidden = true;
  byId("loading-text", HTMLElement).replaceChildren(message);
  byId("loading", HTMLElement).hidden = false;
  button.textContent = label ? text(label) : "";
  button.hidden = !label;
  return new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
}

/** @param {string} name */
function loadSetting(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function saveSetting(name, value) {
  // Where the browser stores nothing, a banner says so, and a setting lasts until the page is closed.
  try {
    localStorage.setItem(name, value);
  } catch {}
}

function rememberMuting() {
  view.speaker.setMuted(loadSetting(MUTED_SETTING) === "true");
  view.speaker.button.addEventListener("click", () => saveSetting(MUTED_SETTING, String(view.speaker.isMuted)));
}

/** @param {string} message From the games. */
function show(message) {
  const oldLanguage = currentLanguage();
  view.receive(message);
  if (currentLanguage() !== oldLanguage) {
    saveSetting(LANGUAGE_SETTING, currentLanguage());
  }
}

/** @param {FilesDialog} filesDialog */
function connectDialogs(filesDialog) {
  const about = byId("about", HTMLDialogElement);
  view.toolbar.append(
    createButton("site.files.title", () => filesDialog.open()),
    createButton("site.about.button", () => about.showModal()),
  );
  for (const dialog of [about, byId("files", HTMLDialogElement)]) {
    dialog.addEventListener("close", () => view.focus());
  }
}

async function start() {
  // Otherwise the browser would leave the game to show a file that is dropped on it.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault());
  }
  if (typeof DecompressionStream === "undefined" || typeof WebAssembly === "undefined") {
    throw new Error(text("site.reason.oldBrowser"));
  }
  rememberMuting();

  const tabs = new OtherTabs();
  const [program, isOpenElsewhere] = await Promise.all([
    fetchPacked("games.bin").then((bytes) => WebAssembly.compile(bytes)),
    tabs.isAnyPlaying(),
  ]);
  if (isOpenElsewhere) {
    await showInPlaceOfGame(text("site.openElsewhere"), "site.playHere");
  }
  let isStopped = false;
  const files = new PlayerFiles(tabs, async () => {
    isStopped = true;
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.close();
    }
    await showInPlaceOfGame(text("site.moved"), "site.playHere");
    location.reload();
  });
  await files.commit();
  const filesDialog = new FilesDialog(program, files);
  connectDialogs(filesDialog);
  void keepForOfflineUse();

  byId("loading", HTMLElement).hidden = true;
  await run(program, "play", {
    files,
    language: BROWSER_LANGUAGE,
    send: (message) => isStopped || show(message),
    wait: (milliseconds) => (isStopped ? NEVER : replies.next(milliseconds)),
    commit: () => files.commit(),
  }).catch(async (error) => {
    await showInPlaceOfGame(text("site.crashed", { reason: messageOf(error) }), "site.startAgain");
    location.reload();
  });
}

async function keepForOfflineUse() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // Without HTTPS or cookies there is no worker. The page then needs the network at each visit.
  }
}

start().catch((error) => showInPlaceOfGame(text("site.cannotStart", { reason: messageOf(error) })));
