// Starts the page: fetches the games, reads the player's files, and connects both to the view.

import { createButton } from "../view/dom.js";
import { View } from "../view/view.js";
import { byId, messageOf } from "./dialogs.js";
import { fetchPacked } from "./download.js";
import { FilesDialog } from "./files-dialog.js";
import { OtherTabs } from "./other-tabs.js";
import { PlayerFiles } from "./player-files.js";
import { run } from "./program.js";
import { ReplyQueue } from "./reply-queue.js";

const MUTED_SETTING = "game-night-muted";
/** What a game that has been stopped waits for. */
const NEVER = new Promise(() => {});

const replies = new ReplyQueue();
const view = new View(document.body, (reply) => replies.push(reply));

/**
 * Shows a message in place of the game. With a button's label, it gives way when that is pressed.
 *
 * @param {string} message
 * @param {string} [label]
 */
function showInPlaceOfGame(message, label) {
  const button = byId("loading-button", HTMLButtonElement);
  view.hide();
  byId("loading-hint", HTMLElement).hidden = true;
  byId("loading-text", HTMLElement).textContent = message;
  byId("loading", HTMLElement).hidden = false;
  button.textContent = label ?? "";
  button.hidden = !label;
  return new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
}

function rememberMuting() {
  // Where the browser stores nothing, a banner says so, and muting lasts until the page is closed.
  try {
    view.speaker.setMuted(localStorage.getItem(MUTED_SETTING) === "true");
  } catch {}
  view.speaker.button.addEventListener("click", () => {
    try {
      localStorage.setItem(MUTED_SETTING, String(view.speaker.isMuted));
    } catch {}
  });
}

/** @param {FilesDialog} filesDialog */
function connectDialogs(filesDialog) {
  const about = byId("about", HTMLDialogElement);
  view.toolbar.append(
    createButton("My files", () => filesDialog.open()),
    createButton("About", () => about.showModal()),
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
    throw new Error("this browser is too old, or has WebAssembly turned off. Update it, or try another");
  }
  rememberMuting();

  const tabs = new OtherTabs();
  const [program, isOpenElsewhere] = await Promise.all([
    fetchPacked("games.bin").then((bytes) => WebAssembly.compile(bytes)),
    tabs.isAnyPlaying(),
  ]);
  if (isOpenElsewhere) {
    await showInPlaceOfGame("Game Night is open in another tab. If you play here, that tab stops.", "Play here");
  }
  let isStopped = false;
  const files = new PlayerFiles(tabs, async () => {
    isStopped = true;
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.close();
    }
    await showInPlaceOfGame("Game Night has moved to another tab, with your saves.", "Play here");
    location.reload();
  });
  await files.commit();
  const filesDialog = new FilesDialog(program, files);
  connectDialogs(filesDialog);
  void keepForOfflineUse();

  byId("loading", HTMLElement).hidden = true;
  await run(program, "play", {
    files,
    send: (message) => isStopped || view.receive(message),
    wait: (milliseconds) => (isStopped ? NEVER : replies.next(milliseconds)),
    commit: () => files.commit(),
  }).catch(async (error) => {
    await showInPlaceOfGame(`Game Night has crashed: ${messageOf(error)}. Your saves are kept.`, "Start again");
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

start().catch((error) => showInPlaceOfGame(`Game Night could not start: ${messageOf(error)}.`));
