import { mkdir, readFile, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { fixture, Game, MENU, test } from "./game.ts";
import { TerminalMonopoly } from "./terminal.ts";

const TITLE = "(H)all of fame";
const F2 = "\x1bOQ";

test("a game is resumed after a reload, in the terminal program, and in the page again", async ({ game }, info) => {
  await game.add("games.cfg", "SEED=2\nANIMATION=OFF\n");
  await game.press("1", TITLE);
  await game.press("pAnn\n1e", "Ann, press Enter to roll");
  await game.add("pets.lst", "hamster\n");
  await game.press("{F2}", "Saved in MONOPLY.GAM");
  await game.hasStored("MONOPLY.GAM");
  await game.reload();
  expect((await game.download("Download pets.lst")).toString()).toBe("hamster\n");
  await game.press("1", TITLE);
  await game.press("y", "Ann, press Enter to roll");

  const save = info.outputPath("data", "MONOPLY.GAM");
  await mkdir(info.outputPath("data"));
  await writeFile(save, await game.download("Download MONOPLY.GAM"));
  const terminal = new TerminalMonopoly(info.outputPath("data"));
  try {
    await terminal.press("", TITLE);
    await terminal.press("y", "Ann, press Enter to roll");
    await terminal.press("r", "(N)o, auction it");
    await terminal.press(F2, "Saved");
  } finally {
    terminal.stop();
  }

  // The page's own game keeps its slot.
  await game.drop("MONOPLY (1).GAM", await readFile(save));
  await game.reports("is added as MONOPLY2.GAM");
  await game.reload();
  await game.press("1", TITLE);
  await game.press("y", "(N)o, auction it");
});

test("a move is kept when the tab is discarded with no event", async ({ game, host, context }) => {
  await game.add("games.cfg", "SEED=2\nANIMATION=OFF\n");
  await game.press("1", TITLE);
  await game.press("pAnn\n1e", "Ann, press Enter to roll");
  await game.press("r", "(N)o, auction it");
  const session = await context.newCDPSession(game.page);
  await Promise.all([game.page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);

  const next = new Game(await context.newPage());
  await next.page.goto(host.url);
  await next.shows(MENU);
  await next.press("1", TITLE);
  await next.press("y", "(N)o, auction it");
});

test("what the release with an emulator stored opens", async ({ host, page }) => {
  await page.goto(`${host.url}licenses.txt`);
  await page.evaluate(async (text) => {
    const { name, version, owner, files } = JSON.parse(text);
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      const decoded = files.map((file: { bytes: string }) => ({
        ...file,
        bytes: Uint8Array.from(atob(file.bytes), (byte) => byte.charCodeAt(0)),
      }));
      request.result.createObjectStore("disk").put(decoded, "files");
      request.result.createObjectStore("tab").put(owner, "owner");
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
  }, (await fixture("browser-1.json")).toString());
  const game = new Game(page);
  await page.goto(host.url);
  await game.shows(MENU);
  expect((await game.download("Download SPELLI12.CSV")).toString()).toContain("zebra");
  await game.press("1", TITLE);
  await game.press("y", "Buy Baltic Avenue for $60?");
});

test("an update shows at the next visit, keeps the files, and works offline", async ({ game, host, page }) => {
  await game.add("old.gam", await fixture("monopoly-1.GAM"));
  await page.evaluate(() => navigator.serviceWorker.ready);
  const version = () => page.locator("script[src]").evaluate((script: HTMLScriptElement) => script.src.split("=")[1]);
  const oldVersion = await version();

  host.release = "newer";
  await game.reload();
  const newVersion = await version();
  expect(newVersion).not.toBe(oldVersion);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`game-night ${host.url} ${newVersion}`]);
  host.stop();
  await game.reload();
  expect(await version()).toBe(newVersion);
  await game.press("1", TITLE);
  await game.press("y", "F2 Save");
});

test("a second tab asks first, and then the first cannot write", async ({ game, host, context }) => {
  const second = new Game(await context.newPage());
  await second.page.goto(host.url);
  await expect(second.page.locator("#loading")).toContainText("open in another tab");
  await game.press("s", /off/i);
  await game.hasStored("GAMES.CFG");
  await second.button("Play here").click();
  await second.shows(MENU);
  await expect(game.page.locator("#loading")).toContainText("has moved to another tab");
  expect((await second.download("Download GAMES.CFG")).toString()).toContain("SOUND=OFF");
});

test("a tab that slept through being replaced cannot write either", async ({ game, host, context }) => {
  const second = new Game(await context.newPage());
  await second.page.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await second.page.goto(host.url);
  await second.shows(MENU);
  await game.page.keyboard.press("s");
  await expect(game.page.locator("#loading")).toContainText("has moved to another tab");
  expect(await second.storedNames()).toEqual([]);
});

test("nothing is called saved while the browser refuses, and all is stored once it agrees", async ({ game, page }) => {
  const warning = page.locator("#storage-warning");
  await game.press("1", TITLE);
  await game.press("pAnn\n1e", "F2 Save");
  const quota = await page.evaluateHandle(() => {
    const quota = { isFull: true };
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
      if (quota.isFull) {
        throw new DOMException("", "QuotaExceededError");
      }
      return put.apply(this, values);
    };
    return quota;
  });
  await game.press("{F2}", "Not saved");
  await expect(warning).toContainText("out of space");
  await expect(page.locator(".screen-text")).not.toContainText("Saved");
  expect(await game.storedNames()).not.toContain("MONOPLY.GAM");

  await quota.evaluate((quota) => Object.assign(quota, { isFull: false }));
  await expect(warning).toBeHidden();
  expect(await game.storedNames()).toContain("MONOPLY.GAM");
  await game.press("r", "Saved in MONOPLY.GAM");
});

test("files that could not be read at first are not written over", async ({ game, page }) => {
  await game.add("games.cfg", "SEED=2\n");
  await game.add("pets.lst", "hamster\n");
  await page.addInitScript(() => {
    const open = IDBFactory.prototype.open;
    IDBFactory.prototype.open = function (...values) {
      if (location.hash === "") {
        throw new DOMException("Site data is blocked.", "SecurityError");
      }
      return open.apply(this, values);
    };
  });
  await game.reload();
  await expect(page.locator("#storage-warning")).toContainText("Site data is blocked");
  await game.drop("games.cfg", "SEED=3\n");
  await game.reports("has not stored that");

  await page.evaluate(() => location.assign("#allowed"));
  await expect(page.locator("#storage-warning")).toBeHidden();
  await expect(page.locator("#notice")).toContainText("Your earlier GAMES.CFG is now GAMES (2).CFG");
  expect(await game.storedNames()).toEqual(["GAMES (2).CFG", "GAMES.CFG", "pets.lst"]);
});
