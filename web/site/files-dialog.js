// The "My files" dialog, and dropping files on the page.

/** @import { Outcome } from "./add-files.js" */
/** @import { StoredFile } from "./database.js" */
/** @import { PlayerFiles } from "./player-files.js" */
import { create, createButton } from "../view/dom.js";
import { FileAdder, kilobytes } from "./add-files.js";
import { ask, byId, messageOf } from "./dialogs.js";
import { download, fetchPacked } from "./download.js";
import { describe } from "./file-kinds.js";
import { runJob } from "./program.js";

const NOT_STORED = { isRefused: true, message: "This browser has not stored that, so it lasts only until you leave." };

export class FilesDialog {
  #program;
  #files;
  #dialog = byId("files", HTMLDialogElement);
  #results = byId("file-results", HTMLElement);
  /** Each job waits for the one before, so that two cannot choose the same name. */
  #lastJob = Promise.resolve();

  /**
   * @param {WebAssembly.Module} program
   * @param {PlayerFiles} files
   */
  constructor(program, files) {
    this.#program = program;
    this.#files = files;
    byId("download-floppy", HTMLElement).addEventListener("click", () => this.#run(() => this.#downloadFloppy()));
    byId("keep-files", HTMLElement).addEventListener("click", () => this.#run(askToKeepFiles));

    const picker = byId("file-picker", HTMLInputElement);
    byId("add-files", HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.#add([...(picker.files ?? [])]);
      // Otherwise choosing the same file again would not be a change.
      picker.value = "";
    });
    addEventListener("drop", (event) => this.#add([...(event.dataTransfer?.files ?? [])]));
  }

  open() {
    this.#results.replaceChildren();
    if (!this.#dialog.open) {
      this.#dialog.showModal();
    }
    this.#listFiles();
  }

  /** @param {File[]} uploads */
  #add(uploads) {
    if (uploads.length > 0) {
      this.open();
    }
    const adder = new FileAdder(this.#program, this.#files);
    for (const upload of uploads) {
      this.#run(async () => {
        const outcomes = await adder.add(upload);
        const isStored = outcomes.every((outcome) => outcome.isRefused) || (await this.#files.commit());
        return isStored ? outcomes : [...outcomes, NOT_STORED];
      });
    }
  }

  /** @param {string} name */
  #delete(name) {
    this.#results.replaceChildren();
    this.#run(async () => {
      if (
        (await ask(`Delete ${name} (${describe(name)})? This cannot be undone.`, ["Keep it", "Delete"])) !== "Delete"
      ) {
        return [];
      }
      this.#files.delete(name);
      return [(await this.#files.commit()) ? { isRefused: false, message: `${name} is deleted.` } : NOT_STORED];
    });
  }

  async #downloadFloppy() {
    /** @type {string[]} */
    const leftOut = await runJob(this.#program, "fill_floppy", {
      files: this.#files,
      input: await fetchPacked("floppy.bin"),
      output: (image) => download("game-night.img", image),
    });
    return leftOut.map((name) => ({
      isRefused: true,
      message: `${name} does not fit on the floppy, and is left out.`,
    }));
  }

  /**
   * Runs a job, and shows its outcomes.
   *
   * @param {() => Promise<Outcome[]>} job
   */
  #run(job) {
    this.#lastJob = this.#lastJob.then(async () => {
      const outcomes = await job().catch((error) => [
        { isRefused: true, message: `That failed: ${messageOf(error)}.` },
      ]);
      this.#results.append(
        ...outcomes.map(({ isRefused, message }) => create("p", isRefused ? "refused" : "", message)),
      );
      this.#listFiles();
    });
  }

  #listFiles() {
    const files = this.#files.all().sort((first, second) => second.modified - first.modified);
    byId("file-list", HTMLElement).replaceChildren(...files.map((file) => this.#row(file)));
    byId("no-files", HTMLElement).hidden = files.length > 0;
    // Only a page that came by HTTPS can ask.
    navigator.storage?.persisted?.().then(
      (isKept) => {
        byId("keeping", HTMLElement).hidden = isKept;
      },
      () => {},
    );
  }

  /** @param {StoredFile} file */
  #row({ name, bytes, modified }) {
    const time = new Date(modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const facts = create("small", "", [describe(name), kilobytes(bytes.length), time].join(" · "));
    const buttons = [
      // A computer player may have moved since the list was made.
      createButton("Download", () => download(name, this.#files.get(name) ?? bytes)),
      createButton("Delete", () => this.#delete(name)),
    ];
    for (const button of buttons) {
      button.setAttribute("aria-label", `${button.textContent} ${name}`);
    }
    return create("li", "", create("div", "", name, facts), ...buttons);
  }
}

/** Firefox puts this question to the player, so it is asked only by a button that explains it. */
async function askToKeepFiles() {
  const isKept = await navigator.storage.persist();
  const message = isKept ? "This browser will keep your files." : "This browser made no promise to keep your files.";
  return [{ isRefused: !isKept, message }];
}
