// The playground's board: drawing, picking rooms and walking.
import assert from "node:assert/strict";
import { boxesOf, contains, overlap } from "./pixels.js";
import { pageTest } from "./playground.js";

const overflows = (app, selector) =>
  app.page.locator(selector).evaluate((node) => node.scrollWidth > node.clientWidth);

async function tabTo(app, id) {
  for (let presses = 0; presses < 30; presses++) {
    await app.keys("Tab");
    if ((await app.focused()) === id) return;
  }
  assert.fail(`Tab does not reach #${id}`);
}

pageTest("shades the rooms as the API's SVG does", async (app) => {
  const body = await app.box.inputValue();
  const reply = await fetch(`${app.server.url}/min-hp?format=svg`, { method: "POST", body });
  const expected = [...(await reply.text()).matchAll(/<rect x.* fill="#(\w{6})"/g)].slice(-9);
  const painted = await app.page.locator("#shades").evaluate((canvas) => {
    const middle = (index) => ((index + 0.5) * canvas.width) / 3;
    const context = canvas.getContext("2d");
    return Array.from({ length: 9 }, (_, k) => [
      ...context.getImageData(middle(k % 3), middle(Math.floor(k / 3)), 1, 1).data.slice(0, 3),
    ]);
  });
  assert.deepEqual(
    painted.map((colour) => Buffer.from(colour).toString("hex")),
    expected.map(([, colour]) => colour),
  );
});

pageTest("shows each room's need", async (app) => {
  await app.page.getByLabel("Show each room’s need").check();
  const needs = [7, 5, 2, 6, 11, 5, 1, 1, 6];
  assert.deepEqual(
    await app.texts("#numbers .need"),
    needs.map((need) => `need ${need}`),
  );
});

pageTest("steps along the path with the knight's health", async (app) => {
  assert.match(await app.text("#step-summary"), /7 health/);
  for (const health of [5, 2, 5, 6, 1, 1]) {
    await app.press("Next");
    assert.deepEqual(await app.texts("#knight text"), [`${health} hp`]);
  }
  await app.press("Back");
  const summary = await app.text("#step-summary");
  assert.equal(summary, "Room 4 of 5, at row 1, column 2: 5 + 1 = 6 health.");
  await app.page.getByLabel("Show each room’s need").check();
  await app.screenshot("walk");
});

pageTest("a clicked room can be edited, and the path follows", async (app) => {
  await app.page.locator("#board").click();
  await app.page.getByRole("textbox", { name: "Row 1, column 1" }).fill("10");
  await app.press("Set");
  assert.equal(await app.answer(), "6");
  assert.equal(await app.text("#moves"), (await app.ask()).moves);
  assert.equal((await app.body())[1][1], 10);
});

pageTest("works by keyboard alone", async (app) => {
  await tabTo(app, "show-need");
  await app.keys("Space");
  assert.equal((await app.texts("#numbers .need")).length, 9);
  await tabTo(app, "board");
  await app.keys("ArrowUp", "ArrowRight", "-", "4", "0", "Enter", "End", "Enter", "0", "Enter");
  assert.equal(await app.answer(), "8");
  assert.deepEqual(await app.values(), [-2, -40, 3, -5, -10, 1, 10, 30, 0]);
  await tabTo(app, "step");
  await app.keys("ArrowRight", "ArrowRight");
  assert.match(await app.text("#step-summary"), /row 1, column 0: 6 − 5 = 1 health/);
});

pageTest("a bad or abandoned edit changes nothing", async (app) => {
  const before = await app.box.inputValue();
  await app.page.focus("#board");
  for (const typed of ["1.5\n", "2147483648\n", "-\n", "99"]) {
    await app.page.keyboard.type(typed);
    await app.keys("Escape");
    assert.equal(await app.page.inputValue("#room-value"), "-2");
    assert.equal(await app.box.inputValue(), before);
  }
});

