// The plainest static host: it has the site in a sub-folder, and like IIS it serves only the kinds of file that it knows.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const FOLDER = "/school/games/";
const TEXT_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".json": "application/json",
};

export function requiredVariable(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set. Run these tests with: cargo test --features emulators --test emulators web::`);
  }
  return value;
}

/** Returns the path of a file in the folder that has the sites. */
export function sharedFile(name: string): string {
  return join(requiredVariable("SITES"), name);
}

export class Host {
  release: "current" | "newer" = "current";
  bytesSent = 0;
  readonly sent: string[] = [];
  /** The name of a file that it acts as if it lacked. */
  missingFile: string | undefined;
  readonly #server = createServer((request, response) => void this.#answer(request, response));
  url = "";

  async start(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${FOLDER}`;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "", this.url);
    const name = pathname === FOLDER ? "index.html" : basename(pathname);
    const contents = await readFile(sharedFile(join(this.release, name))).catch(() => undefined);
    const type = TEXT_TYPES[extname(name)];
    const isKnown = type !== undefined || extname(name) === ".bin";
    if (!pathname.startsWith(FOLDER) || !contents || !isKnown || name === this.missingFile) {
      response.writeHead(404).end();
      return;
    }
    const tag = `"${createHash("sha1").update(contents).digest("hex")}"`;
    if (request.headers["if-none-match"] === tag) {
      response.writeHead(304).end();
      return;
    }
    this.sent.push(name);
    const body = type ? gzipSync(contents) : contents;
    this.bytesSent += body.length;
    response.writeHead(200, { ETag: tag, ...(type && { "Content-Type": type, "Content-Encoding": "gzip" }) }).end(body);
  }
}
