import { mkdir, readFile, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { fixture, Game, MENU, test } from "./game.ts";
import { TerminalMonopoly } from "./terminal.ts";

const TITLE = "Load a game";
const F2 = "\x1bOQ";

test("a game is resumed after a reload, in the terminal program, and in the page again", async ({ game }, info) => {
  await game.add("games.cfg", "SEED=2\nANIMATION=OFF\n");
  await game.press("1", TITLE);
  await game.press("pAnn\n1e", "Ann, press Enter to roll");
  // The kernel must notice this, or the save would be written over it.
  await game.add("pets.lst", "hamster\n");
  await game.press("{F2}", "Saved in MONOPLY.GAM");
  await game.hasStored("MONOPLY.GAM");
  await game.reload();
  expect((await game.download("Download PETS.LST")).toString()).toBe("hamster\n");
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
  await game.reports("is now on the disk as MONOPLY2.GAM");
  await game.reload();
  await game.press("1", TITLE);
  await game.press("y", "(N)o, auction it");
});

test("files are carried to a newer floppy, and one that no longer fits is kept", async ({ game, host, page }) => {
  const longList = "aardvark\n".repeat(22_000);
  await game.add("old.gam", await fixture("monopoly-1.GAM"));
  await game.add("pets.lst", "hamster\n");
  await game.add("long.lst", longList);
  await page.evaluate(() => navigator.serviceWorker.ready);

  host.release = "newer";
  await game.reload();
  await expect(page.locator("#notice")).toContainText("Your PETS.LST is now PETS2.LST");
  await expect(page.locator("#notice")).toContainText("LONG.LST no longer fits");
  expect(await game.storedNames()).toEqual(["LONG.LST", "MONOPLY.GAM", "PETS2.LST"]);
  expect((await game.download("Download LONG.LST")).toString()).toBe(longList);
  await game.press("{F1}", "This is the newer floppy");
  await game.press("{Escape}1", TITLE);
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

test("the page says when the browser refuses to store, and stores everything once it can", async ({ game, page }) => {
  const warning = page.locator("#storage-warning");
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
  await page.keyboard.press("s");
  await expect(warning).toContainText("This browser is not keeping your saves");
  await expect(warning).toContainText("out of space");
  await quota.evaluate((quota) => Object.assign(quota, { isFull: false }));
  await game.add("pets.lst", "hamster\n");
  await expect(warning).toBeHidden();
  expect(await game.storedNames()).toEqual(["GAMES.CFG", "PETS.LST"]);

  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Site data is blocked.", "SecurityError");
    };
  });
  await game.reload();
  await expect(warning).toContainText("Site data is blocked");
});
