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

pageTest("sends only the array of a problem statement", async (app) => {
  for (const text of [
    `Input: dungeon = ${EXAMPLE}`,
    `dungeon = ${EXAMPLE};`,
    `Input: ${EXAMPLE} Output: 7`,
    `Input: m = 3, n = 3\npoints = ${EXAMPLE}`,
    `**Input:** \`${EXAMPLE}\``,
    `[Hard] Dungeon Game\nInput 1:\n A = ${EXAMPLE}`,
    `Input: grid[][] = ${EXAMPLE}`,
    `Example #1: Input: ${EXAMPLE} Output: 7\nInput: [[0]] Output: 1`,
    `## Example 1: Input: ${EXAMPLE}\nInput: [[0]]`,
    `\`\`\`json\n${EXAMPLE}\`\`\``,
    `Take this grid:\n~~~\n${EXAMPLE}~~~`,
    `\`${EXAMPLE}\``,
    BRACES,
    `int[][] dungeon = ${BRACES};`,
    `int a[3][3] = ${BRACES};`,
    `void test() { solve(new int[][] ${BRACES}); }`,
    `Input: walls = [[0,1],[1,1]], dungeon = ${EXAMPLE}`,
    `// int[][] dungeon = {{0}};\nint[][] dungeon = ${BRACES};`,
    `### Input\n${EXAMPLE}\n### Output\n7\nExample 2: Input: [[0]]`,
    `path = []\ndungeon = ${EXAMPLE}`,
    `Read the input, and output the health.\nInput: ${EXAMPLE}\nOutput: 7`,
    `Input: ${EXAMPLE}\nAnswer: 7\nInput: dungeon = [[0]]\nAnswer: 1`,
    `The input is in [-1000, 1000]. Output the health.\nInput: dungeon = ${EXAMPLE}`,
    `Input format: as in [[1,2]].\nOutput format: a number.\n### Sample Input\n${EXAMPLE}`,
    `dirs = [[0,1],[1,0]]\ndungeon: List[List[int]] = ${EXAMPLE}`,
    `grid_dirs = [[0,1],[1,0]]\ndungeon = np.array(${EXAMPLE})`,
    `dungeon = ${EXAMPLE}\ndef solve(input):\n  dirs = [[0,1],[1,0]]`,
    `/* dungeon = {{-9}}; */ vector<vector<int>> dungeon${BRACES};`,
    `/* Input: ${EXAMPLE}\nOutput: 7 */\nint[][] dirs = {{0,1},{1,0}};`,
    `### Input: dungeon = ${EXAMPLE}\nInput: [[0]]`,
    `Example 1:\n${EXAMPLE}\nExample 2:\ndungeon = [[0]]`,
    `dungeon = ${EXAMPLE}\n# validate input\nassert dungeon\ndirs = [[0,1],[1,0]]`,
    `// Test input\n// int[][] dungeon = {{0}};\nint[][] dungeon = ${BRACES};`,
    `Example 2:\ndungeon = ${EXAMPLE}`,
    `dungeon1 = ${EXAMPLE}\ndungeon2 = [[0]]`,
    `// Input: ${EXAMPLE}\nint f[201][201] = {{0}};\nint d[2][2] = { {0,1} , {1,0} };`,
    `# Input: ${EXAMPLE}\nif dungeon == [[]]: return 1\nf = [[inf] * (n + 1) for _ in rows]`,
    `const dungeon = ${EXAMPLE};\nfunction f(input: number[][]) { const dirs = [[0,1],[1,0]]; }`,
    `# Input: ${EXAMPLE}\nf = [[10**9] * (n + 1) for _ in rows]`,
    `"""Input: dungeon = ${EXAMPLE}\nOutput: 7\nInput: dungeon = [[0]]\n"""`,
    `Example 1, Input: ${EXAMPLE}\nOutput: 7\nInput: dungeon = [[0]]`,
    `For the grid ${EXAMPLE}\nthe need in each room of the dungeon is\n[[7,5,2]]`,
    `# old = [[1]]\nmatrix = ${EXAMPLE}`,
    `Example 1:\nInput: dungeon = ${EXAMPLE}\nOutput: 7\nExplanation: from dungeon[0][0] on.\n` +
      "Example 2:\nInput: dungeon = [[0]]\nOutput: 1",
  ]) {
    const [request] = await Promise.all([app.page.waitForRequest(/min-hp/), app.paste(text)]);
    assert.equal(request.postData(), EXAMPLE);
    assert.equal(await app.answer(), "7");
    assert.ok(await app.visible("#statement-note"));
  }
});

