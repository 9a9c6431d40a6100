// `cargo xtask screenshots` runs this, for the README's picture of a phone.

import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { test } from "./game.ts";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 }, deviceScaleFactor: 2 });

test("Monopoly on an upright phone", async ({ game, page }) => {
  await game.add("games.cfg", "SEED=2\nANIMATION=OFF\nSOUND=OFF\n");
  await game.press("1", "(H)all of fame");
  await game.press("n2Ann\nBob\nn", "press Enter to roll");
  await game.tap("(R)oll");
  await expect(page.locator(".question")).toContainText("buy", { ignoreCase: true });
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/images/phone.png", import.meta.url)) });
});
