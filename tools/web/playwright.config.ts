// tests/emulators/web.rs runs the tests, and `cargo xtask bench web` the benchmark. Each first builds the site.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
    { name: "pictures", testMatch: "*.picture.ts" },
  ],
  outputDir: "../../target/playwright",
  reporter: "list",
  // The emulators' tests run at the same time.
  workers: 1,
  // Only a failing test waits this long.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    locale: "en-US",
    viewport: { width: 1366, height: 680 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
