import { expect } from "@playwright/test";
import { MENU, test } from "./game.ts";

test("it boots by itself from under 2 MB, fills the window, and boots again offline", async ({ game, host, page }) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  expect(host.bytesSent).toBeLessThan(2_000_000);
  const screen = await page.locator("canvas").boundingBox();
  expect(screen?.width).toBe(page.viewportSize()?.width);
  expect(screen?.height).toBeGreaterThan(630);

  // Inside the menu's window, which is blue.
  const pixel = await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const [x, y] = [(60.5 / 80) * canvas.width, (14.5 / 25) * canvas.height];
    return [...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])];
  });
  expect(pixel).toEqual([0, 0, 0xaa, 0xff]);

  host.stop();
  await game.reload();
  await page.locator("canvas").click({ position: await game.placeOf("Elite Speak") });
  await expect(page.locator("#screen-changes")).toContainText("Password");
  await expect(page.locator("#screen-changes")).not.toContainText(MENU);
});

test("a failed download is named", async ({ host, page }) => {
  host.missingFile = "floppy.img.packed";
  await page.goto(host.url);
  await expect(page.locator("#loading")).toContainText("floppy.img could not be downloaded");
});

test("Elite takes function keys and any keyboard's letters, and the speaker can be muted", async ({ game, page }) => {
  const seen = await page.evaluateHandle(() => {
    const seen = { keysLeftToBrowser: [] as string[], tones: 0 };
    addEventListener("keydown", (event) => event.defaultPrevented || seen.keysLeftToBrowser.push(event.key));
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () {
      seen.tones++;
      start.call(this);
    };
    return seen;
  });
  const tones = () => seen.evaluate(({ tones }) => tones);

  await game.press("k", "UK");
  await game.press("k", /DE|German/);
  await game.press("3", "Password");
  await game.press("mysticalninja\n", "Your text");
  await page.locator("#screen").dispatchEvent("keydown", { key: "é", bubbles: true, cancelable: true });
  await game.press(" lazy test{F5}", "é l@zy te$t");
  expect(await tones()).toBeGreaterThan(0);

  await game.button("Mute").click();
  const tonesBeforeMute = await tones();
  await game.press(" quiet{F6}{F7}{F8}{F1}", "Help");
  await game.press("{Escape}{F12}", "lazy test quiet");
  expect(await tones()).toBe(tonesBeforeMute);
  expect(await seen.evaluate(({ keysLeftToBrowser }) => keysLeftToBrowser)).toEqual(["F12"]);

  await page.keyboard.press("Shift+Tab");
  await expect(game.button("About")).toBeFocused();
  await game.button("Full screen").click();
  await expect(game.button("Full screen")).toHaveAttribute("aria-pressed", "true");
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true });

  test("all three games are played by touch, and Hangman takes a dropped list", async ({ game }) => {
    await game.add("games.cfg", "SEED=2\nANIMATION=OFF\n");
    await game.add("A week 12.csv", "Word,Clue\r\nzebra,it has stripes\r\n");
    await game.tap("Hangman Two");
    await game.tap("omputer sets");
    await game.tapKeys("c");
    await game.tap("Aweek12");
    await game.tap("<Y>");
    await game.shows("it has stripes");
    await game.tap("Enter");
    await game.shows("Press any key");
    await game.tapKeys("Space", ..."zebra");
    await game.shows("Solved without a miss");
    await game.hasStored("HANGMAN2.SAV");

    await game.reload();
    await game.tap("Elite Speak");
    await game.shows("Password");
    await game.tapKeys(..."mysticalninja", "Enter");
    await game.shows("Your text");
    await game.tapKeys(..."test", "F5");
    await game.shows("te$t");

    await game.reload();
    await game.tap("Turbo Monopoly");
    await game.tap("(P)lay against");
    await game.shows("first name");
    await game.tapKeys("Shift", "Z", "o", "Accents and symbols", "ë");
    await game.tap("Enter Accept");
    await game.tap("(1)");
    await game.tap("(E)asy");
    await game.tap("(R)oll");
    await game.shows("Zoë rolled");
  });

  test("on a phone's side, the keyboard comes up only for typing", async ({ game, page }) => {
    await page.setViewportSize({ width: 844, height: 340 });
    await expect(page.locator("#keyboard")).toBeHidden();
    await game.tap("Elite Speak");
    await expect(page.locator("#keyboard")).toBeInViewport({ ratio: 1 });
    await expect(page.locator("canvas")).toBeInViewport({ ratio: 1 });
  });
});
