// The terminal program, in a pseudo-terminal that `script` provides.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@playwright/test";
import { requiredVariable } from "./host.ts";

const withoutSpaces = (text: string) => text.replace(/\s/g, "");

export class TerminalMonopoly {
  readonly #process: ChildProcessWithoutNullStreams;
  #output = "";

  constructor(dataFolder: string) {
    const command = 'stty rows 25 cols 80 && exec "$PROGRAM" monopoly --data-dir "$DATA"';
    const env = { ...process.env, SHELL: "/bin/sh", PROGRAM: requiredVariable("TERMINAL_PROGRAM"), DATA: dataFolder };
    this.#process = spawn("script", ["--quiet", "--command", command, "/dev/null"], { env });
    this.#process.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.#output += text;
    });
  }

  /** Sends keys, and waits for the program to print a text. It may move the cursor in place of printing a space. */
  async press(keys: string, expected: string): Promise<void> {
    this.#output = "";
    this.#process.stdin.write(keys);
    await expect.poll(() => withoutSpaces(stripVTControlCharacters(this.#output))).toContain(withoutSpaces(expected));
  }

  stop(): void {
    this.#process.kill("SIGKILL");
  }
}
