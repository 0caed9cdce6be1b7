// Editing walls, the start, the exit and the cap in the playground.
import assert from "node:assert/strict";
import { pageTest } from "./playground.js";

const TILES = [[1, 2, 1], [3, 3, 1], [1, 1, 2]];
const RULES = { walls: [3], legend: { 1: 0, 2: -10 }, max_hp: 100 };
const pasteLevel = (app, dungeon, rules) => app.paste(JSON.stringify({ dungeon, rules }));

pageTest("draws values after the legend, and edits the stored tiles", async (app) => {
  await pasteLevel(app, TILES, RULES);
  assert.equal(await app.answer(), "21");
  assert.deepEqual(await app.values(), [0, -10, 0, 0, 0, 0, -10]);
  await app.pick(0, 1);
  assert.equal(await app.page.inputValue("#room-value"), "2");
  assert.equal(await app.text("#room-need"), "tile worth -10, need 21");
  await app.screenshot("rules");
  assert.equal(await app.text("#room-unit"), "Tile");
  await app.setRoom(0, 1, 1);
  assert.equal(await app.answer(), "11");
  assert.deepEqual(await app.body(), { rules: RULES, dungeon: [[1, 1, 1], ...TILES.slice(1)] });
});

pageTest("draws flipped tiles, and a start and an exit that the text names", async (app) => {
  const dungeon = [[3, 3, 3], [3, 1, 0x40000002], [0x40000003, 1, 1]];
  await app.paste(JSON.stringify({ dungeon, rules: RULES, start: [1, 1], exit: [1, -1] }));
  assert.deepEqual(await app.values(), [0, -10, 0, 0]);
  await app.setRoom(1, 1, 2);
  assert.equal(await app.answer(), "21");
});

pageTest("a sealed level is a result on the board, and can be opened there", async (app) => {
  await pasteLevel(app, [[1, 3, 1], ...TILES.slice(1)], RULES);
  assert.equal(await app.answer(), "No route");
  assert.match(await app.text("#no-route"), /Walls block.*To open: row 0, column 1/);
  assert.ok(!(await app.visible("#fault")) && !(await app.visible("#walk")));
  assert.equal(await app.box.getAttribute("aria-invalid"), "false");
  assert.equal((await app.values()).length, 6);
  await app.screenshot("no-route");
  await app.pick(0, 1);
  await app.keys("w");
  assert.match(await app.text("#remark"), /Type the value/);
  await app.page.keyboard.type("1\n");
  assert.equal(await app.answer(), "11");
  assert.deepEqual((await app.body()).dungeon[0], [1, 1, 1]);
});

pageTest("a wall stores the level's wall tile, or a value that is not in use", async (app) => {
  for (const [dungeon, rules, walls] of [
    [[[0, 0], [0, 0]], { walls: [8, 9] }, [8, 9]],
    [[[0, 0], [999, 0]], undefined, [1000]],
    [[[1, 1], [1, 1]], { Legend: { 1: 0, "+999": 5 }, WALLS: null }, [1000]],
  ]) {
    await pasteLevel(app, dungeon, rules);
    await app.pick(0, 1);
    await app.keys("w");
    await app.settled();
    const body = await app.body();
    assert.deepEqual([body.rules.walls, body.dungeon[0][1]], [walls, walls[0]]);
    assert.equal(await app.text("#moves"), "DR");
    assert.equal(await app.page.getAttribute("#room-wall", "aria-pressed"), "true");
  }
});

pageTest("health can be capped, and the walk shows what is lost", async (app) => {
  await app.paste("[[0,50,-30],[-5,-40,0],[0,0,0]]");
  await app.setCap(20);
  assert.deepEqual([await app.answer(), await app.text("#moves")], ["6", "DDRR"]);
  await app.setCap(40);
  await app.settled();
  await app.page.getByLabel("Walk").fill("2");
  assert.match(await app.text("#step-summary"), /1 \+ 50, capped at 40 health/);
  for (const bad of [0, 1.5, 2 ** 53]) await app.setCap(bad);
  assert.equal((await app.body()).rules.max_hp, 40);
  await app.setCap("");
  assert.ok(Array.isArray(await app.body()));
});

pageTest("keeps the rules of a file that the box does not show", async (app) => {
  await app.drop("level.json", JSON.stringify({ dungeon: TILES, rules: RULES }).padEnd(1_300_000));
  assert.equal(await app.box.inputValue(), "");
  await app.setRoom(0, 1, 1);
  assert.equal(await app.answer(), "11");
});

pageTest("a sealed level that is too large to draw is still a result", async (app) => {
  await pasteLevel(app, Array(201).fill(Array(201).fill(1)), { walls: [1] });
  assert.equal(await app.answer(), "No route");
  assert.ok((await app.visible("#no-board")) && !(await app.visible("#fault")));
});

