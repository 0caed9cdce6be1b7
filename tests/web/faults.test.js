import assert from "node:assert/strict";
import { pageTest } from "./playground.js";

const MARKUP = "<img src=x onerror=alert(1)>";

pageTest("shows a fault's message and marks its place", async (app) => {
  for (const [text, marked] of [
    ["[[1, 2], [3, 4.5]]", "4.5"],
    ["[[1, 2],\n [3]]", "[3]"],
    ["[[1, [2, 3]]]", "[2, 3]"],
    ['{"id": "grid", "x": [["],"]], "Dungeon": [[1, 2], ["a\\"]", 4]]}', '"a\\"]"'],
    ['{"id": "é😀", "dungeon": [[1, \u22122]]}', "\u2212"],
    ["[[1, 2]\n", "]"],
    ["# note\n\n1,2\n3,oops\n", "oops"],
    ["1,2\n3,4,5\n", "3,4,5"],
  ]) {
    await app.paste(text);
    assert.equal(await app.text("#fault-detail"), (await app.ask()).detail);
    assert.equal(await app.text("#fault mark"), marked);
    assert.equal(await app.answer(), "–");
    await app.press("Show in the text");
    assert.equal(await app.selection(), marked);
  }
});

pageTest("marks a fault inside a problem statement", async (app) => {
  await app.paste("Input: dungeon = [[1,null]]\nOutput: 7");
  await app.press("Show in the text");
  assert.equal(await app.selection(), "null");
  for (const broken of ["[[1,2]],[3,4]]", "[[1,2],[3,4]"]) {
    await app.paste(`Input: dungeon = ${broken}\nOutput: 7`);
    assert.equal(await app.text("#fault-detail"), (await app.ask(broken)).detail);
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
  assert.ok(await app.page.locator("#explorer").evaluate((explorer) => explorer.inert));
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

pageTest("a late reply does not replace a newer one", async (app) => {
  // The first grid's last reply is held back, and is delivered even though it was aborted.
  await app.page.evaluate(() => {
    const realFetch = window.fetch;
    window.fetch = async (url, options) => {
      if (options.body !== "[[-100]]" || !url.includes("table")) return realFetch(url, options);
      const text = await (await realFetch(url, options)).text();
      await new Promise((resolve) => (window.deliver = resolve));
      return { ok: true, text: async () => text };
    };
  });
  await app.box.fill("[[-100]]");
  await app.page.waitForFunction(() => "deliver" in window);
  await app.paste("[[-1]]");
  await app.page.evaluate(() => window.deliver());
  assert.equal(await app.answer(), "2");
  assert.deepEqual(await app.values(), [-1]);
});

pageTest("explains a busy server or a proxy's reply, and tries again", async (app) => {
  const overloaded = { title: "Overloaded", status: 503, detail: "No memory now." };
  for (const [reply, expected] of [
    [{ status: 503, contentType: "application/problem+json", json: overloaded }, /busy.*memory/s],
    [{ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" }, /HTTP 502/],
    [{ status: 200, contentType: "text/html", body: "<h1>Sign in</h1>" }, /not one of min-hp/],
  ]) {
    await app.page.route(/min-hp\?/, (route) => route.fulfill(reply), { times: 1 });
    await app.paste("[[-5]]");
    assert.match(await app.text("#fault"), expected);
    await app.press("Try again");
    assert.equal(await app.answer(), "6");
  }
});

pageTest(
  "explains a limit, and a server that has stopped",
  async (app) => {
    await app.paste("1\n".repeat(1000));
    assert.match(await app.text("#fault"), /max-body/);
    assert.ok(!(await app.visible("#retry")));
    await app.server.stop();
    await app.paste("[[-5]]");
    assert.match(await app.text("#fault"), /did not answer/);
    assert.ok(await app.visible("#retry"));
  },
  { settings: ["--max-body", "1K"] },
);
