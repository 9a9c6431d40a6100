import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { MENU, test } from "./game.ts";
import { sharedFile } from "./host.ts";

test("it starts by itself without the floppy, fills the window, and starts again offline", async ({
  game,
  host,
  page,
}) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  expect(host.sent).toContain("games.bin");
  expect(host.sent).not.toContain("floppy.bin");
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
  await expect(page.locator(".screen-changes")).toContainText("Password");
  await expect(page.locator(".screen-changes")).not.toContainText(MENU);
});

test("a failed download is named", async ({ host, page }) => {
  host.missingFile = "games.bin";
  await page.goto(host.url);
  await expect(page.locator("#loading")).toContainText("games.bin could not be downloaded");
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

  await game.press("3", "Password");
  await game.press("mysticalninja\n", "Your text");
  await page.locator(".picture").dispatchEvent("keydown", { key: "é", bubbles: true, cancelable: true });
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

test("the same seed and keys give the same screens as on the host", async ({ game, page }) => {
  const recording: { settings: string; steps: [key: string, rows: string[]][] } = JSON.parse(
    await readFile(sharedFile("host-screens.json"), "utf8"),
  );
  await game.add("games.cfg", recording.settings);
  await game.reload();
  for (const [key, rows] of recording.steps) {
    await game.press(key, "");
    // The host's tests stand for a PC, whose menu has more in it.
    if (rows.join().includes(MENU)) {
      continue;
    }
    const expected = rows.map((row) => row.replace(/[\u2500-\u259f]/g, " ").trimEnd());
    const shown = () => page.locator(".screen-text div").allTextContents();
    await expect.poll(shown, { message: `after ${key}`, intervals: [10, 50] }).toEqual(expected);
  }
});

test("fields and Elite paste and copy, by keys and by buttons", async ({ game, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const put = (text: string) => page.evaluate((text) => navigator.clipboard.writeText(text), text);
  const clipboard = expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));

  await game.press("3", "Password");
  await put("mysticalninja");
  await page.keyboard.press("Control+v");
  await game.shows("*************");
  await expect(game.button("Copy")).toBeDisabled();
  await game.press("{Tab}", "mysticalninja");
  await put("");
  await game.button("Copy").click();
  await clipboard.toBe("mysticalninja");

  await game.press("\n", "Your text");
  await put("café test");
  await game.button("Paste").click();
  await game.shows("café test");
  await game.press("{F5}", "c@fé te$t");
  await page.keyboard.press("Control+c");
  await clipboard.toBe("c@fé te$t");
});

test("the wheel turns the help's pages", async ({ game, page }) => {
  await game.press("1", "(H)all of fame");
  await game.press("{F1}", /Help: Starting/);
  await page.locator("canvas").hover();
  await page.mouse.wheel(0, 100);
  await expect(page.locator(".screen-text")).not.toContainText(/Help: Starting/);
  await page.mouse.wheel(0, -100);
  await game.shows(/Help: Starting/);
});
