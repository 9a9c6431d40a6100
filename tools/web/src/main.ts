// Starts the page: downloads the PC and the floppy, puts the player's files on it, and switches on.

import { FileAdder } from "./add-files.ts";
import { Autostore, warnOfStorageFailure } from "./autostore.ts";
import { byId, messageOf, showNotice } from "./dom.ts";
import { Fat } from "./fat.ts";
import { FilesDialog } from "./files-dialog.ts";
import { connectFullScreenButton } from "./full-screen.ts";
import { connectKeyboard } from "./keys.ts";
import { Pc } from "./pc.ts";
import { PlayerDisk } from "./player-disk.ts";
import { Screen } from "./screen.ts";
import { ScreenText } from "./screen-text.ts";
import { Speaker } from "./speaker.ts";
import { isOpenElsewhere, Storage } from "./storage.ts";
import { TouchKeyboard } from "./touch-keyboard.ts";

/** The query that index.html gave this script. Every file has it, so that no cache mixes two releases. */
const VERSION_QUERY = new URL(import.meta.url).search;

/** Downloads one of the files that the build compresses, since a host may not. */
async function fetchPacked(name: string): Promise<ArrayBuffer> {
  const address = `${name}.packed${VERSION_QUERY}`;
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok || !response.body) {
    throw new Error(`${name} could not be downloaded. Check your connection, and reload the page`);
  }
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer().catch(() => {
    throw new Error(`${name} did not arrive whole. Check your connection, and reload the page`);
  });
}

/** Shows a message in place of the screen, until the player chooses to play in this tab. */
function waitForPlayHere(message: string): Promise<unknown> {
  const button = byId("play-here", HTMLButtonElement);
  showInPlaceOfScreen(message);
  button.hidden = false;
  return new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
}

function showInPlaceOfScreen(message: string): void {
  byId("screen", HTMLElement).hidden = true;
  byId("loading-hint", HTMLElement).hidden = true;
  byId("loading-text", HTMLElement).textContent = message;
  byId("loading", HTMLElement).hidden = false;
}

/** Gives the keys back to the game after a click on one of the page's buttons, or after a dialog. */
function keepFocusOnScreen(screen: HTMLElement): void {
  document.addEventListener("click", (event) => {
    const isByKeyboard = event.detail === 0;
    if (!isByKeyboard && !document.querySelector("dialog[open]")) {
      screen.focus({ preventScroll: true });
    }
  });
  for (const id of ["files", "about"]) {
    byId(id, HTMLDialogElement).addEventListener("close", () => screen.focus({ preventScroll: true }));
  }
  screen.focus();
}

function connectDevices(pc: Pc, speaker: Speaker): void {
  const screenText = new ScreenText();
  const touchKeyboard = new TouchKeyboard(pc);
  new Screen(pc).onDraw = () => {
    screenText.update(pc.textMemory);
    touchKeyboard.showIfWanted();
  };
  pc.onTone = (hertz) => speaker.play(hertz);
  connectKeyboard(pc);

  const screen = byId("screen", HTMLElement);
  byId("loading", HTMLElement).hidden = true;
  screen.hidden = false;
  keepFocusOnScreen(screen);
}

async function stopForOtherTab(pc: Pc): Promise<void> {
  pc.switchOff();
  byId("open-files", HTMLButtonElement).disabled = true;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
  }
  await waitForPlayHere("Game Night has moved to another tab, with your saves.");
  location.reload();
}

async function start(): Promise<void> {
  const speaker = new Speaker();
  connectFullScreenButton();
  byId("open-about", HTMLElement).addEventListener("click", () => byId("about", HTMLDialogElement).showModal());
  // Otherwise the browser would leave the game to show a file that is dropped on it.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault());
  }
  if (typeof DecompressionStream === "undefined" || typeof WebAssembly === "undefined") {
    throw new Error("this browser is too old, or has WebAssembly turned off. Update it, or try another");
  }

  const [emulator, bios, vgaBios, image, fat, isOpenInAnotherTab] = await Promise.all([
    fetchPacked("v86.wasm"),
    fetchPacked("bios.bin"),
    fetchPacked("vgabios.bin"),
    fetchPacked("floppy.img"),
    fetchPacked("fatfs.wasm").then(Fat.create),
    isOpenElsewhere(),
  ]);
  const disk = new PlayerDisk(fat, new Uint8Array(image));
  const pc = await Pc.create({ emulator, bios, vgaBios }, disk.drive);

  if (isOpenInAnotherTab) {
    await waitForPlayHere("Game Night is open in another tab. If you play here, that tab loses what it has not saved.");
  }
  const storage = await Storage.claim().catch((error) => void warnOfStorageFailure(error));
  const problems = disk.restore(storage?.files ?? []);
  const autostore = new Autostore(disk, storage);
  if (problems.length > 0) {
    showNotice(problems.join(" "));
    await autostore.storeNow();
  }

  new FilesDialog({ pc, disk, autostore, adder: new FileAdder(pc, disk, fat) });
  connectDevices(pc, speaker);
  pc.switchOn();
  void storage?.lost.then(() => stopForOtherTab(pc));
  // Without HTTPS, or in some private windows, there is no worker. The page then needs the network at each visit.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => showInPlaceOfScreen(`Game Night could not start: ${messageOf(error)}.`));
