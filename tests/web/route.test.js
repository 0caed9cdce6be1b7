// A route of the user's own, and the remedy for a level that has none.
import assert from "node:assert/strict";
import { boxesOf, overlap } from "./pixels.js";
import { PHONE, pageTest } from "./playground.js";

const EXAMPLE = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
const RATED = "Your route takes 8. It is weakest at row 1, column 0.";

const typeRoute = (app, moves) => app.page.getByRole("textbox", { name: "Your route" }).fill(moves);
const summary = (app) => app.settled().then(() => app.text("#own-summary"));
const shapeOf = async (app, id) => (await app.page.getAttribute(id, "d")).replace(/[^hv]/g, "");
const pasteLevel = (app, level) => app.paste(JSON.stringify(level));

for (const [how, enter, options] of [
  ["typing", (app) => typeRoute(app, "dd rr")],
  ["keys", (app) => app.press("Draw").then(() => app.keys(..."Right Left Down Down Right Right".split(" ").map((to) => `Arrow${to}`)))],
  ["mouse", (app) => app.press("Draw").then(() => app.pick(0, 1)).then(() => app.pick(2, 0)).then(() => app.pick(2, 2))],
  ["text", (app) => pasteLevel(app, { dungeon: EXAMPLE, check: "ddrr", path: false })],
  [
    "touch",
    async (app) => {
      await app.page.tap("#own-draw");
      const { width } = await app.page.locator("#sheet").boundingBox();
      for (const across of [0.15, 0.85]) await app.page.tap("#sheet", { position: { x: across * width, y: 0.85 * width } });
    },
    PHONE,
  ],
]) {
  pageTest(
    `a route entered by ${how} is rated, and drawn beside the best`,
    async (app) => {
      await enter(app);
      assert.deepEqual([await summary(app), await app.answer()], [RATED, "7"]);
      assert.deepEqual([await shapeOf(app, "#own-route"), await shapeOf(app, "#route")], ["vvhh", "hhvv"]);
      await app.screenshot(`own-route-${how}`);
      await app.press("Weakest");
      assert.match(await app.text("#step-summary"), /row 1, column 0: 6 − 5 = 1 health/);
      assert.ok(overlap(...(await boxesOf(app, "#cursor, #own-mark"))));
    },
    options,
  );
}

pageTest("the route survives a reload and edits, and is in the link and the command", async (app) => {
  await typeRoute(app, "DDRR");
  for (const reopen of [app.reload, async () => app.open(await app.address()), () => app.setRoom(0, 2, 4)]) {
    await reopen();
    assert.equal(await summary(app), RATED);
  }
  await app.press("Copy as curl");
  await app.page.getByText("Copied.").waitFor();
  assert.match(await app.page.evaluate(() => navigator.clipboard.readText()), /"check":"DDRR"/);
  await app.page.locator("#walk-own").uncheck();
  assert.match(await app.text("#step-summary"), /has 6 health/);
  await app.press("Clear");
  assert.ok(Array.isArray(await app.body()));
});

pageTest("an unfinished route says what it lacks, and changes nothing", async (app) => {
  for (const [moves, said] of [["DR", /1 right and 1 down/], ["RRR", /too far right/], ["DX", /only R/]]) {
    await typeRoute(app, moves);
    assert.match(await summary(app), said);
    assert.deepEqual(await app.body(), EXAMPLE);
  }
  await app.keys("ControlOrMeta+z");
  assert.equal(await app.page.inputValue("#own-moves"), "");
});

pageTest("a blocked route says where, and the walk ends there", async (app) => {
  await typeRoute(app, "DDRR");
  await app.pick(2, 0);
  await app.press("Wall");
  assert.match(await summary(app), /blocked at row 2, column 0/);
  await app.press("Weakest");
  assert.match(await app.text("#step-summary"), /Room 3 of 3.*blocked here/);
  await app.pick(2, 2);
  await app.press("Wall");
  await app.reload();
  assert.equal(await app.answer(), "No route");
  assert.match(await summary(app), /blocked at row 2, column 0/);
});

pageTest("a route that no longer reaches the exit is removed, with a word", async (app) => {
  await typeRoute(app, "DDRR");
  await app.pick(1, 1);
  await app.press("Exit");
  assert.match(await app.text("#remark"), /Your route was removed/);
  assert.equal(await app.answer(), "16");
});

pageTest("the remedy for a cap is drawn, applied and undone", async (app) => {
  await pasteLevel(app, { dungeon: [[0, 0, 0], [-20, 3, 3], [0, 0, 0]], rules: { walls: [3], max_hp: 10 } });
  assert.match(await app.text("#no-route"), /dies at row 1, column 0.*works is 21/);
  assert.equal(await shapeOf(app, "#route"), "vvhh");
  await app.pick(1, 0);
  assert.ok(overlap(...(await boxesOf(app, "#cursor, #diamond"))));
  await app.screenshot("remedy-cap");
  await app.press("Raise the cap to 21");
  assert.equal(await app.answer(), "21");
  await app.press("Undo");
  assert.equal(await app.answer(), "No route");
});

pageTest("opened walls get 0, the lowest free tile that is worth 0, or a new one", async (app) => {
  for (const [rules, wall, floor, start] of [
    [{ walls: [3] }, 3, 0],
    [{ walls: [3], legend: { 1: -1, 9: 0, 7: 0, 2: -2 } }, 3, 7],
    [{ walls: [3], legend: { 1: 0, 2: -2, 8: 0 } }, 3, 8, { tile: 1 }],
    [{ walls: [3], legend: { 0: 5, 1: -1, 2: -2 } }, 3, 4],
    [{ walls: [0] }, 0, 3],
  ]) {
    const level = { dungeon: [[1, wall, wall, 2]], rules, start };
    await pasteLevel(app, level);
    assert.equal((await app.page.getAttribute("#diamond", "d")).match(/M/g).length, 2);
    await app.press("Open 2 walls");
    await app.settled();
    assert.deepEqual((await app.body()).dungeon, [[1, floor, floor, 2]]);
    assert.deepEqual((await app.values()).slice(1, 3), [0, 0]);
    await app.press("Undo");
    assert.equal(await app.box.inputValue(), JSON.stringify(level));
  }
});

pageTest("a remedy for an earlier level is not applied", async (app) => {
  await app.setCap(3);
  await app.settled();
  const release = await app.holdReplies();
  await app.setRoom(0, 0, -50);
  await app.press("Raise the cap to 7");
  assert.match(await app.text("#remark"), /level has changed/);
  release();
  await app.settled();
  assert.equal((await app.body()).rules.max_hp, 3);
});
