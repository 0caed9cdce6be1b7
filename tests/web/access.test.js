// The page on a phone, in the system's colours, and as axe-core judges it.
import assert from "node:assert/strict";
import axe from "axe-core";
import { boxesOf, contains, findInk, overlap, placesWithoutInk, screenshots } from "./pixels.js";
import { PHONE, pageTest } from "./playground.js";

const LEVEL = '{"dungeon": [[-2,-3,3],[-5,9,1],[10,30,-5]], "rules": {"walls": [9]}, "check": "DDRR"}';

async function violations(app) {
  await app.page.evaluate(axe.source);
  const { violations: found } = await app.page.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    return window.axe.run({ preload: false });
  });
  return found.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

async function isOnScreen(app, selector) {
  const [box] = await boxesOf(app, selector);
  return box.height > 0 && contains({ x: 0, y: 0, ...app.page.viewportSize() }, box);
}

for (const [name, options] of Object.entries({
  light: {},
  dark: { colorScheme: "dark" },
  "forced-light": { forcedColors: "active" },
  "forced-dark": { forcedColors: "active", colorScheme: "dark" },
  phone: PHONE,
  "phone-dark": { ...PHONE, colorScheme: "dark" },
})) {
  pageTest(
    `${name}: the board shows, and axe-core finds nothing`,
    async (app) => {
      await app.paste(LEVEL);
      await app.page.locator("#board").scrollIntoViewIfNeeded();
      const places = await app.page.evaluate(findInk);
      assert.deepEqual(placesWithoutInk(await app.page.screenshot(), places), []);
      await app.press("Next");
      await app.pick(1, 1);
      await app.page.click("#tiles summary");
      await app.page.getByLabel("Show stored tiles").check();
      await app.screenshot(name);
      for (const text of [LEVEL, LEVEL.replace("[9]", "[-5,-3]"), "Crypt\n-1,-2\n", "[[1,2,]]", "f([[1]], [[2]])", "0,1\n5,-2\n"]) {
        await app.paste(text);
        assert.deepEqual(await violations(app), [], text);
      }
      await app.screenshot(`${name}-question`);
      await app.press("These are rooms");
      await app.settled();
      await app.setCap(0);
      await app.page.focus("#board");
      assert.deepEqual(await violations(app), []);
      await app.screenshot(`${name}-chosen`);
    },
    options,
  );
}

pageTest("follows the system into dark mode while it is open", async (app) => {
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.page.waitForFunction(() => {
    const corner = document.getElementById("shades").getContext("2d").getImageData(3, 3, 1, 1);
    return corner.data[3] === 255 && corner.data[0] < 128;
  });
});

pageTest(
  "fits a phone",
  async (app) => {
    for (const change of [
      () => app.paste(`[[1, "${"long".repeat(50)}"]]`),
      () => app.paste("[[-2147483648, -2147483648, -2147483648, -2147483648]]"),
      () => app.setCap(Number.MAX_SAFE_INTEGER),
      () => app.random(200, 200),
    ]) {
      await change();
      const cutOff = await app.page
        .locator("html, .number")
        .evaluateAll((nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth).length);
      assert.equal(cutOff, 0);
      assert.equal(await app.page.evaluate(() => innerWidth), PHONE.viewport.width);
    }
    await app.screenshot("phone-200x200");
  },
  PHONE,
);

pageTest(
  "on a phone a tap selects the value, and a button gives the minus",
  async (app) => {
    await app.page.tap("#board");
    assert.equal(await app.text("#room-name"), "Row 1, column 1");
    await app.page.tap("#room-value");
    await app.page.keyboard.type("40");
    await app.page.tap("#room-sign");
    assert.equal(await app.focused(), "room-value");
    await app.page.getByRole("button", { name: "Set", exact: true }).tap();
    assert.equal((await app.body())[1][1], -40);
    for (const row of [1, 2]) {
      await app.pick(row, 0);
      await app.page.tap("#room-sign");
      await app.page.keyboard.type("7\n");
      assert.equal((await app.body())[row][0], -7);
    }
  },
  PHONE,
);

pageTest(
  "on a phone the answer or the fault stays in sight while editing",
  async (app) => {
    await app.paste("[[-4]]");
    assert.ok(await isOnScreen(app, "#min-hp"));
    await app.paste("[[-4,]]");
    assert.ok(await isOnScreen(app, "#echo"));
    assert.match(await app.text("#echo"), /trailing comma/);
    await app.press("Undo");
    await app.setCap(9);
    await app.settled();
    assert.ok((await isOnScreen(app, "#min-hp")) && !(await isOnScreen(app, "#text")));
    await app.page.route(/min-hp\?/, (route) => route.abort());
    await app.setCap(8);
    await app.settled();
    for (const id of ["#echo", "#retry", "#undo"]) assert.ok(await isOnScreen(app, id), id);
    await app.page.screenshot({ path: `${screenshots}/phone-retry.png` });
    await app.page.unrouteAll();
    await app.press("Try again");
    assert.equal(await app.answer(), "5");
  },
  // The height that a keyboard leaves.
  { ...PHONE, viewport: { width: 375, height: 380 } },
);

for (const [name, options] of Object.entries({
  phone: { ...PHONE, viewport: { width: 390, height: 720 } },
  laptop: { viewport: { width: 1280, height: 800 } },
})) {
  pageTest(
    `on a ${name}, the board is in sight with its walk, or with why it has no route`,
    async (app) => {
      const shoot = (what) => app.page.screenshot({ path: `${screenshots}/${name}-${what}.png` });
      for (const [rows, cols] of [[8, 10], [30, 30]]) {
        await app.random(rows, cols);
        await app.press("Next");
        for (const id of ["#knight", "#step-on", "#step-summary"]) {
          assert.ok(await isOnScreen(app, id), `${id} at ${rows}x${cols}`);
        }
      }
      await shoot("walk");
      await app.press("Example");
      await app.settled();
      await app.pick(2, 2);
      await app.page.locator("#room-wall").scrollIntoViewIfNeeded();
      const before = await boxesOf(app, "#room-wall");
      await app.press("Wall");
      await app.settled();
      assert.match(await app.text("#echo"), /^No route. The exit is a wall/);
      assert.deepEqual(await boxesOf(app, "#room-wall"), before);
      assert.ok((await isOnScreen(app, "#no-route")) && (await isOnScreen(app, "#diamond")));
      await shoot("no-route");
    },
    options,
  );
}

pageTest(
  "a phone shows the numbers of three long cells, each within its room",
  async (app) => {
    await app.paste("-2147483648,-2147483648,-2147483648\n".repeat(3));
    const [board] = await boxesOf(app, "#board");
    const numbers = await boxesOf(app, "#numbers text");
    assert.equal(numbers.length, 9);
    assert.ok(contains(board, numbers[2]) && !overlap(numbers[0], numbers[1]));
    assert.ok(numbers[0].x + numbers[0].width <= board.x + board.width / 3);
    await app.screenshot("phone-long-cells");
  },
  PHONE,
);