pageTest("never answers for another array than the first example's", async (app) => {
  for (const text of [
    "Input: dungeon = [-2,-3] Output: 6 Example 2: Input: dungeon = [[0]] Output: 1",
    "Input:\n-2 -3 3\n-5 -10 1\nOutput: 7\nExplanation: dp = [[7,5,2],[6,11,5]]",
    "dungeon = [[-1,-2]] * 3",
    "rows = [(-1,-2),(-3,-4)]\nfor down, right in [[0,1],[1,0]]:",
    "Answer:\n```\n8\n```\nRooms:\n```\n[[-1,-2]]\n```\nPath: [[0,0],[0,1],[0,2]]",
    "dungeon = np.array([[-1,-2]]).T",
    "dirs = [[0,1],[1,0]]\nprint(solve([[-1,-2]]))",
    "A = [[-1,-1],[-1,-1]]\nexpected = [[4,3],[3,2]]",
    "grid2 = [[0]]\ndungeon = [[-1,-2]]",
    "# Input: [[-9]]\n# Output: 10\nprint(solve([[-1,-2]]))",
    "// Input: [[-9]]\nlet dungeon = vec![vec![-1,-2]];",
    "class Solution { int[][] dirs = {{0,1},{1,0}}; }",
    "dungeon = [[a,b],[c,d]]\nwalls = [[0,2]]",
    "/*\n * Input:\n * -1 -2\n * -3 -4\n */\nint[][] dirs = {{0,1},{1,0}};",
    "# input: [[-9,-9]]\n# output: 19\n-1,-2\n-3,-4",
    "# input was [[-9,-9]] before\n-1,-2\n-3,-4",
    "Level 3, walls = [[0,1],[1,1]]\n-1,-2\n-3,-4",
    "Input:\n-1 -2\n-3 -4\nPath: [[0,0],[0,1],[1,1]]\nOutput: 8",
  ]) {
    await app.paste(text);
    assert.equal(await app.answer(), "–", text);
  }
  await app.paste("Input [1]\n-1,-2\n");
  assert.equal(await app.answer(), "4");
  await app.paste("dungeon = [[-1,-2], # first\n [-3,-4]]");
  assert.equal(await app.answer(), "8");
});

pageTest("reads an example that spans the lines of a comment", async (app) => {
  for (const text of [
    "# Input: [[-1,-2],\n#   [-3,-4]]\n# Output: 8\ndirs = [[0,1],[1,0]]",
    "// Input: [[-1,-2],\n//   [-3,-4]]\nint[][] dirs = {{0,1},{1,0}};",
    "/**\n * Input: [[-1,-2],\n *   [-3,-4]]\n */\nint[][] dirs = {{0,1},{1,0}};",
  ]) {
    await app.paste(text);
    assert.equal(await app.answer(), "8", text);
  }
});

pageTest("takes rows of 0 and 1 for the grid where the text says so", async (app) => {
  for (const label of ["", "Input: ", "grid = "]) {
    await app.paste(`${label}[[-1,0],[1,-1]]`);
    assert.equal(await app.answer(), "2", label);
  }
});

pageTest("searches long and odd text without stalling", async (app) => {
  for (const text of ["a b\u2028".repeat(1e5), "input ".repeat(1e5), "x=[ ".repeat(1e5)]) {
    await app.paste(`${text}[[`);
    assert.ok(await app.visible("#fault"));
  }
  await app.paste(`# [x]\n${"-12,".repeat(4e6)}1`);
  assert.match(await app.text("#fault"), /1000000/);
});

pageTest("says which part it sent, also of a fenced body or CSV", async (app) => {
  await app.paste("My level:\n\n```csv\n-1,-2\n-3,-4\n```\n");
  assert.equal(await app.answer(), "8");
  assert.match(await app.text("#statement-note"), /line 4/);
  await app.paste('```\n{"dungeon": [[0,-9]], "rules": {"max_hp": 5}}\n```');
  assert.equal(await app.answer(), "No route");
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
  assert.match(await app.text("#fault"), /workbook/);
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
