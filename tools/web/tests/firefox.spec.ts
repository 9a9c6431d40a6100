// The system's own Firefox, through Puppeteer. Playwright drives only its own build of Firefox.

import { expect } from "@playwright/test";
import { type KeyInput, launch, type Page } from "puppeteer-core";
import { MENU, test } from "./game.ts";
import { requiredVariable } from "./host.ts";

async function inFirefox(extraPrefsFirefox: Record<string, number>, play: (page: Page) => Promise<void>) {
  const browser = await launch({ browser: "firefox", executablePath: requiredVariable("FIREFOX"), extraPrefsFirefox });
  try {
    await play(await browser.newPage());
  } finally {
    await browser.close();
  }
}

/** Presses keys, and waits for a text to be shown. */
async function press(page: Page, keys: KeyInput[], expected: string): Promise<void> {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
  await expect.poll(() => page.evaluate(() => document.body.textContent)).toContain(expected);
}

async function openMonopoly(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await press(page, [], MENU);
  await press(page, ["1"], "(H)all of fame");
}

const NEW_GAME: KeyInput[] = ["p", "A", "Enter", "1", "e"];

test("Firefox saves and resumes a game", ({ host }) =>
  inFirefox({}, async (page) => {
    await openMonopoly(page, host.url);
    await press(page, NEW_GAME, "F2 Save");
    await press(page, ["F2"], "Saved in MONOPLY.GAM");
    await openMonopoly(page, host.url);
    await press(page, ["y"], "F2 Save");
  }));

test("Firefox with cookies off plays, and says that it keeps nothing", ({ host }) =>
  inFirefox({ "network.cookie.cookieBehavior": 2 }, async (page) => {
    await openMonopoly(page, host.url);
    await page.waitForSelector("#storage-warning", { visible: true });
    await press(page, NEW_GAME, "F2 Save");
    await press(page, ["F2"], "Not saved");
    await press(page, ["k", "r"], "A rolled");
  }));
