// Ways to get a dungeon into the playground: pasted text, code and files.
import assert from "node:assert/strict";
import { pageTest } from "./playground.js";

const EXAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const BRACES = "{{-2,-3,3},{-5,-10,1},{10,30,-5}}";
const square = (side) => `${"-1,".repeat(side - 1)}-1\n`.repeat(side);

pageTest("opens on the solved example", async (app) => {
  assert.equal(await app.answer(), "7");
  assert.equal(await app.text("#moves"), "RRDD");
  assert.deepEqual(await app.values(), JSON.parse(EXAMPLE).flat());
  assert.match(await app.page.getAttribute("#route", "d"), /^M[\d. ]+(h\d+){2}(v\d+){2}$/);
  await app.screenshot("desktop");
});

pageTest("draws the cells as the server read them", async (app) => {
  for (const text of [
    "[[-4,30.0],[1e1,-2147483648]]",
    '{"Grid": [[-4,30],[10,-2147483648]], "path": false, "table": false}',
    '# level 1\n"\u22124";+30\n010;-2147483648\n',
    "-4\t3e1\r\n10\t-2147483648\r\n",
  ]) {
    await app.press("Example");
    await app.paste(text);
    assert.equal(await app.answer(), "2147483623", text);
    assert.deepEqual(await app.values(), [-4, 30, 10, -2147483648], text);
  }
});

pageTest("answers the array of a problem statement", async (app) => {
  for (const text of [
    `dungeon = ${EXAMPLE}`,
    `A=${EXAMPLE}\n\n`,
    "d = [\n [-2, -3, 3],\n [-5, -10, 1],\n [10, 30, -5]\n]",
    `[Hard] Dungeon Game\nExample 1:\nInput: dungeon = ${EXAMPLE}\n\nOutput: 7\n-9 <= dungeon[i][j]`,
  ]) {
    await app.paste(text);
    assert.equal(await app.answer(), "7", text);
  }
  assert.match(await app.text("#statement-note"), /line 3/);
});

pageTest("any other code goes to the server whole, and gets no number", async (app) => {
  for (const text of [
    `// crypt\n{"dungeon": ${EXAMPLE}, "rules": {"max_hp": 6}}`,
    `dungeon: ${EXAMPLE}\nrules:\n  max_hp: 6\n`,
    `level = {"dungeon": ${EXAMPLE}, "rules": {"max_hp": 6}}`,
    `max_hp = 6\ndungeon = ${EXAMPLE}`,
    `dungeon = ${EXAMPLE}\nmax_hp = 6`,
    `dungeon = ${EXAMPLE} * 3`,
    `dungeon = ${EXAMPLE}\nOutput: 7\nInput: dungeon = [[0]]`,
    "dungeon = [[-2,-3,3],[-5,-10,1]],10,30,-5]]",
    "[[-2,-3,3],[-5,=10,1],[10,30,-5]]",
    BRACES,
  ]) {
    await app.paste(text);
    assert.equal(await app.answer(), "–", text);
    assert.ok((await app.visible("#use-selection")) && !(await app.visible("#statement-note")), text);
  }
  await app.paste("[[-2,-3,3],[-5,=10,1],[10,30,-5]]");
  assert.equal(await app.text("#fault mark"), "=");
  for (const text of ["1,2\n3,x\n", '{"max_hp":5,"dungeon":[[1]]}']) {
    await app.paste(text);
    assert.ok((await app.visible("#fault")) && !(await app.visible("#use-selection")), text);
  }
});

async function useSelection(app, before, selected, after) {
  await app.paste(before + selected + after);
  await app.box.evaluate((box, [start, size]) => box.setSelectionRange(start, start + size), [before.length, selected.length]);
  await app.press("Use the selection");
}

pageTest("the selected array replaces the text, as a step that can be undone", async (app) => {
  const before = "dirs = [[0,1],[1,0]]\nsolve(new int[][] ";
  for (const array of [
    `${BRACES};`,
    "[  # rows [0, 2]\n [-2, -3, 3],  # top }\n [-5, /* 4, */ -10, 1], // 9]\n [10, 30, -5],  # end\n]",
    "[\n [\n -2,\n -3,\n 3,\n ],\n [-5, -10, 1],\n [10, 30, -5],]",
  ]) {
    await useSelection(app, before, array, ")");
    assert.equal(await app.answer(), "7", array);
    assert.deepEqual(await app.body(), JSON.parse(EXAMPLE));
    await app.press("Undo");
    assert.equal(await app.box.inputValue(), `${before}${array})`);
  }
  await app.settled();
  await app.screenshot("selection");
});

