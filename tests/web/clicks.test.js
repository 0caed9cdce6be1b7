// A field sets its value when the focus leaves it, and that can change the whole page. A click that
// takes the focus must still count. Each test types, and then presses and releases at a fixed point.
import assert from "node:assert/strict";
import { after, before, beforeEach, describe, test } from "node:test";
import { startServer } from "../support/server.js";
import { startChromium, startFirefox, startWebKit, until } from "./browsers.js";

const CRYPT = "3,3,3,3,3\n3,5,2,1,3\n3,1,1073741827,4,3\n3,2,2,6,3\n3,3,3,3,3\n";

const ofTile = (tile, selector) => `form[aria-label="Tile ${tile}"] ${selector}`;

for (const [name, start] of Object.entries({ chromium: startChromium, firefox: startFirefox, webkit: startWebKit })) {
  describe(name, () => {
    let server;
    let browser;

    const read = (selector, property) => browser.run((which, what) => document.querySelector(which)[what], selector, property);
    const settled = () => until(() => browser.run(() => document.querySelector("[aria-busy=false]") !== null));
    const answer = () => settled().then(() => read("#min-hp", "textContent"));

    /** A request and two frames pass between press and release, which is time for any reply. */
    async function click(selector, across = 0.5, downwards = 0.5) {
      const { x, y, width, height } = await browser.run((which) => {
        const node = document.querySelector(which);
        node.scrollIntoView({ block: "center" });
        return node.getBoundingClientRect().toJSON();
      }, selector);
      await browser.pressAt(x + across * width, y + downwards * height);
      await browser.run(async () => {
        await fetch("healthz");
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      });
      await browser.release();
    }

    const typeInto = (selector, text) => click(selector).then(() => browser.type(text));

    before(async () => {
      server = await startServer();
      browser = await start();
    });
    beforeEach(async () => {
      await browser.goto("about:blank");
      await browser.goto(server.url);
      await settled();
    });
    after(async () => {
      await server?.stop();
      await browser?.stop();
    });

    test("a tile's buttons count after typing for another tile", async () => {
      await browser.run((text) => {
        const box = Object.assign(document.getElementById("text"), { value: text });
        box.dispatchEvent(new Event("input"));
      }, CRYPT);
      await settled();
      await click("#tiles summary");
      await typeInto(ofTile(1, "input"), "0");
      await typeInto(ofTile(2, "input"), "-10");
      await click(ofTile(3, ".tile-wall"));
      await typeInto(ofTile(5, "input"), "0");
      await click(ofTile(6, ".tile-exit"));
      await click(ofTile(5, ".tile-start"));
      assert.equal(await answer(), "11");
    });

    test("Save gives the level with the value or the cap that was just typed", async () => {
      await browser.run(() => {
        URL.createObjectURL = (blob) => blob.text().then((text) => (document.title = text.replace(/\s/g, "")));
        HTMLAnchorElement.prototype.click = () => {};
      });
      for (const [field, typed, saved] of [["#room-value", "-2000000", "[[-2000000,"], ["#cap-value", "3", '"max_hp":3']]) {
        await typeInto(field, typed);
        await click("#save-level");
        await until(async () => (await browser.run(() => document.title)).includes(saved));
        await settled();
      }
    });

    test("a click on the board picks the room that was under the pointer", async () => {
      await typeInto("#room-value", "2000000000");
      await click("#sheet", 1.56 / 3, 2.44 / 3);
      assert.deepEqual([await answer(), await read("#room-name", "textContent")], ["1", "Row 2, column 1"]);
    });
  });
}
