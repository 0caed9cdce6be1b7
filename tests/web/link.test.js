// The playground's links, of every format version.
import assert from "node:assert/strict";
import { startServer } from "../support/server.js";
import { until } from "./browsers.js";
import { pageTest } from "./playground.js";

const MINE = "[[-11,-12],[13,-14]]";

/** Links as releases wrote them. People have kept such links, so none may be changed or removed. */
const KEPT_LINKS = [
  ["v1.cdcc1382.W1stMTEsLTEyXSxbMTMsLTE0XV0", MINE, "13"],
  [
    "v1.8aff41fa.eyJpZCI6ICJIw7ZobGUg8J-XnT8-IiwgImR1bmdlb24iOiBbWzEsMiwxXSxbMywzLDFdLFsxLDEsMl" +
      "1dLAogInJ1bGVzIjogeyJ3YWxscyI6IFszXSwgImxlZ2VuZCI6IHsiMSI6IDAsICIyIjogLTEwfSwgIm1heF9ocC" +
      "I6IDEwMH19",
    '{"id": "Höhle 🗝?>", "dungeon": [[1,2,1],[3,3,1],[1,1,2]],\n' +
      ' "rules": {"walls": [3], "legend": {"1": 0, "2": -10}, "max_hp": 100}}',
    "21",
  ],
  [
    "v2.c771d0ec.eyJ0ZXh0IjoiMCwxLDJcbi0yLC0zLDNcbi01LC0xMCwxXG4xMCwzMCwtNVxuIiwiY2hvaWNlcyI6W1sic2tpcF9yb3dzIiwiMSJdXX0",
    "0,1,2\n-2,-3,3\n-5,-10,1\n10,30,-5\n",
    "7",
  ],
];

pageTest("what was typed survives a reload, and opens elsewhere", async (app) => {
  await app.box.selectText();
  await app.page.keyboard.type(MINE);
  for (const reopen of [app.reload, async () => app.open(await app.address())]) {
    await reopen();
    assert.equal(await app.box.inputValue(), MINE);
    assert.equal(await app.answer(), "13");
  }
});

pageTest("a link holds walls and the cap, and follows Undo", async (app) => {
  await app.pick(0, 1);
  await app.press("Wall");
  const walled = await app.address();
  await app.setCap(5);
  const capped = await app.address();
  await app.press("Undo");
  assert.equal(await app.address(), walled);
  await app.open(capped);
  assert.equal(await app.answer(), "No route");
  await app.page.goto(walled);
  assert.equal(await app.answer(), "8");
  await app.page.goBack();
  assert.equal(await app.answer(), "No route");
});

pageTest("opens the links of every release", async (app) => {
  for (const [fragment, text, answer] of KEPT_LINKS) {
    await app.open(`${app.server.url}/#${fragment}`);
    assert.equal(await app.box.inputValue(), text);
    assert.equal(await app.answer(), answer);
  }
});

pageTest("a damaged, huge or unknown link is bad input, and stays in the address", async (app) => {
  const [[good]] = KEPT_LINKS;
  for (const [fragment, expected] of [
    ...[1, 2, 3, 4].map((lost) => [good.slice(0, -lost), /cut short/]),
    [good.replace("W1st", "W1sr"), /damaged/],
    [`${good}%ZZ`, /damaged/],
    ["anything", /damaged/],
    [good.replace("v1", "v2"), /damaged/],
    [good + "A".repeat(1_000_000), /longer than any/],
    ["v3.anything", /later release/],
    ["not-shared", /as a file/],
  ]) {
    await app.open(`${app.server.url}/#${fragment}`);
    assert.match(await app.text("#fault"), expected);
    assert.equal(await app.answer(), "–");
    assert.ok(!(await app.visible("#retry")));
    assert.ok((await app.address()).endsWith(fragment));
  }
  await app.press("Example");
  assert.equal(await app.answer(), "7");
});

pageTest("what no link can hold survives a reload, and the page says so", async (app) => {
  for (const enter of [
    () => app.random(200, 200),
    () => app.paste("-1\n".repeat(100_000)),
    () => app.drop("large.csv", "-2\n".repeat(500_000)),
  ]) {
    await enter();
    const before = [await app.answer(), await app.box.inputValue()];
    await app.page.goto(await app.address());
    await app.settled();
    await app.reload();
    assert.deepEqual([await app.answer(), await app.box.inputValue()], before);
    assert.match(await app.text("#link-note"), /link.*survives a reload/);
  }
  await app.press("Example");
  assert.ok(!(await app.visible("#link-note")));
});

pageTest("each entry of the browser's history keeps its own large grid", async (app) => {
  await app.random(200, 200);
  await app.page.goto(`${app.server.url}/#${KEPT_LINKS[0][0]}`);
  await app.random(190, 200);
  for (const [go, size] of [["goBack", "200 × 200"], ["goForward", "190 × 200"]]) {
    await app.page[go]();
    await until(async () => (await app.text("#size")) === size);
  }
});

pageTest("the last keys survive a reload, Back and Forward while the address lags", async (app) => {
  await app.page.goto(`${app.server.url}/#${KEPT_LINKS[0][0]}`);
  await app.page.clock.install({ time: 0 });
  await app.page.clock.pauseAt(3_600_000);
  const backAndForth = async () => {
    await app.page.goBack();
    await until(async () => (await app.box.inputValue()).startsWith("[["));
    await app.page.goForward();
    await until(async () => !(await app.box.inputValue()).startsWith("[["));
  };
  for (const leave of [backAndForth, () => app.page.reload()]) {
    const text = `${"-10,-20,-30,-40\n".repeat(4)}-10,-20,-30,-250`;
    await app.box.selectText();
    await app.page.keyboard.type(text);
    assert.ok(!(await app.address()).endsWith(Buffer.from(text).toString("base64url")));
    await leave();
    assert.equal(await app.box.inputValue(), text);
  }
});

pageTest("says when a file is too large even for that", async (app) => {
  const buffer = Buffer.from(`${"-1,".repeat(2299)}-1\n`.repeat(2300));
  await app.page.setInputFiles("#file", { name: "huge.csv", mimeType: "text/csv", buffer });
  assert.equal(await app.answer(), "4600");
  assert.match(await app.text("#link-note"), /a reload loses it/);
});

pageTest("the address keeps up with more keys than the browser allows changes", async (app) => {
  const text = `${"-1,".repeat(100)}-1`;
  await app.box.selectText();
  await app.page.keyboard.type(text);
  const encoded = Buffer.from(text).toString("base64url");
  await app.page.waitForURL((url) => url.hash.endsWith(encoded));
  await app.reload();
  assert.equal(await app.answer(), "102");
});

pageTest(
  "a dungeon that no link can hold outlasts a reload while the server is down",
  async (app, t) => {
    await app.random(200, 200);
    const before = [await app.answer(), await app.box.inputValue()];
    await app.server.stop();
    await assert.rejects(app.page.reload());
    t.after((await startServer("--port", `${app.server.port}`)).stop);
    await until(() => app.reload().then(() => true, () => false));
    assert.deepEqual([await app.answer(), await app.box.inputValue()], before);
  },
  { settings: [] },
);