pageTest("a selected level keeps its rules, and half an array is not taken", async (app) => {
  await useSelection(app, "level = ", `{"dungeon": ${EXAMPLE}, // cap\n "rules": {"max_hp": 6},}`, "");
  assert.equal(await app.answer(), "No route");
  await useSelection(app, "level = ", "{dungeon: [[1]]}", "");
  assert.equal(await app.box.inputValue(), "{dungeon: [[1]]}");
  await useSelection(app, "f(", "[[-1,", "-2]])");
  assert.match(await app.text("#remark"), /First select the array/);
  assert.equal(await app.box.inputValue(), "f([[-1,-2]])");
});

pageTest("searches long and odd text without stalling", async (app) => {
  for (const text of ["a b\u2028".repeat(1e5), "input ".repeat(1e5), "x=[ ".repeat(1e5), "[ #".repeat(1e5), `[[1]${" ".repeat(3e5)}x`]) {
    await app.paste(`${text}[[`);
    assert.ok(await app.visible("#fault"));
  }
  await app.paste(`# [x]\n${"-12,".repeat(4e6)}1`);
  assert.match(await app.text("#fault"), /1000000/);
});

pageTest("leaves alone JSON that only looks like a statement", async (app) => {
  await app.paste('{"id": "dungeon = [[0]]", "dungeon": [[-8]]}');
  assert.equal(await app.answer(), "9");
  assert.ok(!(await app.visible("#statement-note")));
});

pageTest("reads dropped files in each encoding", async (app) => {
  const csv = "\ufeff-3,5\r\n\u22121,-9\r\n";
  for (const bytes of [
    Buffer.from(csv),
    Buffer.from(csv.slice(1).replaceAll("\r", "\r\r")),
    Buffer.from(csv, "utf16le"),
    Buffer.from(csv, "utf16le").swap16(),
  ]) {
    await app.press("Example");
    await app.drop("level.csv", bytes);
    assert.deepEqual(await app.values(), [-3, 5, -1, -9]);
    assert.equal(await app.box.inputValue(), bytes.includes(0) ? "" : "-3,5\n\u22121,-9\n");
    assert.equal(await app.answer(), "8");
  }
});

pageTest("opens a chosen file", async (app) => {
  const [chooser] = await Promise.all([
    app.page.waitForEvent("filechooser"),
    app.press("Open file"),
  ]);
  const buffer = Buffer.from("[[-41]]");
  await chooser.setFiles({ name: "a.json", mimeType: "application/json", buffer });
  assert.equal(await app.answer(), "42");
  await app.screenshot("1x1");
});

pageTest("lets the server judge a file that is no text", async (app) => {
  await app.drop("level.xlsx", "PK\x03\x04\0\0");
  assert.match(await app.text("#fault"), /binary data/);
  assert.match(await app.box.getAttribute("placeholder"), /level\.xlsx/);
});

pageTest("draws a Windows-1252 file, which can then be edited", async (app) => {
  await app.drop("level.csv", Buffer.from("H\xf6hle \x80\r\n-3;5\r\n", "latin1"));
  await app.setRoom(0, 1, -2);
  assert.equal(await app.answer(), "6");
});

pageTest("asks once for an answer, and says why a text without echo has no board", async (app) => {
  const urls = [];
  app.page.on("request", (request) => urls.push(request.url()));
  await app.paste('{"dungeon": [[1,3],[3,1]], "rules": {"walls": [3]}}');
  assert.equal(urls.length, 1);
  await app.paste('{"dungeon": [[-1]], "echo": false}');
  assert.equal(await app.answer(), "2");
  assert.match(await app.text("#no-board"), /echo/);
});

pageTest("a long paste joins the text around it", async (app) => {
  await app.paste("-500\n");
  await app.paste("-1\n".repeat(5001), "ControlOrMeta+End");
  assert.equal(await app.answer(), "5502");
  await app.press("Undo");
  assert.equal(await app.box.inputValue(), "-500\n");
});

pageTest("makes a random dungeon of the size asked for", async (app) => {
  await app.random(6, 9);
  const { min_hp, moves } = await app.ask();
  assert.equal(await app.text("#size"), "6 × 9");
  assert.equal(await app.answer(), `${min_hp}`);
  assert.equal(await app.text("#moves"), moves);
  await app.screenshot("random");
});

pageTest("answers without a picture past 40,000 rooms", async (app) => {
  for (const side of [201, 1000]) {
    for (const enter of [() => app.paste(square(side)), () => app.drop("big.csv", square(side))]) {
      await app.press("Example");
      await enter();
      assert.equal(await app.answer(), `${2 * side}`);
      assert.ok(await app.visible("#no-board"));
      assert.ok(!(await app.visible("#board")));
      assert.equal((await app.box.inputValue()) === "", side === 1000);
    }
  }
  await app.screenshot("1000x1000");
  await app.paste("[[-1]]");
  assert.equal(await app.answer(), "2");
  assert.deepEqual(await app.values(), [-1]);
});
