// Opens the playground in headless Chromium, against the real server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launchChromium } from "../support/chromium.js";
import { startServer } from "../support/server.js";
import { screenshots } from "./pixels.js";

export const PHONE = {
  viewport: { width: 375, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** A name for loopback that the browser does not treat as secure, as it does 127.0.0.1. */
export const PLAIN_HOST = "playground.test";

let browser;
let sharedServer;

before(async () => {
  sharedServer = await startServer();
  const resolvePlainHost = `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`;
  browser = await launchChromium(resolvePlainHost);
});

after(async () => {
  await browser?.close();
  await sharedServer?.stop();
});

function seedRandom() {
  let state = 2024;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Chromium logs every refused request, and the API's refusals are part of the page's work. */
const isApiRefusal = (message) =>
  message.text().startsWith("Failed to load resource") &&
  message.location().url.includes("/min-hp?");

/** Collects console errors (CSP violations are among them), exceptions and outside requests. */
function watchForTrouble(page, origin) {
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" && !isApiRefusal(message)) trouble.push(message.text());
  });
  page.on("request", (request) => {
    const url = request.url().replace(PLAIN_HOST, "127.0.0.1");
    if (!url.startsWith(`${origin}/`)) trouble.push(`request to ${url}`);
  });
  return trouble;
}

class Playground {
  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.box = page.getByRole("textbox", { name: "Dungeon" });
  }

  text = (selector) => this.page.locator(selector).innerText();
  texts = (selector) => this.page.locator(selector).allTextContents();
  visible = (selector) => this.page.locator(selector).isVisible();
  settled = () => this.page.locator("#result[aria-busy=false]").waitFor();
  answer = () => this.settled().then(() => this.text("#min-hp"));
  press = (name) => this.page.getByRole("button", { name, exact: true }).first().click();
  values = async () => (await this.texts("#numbers .value")).map(Number);
  selection = () =>
    this.box.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));

  focused = () => this.page.evaluate(() => document.activeElement.id);
  // Playwright's own page.url() lags behind the page.
  address = () => this.page.evaluate(() => location.href);
  body = async () => JSON.parse(await this.box.inputValue());
  reload = () => this.page.reload().then(this.settled);

  /** Opens the page anew, as a link from elsewhere does. */
  async open(url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.settled();
  }

  /** Clicks a room of a board that shows all of its rooms. */
  async pick(row, col) {
    const [, cols] = (await this.texts("#size"))[0].split("×").map(Number);
    const side = (await this.page.locator("#sheet").boundingBox()).width / cols;
    await this.page.click("#sheet", { position: { x: (col + 0.5) * side, y: (row + 0.5) * side } });
  }

  async setRoom(row, col, value) {
    await this.pick(row, col);
    await this.page.keyboard.type(`${value}\n`);
  }

  async setCap(value) {
    await this.page.getByRole("textbox", { name: "Health cap" }).fill(`${value}`);
    await this.keys("Enter");
  }

  /** Holds back every reply until the function that this resolves to is called. */
  async holdReplies() {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(/min-hp\?/, (route) => released.then(() => route.continue()));
    return release;
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Replaces the text by way of the clipboard, as a user does. */
  async paste(text, keyBefore = "ControlOrMeta+a") {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.box.focus();
    await this.keys(keyBefore, "ControlOrMeta+v");
    await this.settled();
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, base64]) => {
        const transfer = new DataTransfer();
        const content = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        transfer.items.add(new File([content], fileName));
        return transfer;
      },
      [name, Buffer.from(bytes).toString("base64")],
    );
    await this.page.dispatchEvent("h1", "drop", { dataTransfer });
    await this.settled();
  }

  /** Resolves to the name and the text of the file that a button saves. */
  async save(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
  }

  async random(rows, cols) {
    await this.page.getByRole("spinbutton", { name: "Rows" }).fill(`${rows}`);
    await this.page.getByRole("spinbutton", { name: "Columns" }).fill(`${cols}`);
    await this.press("Random");
    await this.settled();
  }

  /** What the API itself says of a body; by default, of the text in the box. */
  async ask(body) {
    body ??= await this.box.inputValue();
    return (await fetch(`${this.server.url}/min-hp?path`, { method: "POST", body })).json();
  }

  screenshot(name) {
    const path = `${screenshots}/${name}.png`;
    return this.page.screenshot({ path, fullPage: true, animations: "disabled" });
  }
}

/** A test on a fresh page. `settings` give it its own server; other options are Playwright's. */
export function pageTest(name, run, { settings, ...options } = {}) {
  test(name, async (t) => {
    const server = settings ? await startServer(...settings) : sharedServer;
    if (settings) t.after(server.stop);
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    t.after(() => context.close());
    await context.addInitScript(seedRandom);
    const page = await context.newPage();
    const trouble = watchForTrouble(page, server.url);
    const app = new Playground(page, server);
    try {
      await page.goto(server.url);
      await app.settled();
      await run(app, t);
    } finally {
      assert.deepEqual(trouble, []);
    }
  });
}
