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

const choices = async (app) => (await app.texts("#choices button")).map((text) => text.split(" [")[0]);

pageTest("answers by itself for a text with one array", async (app) => {
  for (const text of [
    `dungeon = ${EXAMPLE}`,
    `A=${BRACES};\n`,
    BRACES,
    "[\n  [-2, -3, 3],\n  [-5, -10, 1],\n  [10, 30, -5],\n]",
    `\`\`\`python\ndungeon = ${EXAMPLE}\n\`\`\``,
    `\`${EXAMPLE}\``,
    "d = [\n [\n -2,\n -3,\n 3,\n ],\n [-5, -10, 1],\n [10, 30, -5],\n]",
    `Save her. Example 1: Input: dungeon = ${EXAMPLE}; Output: 7`,
    `Input: ${EXAMPLE} Output: 7`,
    `**Input:** \`dungeon = ${EXAMPLE}\`\n**Output:** 7`,
    `[Hard] Dungeon Game\nExample 1:\nInput: dungeon = ${EXAMPLE}\nOutput: 7`,
    `Use ${EXAMPLE} for the test`,
    "d = [  # rows [0, 2]\n [-2, -3, 3],  # top }\n [-5, /* 4, */ -10, 1], // 9]\n [10, 30, -5],  # end\n]",
    "```csv\n-2,-3,3\n-5,-10,1\n10,30,-5\n```",
  ]) {
    await app.paste(text);
    assert.equal(await app.answer(), "7", text);
  }
  await app.paste(`Dungeon Game\n\nInput: ${EXAMPLE}`);
  assert.match(await app.text("#statement-note"), /line 3/);
});

pageTest("for a text with several it lists the arrays, and gives no answer", async (app) => {
  for (const [text, ...offered] of [
    [
      `class S {\n/**\n * Input: ${EXAMPLE}\n * Output: 7\n */\nvoid main() { f(new int[][] {{-1, -2}}); }\n}`,
      "3 × 3 in line 3",
      "1 × 2 in line 6",
    ],
    [`"""\nInput: ${EXAMPLE}\nOutput: 7\n"""\nf([[-1]])`, "3 × 3 in line 2", "1 × 1 in line 5"],
    ["dirs = [[0,1],[1,0]]\nd = [\n [-1, -2],  # top\n [-3, -4],\n]", "2 × 2 in line 1", "2 × 2 in line 2"],
    ["d = [[-1 -2], [3, 4]]\ndirs = [[0,1],[1,0]]", "Unreadable, in line 1", "2 × 2 in line 2"],
    ["d = [[-1, -2, [3, 4]]\ndirs = [[0,1],[1,0]]", "Unreadable, in line 1", "2 × 2 in line 2"],
    ['post({"dungeon": [[-2,3]], "rules": {"walls": [3]}})', "1 × 2 in line 1"],
    [`def f(d):\n  matrix = [[0,0],[0,0]]\nprint(f(${EXAMPLE}))`, "2 × 2 in line 2", "3 × 3 in line 3"],
    ["Input: dungeon = [[-2,-3,3],[-5,-10,1]],10,30,-5]] Output: 7", "2 × 3 in line 1"],
    ["# Input: [[-9]]\n# Output: 10\nsolve([[-1,-2]])", "1 × 1 in line 1", "1 × 2 in line 3"],
    ["d = [[-1,-2]]\nf(d)\n# also try input: [[0]]", "1 × 2 in line 1", "1 × 1 in line 3"],
    ['{"dungeon": [[-2,-3]], "rules": {"max_hp": 3},}'],
    ["[[1 -2]\n [3 4]]"],
    ["[[-1,-2]] * 3", "1 × 2 in line 1"],
    ["dirs = [[0,1],[1,0]]\nd = [[-5]*3, [1,2,3]]  # for tests", "2 × 2 in line 1", "Unreadable, in line 2"],
    ["// Input: [[-9]]\nf(List.of(List.of(-1,-2), List.of(-3,-4)))", "1 × 1 in line 1"],
    ["# spawns [[0,0],[0,1]]\n-2,-3\n-5,-10\n", "2 × 2 in line 1"],
    ["dungeon = [[-2,-3,3],[-5,-10,1]]\ndungeon.append([10,30,-5])", "2 × 3 in line 1"],
    ["dungeon = [[a,b],[c,d]]"],
    ['{"dungeon": [[1,2],[3]]}'],
  ]) {
    await app.paste(text);
    assert.equal(await app.answer(), "–", text);
    assert.deepEqual(await choices(app), offered, text);
    assert.equal(await app.visible("#fault"), offered.length === 0, text);
  }
});

pageTest("a picked array replaces the text, as a step that can be undone", async (app) => {
  const code = `dirs = [[0,1],[1,0]]\nsolve(new int[][] ${BRACES.replace("}}", "},}")});`;
  await app.paste(code);
  await app.screenshot("choices");
  await app.page.getByRole("button", { name: "3 × 3" }).press("Enter");
  assert.equal(await app.answer(), "7");
  assert.deepEqual(await app.body(), JSON.parse(EXAMPLE));
  assert.equal(await app.focused(), "text");
  await app.press("Undo");
  assert.equal(await app.box.inputValue(), code);
  await app.open(await app.address());
  assert.equal((await choices(app)).length, 2);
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
