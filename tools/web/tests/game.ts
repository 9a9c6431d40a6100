// Playing in the page as a person does: by keys, taps and the page's own buttons.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Host } from "./host.ts";

export const MENU = "What shall we play?";

export class Game {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Waits for a text on the PC's screen. It reads the copy that is there for screen readers. */
  async shows(text: string | RegExp): Promise<void> {
    await expect(this.page.locator("#screen-text")).toContainText(text);
  }

  /** Presses keys, where `{F2}` names one and a new line is Enter, and waits for a text. */
  async press(keys: string, expected: string | RegExp): Promise<void> {
    for (const [character, name] of keys.matchAll(/\{(\w+)\}|./gs)) {
      await this.page.keyboard.press(name ?? character);
    }
    await this.shows(expected);
  }

  /** Returns the middle of a text's first letter, in the pixels of the game's screen. */
  async placeOf(text: string): Promise<{ x: number; y: number }> {
    await this.shows(text);
    const rows = await this.page.locator("#screen-text div").allTextContents();
    const row = rows.findIndex((line) => line.includes(text));
    const column = rows[row]?.indexOf(text) ?? 0;
    const size = await this.page.locator("canvas").evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    return { x: ((column + 0.5) * size.width) / 80, y: ((row + 0.5) * size.height) / 25 };
  }

  async tap(text: string): Promise<void> {
    await this.page.locator("canvas").tap({ position: await this.placeOf(text) });
  }

  /** Taps keys on the on-screen keyboard, by their labels. */
  async tapKeys(...labels: string[]): Promise<void> {
    for (const name of labels) {
      await this.page.locator("#keyboard").getByRole("button", { name, exact: true }).tap();
    }
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Drops a file on the page. The "My files" dialog opens. */
  async drop(name: string, contents: string | Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        return transfer;
      },
      [name, Buffer.from(contents).toString("base64")] as const,
    );
    await this.page.locator("body").dispatchEvent("drop", { dataTransfer });
  }

  /** Waits for the dialog to report something. */
  async reports(text: string | RegExp): Promise<void> {
    await expect(this.page.locator("#file-results")).toContainText(text);
  }

  /** Drops a file, waits until it is on the disk, and closes the dialog. */
  async add(name: string, contents: string | Buffer): Promise<void> {
    await this.drop(name, contents);
    await this.reports("is now on the disk");
    await this.button("Close").click();
  }

  /** Returns what a button of the "My files" dialog downloads. */
  async download(button: string): Promise<Buffer> {
    await this.button("My files").click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    await this.button("Close").click();
    return readFile(await download.path());
  }

  /** Waits until the browser's database has a file. */
  async hasStored(name: string): Promise<void> {
    await expect.poll(() => this.storedNames()).toContain(name);
  }

  storedNames(): Promise<string[]> {
    return this.page.evaluate(async () => {
      const resultOf = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await resultOf(indexedDB.open("game-night"));
      const files = await resultOf<{ name: string }[] | undefined>(
        database.transaction("disk").objectStore("disk").get("files"),
      );
      return (files ?? []).map((file) => file.name).sort();
    });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.shows(MENU);
  }
}

export function fixture(name: string): Promise<Buffer> {
  return readFile(new URL(`../../../tests/fixtures/${name}`, import.meta.url));
}

/** `game` is at the menu. Every test fails on an uncaught error, or on a request outside the site's folder. */
export const test = base.extend<{ host: Host; game: Game }>({
  host: async ({ context }, use) => {
    const host = new Host();
    await host.start();
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) {
        faults.push(message.text());
      }
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(host.url) && !request.url().startsWith("blob:")) {
        faults.push(request.url());
      }
    });
    await use(host);
    host.stop();
    expect(faults).toEqual([]);
  },
  game: async ({ page, host }, use) => {
    const game = new Game(page);
    await page.goto(host.url);
    await game.shows(MENU);
    await use(game);
  },
});
