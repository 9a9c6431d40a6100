// The terminal program, in a pseudo-terminal that `script` provides.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@playwright/test";
import { requiredVariable } from "./host.ts";

const withoutSpaces = (text: string) => text.replace(/\s/g, "");

export class TerminalMonopoly {
  readonly #process: ChildProcessWithoutNullStreams;
  #output = "";

  /** `words` are what follows `game-night`. */
  constructor(dataFolder: string, words = "monopoly") {
    const command = `stty rows 25 cols 80 && exec "$PROGRAM" ${words} --data-dir "$DATA"`;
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

  /** Waits for the program to have printed a pattern since the last keys, and returns the match. */
  async prints(pattern: RegExp): Promise<string[]> {
    const match = () => pattern.exec(stripVTControlCharacters(this.#output));
    await expect.poll(match).not.toBeNull();
    return match() ?? [];
  }

  stop(): void {
    this.#process.kill("SIGKILL");
  }
}
