// Where the server asks, the page shows no number, and offers each way on.
import assert from "node:assert/strict";
import { PHONE, pageTest } from "./playground.js";

const ROWS = "-2,-3,3\n-5,-10,1\n10,30,-5\n";
const waysOn = (app) => app.texts("#ways-on button");

pageTest("a choice can be undone, and survives a reload and a link", async (app) => {
  await app.drop("level.csv", `0,1,2\n${ROWS}`);
  assert.equal(await app.answer(), "–");
  assert.deepEqual(await waysOn(app), ["Leave out the first line", "These are rooms"]);
  await app.press("These are rooms");
  assert.equal(await app.answer(), "1");
  await app.press("Undo");
  assert.equal(await app.answer(), "–");
  await app.press("Leave out the first line");
  for (const reopen of [app.reload, async () => app.open(await app.address())]) {
    await reopen();
    assert.equal(await app.answer(), "7");
    assert.match(await app.text("#chosen"), /the first line/);
  }
  await app.press("Ask again");
  assert.equal(await app.answer(), "–");
});

pageTest("choices add up, and do not pass to another text", async (app) => {
  await app.paste("0,1,2,3\n1,-2,-3,3\n2,-5,-10,1\n3,10,30,-5\n");
  await app.press("Leave out the first line");
  await app.press("Leave out the first column");
  assert.equal(await app.answer(), "7");
  await app.paste(ROWS);
  assert.deepEqual([await app.answer(), await app.text("#size")], ["7", "3 × 3"]);
  assert.ok(!(await app.visible("#chosen")));
});

pageTest("a file that the box does not show keeps its choice through a reload", async (app) => {
  await app.drop("level.csv", Buffer.from(`\ufeff0,1,2\n${ROWS}`, "utf16le"));
  await app.press("Leave out the first line");
  await app.reload();
  assert.equal(await app.answer(), "7");
});

pageTest("offers to ignore the user's own names, but never a misplaced rule", async (app) => {
  await app.paste('{"name": "crypt", "seed": 4, "dungeon": [[-3]], "rules": {"music": 1}}');
  assert.equal(await app.answer(), "–");
  assert.doesNotMatch(await app.text("#fault-detail"), /--ignore/);
  await app.press("Ignore name and seed");
  await app.press("Ignore music");
  assert.equal(await app.answer(), "4");
  await app.paste('{"name": "crypt", "walls": [3], "dungeon": [[-3]]}');
  assert.deepEqual(await waysOn(app), []);
  assert.match(await app.text("#fault-detail"), /inside rules.*"rules": \{"walls"/);
});

pageTest("one pasted row needs no question about line ends", async (app) => {
  await app.paste("-2,-3,3");
  assert.equal(await app.answer(), "6");
});

pageTest("the button names all that it would ignore", async (app) => {
  const names = [...Array.from({ length: 12 }, (_, k) => `longFieldName${k}`), "maxHealth"];
  await app.paste(JSON.stringify({ dungeon: [[-3]], ...Object.fromEntries(names.map((name) => [name, 1])) }));
  const [label] = await waysOn(app);
  assert.deepEqual(names.filter((name) => !label.includes(name)), []);
  await app.screenshot("ignore");
});

pageTest("offers to leave out totals, or to keep them", async (app) => {
  await app.paste("-2,-3,3,-2\n-5,-10,1,-14\n10,30,-5,35\n3,17,-1,19\n");
  assert.deepEqual(await waysOn(app), ["Leave out the last row and column", "These are rooms"]);
  await app.press("Leave out the last row and column");
  await app.reload();
  assert.deepEqual([await app.answer(), await app.text("#moves")], ["7", "RRDD"]);
});

pageTest("a button for an earlier text does not throw away what was typed since", async (app) => {
  await app.paste(`0,1,2\n${ROWS}`);
  const release = await app.holdReplies();
  await app.page.keyboard.type("-4,-4,-9");
  await app.press("Leave out the first line");
  assert.match(await app.text("#remark"), /text has changed/);
  release();
  await app.settled();
  await app.press("Leave out the first line");
  await app.settled();
  assert.equal(await app.text("#size"), "4 × 3");
});

pageTest(
  "on a phone, a second tap on an answer lands on no control",
  async (app) => {
    const text = `0,1,2\n${ROWS}`;
    await app.paste(text);
    const button = app.page.getByRole("button", { name: "Leave out the first line" });
    await button.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await button.boundingBox();
    const place = [x + width / 2, y + height / 2];
    await app.page.touchscreen.tap(...place);
    assert.equal(await app.answer(), "7");
    const control = ([left, top]) => document.elementFromPoint(left, top).closest("button, label, #board");
    assert.equal(await app.page.evaluate(control, place), null);
    await app.page.touchscreen.tap(...place);
    assert.deepEqual([await app.answer(), await app.box.inputValue()], ["7", text]);
  },
  PHONE,
);
