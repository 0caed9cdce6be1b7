// Drives Chromium, Firefox and WebKitGTK behind one small interface. Playwright cannot drive Debian's
// builds of the last two.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { launchChromium } from "../support/chromium.js";
import { freePort } from "../support/server.js";

const WINDOW = { width: 1280, height: 1100 };

/** Asks until the answer is truthy, and resolves to it. */
export async function until(ask, what = `${ask}`) {
  const deadline = Date.now() + 30_000;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await pause(20);
  }
  throw new Error(`Waited in vain for ${what}`);
}

export async function startChromium() {
  const browser = await launchChromium();
  return driverOf(browser, await browser.newPage({ viewport: WINDOW }));
}

export async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    defaultViewport: WINDOW,
  });
  return driverOf(browser, await browser.newPage());
}

/** Playwright's pages and Puppeteer's have these methods in common. */
function driverOf(browser, page) {
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, ...values) => page.evaluate(`(${script})(...${JSON.stringify(values)})`),
    pressAt: (x, y) => page.mouse.move(x, y).then(() => page.mouse.down()),
    release: () => page.mouse.up(),
    type: (text) => page.keyboard.type(text),
    async control(key) {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    },
    screenshot: async () => Buffer.from(await page.screenshot()),
    stop: () => browser.close(),
  };
}

/** Starts the driver on a screen of its own, since WebKitGTK has no headless mode. */
async function startWebKitDriver() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1300x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, DISPLAY: `:${parseInt(display)}`, no_proxy: "127.0.0.1" },
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${url}/status`).catch(() => false));
  return { url, stop: () => [driver, screen].forEach((child) => child.kill()) };
}

async function command(method, url, body) {
  const reply = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await reply.json();
  if (!reply.ok) throw new Error(`WebKit, at ${url}: ${value.error}: ${value.message}`);
  return value;
}

const WEBDRIVER_CONTROL = "\uE009";
const WEBDRIVER_ENTER = "\uE007";
const down = (value) => ({ type: "keyDown", value });
const up = (value) => ({ type: "keyUp", value });

export async function startWebKit() {
  const driver = await startWebKitDriver();
  const { sessionId } = await command("POST", `${driver.url}/session`, { capabilities: {} });
  const session = `${driver.url}/session/${sessionId}`;
  const post = (path, body = {}) => command("POST", `${session}/${path}`, body);
  const act = (type, actions) => post("actions", { actions: [{ type, id: type, actions }] });
  await post("window/rect", WINDOW);
  return {
    goto: (url) => post("url", { url }),
    reload: () => post("refresh"),
    run: (script, ...args) =>
      post("execute/sync", { script: `return (${script})(...arguments)`, args }),
    pressAt: (x, y) =>
      act("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
      ]),
    release: () => act("pointer", [{ type: "pointerUp", button: 0 }]),
    type: (text) =>
      act("key", [...text.replaceAll("\n", WEBDRIVER_ENTER)].flatMap((k) => [down(k), up(k)])),
    control: (key) =>
      act("key", [down(WEBDRIVER_CONTROL), down(key), up(key), up(WEBDRIVER_CONTROL)]),
    screenshot: async () => Buffer.from(await command("GET", `${session}/screenshot`), "base64"),
    stop: () => command("DELETE", session).finally(driver.stop),
  };
}
