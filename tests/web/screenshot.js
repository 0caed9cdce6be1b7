// Takes the README's picture of the playground. Usage: screenshot.js FILE
import process from "node:process";
import { launchChromium } from "../support/chromium.js";
import { startServer } from "../support/server.js";

const server = await startServer();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 760 } });
  await page.goto(server.url);
  await page.locator("#result[aria-busy=false]").waitFor();
  const walk = await page.locator("#walk").boundingBox();
  const clip = { x: 0, y: 0, width: await page.evaluate(() => document.documentElement.clientWidth), height: walk.y + walk.height + 4 };
  await page.screenshot({ path: process.argv[2], clip, animations: "disabled" });
} finally {
  await browser.close();
  await server.stop();
}
