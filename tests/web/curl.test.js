// The copied curl command must give the page's answer.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PLAIN_HOST, pageTest } from "./playground.js";

async function copyCommand(app) {
  await app.press("Copy as curl");
  await app.page.getByText("Copied.").waitFor();
  return app.page.evaluate(() => navigator.clipboard.readText());
}

function run(command, { shell = "sh", cwd } = {}) {
  const env = { ...process.env, no_proxy: "127.0.0.1" };
  return JSON.parse(execFileSync(shell, { input: `${command}\n`, stdio: "pipe", cwd, env }));
}

pageTest("the copied command gets the same reply in a shell", async (app) => {
  for (const text of [
    "[[-2,-3],\n [-5,1]]",
    `{"id": "it's $HOME \`echo x\` ! %s \\\\n \\"é\\"", "dungeon": [[-1]]}`,
    "Tom's \\c \x01 level\n-1\t-2\n'-3'\t4\n",
    "@title\n-1,-2\n",
    "-1,-2\n",
    `${"-1000,".repeat(199)}-1\n`.repeat(200),
  ]) {
    await app.paste(text);
    const command = await copyCommand(app);
    assert.doesNotMatch(command, /\t/);
    for (const shell of ["sh", "bash"]) assert.deepEqual(run(command, { shell }), await app.ask());
  }
});

pageTest("the command has a statement's array, and the table if needs are shown", async (app) => {
  await app.paste("Input: dungeon = [[-3,5]]\nOutput: 4");
  await app.page.getByLabel("Show each room’s need").check();
  assert.deepEqual(run(await copyCommand(app)).table, [[4, 1]]);
});

pageTest("the command has the user's choices, and ends a lone row", async (app) => {
  await app.paste("-1,-2");
  assert.equal(run(await copyCommand(app)).min_hp, 4);
  await app.paste("0,1,2\n-2,-3,3\n-5,-10,1\n10,30,-5\n");
  await app.press("Leave out the first line");
  await app.settled();
  assert.equal(run(await copyCommand(app)).min_hp, 7);
  await app.paste(`{"dungeon": [[-1]], "Tom's & é": 1}`);
  await app.press("Ignore Tom's & é");
  await app.settled();
  assert.equal(run(await copyCommand(app)).min_hp, 2);
});

pageTest("the command names a file that the page does not show", async (app, t) => {
  const cwd = mkdtempSync(join(tmpdir(), "min-hp-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const bytes = Buffer.from("-3,5\n".padEnd(1_300_000));
  writeFileSync(join(cwd, "Tom's level.csv"), bytes);
  await app.drop("Tom's level.csv", bytes);
  assert.equal(run(await copyCommand(app), { cwd }).min_hp, 4);
});

pageTest("the command keeps the rules through edits", async (app) => {
  await app.setCap(100);
  await app.setRoom(0, 2, -40);
  await app.pick(1, 0);
  await app.press("Wall");
  const reply = run(await copyCommand(app));
  assert.equal(`${reply.min_hp}`, await app.answer());
  assert.equal(reply.moves, "RDDR");
});

pageTest("copies on a plain-HTTP origin, which has no clipboard API", async (app) => {
  await app.open(`http://${PLAIN_HOST}:${app.server.port}/`);
  assert.equal(await app.page.evaluate(() => navigator.clipboard), undefined);
  await app.press("Copy as curl");
  await app.page.getByText("Copied.").waitFor();
  const shown = await app.page.getByLabel("curl command").inputValue();
  await app.open(app.server.url);
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, shown);
  assert.equal(run(copied.replace(PLAIN_HOST, "127.0.0.1")).min_hp, 7);
});

pageTest("the word that it was copied goes with an edit, but not during a click", async (app) => {
  await copyCommand(app);
  await app.pick(0, 0);
  await app.page.keyboard.type("5");
  await app.page.getByRole("button", { name: "Random" }).click({ delay: 250 });
  await app.settled();
  assert.equal(await app.text("#size"), "8 × 10");
  assert.equal(await app.text("#copy-status"), "");
});