pageTest("at 200x200 draws only what is in sight, and can be edited", async (app) => {
  await app.random(200, 200);
  assert.equal(await app.answer(), `${(await app.ask()).min_hp}`);
  assert.ok(!(await overflows(app, "#board")));
  await app.page.getByLabel("Walk").fill("200");
  await app.screenshot("200x200");

  await app.page.getByLabel("Show each room’s need").check();
  await app.page.focus("#board");
  await app.keys("End", "-", "9", "9", "9", "Enter");
  await app.page.locator("#numbers").getByText("need 1000", { exact: true }).last().waitFor();
  assert.equal(await app.answer(), `${(await app.ask()).min_hp}`);
  assert.equal((await app.body())[199][199], -999);
  assert.equal((await app.values()).at(-1), -999);
  assert.ok((await app.page.locator("*").count()) < 1000);
  await app.screenshot("200x200-zoomed");
});

pageTest("scrolls along a single row or column of 40,000 rooms", async (app) => {
  for (const separator of [",", "\n"]) {
    await app.paste(`${`0${separator}`.repeat(39_999)}-77\n`);
    assert.equal(await app.answer(), "78");
    await app.page.getByLabel("Zoom to numbers").check();
    await app.page.focus("#board");
    await app.keys("End");
    await app.page.locator("#numbers").getByText("-77").waitFor();
    assert.equal(await overflows(app, "#board"), separator === ",");
    await app.screenshot(separator === "," ? "1x40000" : "40000x1");
  }
});

pageTest("neither an arrow nor the wheel changes a typed value", async (app) => {
  await app.pick(0, 1);
  await app.page.keyboard.type("100");
  await app.keys("ArrowDown");
  assert.equal(await app.text("#room-name"), "Row 1, column 1");
  await app.page.keyboard.type("100");
  await app.page.hover("#room-value");
  await app.page.mouse.wheel(0, 120);
  await app.pick(0, 0);
  assert.deepEqual((await app.body()).map((row) => row[1]), [100, 100, 30]);
});

pageTest("marks where the knight is weakest, and jumps there", async (app) => {
  await app.paste("[[-1,-5,9],[-50,-50,-2]]");
  await app.press("Weakest");
  assert.equal(await app.text("#room-name"), "Row 0, column 1");
  assert.match(await app.text("#step-summary"), /6 − 5 = 1 health\. He is weakest here/);
  const [mark, room] = await boxesOf(app, "#diamond, #cursor").then((found) => found.reverse());
  assert.ok(overlap(mark, room));
  await app.paste("[[4,5]]");
  await app.press("Next");
  await app.press("Weakest");
  assert.match(await app.text("#step-summary"), /row 0, column 0.*weakest/);
});

pageTest("the knight's badge stays on the board and covers no number", async (app) => {
  for (const [rows, cols] of [[50, 1], [1, 50], [8, 10]]) {
    await app.random(rows, cols);
    if (await app.visible("#zoom")) await app.page.getByLabel("Zoom to numbers").check();
    for (const step of [1, 9, rows + cols - 1]) {
      await app.page.getByLabel("Walk").fill(`${step}`);
      const [board, badge] = await boxesOf(app, "#board, #knight rect");
      assert.ok(contains(board, badge), `${rows}x${cols}, step ${step}`);
      const numbers = await boxesOf(app, "#numbers text");
      assert.ok(numbers.length > 0);
      assert.ok(!numbers.some((number) => overlap(number, badge)), `${rows}x${cols}, ${step}`);
    }
    assert.equal(await overflows(app, "#board"), cols === 50);
    await app.screenshot(`badge-${rows}x${cols}`);
  }
});

pageTest(
  "the board grows to keep its numbers",
  async (app) => {
    await app.press("Random");
    await app.settled();
    await app.setRoom(3, 3, -100);
    await app.settled();
    assert.equal((await app.values()).length, 80);
    assert.ok(!(await app.visible("#zoom")));
    await app.screenshot("8x10");
  },
  { viewport: { width: 1280, height: 800 } },
);

