// The "My files" dialog, and dropping files on the page.

import { type FileAdder, kilobytes, type Outcome } from "./add-files.ts";
import type { Autostore } from "./autostore.ts";
import { ask, byId, create, download, messageOf } from "./dom.ts";
import { describe } from "./file-names.ts";
import type { Pc } from "./pc.ts";
import type { PlayerDisk } from "./player-disk.ts";
import type { StoredFile } from "./storage.ts";

const DISK_NAME = "game-night.img";
const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Parts {
  pc: Pc;
  disk: PlayerDisk;
  adder: FileAdder;
  autostore: Autostore;
}

export class FilesDialog {
  readonly #parts: Parts;
  readonly #dialog = byId("files", HTMLDialogElement);
  readonly #results = byId("file-results", HTMLElement);
  /** Each job waits for the one before, so that two cannot choose the same name. */
  #lastJob = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
    const openButton = byId("open-files", HTMLButtonElement);
    openButton.disabled = false;
    openButton.addEventListener("click", () => this.#open());
    byId("download-disk", HTMLElement).addEventListener("click", () => this.#downloadDisk());

    const picker = byId("file-picker", HTMLInputElement);
    byId("add-files", HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.#add([...(picker.files ?? [])]);
      // Otherwise choosing the same file again would not be a change.
      picker.value = "";
    });
    addEventListener("drop", (event) => this.#add([...(event.dataTransfer?.files ?? [])]));
  }

  #open(): void {
    this.#results.replaceChildren();
    if (!this.#dialog.open) {
      this.#dialog.showModal();
    }
    this.#listFiles();
  }

  #add(uploads: File[]): void {
    if (uploads.length > 0) {
      this.#open();
    }
    for (const upload of uploads) {
      this.#run(async () => {
        const outcomes = await this.#parts.adder.add(upload);
        if (outcomes.some((outcome) => !outcome.isRefused)) {
          await this.#parts.autostore.storeNow();
        }
        return outcomes;
      });
    }
  }

  #delete(file: StoredFile): void {
    const { pc, disk, autostore } = this.#parts;
    this.#results.replaceChildren();
    this.#run(async () => {
      const question = `Delete ${file.name} (${describe(file.name)})? This cannot be undone.`;
      if ((await ask(question, ["Keep it", "Delete"])) !== "Delete") {
        return [];
      }
      await pc.whenDriveIsIdle(() => disk.delete(file));
      await autostore.storeNow();
      return [{ isRefused: false, message: `${file.name} is deleted.` }];
    });
  }

  #downloadDisk(): void {
    const { pc, disk } = this.#parts;
    this.#run(async () => {
      download(DISK_NAME, await pc.whenDriveIsIdle(() => disk.drive.bytes.slice()));
      return [];
    });
  }

  /** Runs a job, and shows its outcomes. */
  #run(job: () => Promise<Outcome[]>): void {
    this.#lastJob = this.#lastJob.then(async () => {
      const outcomes = await job().catch((error) => [
        { isRefused: true, message: `That failed: ${messageOf(error)}.` },
      ]);
      for (const { isRefused, message } of outcomes) {
        const line = create("p", message);
        line.classList.toggle("refused", isRefused);
        this.#results.append(line);
      }
      this.#listFiles();
    });
  }

  #listFiles(): void {
    const { disk } = this.#parts;
    const summary = byId("disk-summary", HTMLElement);
    try {
      const files = [...disk.ownFiles(), ...disk.leftOut].sort((first, second) => second.modified - first.modified);
      byId("file-list", HTMLElement).replaceChildren(...files.map((file) => this.#row(file)));
      const start = files.length === 0 ? "You have no files yet. " : "";
      summary.textContent = `${start}The disk has ${kilobytes(disk.freeSpace())} free.`;
    } catch (error) {
      summary.textContent = `Your files cannot be listed: ${messageOf(error)}. Download the whole disk to keep them.`;
    }
  }

  #row(file: StoredFile): HTMLLIElement {
    const facts = [describe(file.name), kilobytes(file.bytes.length), DATE_FORMAT.format(file.modified)];
    if (this.#parts.disk.leftOut.includes(file)) {
      facts.push("not on the disk");
    }
    const label = create("div", file.name);
    label.append(create("small", facts.join(" · ")));
    const button = (text: string, action: () => void) => {
      const element = create("button", text);
      element.setAttribute("aria-label", `${text} ${file.name}`);
      element.addEventListener("click", action);
      return element;
    };
    const row = create("li");
    row.append(
      label,
      button("Download", () => download(file.name, file.bytes)),
      button("Delete", () => this.#delete(file)),
    );
    return row;
  }
}
