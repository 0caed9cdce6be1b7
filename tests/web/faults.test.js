// How the playground shows an error, and marks its place in the text.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pageTest } from "./playground.js";

const MARKUP = "<img src=x onerror=alert(1)>";

pageTest("shows a fault's message and marks its place", async (app) => {
  for (const [text, marked] of [
    ["[[1, 2], [3, 4.5]]", "4.5"],
    ["[[1, 2],\n [3]]", "[3]"],
    ["[[1, [2, 3]]]", "[2, 3]"],
    ['{"id": "grid", "exit": [["],"]], "Dungeon": [[1, 2], ["a\\"]", 4]]}', '"a\\"]"'],
    ['{"id": "é😀", "dungeon": [[1, \u22122]]}', "\u2212"],
    ["[[1, 2]\n", "]"],
    ["# note\n\n1,2\n3,oops\n", "oops"],
    ["1,2\n3,4,5\n", "3,4,5"],
    ["[[1, 2],\n [3, 4,]]", ","],
    [`${"1,".repeat(99)}1\n${"1,".repeat(80)},${"1,".repeat(18)}1\n`, ",,"],
    ["1\t2\t3\n1\t\t3\n", "\t\t"],
    ["1,2,3\n1,2,\n", ","],
    ["é,b\n1,\"é\"\n", "é"],
    ["1,2,3\n1,x,x\n", "x"],
  ]) {
    await app.paste(text);
    const { detail, reason: said = detail } = await app.ask();
    assert.ok((await app.text("#fault-detail")).startsWith(said.replaceAll("`", "")), text);
    assert.deepEqual(await app.texts("#fault mark"), [marked]);
    assert.equal(await app.answer(), "–");
    await app.press("Show in the text");
    assert.equal(await app.selection(), marked);
  }
});

pageTest("marks a fault inside a problem statement", async (app) => {
  await app.paste("Input: dungeon = [[1,null]]\nOutput: 7");
  await app.press("Show in the text");
  assert.equal(await app.selection(), "null");
});

pageTest("gives no advice about curl, shells or other routes", async (app) => {
  const forCallers = /curl|shell|cmd|Content-Encoding|--\w|skip_|\/min-hp|query|flags/;
  const header = "{'descr': '|i1', 'fortran_order': False, 'shape': (1, 1, 1), }\n";
  const npy = (rest) => Buffer.from(`\x93NUMPY\x01\0${rest}`, "latin1");
  for (const body of [
    "1,2,x\n",
    `'{"dungeon": [[1]]}'`,
    "{dungeon: []}",
    "[[[1]]]",
    '{\\"dungeon\\":[[]]}',
    '{"items": []}',
    '{"dungeon": [[1]], "format": "svg"}',
    '{"dungeon": [[1]], "skipRows": 1}',
    gzipSync("[[1]]"),
    npy("\x76\0{"),
    npy(`${String.fromCharCode(header.length)}\0${header}\x01`),
  ]) {
    await app.drop("level", body);
    const { detail } = await app.ask(Buffer.from(body));
    assert.match(detail, forCallers);
    assert.doesNotMatch(await app.text("#fault-detail"), forCallers);
    assert.ok((await app.text("#fault-detail")).startsWith(detail.replaceAll("`", "").slice(0, 20)));
  }
});

pageTest("scrolls to a fault that is out of sight", async (app) => {
  const row = "1,".repeat(99);
  await app.paste(`${`${row}1\n`.repeat(99)}${row}x\n`);
  await app.box.evaluate((box) => box.scrollTo(0, 0));
  await app.press("Show in the text");
  await app.page.waitForFunction(() => {
    const { scrollTop, scrollLeft } = document.getElementById("text");
    return scrollTop > 1000 && scrollLeft > 1000;
  });
});

pageTest("bars the old picture during a fault, and recovers", async (app) => {
  await app.paste("[[-2, -3, 3],\n [-5, 1.5, 1],\n [10, 30, -5]]");
  await app.page.focus("#board");
  await app.keys("5", "Enter", "w");
  assert.match(await app.box.inputValue(), /^\[\[-2.*1\.5/s);
  await app.screenshot("fault");
  await app.box.fill("");
  await app.settled();
  assert.match(await app.text("#fault"), /empty/);
  assert.ok(!(await app.visible("#fault-excerpt")));
  await app.press("Example");
  assert.equal(await app.answer(), "7");
  assert.ok(!(await app.visible("#fault")));
});

pageTest("shows warnings, and users' markup as text", async (app) => {
  await app.paste(`${MARKUP}\n-1,-2\n`);
  assert.equal(await app.answer(), "4");
  assert.ok((await app.text("#warnings")).includes(MARKUP));
  await app.screenshot("warning");
  await app.paste(`[[1, "${MARKUP}"]]`);
  assert.equal(await app.text("#fault mark"), `"${MARKUP}"`);
  assert.ok(!(await app.visible("#warnings")));
  assert.equal(await app.page.locator("img").count(), 0);
});

pageTest("names in a message show as code, without backticks", async (app) => {
  for (const text of ['{"dungeon": [[1]], "walls": [3]}', '{"dungeon": [[1]], "echo": false}', "Crypt\n-1,-2\n"]) {
    await app.paste(text);
    assert.doesNotMatch(await app.text("main"), /`/, text);
    assert.notDeepEqual(await app.texts(".message code"), [], text);
  }
});

pageTest("a large file that has changed on disk is not blamed on the server", async (app, t) => {
  const folder = mkdtempSync(join(tmpdir(), "min-hp-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "large.csv");
  writeFileSync(path, "-1,-2\n".padEnd(5_100_000));
  await app.page.setInputFiles("#file", path);
  assert.equal(await app.answer(), "4");
  await app.press("Example");
  rmSync(path);
  writeFileSync(path, "-5,-6\n");
  await app.press("Undo");
  await app.settled();
  assert.match(await app.text("#fault"), /large\.csv has been changed/);
  assert.ok(!(await app.visible("#retry")));
});
