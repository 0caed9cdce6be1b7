// The main flows in Firefox and WebKit. The other files try everything in Chromium.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, before, beforeEach, describe, test } from "node:test";
import { startServer } from "../support/server.js";
import { startFirefox, startWebKit, until } from "./browsers.js";
import { findInk, placesWithoutInk, screenshots } from "./pixels.js";

const MINE = "[[-11,-12],[13,-14]]";

for (const [name, start] of Object.entries({ firefox: startFirefox, webkit: startWebKit })) {
  describe(name, () => {
    let server;
    let browser;

    const read = (id, property) =>
      browser.run((which, what) => document.getElementById(which)?.[what], id, property);
    const settled = () =>
      until(() => browser.run(() => document.querySelector("[aria-busy=false]") !== null));
    const answer = () => settled().then(() => read("min-hp", "textContent"));
    const middleColumn = async () => JSON.parse(await read("text", "value")).map((row) => row[1]);

    async function press(id, across = 0.5, downwards = 0.5) {
      const { x, y, width, height } = await browser.run((which) => {
        const node = document.getElementById(which);
        node.scrollIntoView({ block: "nearest" });
        return node.getBoundingClientRect().toJSON();
      }, id);
      await browser.pressAt(x + across * width, y + downwards * height);
    }
    const click = (...place) => press(...place).then(browser.release);
    const pick = (row, col) => click("sheet", (col + 0.5) / 3, (row + 0.5) / 3);

    async function open(url) {
      await browser.goto("about:blank");
      await browser.goto(url);
      await settled();
    }

    async function screenshot(subject) {
      const png = await browser.screenshot();
      mkdirSync(screenshots, { recursive: true });
      writeFileSync(`${screenshots}/${name}-${subject}.png`, png);
      return png;
    }

    before(async () => {
      server = await startServer();
      browser = await start();
    });
    beforeEach(() => open(server.url));
    after(async () => {
      await server?.stop();
      await browser?.stop();
    });

    test("the path and the numbers show in the rendered pixels", async () => {
      assert.equal(await answer(), "7");
      const places = await browser.run(findInk);
      // WebKit's screenshot is the last frame that it painted, which may lag behind the page.
      await until(async () => placesWithoutInk(await screenshot("example"), places).length === 0);
    });

    test("edits, walls and the cap are undone and redone", async () => {
      for (const row of [1, 2]) {
        await pick(row, 1);
        await browser.type("100\n");
      }
      await pick(1, 1);
      await browser.control("z");
      await browser.type("\n");
      assert.deepEqual(await middleColumn(), [-3, 100, 30]);
      await click("room-wall");
      assert.equal(await answer(), "6");
      await screenshot("wall");
      await click("cap-value");
      await browser.type("3\n");
      assert.equal(await answer(), "No route");
      await click("undo");
      assert.equal(await answer(), "6");
      await click("redo");
      assert.equal(await answer(), "No route");
    });

    test("a click selects a room's value", async () => {
      await click("room-value");
      await browser.type("4\n");
      assert.equal(JSON.parse(await read("text", "value"))[0][0], 4);
    });

    test("typed text survives Random, a reload and a link", async () => {
      await click("text");
      await browser.control("a");
      await browser.type(MINE);
      await browser.run(() => document.getElementById("random").requestSubmit());
      await browser.control("z");
      const link = await browser.run(() => location.href);
      for (const reopen of [browser.reload, () => open(link)]) {
        await reopen();
        assert.deepEqual([await answer(), await read("text", "value")], ["13", MINE]);
      }
    });

    test("a reload straight after quick typing loses no key", async () => {
      const text = `${"-10,-20,-30,-40\n".repeat(4)}-10,-20,-30,-250`;
      for (let round = 0; round < 3; round++) {
        await click("text");
        await browser.control("a");
        await browser.type(`${text}${round}`);
        // WebKit's driver returns before the page has had every key.
        await until(async () => (await read("text", "value")) === `${text}${round}`);
        await browser.reload();
        await settled();
        assert.equal(await read("text", "value"), `${text}${round}`);
      }
    });

    test("a dungeon too large for a link survives a reload, even while the server is down", async () => {
      await browser.run(() => {
        document.getElementById("rows").value = document.getElementById("cols").value = 200;
        document.getElementById("random").requestSubmit();
      });
      const state = async () => [await answer(), await read("text", "value")];
      const entered = await state();
      await server.stop();
      await browser.reload().catch(() => {});
      assert.equal(await browser.run(() => document.getElementById("text")).catch(() => null), null);
      server = await startServer("--port", `${server.port}`);
      await browser.reload();
      assert.deepEqual(await state(), entered);
      assert.match(await read("link-note", "textContent"), /too large for a link/);
      await screenshot("200x200");
    });

    test("a tall board scrolls one way only", async () => {
      await browser.run(() => {
        document.getElementById("rows").value = 50;
        document.getElementById("cols").value = 1;
        document.getElementById("random").requestSubmit();
      });
      await settled();
      await click("step-on");
      await screenshot("50x1");
      assert.equal(await read("board", "scrollWidth"), await read("board", "clientWidth"));
    });

    test("a slow reply and a refused one are reported, and the focus is kept", async () => {
      await browser.run(() => {
        const realFetch = window.fetch;
        window.fetch = () => {
          window.fetch = realFetch;
          return new Promise((resolve) => {
            window.refuse = () => resolve(new Response("Slow down", { status: 429 }));
          });
        };
      });
      await pick(0, 0);
      await browser.type("-12\n");
      await until(async () => !(await read("waiting", "hidden")));
      await browser.run(() => window.refuse());
      assert.equal(await answer(), "–");
      await click("retry");
      assert.equal(await answer(), "17");
      assert.equal(await browser.run(() => document.activeElement.id), "board");
    });
  });
}
