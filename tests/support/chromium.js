// Starts Debian's Chromium for Playwright.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** The system's own Chromium, headless. */
export const launchChromium = (...flags) =>
  chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", ...flags],
    // Users have scrollbars, which take room from the board, and a limit on changes of address.
    ignoreDefaultArgs: ["--hide-scrollbars", "--disable-ipc-flooding-protection"],
  });
