// Undo and Redo in the playground.
import assert from "node:assert/strict";
import { boxesOf, contains } from "./pixels.js";
import { pageTest } from "./playground.js";

const UNDO = "ControlOrMeta+z";
const REDO = "ControlOrMeta+Shift+z";
const MINE = "[[-11,-12],[13,-14]]";

const middleColumn = async (app) => (await app.body()).map((row) => row[1]);
const isDisabled = (app, name) => app.page.getByRole("button", { name }).isDisabled();

pageTest("the keys undo and redo edits, whichever room is picked", async (app) => {
  await app.setRoom(1, 1, 100);
  await app.setRoom(2, 1, 100);
  await app.pick(1, 1);
  await app.keys(UNDO, "Enter");
  assert.deepEqual(await middleColumn(app), [-3, 100, 30]);
  await app.keys(UNDO);
  assert.equal(await app.answer(), "7");
  assert.equal(await app.page.inputValue("#room-value"), "-10");
  await app.keys(REDO, "Control+y");
  await app.settled();
  assert.deepEqual(await middleColumn(app), [-3, 100, 100]);
  assert.deepEqual(await app.values(), (await app.body()).flat());
});

pageTest("every kind of change has a way back, and forth again", async (app) => {
  assert.ok((await isDisabled(app, "Undo")) && (await isDisabled(app, "Redo")));
  await app.paste(MINE);
  for (const change of [
    () => app.press("Example"),
    () => app.press("Random"),
    () => app.drop("level.csv", "-1,-2\n"),
    () => app.drop("level.xlsx", "PK\x03\x04\0\0"),
    () => app.paste("-1\n".repeat(6000)),
    () => app.setRoom(0, 1, -40),
    () => app.press("Wall"),
    () => app.setCap(5),
    () => app.page.goto(`${app.server.url}/#v1.damaged`),
  ]) {
    await change();
    const after = [await app.answer(), await app.box.inputValue()];
    assert.notEqual(after[1], MINE);
    for (const [button, expected] of [["Undo", ["13", MINE]], ["Redo", after], ["Undo", ["13", MINE]]]) {
      await app.press(button);
      assert.deepEqual([await app.answer(), await app.box.inputValue()], expected, `${change}`);
    }
  }
  await app.press("Example");
  assert.ok(await isDisabled(app, "Redo"));
});

pageTest("undo in the box brings back the earlier grid, unspliced", async (app) => {
  const byKey = () => app.keys(UNDO);
  // This is what Undo in the browser's menu does.
  const byMenu = async () => {
    const session = await app.page.context().newCDPSession(app.page);
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", commands: ["undo"] });
  };
  for (const undo of [byKey, byMenu]) {
    await app.press("Example");
    await app.paste(MINE);
    await app.drop("level.csv", "-1,-2\n");
    await app.box.focus();
    await undo();
    assert.equal(await app.box.inputValue(), MINE);
    assert.equal(await app.answer(), "13");
  }
});

pageTest("a run of keys is one step, and a pause or a selection starts another", async (app) => {
  await app.page.clock.install();
  await app.page.clock.pauseAt(Date.now() + 60_000);
  await app.box.selectText();
  await app.page.keyboard.type("-1,-2");
  await app.page.clock.fastForward(2_000);
  await app.page.keyboard.type(",-3");
  await app.keys("ControlOrMeta+a", "7");
  for (const text of ["-1,-2,-3", "-1,-2"]) {
    await app.keys(UNDO);
    assert.equal(await app.box.inputValue(), text);
  }
  await app.keys(UNDO);
  assert.deepEqual(await middleColumn(app), [-3, -10, 30]);
});

pageTest("undo leaves the caret where the text changed", async (app) => {
  await app.paste("-1,-2");
  await app.keys("Home", "ArrowRight", "5", UNDO, "9");
  assert.equal(await app.box.inputValue(), "-91,-2");
});

pageTest("undo first drops a number that is typed but not set", async (app) => {
  await app.setRoom(1, 1, 100);
  for (const undo of [() => app.keys(UNDO), () => app.press("Undo")]) {
    await app.page.keyboard.type("5x");
    await undo();
    assert.equal(await app.page.inputValue("#room-value"), "100");
    assert.deepEqual(await middleColumn(app), [-3, 100, 30]);
  }
});

pageTest("Rows and Columns keep their own undo until they are used", async (app) => {
  await app.paste(MINE);
  await app.page.getByLabel("Rows").press("End");
  await app.keys("5", UNDO);
  assert.equal(await app.page.inputValue("#rows"), "8");
  assert.equal(await app.box.inputValue(), MINE);
  await app.keys("5", "Enter", UNDO);
  assert.equal(await app.box.inputValue(), MINE);
});

pageTest("undoing an edit that is out of view takes the board there", async (app) => {
  await app.random(100, 100);
  await app.page.getByLabel("Zoom to numbers").check();
  await app.page.focus("#board");
  await app.keys("End", "5", "5", "Enter");
  for (const key of [UNDO, REDO]) {
    await app.keys("Home", key);
    await app.settled();
    assert.equal(await app.text("#room-name"), "Row 99, column 99");
    assert.ok(contains(...(await boxesOf(app, "#board, #cursor"))));
  }
});
