// What `cargo xtask bench web` prints.

import { expect } from "@playwright/test";
import { Game, MENU, test } from "./game.ts";
import { WebKit } from "./webkit.ts";

const IDLE_SECONDS = 20;
/** The page switches the sound card off after ten seconds of silence. */
const SETTLING_SECONDS = 12;

const print = (figure: string, what: string) => console.log(`${figure.padStart(10)}  ${what}`);

test("size, start-up and idle CPU", async ({ browser, host, page }) => {
  const session = await browser.newBrowserCDPSession();
  const cpuSeconds = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((total, { cpuTime }) => total + cpuTime, 0);
  };

  const started = performance.now();
  await page.goto(host.url);
  await page.waitForFunction((text) => document.body.textContent.includes(text), MENU);
  print(((performance.now() - started) / 1000).toFixed(2), "seconds from opening the page to the menu");
  await page.evaluate(() => navigator.serviceWorker.ready);
  print(String(host.bytesSent), "bytes for the first visit, with the copy for offline use (budget: 900,000)");

  const game = new Game(page);
  await game.press("1", "(H)all of fame");
  await game.press("pAnn\n1e", "press Enter to roll");
  await page.waitForTimeout(SETTLING_SECONDS * 1000);
  const before = await cpuSeconds();
  await page.waitForTimeout(IDLE_SECONDS * 1000);
  const share = ((await cpuSeconds()) - before) / IDLE_SECONDS;
  print(
    `${(100 * share).toFixed(1)}%`,
    "of one core, for all of Chromium, while Monopoly waits for a key (budget: 1%)",
  );
});

test("a game is saved and resumed in WebKit", async ({ host }) => {
  const browser = await WebKit.start();
  const press = async (keys: string, expected: string) => {
    await browser.press(keys);
    await expect.poll(() => browser.text()).toContain(expected);
  };
  try {
    await browser.open(host.url);
    await press("", MENU);
    await press("1", "(H)all of fame");
    await press(`pAnn${WebKit.ENTER}1e`, "F2 Save");
    await press(WebKit.F2, "Saved in MONOPLY.GAM");
    await browser.open(host.url);
    await press("", MENU);
    await press("1", "(H)all of fame");
    await press("y", "F2 Save");
  } finally {
    await browser.stop();
  }
  print("yes", "a game is saved and resumed in WebKitGTK");
});
