import { text } from "../view/texts.js";

/** The query that index.html gave this script. Every file has it, so that no cache mixes two releases. */
const VERSION_QUERY = new URL(import.meta.url).search;

/**
 * Fetches one of the files that the build compresses, since a host may not.
 *
 * @param {string} name
 */
export async function fetchPacked(name) {
  const response = await fetch(name + VERSION_QUERY).catch(() => undefined);
  if (!response?.ok || !response.body) {
    throw new Error(text("site.reason.notDownloaded", { file: name }));
  }
  const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const contents = await unpacked.arrayBuffer().catch(() => {
    throw new Error(text("site.reason.notWhole", { file: name }));
  });
  return new Uint8Array(contents);
}

/**
 * Has the browser save bytes as a file.
 *
 * @param {string} name
 * @param {import("./program.js").Bytes} bytes
 */
export function download(name, bytes) {
  // Safari reads the address some time after the click.
  const LIFETIME_MS = 60_000;
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), LIFETIME_MS);
}
