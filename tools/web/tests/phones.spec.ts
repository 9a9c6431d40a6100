// Joining `game-night host` by its link. tests/emulators/phones.rs has the tests that need no browser.

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Game } from "./game.ts";
import { freePort, Relay, startCaddy } from "./network.ts";
import { TerminalMonopoly } from "./terminal.ts";
import { translated } from "./translations.ts";

interface Table {
  ann: TerminalMonopoly;
  port: number;
  code: string;
}

/** `startHost` uses the same data folder each time. Every test fails on an uncaught error. */
const test = base.extend<{ startHost: (flags?: string) => Promise<Table> }>({
  startHost: async ({ context }, use, testInfo) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    const data = testInfo.outputPath("data");
    await mkdir(data, { recursive: true });
    await writeFile(join(data, "GAMES.CFG"), "SEED=1\nANIMATION=OFF\n");
    const hosts: TerminalMonopoly[] = [];
    await use(async (flags = "") => {
      const ann = new TerminalMonopoly(data, `host --listen 127.0.0.1:0 --name Ann ${flags}`);
      hosts.push(ann);
      const [, port, code = ""] = await ann.prints(/join 127\.0\.0\.1:(\d+) --code (\w{6})/);
      return { ann, port: Number(port), code };
    });
    for (const host of hosts) {
      host.stop();
    }
    expect(faults).toEqual([]);
  },
});

test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true, ignoreHTTPSErrors: true });

async function giveName(phone: Game, name: string): Promise<void> {
  await phone.shows("What is your first name?");
  await phone.type(name);
  await phone.press("\n", "You have joined");
}

test("a phone plays by taps, and comes back by itself from each kind of break", async ({ page, startHost }) => {
  const { ann, port, code } = await startHost();
  const relay = new Relay();
  relay.hostPort = port;
  const phone = new Game(page);
  const status = page.locator("#status");
  await page.addInitScript(() => {
    navigator.vibrate = () => document.documentElement.toggleAttribute("data-has-vibrated", true);
  });
  try {
    await page.goto(`http://127.0.0.1:${await relay.start()}/#${code}`);
    await giveName(phone, "<i>Bob</i>");
    await ann.press("s", "Ann, press Enter to roll");
    await ann.press("/<img src=x>\r", "Ann: <img");
    await phone.shows("Ann: <img src=x>");
    await expect(page.locator("i, img")).toHaveCount(0);

    await phone.press("{F1}", "Help: Playing a linked game");
    await page.reload();
    await phone.shows("Help: Playing a linked game");
    await phone.press("{Escape}", "Waiting for Ann");
    await expect(page).toHaveTitle("Game Night");

    relay.stall();
    await ann.press("\r", "Buy ");
    await ann.press("y", "end the turn");
    await ann.press("n", "Waiting for <i>Bob</i>");
    await expect(page).toHaveTitle("Your turn! Game Night");
    await expect(page.locator("html[data-has-vibrated]")).toHaveCount(1);

    relay.hostPort = undefined;
    relay.cut();
    await expect(status).toContainText("Not connected");
    relay.hostPort = port;
    await expect(status).toBeHidden();
    // Another language takes a new guest, which comes back to the same question.
    for (const language of ["es", "en"]) {
      await page.locator("select").selectOption(language);
      await expect(page.locator("html")).toHaveAttribute("lang", language);
    }
    await phone.tap("(R)oll");
    await phone.shows("</i> rolled");

    await ann.press("\x03", "");
    await expect(status).toContainText("The host has stopped");
    relay.hostPort = undefined;
    await phone.shows("The host has saved the game");

    const nextDay = await startHost();
    relay.hostPort = nextDay.port;
    await expect(status).toBeHidden();
    await phone.shows("What is your first name?");
    await nextDay.ann.press("l", "Resume which game?");
    await nextDay.ann.press("7", "A saved game");
    await phone.shows("You have joined");
    await nextDay.ann.press("s", "Waiting for <i>Bob</i>");
    await expect(page).toHaveTitle("Your turn! Game Night");
  } finally {
    relay.stop();
  }
});

test.describe("a phone set to Spanish, at a host that speaks German", () => {
  test.use({ locale: "es-ES" });

  test("speaks Spanish, and keeps its seat and its choice when that changes", async ({ page, startHost }) => {
    const joined = "You have joined. Waiting for the host to start.";
    const { ann, port, code } = await startHost("--language de");
    await ann.prints(new RegExp(translated("de", "Scan the square with a phone, or open this link:").slice(0, 12)));
    const phone = new Game(page);
    await page.goto(`http://127.0.0.1:${port}/#${code}`);
    await phone.shows(translated("es", "What is your first name?"));
    await phone.type("Iñaki");
    await phone.press("\n", translated("es", joined));

    await page.getByLabel(translated("es", "Language", "page"), { exact: true }).selectOption({ label: "English" });
    await phone.shows(joined);
    await expect(phone.button("Mute")).toBeVisible();
    await page.reload();
    await phone.shows(joined);
    await expect(page.locator("html")).toHaveAttribute("lang", "en");

    await page.getByLabel("Language", { exact: true }).selectOption("de");
    await phone.shows(translated("de", joined));
    await expect(page.locator(".body")).toContainText(/Ann.*Iñaki/);
    await ann.press("\x03", "");
    const stopped = "The host has stopped. This page will join again when the host is back.";
    await expect(page.locator("#status")).toHaveText(translated("de", stopped, "page"));
  });
});

test("the manual's proxy lets a phone in, and its log has no code", async ({ page, startHost }, testInfo) => {
  const proxyPort = await freePort();
  const url = `https://localhost:${proxyPort}/`;
  const { ann, port, code } = await startHost(`--public-url ${url}`);
  const [link = ""] = await ann.prints(new RegExp(`${url}#${code}`));
  const caddy = await startCaddy(testInfo.outputPath("data"), proxyPort, port);
  try {
    await expect(() => page.goto(link)).toPass({ timeout: 40_000 });
    const phone = new Game(page);
    await giveName(phone, "Bob");
    await ann.press("s", "Ann, press Enter to roll");
    await phone.shows("Waiting for Ann");
    await page.close();
    await expect.poll(caddy.log).toContain('"uri":"/socket"');
    expect(caddy.log()).not.toContain(code);
  } finally {
    caddy.stop();
  }
});
