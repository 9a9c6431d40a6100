import { execFileSync } from "node:child_process";
import { expect, type Locator } from "@playwright/test";
import { fixture, Game, MENU, test } from "./game.ts";
import { translated } from "./translations.ts";

/** Returns the words that are spread over two lines. */
function brokenWords(dialog: Locator): Promise<string[]> {
  return dialog.evaluate((element) => {
    const broken: string[] = [];
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
      for (const { 0: word, index } of (node.textContent ?? "").matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) {
          broken.push(word);
        }
      }
    }
    return broken;
  });
}

for (const [locale, language] of Object.entries({ "es-MX": "es", "de-AT": "de" })) {
  test.describe(`in a browser set to ${locale}`, () => {
    test.use({ locale });
    const pageText = (english: string) => translated(language, english, "page");

    test("the games, the page and its floppy speak that language", async ({ host, page }, testInfo) => {
      const game = new Game(page);
      host.missingFile = "games.bin";
      await page.goto(host.url);
      await expect(page.locator("#loading")).toContainText(
        pageText("Game Night could not start: {reason}.").replace(/\{reason\}.*/, ""),
      );
      host.missingFile = undefined;
      await page.reload();
      await game.shows(translated(language, MENU));
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await expect(page.getByRole("region", { name: pageText("The open window, with buttons") })).toBeAttached();

      await game.drop("short.sav", (await fixture("hangman-2.SAV")).subarray(0, 1000));
      const refusal = pageText("“{file}” was not added: {reason}.").replace("{file}", "short.sav");
      await game.reports(refusal.replace("{reason}", translated(language, "the file is cut short")));

      const downloading = page.waitForEvent("download");
      await game.button(pageText("Download the floppy")).click();
      const image = testInfo.outputPath("floppy.img");
      await (await downloading).saveAs(image);
      const read = (name: string) => execFileSync("mtype", ["-i", image, `::${name}`]);
      expect(read("GAMES.CFG").toString()).toContain(`LANGUAGE=${language.toUpperCase()}`);
      expect(read(`MONOPOLY.${language}`).length).toBeGreaterThan(0);
      expect(await game.storedNames()).toEqual([]);

      // Its settings are the player's, and its translations are not.
      await page.locator("#file-picker").setInputFiles(image);
      await game.hasStored("GAMES.CFG");
      await game.reports("GAMES.CFG");
      await expect(page.locator("#file-results p")).toHaveCount(1);
    });

    test("on a narrow phone, no word of a dialog is broken", async ({ host, page }) => {
      const game = new Game(page);
      await page.setViewportSize({ width: 360, height: 740 });
      await page.goto(host.url);
      await game.shows(translated(language, MENU));
      await game.button(pageText("About")).click();
      expect(await brokenWords(page.locator("#about"))).toEqual([]);
      await page.keyboard.press("Escape");
      await game.drop("animals.csv", "cat,a pet");
      await expect(page.locator("#file-list li")).toHaveCount(1);
      expect(await brokenWords(page.locator("#files"))).toEqual([]);
    });
  });
}

test.describe("in a language that has no translation", () => {
  test.use({ locale: "ja-JP" });

  test("it starts in English, and the page follows the menu's choice at once and later", async ({ game, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
    for (const language of ["de", "es"]) {
      await page.keyboard.press("l");
      await game.shows(translated(language, MENU));
      await expect(game.button(translated(language, "My files", "page"))).toBeVisible();
    }
    await page.reload();
    await game.shows(translated("es", MENU));

    // This is asked before the games have read their settings.
    const second = await page.context().newPage();
    await second.goto(page.url());
    await expect(new Game(second).button(translated("es", "Play here", "page"))).toBeVisible();
  });
});

test("the panel keeps a Spanish amount in its sentence", async ({ game, page }) => {
  await game.add("games.cfg", "LANGUAGE=ES\nSEED=2\nANIMATION=OFF\n");
  await game.press("1\nAna\n1\n", "F2");
  await expect(page.locator(".body .phrase", { hasText: /\p{L} 200\s\$ \p{L}/u })).toBeAttached();
});

test("ñ, ß and the letters that a dead key makes can be typed", async ({ game, page }) => {
  const keyboard = await page.context().newCDPSession(page);
  await game.press("3", "Password");
  await game.press("mysticalninja\n", "Your text");
  for (const key of "ñß") {
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key });
  }
  // As on a Mac or Linux, where the system composes the letter in a text box.
  await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Dead" });
  await keyboard.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await keyboard.send("Input.insertText", { text: "Á" });
  await game.press("rbol", "ñßÁrbol");
});