pageTest("zooming puts the picked room in the middle", async (app) => {
  await app.random(100, 100);
  await app.pick(60, 40);
  await app.page.getByLabel("Zoom to numbers").check();
  const [board, room] = await boxesOf(app, "#board, #cursor");
  assert.ok(Math.abs(board.x + board.width / 2 - room.x) < room.width);
  assert.ok(Math.abs(board.y + board.height / 2 - room.y) < room.height * 1.5);
});

pageTest("classic scrollbars hide no room, and appear only where needed", async (app) => {
  await app.random(200, 200);
  await app.page.getByLabel("Zoom to numbers").check();
  await app.page.focus("#board");
  await app.keys("End");
  const [board, room] = await boxesOf(app, "#board, #cursor");
  const inner = await app.page.locator("#board").evaluate((node) => ({
    width: node.clientWidth,
    height: node.clientHeight,
  }));
  assert.ok(inner.width < board.width - 5, "the scrollbars take room");
  assert.ok(contains({ ...board, ...inner }, room));
  await app.random(200, 3);
  assert.ok(!(await overflows(app, "#board")));
});

pageTest("a value that cannot be set is not left standing, and the page says why", async (app) => {
  await app.page.fill("#cap-value", "0");
  await app.pick(0, 0);
  assert.equal(await app.page.inputValue("#cap-value"), "");
  assert.match(await app.text("#remark"), /“0” was not set.*from 1/);
});

pageTest("setting the value that a room has leaves the text alone", async (app) => {
  await app.paste("# my level\n1,2\n3,4");
  await app.setRoom(0, 0, 1);
  assert.match(await app.box.inputValue(), /^# my level/);
});

pageTest("after Weakest or Wall, keys act on the picked room", async (app) => {
  await app.press("Weakest");
  await app.page.keyboard.type("-6\n");
  assert.deepEqual((await app.body())[2], [10, 30, -6]);
  await app.press("Wall");
  await app.keys("ArrowUp");
  assert.equal(await app.text("#room-name"), "Row 1, column 2");
});

pageTest("a value that is typed is set before Start, Exit or Wall act", async (app) => {
  for (const [button, named] of [["Start", "start"], ["Exit", "exit"], ["Wall", "rules"]]) {
    await app.press("Example");
    await app.settled();
    await app.pick(1, 1);
    await app.page.keyboard.type("-44");
    await app.press(button);
    assert.ok(named in (await app.body()), button);
    await app.press(button);
    assert.equal((await app.body())[1][1], -44, button);
  }
});

pageTest("the path keeps clear of the minus of a long cell", async (app) => {
  for (const cell of [-20, -12345, -1234567, -2147483648]) {
    await app.paste(`[[${cell},${cell},${cell}],[${cell},${cell},${cell}],[${cell},0,0]]`);
    const [route] = await boxesOf(app, "#route");
    const [number] = await boxesOf(app, "#numbers text");
    const lineWidth = Number(await app.page.getAttribute("#route", "stroke-width"));
    assert.ok(route.x + lineWidth < number.x, `${cell}`);
  }
});

pageTest("a new dungeon of the same size starts at the door, but an edit does not", async (app) => {
  await app.random(60, 60);
  await app.page.getByLabel("Zoom to numbers").check();
  await app.page.getByLabel("Walk").fill("100");
  await app.page.focus("#board");
  await app.page.keyboard.type("77\n");
  await app.settled();
  assert.equal(await app.page.inputValue("#step"), "100");
  await app.random(60, 60);
  assert.equal(await app.page.inputValue("#step"), "0");
  assert.equal(await app.text("#room-name"), "Row 0, column 0");
  assert.equal(await app.page.locator("#board").evaluate((board) => board.scrollTop), 0);
});
