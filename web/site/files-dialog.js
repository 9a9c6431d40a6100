// The "My files" dialog, and dropping files on the page.

/** @import { Outcome } from "./add-files.js" */
/** @import { StoredFile } from "./database.js" */
/** @import { PlayerFiles } from "./player-files.js" */
import { create, createButton } from "../view/dom.js";
import { currentLocale, text } from "../view/texts.js";
import { FileAdder, kilobytes } from "./add-files.js";
import { ask, byId, messageOf } from "./dialogs.js";
import { download, fetchPacked } from "./download.js";
import { describe } from "./file-kinds.js";
import { runJob } from "./program.js";

/** @returns {Outcome} */
function notStored() {
  return { isRefused: true, message: text("site.files.notStored") };
}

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
        return isStored ? outcomes : [...outcomes, notStored()];
      });
    }
  }

  /** @param {string} name */
  #delete(name) {
    this.#results.replaceChildren();
    this.#run(async () => {
      const question = text("site.files.askDelete", { file: name, kind: describe(name) });
      if ((await ask(question, ["site.files.keepFile", "site.files.delete"])) !== "site.files.delete") {
        return [];
      }
      this.#files.delete(name);
      const deleted = { isRefused: false, message: text("site.files.deleted", { file: name }) };
      return [(await this.#files.commit()) ? deleted : notStored()];
    });
  }

  async #downloadFloppy() {
    /** @type {string[]} */
    const leftOut = await runJob(this.#program, "fill_floppy", {
      // A copy, because the job adds the language to the floppy's settings.
      files: new Map(this.#files.all().map(({ name, bytes }) => [name, bytes])),
      input: await fetchPacked("floppy.bin"),
      output: (image) => download("game-night.img", image),
    });
    return leftOut.map((name) => ({
      isRefused: true,
      message: text("site.files.leftOut", { file: name }),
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
        { isRefused: true, message: text("site.files.failed", { reason: messageOf(error) }) },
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
    const time = new Date(modified).toLocaleString(currentLocale(), { dateStyle: "medium", timeStyle: "short" });
    const facts = create("small", "", [describe(name), kilobytes(bytes.length), time].join(" · "));
    // A computer player may have moved since the list was made.
    const downloadButton = createButton("site.files.download", () => download(name, this.#files.get(name) ?? bytes));
    const deleteButton = createButton("site.files.delete", () => this.#delete(name));
    downloadButton.setAttribute("aria-label", text("site.files.downloadNamed", { file: name }));
    deleteButton.setAttribute("aria-label", text("site.files.deleteNamed", { file: name }));
    return create("li", "", create("div", "", name, facts), downloadButton, deleteButton);
  }
}

/** Firefox puts this question to the player, so it is asked only by a button that explains it. */
async function askToKeepFiles() {
  const isKept = await navigator.storage.persist();
  const message = text(isKept ? "site.files.willBeKept" : "site.files.noPromise");
  return [{ isRefused: !isKept, message }];
}
