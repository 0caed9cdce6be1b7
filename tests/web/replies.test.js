// Replies that are slow, late, refused on their way, or never come.
import assert from "node:assert/strict";
import { pageTest } from "./playground.js";

pageTest("while a reply is slow, the page says so and mixes no numbers", async (app) => {
  const release = await app.holdReplies();
  await app.setRoom(0, 0, 50);
  await app.setRoom(0, 1, 60);
  await app.page.locator("#waiting").waitFor();
  await app.press("Next");
  assert.match((await app.texts("#step-summary"))[0], /7 − 2 = 5 health/);
  release();
  assert.equal(await app.answer(), "1");
  assert.match(await app.text("#step-summary"), /1 \+ 50 = 51 health/);
  assert.deepEqual((await app.values()).slice(0, 2), [50, 60]);
  assert.ok(!(await app.visible("#waiting")));
});

pageTest("a step that is asked for before a reply is taken on the new path", async (app) => {
  const release = await app.holdReplies();
  await app.setRoom(2, 2, 5);
  await app.press("Weakest");
  release();
  await app.settled();
  assert.match(await app.text("#step-summary"), /row 0, column 1.*weakest here/);
  assert.equal(await app.text("#room-name"), "Row 0, column 1");
});

pageTest("an early step does not take the pick from a room that is being edited", async (app) => {
  const release = await app.holdReplies();
  await app.setRoom(2, 2, 5);
  await app.press("Weakest");
  await app.page.fill("#room-value", "77");
  await app.keys("Tab");
  release();
  await app.settled();
  await app.keys("Space", "Enter");
  assert.deepEqual((await app.body())[2], [10, 30, -77]);
});

pageTest("a number that is typed across a slow reply stays whole", async (app) => {
  const release = await app.holdReplies();
  await app.box.fill("1,2,3\n4,5,6\n7,8,9");
  await app.page.focus("#board");
  await app.page.keyboard.type("-12");
  release();
  await app.settled();
  await app.page.keyboard.type("3\n");
  assert.deepEqual((await app.body())[0], [-123, 2, 3]);
});

pageTest("a reply waits for the end of a click", async (app) => {
  const release = await app.holdReplies();
  await app.setCap(3);
  await app.page.hover("#step-on");
  await app.page.mouse.down();
  const [reply] = await Promise.all([app.page.waitForResponse(/min-hp/), release()]);
  await reply.finished();
  await app.page.evaluate(() => fetch("healthz").then(() => new Promise(requestAnimationFrame)));
  assert.ok(await app.visible("#step-on"));
  await app.page.mouse.up();
  assert.equal(await app.answer(), "No route");
});

pageTest("the second half of a double click does not press a button that has just appeared", async (app) => {
  await app.paste("0,1,2,3\n1,-2,-3,3\n2,-5,-10,1\n3,10,30,-5\n");
  const first = await app.page.getByRole("button", { name: "Leave out the first line" }).boundingBox();
  await app.press("Leave out the first line");
  await app.settled();
  // Where the next button appears depends on the fonts, so it is put under the pointer.
  await app.page.getByRole("button", { name: "Leave out the first column" }).evaluate(
    ({ style }, { x, y }) => Object.assign(style, { position: "fixed", left: `${x}px`, top: `${y}px`, margin: 0 }),
    first,
  );
  await app.page.mouse.down({ clickCount: 2 });
  await app.page.mouse.up({ clickCount: 2 });
  assert.equal(await app.answer(), "–");
  await app.page.mouse.down();
  await app.page.mouse.up();
  assert.equal(await app.answer(), "7");
});

pageTest("a server that hangs is reported, and the focus stays", async (app) => {
  await app.page.clock.install();
  const release = await app.holdReplies();
  await Promise.all([app.page.waitForRequest(/min-hp/), app.setRoom(0, 0, -12)]);
  await app.page.clock.fastForward(11_000);
  await app.settled();
  assert.match(await app.text("#fault"), /No reply came within 10 seconds/);
  assert.equal(await app.focused(), "board");
  release();
  await app.page.getByRole("button", { name: "Try again" }).press("Enter");
  assert.equal(await app.answer(), "17");
  assert.equal(await app.focused(), "board");
});

pageTest("a late reply does not replace a newer one", async (app) => {
  // The first grid's reply is held back, and is delivered even though it was aborted.
  await app.page.evaluate(() => {
    const realFetch = window.fetch;
    window.fetch = async (url, options) => {
      if (!options.body.includes("[[-100]]")) return realFetch(url, options);
      const json = await (await realFetch(url, options)).json();
      await new Promise((resolve) => (window.deliver = resolve));
      return { ok: true, json: async () => json };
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
    [{ status: 429, contentType: "text/html", body: "<h1>Slow down</h1>" }, /busy.*proxy/s],
    [{ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" }, /HTTP 502/],
    [{ status: 200, contentType: "text/html", body: "<h1>Sign in</h1>" }, /not one of min-hp/],
  ]) {
    await app.page.route(/min-hp\?/, (route) => route.fulfill(reply), { times: 1 });
    await app.paste("[[-5]]");
    assert.match(await app.text("#fault"), expected);
    assert.doesNotMatch(await app.text("#fault"), /SyntaxError|JSON/);
    await app.press("Try again");
    assert.equal(await app.answer(), "6");
    assert.equal(await app.focused(), "text");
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
