// A level designer's job: from a CSV of tile numbers to files for the command line.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { binary } from "../support/server.js";
import { boxesOf, contains, screenshots } from "./pixels.js";
import { pageTest } from "./playground.js";

// One of the walls is flipped.
const CRYPT = "3,3,3,3,3\n3,5,2,1,3\n3,1,1073741827,4,3\n3,2,2,6,3\n3,3,3,3,3\n";

const tile = (app, number) => app.page.getByRole("form", { name: `Tile ${number}`, exact: true });
const pressFor = (app, number, name) => tile(app, number).getByRole("button", { name }).click();
const typeFor = (app, number, change) => tile(app, number).getByRole("textbox").fill(`${change}`);

async function designCrypt(app) {
  await app.paste(CRYPT);
  await app.page.click("#tiles summary");
  for (const [number, change] of [[1, 0], [2, -10], [4, 5], [5, 0]]) await typeFor(app, number, change);
  await pressFor(app, 3, "Wall");
  assert.match(await app.text("#remark"), /1073741827 is tile 3 flipped/);
  await pressFor(app, 5, "Start");
  await typeFor(app, 6, 0);
  await pressFor(app, 6, "Exit");
}

/** Runs the command beside Save, in a folder with these files. */
async function solveSaved(app, t, files) {
  const cwd = mkdtempSync(join(tmpdir(), "min-hp-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of files) writeFileSync(join(cwd, name), text);
  const env = { PATH: `${dirname(binary)}:${process.env.PATH}` };
  return JSON.parse(spawnSync(await app.text("#solve-command"), { shell: true, cwd, env }).stdout);
}

pageTest("the panel says what each tile means, and the board can show the tiles", async (app) => {
  await designCrypt(app);
  assert.deepEqual([await app.answer(), await app.text("#moves")], ["11", "RRDD"]);
  assert.equal((await app.texts(".tile-name")).length, 7);
  assert.deepEqual(await app.values(), [0, -10, 0, 0, 5, -10, -10, 0]);
  await app.page.getByLabel("Show stored tiles").check();
  assert.deepEqual(await app.values(), CRYPT.trim().split(/\D/).map(Number));
  await app.screenshot("tiles");
  await pressFor(app, 2, "Start");
  assert.match(await app.text("#remark"), /3 rooms hold tile 2/);
  assert.deepEqual((await app.body()).start, { tile: 5 });
});

pageTest("a tile that stops being a wall has its old meaning, or the page asks", async (app) => {
  await designCrypt(app);
  for (const answer of ["No route", "11"]) {
    await pressFor(app, 2, "Wall");
    assert.equal(await app.answer(), answer);
  }
  await pressFor(app, 2, "Wall");
  await app.reload();
  await app.page.click("#tiles summary");
  await pressFor(app, 2, "Wall");
  assert.match(await app.text("#remark"), /Type what tile 2/);
  await app.page.keyboard.type("-20\n");
  assert.equal(await app.answer(), "21");
});

pageTest("the panel takes up to 64 tiles", async (app) => {
  for (const [count, rows] of [[64, 64], [65, 0]]) {
    await app.paste(JSON.stringify([Array.from({ length: count }, (_, k) => k)]));
    assert.equal((await app.texts(".tile-name")).length, rows);
  }
  assert.match((await app.texts("#too-many-tiles"))[0], /has 65/);
});

pageTest("the saved files give the same answer on the command line, and on the page", async (app, t) => {
  await designCrypt(app);
  const files = [await app.save("Grid as CSV"), await app.save("Rules as JSON")];
  assert.deepEqual(files[0], ["level.csv", CRYPT]);
  assert.equal((await solveSaved(app, t, files)).min_hp, 11);
  const level = await app.save("Whole level as JSON");
  await app.press("Example");
  await app.drop(...level);
  assert.equal(await app.answer(), "11");
});

pageTest("the command reads a saved grid whole, though it looks labelled", async (app, t) => {
  await app.paste('{"dungeon": [[0,1,2],[1,-9,-9],[2,-9,-9]], "exit": [1,2]}');
  const { min_hp, rows, cols } = await solveSaved(app, t, [await app.save("Grid as CSV")]);
  assert.deepEqual([`${min_hp}`, rows, cols], [await app.answer(), 3, 3]);
});

pageTest("a first legend keeps the worth of huge values and of walled rooms", async (app) => {
  await app.paste("[[-1,-2147483648,-7],[-50,-3,-1]]");
  await app.page.click("#tiles summary");
  await app.pick(1, 0);
  await app.press("Wall");
  await typeFor(app, -1, -2);
  await app.pick(1, 0);
  await app.press("Wall");
  assert.equal(await app.answer(), "58");
  assert.deepEqual(await app.values(), [-2, -2147483648, -7, -50, -3, -2]);
});

const openPanel = (app) => app.page.click("#tiles summary");

pageTest("a tile's Wall, pressed on and off, leaves an ordinary grid as it was", async (app) => {
  const before = await app.box.inputValue();
  await openPanel(app);
  for (const answer of ["8", "7"]) {
    await pressFor(app, -3, "Wall");
    assert.equal(await app.answer(), answer);
  }
  assert.equal(await app.box.inputValue(), before);
});

pageTest("under a legend a room takes a new value, and the panel lists it", async (app) => {
  await openPanel(app);
  await typeFor(app, -3, -4);
  await app.pick(1, 0);
  await app.press("Wall");
  for (const value of [77, 999]) {
    await app.setRoom(0, 2, value);
    assert.equal(await app.answer(), "7");
    assert.equal(await tile(app, value).getByRole("textbox").inputValue(), `${value}`);
    assert.deepEqual(await app.values(), [-2, -4, value, -10, 1, 10, 30, -5]);
  }
});

pageTest("a room's Wall stores the level's wall tile, and not a trap or the page's own", async (app) => {
  await app.paste(CRYPT.replace("1073741827", "3"));
  await app.pick(1, 3);
  await app.press("Wall");
  await openPanel(app);
  for (const number of [2, 3]) await pressFor(app, number, "Wall");
  await app.settled();
  await app.pick(2, 1);
  await app.press("Wall");
  assert.equal((await app.body()).dungeon[2][1], 3);
});

pageTest("a flipped wall is refused in sight of the panel, until there is a legend", async (app) => {
  await app.paste(CRYPT);
  await openPanel(app);
  const isInSight = async () => contains({ x: 0, y: 0, ...app.page.viewportSize() }, (await boxesOf(app, "#echo"))[0]);
  await pressFor(app, 3, "Wall");
  assert.equal(await app.answer(), "–");
  assert.ok(await isInSight());
  assert.match(await app.text("#echo"), /1073741827.*flipped/);
  await app.page.screenshot({ path: `${screenshots}/panel-fault.png` });
  await typeFor(app, 1, 0);
  await app.keys("Enter");
  assert.equal(await app.answer(), "No route");
  assert.ok(await isInSight());
  assert.match(await app.text("#echo"), /The start is a wall/);
  assert.equal((await app.values()).length, 8);
});

for (const [what, level] of Object.entries({
  totals: { dungeon: [[-1, -2, -3], [-4, -5, -9], [-5, -7, -12]] },
  "thousands separators": { dungeon: [[-1, 234], [-2, -500]], rules: { max_hp: 900 } },
  "a size line": { dungeon: [[2, 2], [-1, -2], [-3, -4]], check: "DDR" },
  "a count": { dungeon: [[2], [-1], [-7]] },
  "a lone row": { dungeon: [[0, 1, 2, -9]], start: { tile: 1 } },
  "a flipped tile": { dungeon: [[-2147483648, 5], [3, -1]], rules: { walls: [3] } },
})) {
  pageTest(`the command gives the page's answer for a grid that looks like it has ${what}`, async (app, t) => {
    await app.paste(JSON.stringify(level));
    const files = [await app.save("Grid as CSV"), await app.save("Rules as JSON")];
    const { min_hp, check } = await solveSaved(app, t, files);
    assert.deepEqual([`${min_hp}`, Boolean(check)], [await app.answer(), "check" in level]);
  });
}

pageTest("a tile's Wall, on and then off, leaves every room worth what it was", async (app) => {
  await app.paste("[[0,-2147483648],[-5,1]]");
  await app.page.click("#tiles summary");
  await typeFor(app, 1, 2);
  for (const answer of ["No route", "6"]) {
    await pressFor(app, 0, "Wall");
    assert.equal(await app.answer(), answer);
  }
});

pageTest("opening the page's own wall tile brings back what each wall covered", async (app) => {
  const before = await app.body();
  for (const col of [1, 2]) await app.pick(0, col).then(() => app.press("Wall"));
  await app.page.click("#tiles summary");
  await pressFor(app, 999, "Wall");
  assert.deepEqual([await app.answer(), await app.body()], ["7", before]);
});
