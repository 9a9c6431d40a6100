// WebKitGTK on a virtual display, through its WebDriver server. Playwright drives only its own build of WebKit.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  /** WebDriver's codes for these keys. */
  static readonly ENTER = "\ue006";
  static readonly F2 = "\ue032";

  readonly #processes: ChildProcess[] = [];
  #address = "";

  static async start(): Promise<WebKit> {
    const browser = new WebKit();
    await browser.#start().catch(async (error) => {
      await browser.stop();
      throw error;
    });
    return browser;
  }

  async #start(): Promise<void> {
    const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
    this.#processes.push(display);
    const [number] = await once(display.stdout, "data");
    const port = await freePort();
    const env = { ...process.env, DISPLAY: `:${String(number).trim()}` };
    this.#processes.push(spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" }));
    this.#address = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${this.#address}/status`)).toPass({ timeout: 30_000 });
    const { sessionId } = await this.#call<{ sessionId: string }>("/session", { capabilities: {} });
    this.#address += `/session/${sessionId}`;
  }

  async open(url: string): Promise<void> {
    await this.#call("/url", { url });
  }

  async press(keys: string): Promise<void> {
    const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    if (actions.length > 0) {
      await this.#call("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    }
  }

  text(): Promise<string> {
    return this.#call("/execute/sync", { script: "return document.body.textContent", args: [] });
  }

  async stop(): Promise<void> {
    // There is no session if it did not start.
    await fetch(this.#address, { method: "DELETE" }).catch(() => {});
    for (const child of this.#processes) {
      child.kill();
    }
  }

  async #call<T>(path: string, body: object): Promise<T> {
    const response = await fetch(this.#address + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${path} failed: ${value.message}`);
    }
    return value;
  }
}
