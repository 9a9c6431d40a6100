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

  /** Waits for a text on the game's screen. It reads the copy that is there for screen readers. */
  async shows(text: string | RegExp): Promise<void> {
    await expect(this.page.locator(".screen-text")).toContainText(text);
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
    const rows = await this.page.locator(".screen-text div").allTextContents();
    const row = rows.findIndex((line) => line.includes(text));
    const column = rows[row]?.indexOf(text) ?? 0;
    const size = await this.page.locator("canvas").evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    return { x: ((column + 0.5) * size.width) / 80, y: ((row + 0.5) * size.height) / 25 };
  }

  /** Taps buttons of the panel by their names, and checks that each screen on the way suits a finger. */
  async tap(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      await this.page.locator(".panel").getByRole("button", { name, exact: true }).first().tap();
      expect(await this.page.evaluate(findTouchFaults)).toEqual([]);
    }
  }

  /** Types as a phone's keyboard does, which reports no keys. The field must have the focus already. */
  async type(text: string): Promise<void> {
    await expect(this.page.locator(".panel input")).toBeFocused();
    await this.page.keyboard.insertText(text);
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

  /** Drops a file, waits until it is added, and closes the dialog. */
  async add(name: string, contents: string | Buffer): Promise<void> {
    await this.drop(name, contents);
    await this.reports("is added");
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

/** Runs in the page. Returns each button, text or picture that is too small, and any part that is off the screen. */
function findTouchFaults(): string[] {
  const shown = (selector: string) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const isOffScreen = (element: Element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  };
  return [
    ...shown(".view button").filter((button) => button.getBoundingClientRect().height < 44),
    ...shown(".panel :is(.line, .question, .choice, input)").filter(
      (text) => Number.parseFloat(getComputedStyle(text).fontSize) < 16,
    ),
    ...[...document.querySelectorAll("canvas")].filter((picture) => picture.clientHeight < 120),
    ...shown("canvas, .question, .prompt .choice, .keys .choice").filter(isOffScreen),
  ].map((element) => element.outerHTML);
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
