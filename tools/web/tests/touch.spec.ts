import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "./game.ts";
import { sharedFile } from "./host.ts";

const SETTINGS = "SEED=2\nANIMATION=OFF\nSOUND=OFF\n";
const PHONES = { upright: { width: 390, height: 664 }, "on its side": { width: 750, height: 340 } };

test.use({ hasTouch: true, isMobile: true, viewport: PHONES.upright });

for (const [position, viewport] of Object.entries(PHONES)) {
  test.describe(`on a phone ${position}`, () => {
    test.use({ viewport });

    test("Monopoly is played by taps, with a trade and a house", async ({ game, page }) => {
      await game.add("games.cfg", SETTINGS);
      await game.add("trade.gam", await readFile(sharedFile("trade.gam")));
      await game.tap("(1) Turbo Monopoly", "(Y)es, resume", "F6 Trade", /Baltic/, /^· \$0 of/);
      await game.type("200");
      await game.tap("Enter Accept", "Enter Offer it", "(A)ccept");
      await game.tap("F5 Estate", /Baltic/, "+ Build");
      await expect(page.locator(".question")).toHaveText("This costs $50, and leaves $1,250.");
      await game.tap("Enter Confirm");
      await expect(page.locator(".status")).toContainText(/Ann \$1,250.*Bob \$1,700/);
      await game.tap("(R)oll");
      await expect(page.locator(".body")).toContainText("Ann rolled");
    });

    test("a Hangman word is played by taps", async ({ game, page }) => {
      await game.add("games.cfg", SETTINGS);
      await game.add("A week 12.csv", "Word,Clue\r\nzebra,it has stripes\r\n");
      await game.tap("(2) Hangman Two", /Computer sets/, /^.C. /, /week 12/, /^.Y./);
      await game.tap(/^Enter /, "Continue", "Z", "Q", "E");
      await expect(page.locator(".word")).toHaveText(/Z E _ _ _/);
      await expect(page.locator(".word")).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".letter:disabled")).toHaveCount(3);
      await game.tap("B", "R", "A");
      await expect(page.locator(".question")).toContainText("Solved with 1 miss");
    });
  });
}

test("a phone's keyboard types in Elite, and may rewrite what it typed", async ({ game, page }) => {
  await game.tap("(3) Elite Speak");
  await expect(page.locator(".panel input")).toHaveAttribute("type", "password");
  await game.type("mysticalninja");
  await game.tap("Enter Accept");
  const box = page.getByRole("textbox", { name: "Your text" });
  await box.fill("a tost");
  await box.fill("a test");
  await game.tap("N00b");
  await expect(page.getByLabel("The result", { exact: true })).toHaveText("@ te$t");
  await game.tap("Swap");
  await expect(box).toHaveValue("@ te$t");
});

test("beside a long menu the picture is whole, and every choice can be reached", async ({ game, page }) => {
  await game.tap("(1) Turbo Monopoly", "(O)ptions");
  await expect(page.locator(".title")).toContainText("Options");
  await expect(page.locator("canvas")).toBeInViewport({ ratio: 1 });
  const last = page.locator(".list .choice").last();
  await last.scrollIntoViewIfNeeded();
  await expect(last).toBeInViewport({ ratio: 0.9 });
  await game.tap("Esc Done");
});

test("a tap on a small picture zooms it, and chooses nothing", async ({ game, page }) => {
  await game.add("games.cfg", SETTINGS);
  await game.tap("(1) Turbo Monopoly", "(P)lay against the computer");
  await game.type("Zoë");
  await game.tap("Enter Accept", /^\(1\)/, /^\(E\)asy/);
  await page.locator("canvas").tap({ position: await game.placeOf("(R)oll") });
  await expect(game.button("Zoom")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".question")).toContainText("Zoë, press Enter to roll");
  await page.locator("canvas").tap({ position: await game.placeOf("Boardwalk") });
  await expect(page.locator(".title")).toContainText("Look around");
});