pageTest("with no route it shows the real needs", async (app) => {
  await pasteLevel(app, [[0, -1, 3], [3, 3, -2]], { walls: [3] });
  await app.page.getByLabel("Show each room’s need").check();
  assert.deepEqual(await app.texts("#numbers .need"), ["need –", "need –", "need 3"]);
  await app.pick(0, 1);
  assert.equal(await app.text("#room-need"), "no way on from here");
});

pageTest("a cap that is too low is called by its control's name", async (app) => {
  await app.setCap(6);
  assert.equal(await app.answer(), "No route");
  assert.match(await app.text("#no-route"), /Health cap/);
  await app.pick(1, 1);
  assert.match(await app.text("#room-need"), /Health cap/);
  await app.pick(0, 1);
  assert.equal(await app.text("#room-need"), "need 5");
});

pageTest("a room can be made the start or the exit, in links and for curl too", async (app) => {
  await app.pick(0, 1);
  await app.press("Start");
  await app.keys("ArrowDown", "ArrowRight", "e");
  assert.deepEqual([await app.answer(), await app.text("#moves")], ["4", "RD"]);
  await app.screenshot("ends");
  await app.pick(2, 0);
  assert.equal(await app.text("#room-need"), "on no route");
  await app.press("Copy as curl");
  const command = await app.page.evaluate(() => navigator.clipboard.readText());
  assert.match(command, /"start":\[0,1\],"exit":\[1,2\]/);
  await app.open(await app.address());
  assert.equal(await app.answer(), "4");
  await app.pick(2, 1);
  await app.press("Start");
  assert.deepEqual([await app.answer(), await app.text("#moves")], ["1", "R"]);
  await app.press("Start");
  assert.ok(Array.isArray(await app.body()));
});

pageTest("a wall that is removed leaves the level as it was", async (app) => {
  const before = await app.box.inputValue();
  await app.pick(0, 1);
  for (const answer of ["8", "7"]) {
    await app.press("Wall");
    assert.equal(await app.answer(), answer);
  }
  assert.equal(await app.box.inputValue(), before);
  await app.setRoom(0, 1, 999);
  assert.equal(await app.answer(), "3");
});

pageTest("the user's own wall value stays when its last wall goes", async (app) => {
  await pasteLevel(app, [[1, 9999], [1, 1]], { walls: [9999] });
  await app.pick(0, 1);
  await app.page.keyboard.type("1");
  await app.press("Wall");
  assert.deepEqual(await app.body(), { rules: { walls: [9999] }, dungeon: [[1, 1], [1, 1]] });
});

pageTest("a wall remembers what it covers through a reload and a link", async (app) => {
  const before = await app.box.inputValue();
  for (const reopen of [app.reload, async () => app.open(await app.address())]) {
    await app.pick(0, 1);
    await app.press("Wall");
    await reopen();
    await app.pick(0, 1);
    await app.press("Wall");
    assert.equal(await app.box.inputValue(), before);
    await app.settled();
  }
});

pageTest("a typed value that the page's walls have is still a change of health", async (app) => {
  await app.pick(0, 1);
  await app.press("Wall");
  await app.reload();
  await app.box.press("Space");
  await app.settled();
  await app.setRoom(1, 0, 999);
  assert.equal(await app.answer(), "3");
  assert.deepEqual(await app.values(), [-2, 3, 999, -10, 1, 10, 30, -5]);
});

pageTest("an end keeps its tile through edits, and the page tells when it cannot", async (app) => {
  await app.paste('{"dungeon": [[0,5,0],[0,0,6]], "start": {"tile": 5}, "exit": {"tile": 6}}');
  await app.setRoom(1, 0, -9);
  await app.settled();
  assert.deepEqual((await app.body()).start, { tile: 5 });
  await app.setRoom(0, 0, 5);
  assert.match(await app.text("#remark"), /Tile 5 no longer marks the start/);
  assert.deepEqual([(await app.body()).start, (await app.body()).exit], [[0, 1], { tile: 6 }]);
  await app.pick(1, 0);
  await app.press("Exit");
  assert.match(await app.text("#remark"), /The start went back to its corner/);
  assert.equal(await app.answer(), "5");
});

pageTest("an exit that is a wall is named as the cause", async (app) => {
  await app.pick(2, 2);
  await app.press("Wall");
  await app.settled();
  assert.match(await app.text("#no-route"), /^The exit is a wall/);
});

pageTest("a wall does not bring back a value that was typed over since", async (app) => {
  await pasteLevel(app, [[-1, -3], [-2, -4]], { walls: [9] });
  await app.pick(0, 1);
  await app.page.keyboard.type("w-50\n9\nw");
  assert.match(await app.text("#remark"), /Type the value/);
});
