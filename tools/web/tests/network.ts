// What can stand between a phone and a host: a network that fails, and an HTTPS proxy. All of it is on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

/** Passes connections on to a host. Its own port stays the same when the host starts again on another. */
export class Relay {
  /** `undefined` while there is no host. */
  hostPort: number | undefined;
  readonly #sockets: Socket[] = [];
  readonly #server = createServer((phone) => {
    if (this.hostPort === undefined) {
      phone.destroy();
      return;
    }
    const host = connect(this.hostPort, "127.0.0.1");
    phone.on("error", () => host.destroy()).pipe(host);
    host.on("error", () => phone.destroy()).pipe(phone);
    this.#sockets.push(phone, host);
  });

  start(): Promise<number> {
    return listen(this.#server);
  }

  /** The open connections carry nothing more, and neither end is told, as when a phone changes network. */
  stall(): void {
    for (const socket of this.#sockets) {
      socket.unpipe();
    }
  }

  cut(): void {
    for (const socket of this.#sockets.splice(0)) {
      socket.destroy();
    }
  }

  stop(): void {
    this.cut();
    this.#server.close();
  }
}

/** Runs Caddy with the recipe in the manual, and a certificate of its own. Returns its log, and a way to stop it. */
export async function startCaddy(folder: string, port: number, hostPort: number) {
  const manual = await readFile(new URL("../../../docs/phones.md", import.meta.url), "utf8");
  const recipe = /```caddyfile\n(.*?)```/s.exec(manual)?.[1] ?? "";
  const site = recipe.replace("games.example.org {", `localhost:${port} {\nlog`).replace(":7654", `:${hostPort}`);
  const options = [
    "admin off",
    "default_bind 127.0.0.1",
    "local_certs",
    "skip_install_trust",
    "auto_https disable_redirects",
  ];
  expect(site).toContain(`localhost:${port}`);
  await writeFile(join(folder, "Caddyfile"), `{\n${options.join("\n")}\n}\n${site}`);
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = spawn("caddy", ["run"], { cwd: folder, env });
  let log = "";
  caddy.stderr.setEncoding("utf8").on("data", (text: string) => {
    log += text;
  });
  await once(caddy, "spawn");
  return { log: () => log, stop: () => caddy.kill("SIGKILL") };
}
