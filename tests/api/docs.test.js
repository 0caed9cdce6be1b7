// Runs the examples in the docs as printed, but for the port.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { binary, root, startServer } from "../support/server.js";
import { codeBlocks, firstGroups, read, section } from "./sources.js";

const server = await startServer();
after(server.stop);

const env = {
  ...process.env,
  PATH: `${dirname(binary)}:/usr/bin:${process.env.PATH}`, // Debian's Python has its pandas
  MINHP_HOST: "127.0.0.1",
  MINHP_PORT: server.port,
  no_proxy: "127.0.0.1",
  GOCACHE: join(tmpdir(), "min-hp-go-cache"),
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};

function localised(code, url) {
  const address = "http://127.0.0.1:8080";
  assert.doesNotMatch(code.replaceAll(address, ""), /:\/\/|localhost|8080/, `use ${address}`);
  return code.replaceAll(address, url);
}

/** An empty folder to work in, until the test ends. */
function folder(context, url = server.url) {
  const cwd = mkdtempSync(join(tmpdir(), "min-hp-docs-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  return {
    cwd,
    write: (name, code) => writeFileSync(join(cwd, name), localised(code, url)),
    run: (script) =>
      new Promise((resolve) => {
        const words = ["-ec", `exec 2>&1 </dev/null\n${localised(script, url)}`];
        execFile("sh", words, { cwd, env, timeout: 120_000 }, (error, output) =>
          resolve({ failed: error !== null, output }),
        );
      }),
  };
}

/** The docs break long JSON into lines. */
function comparable(output) {
  try {
    return JSON.parse(output);
  } catch {
    return output;
  }
}

// In a console block, `$ ` starts a command, a backslash continues it, and the rest is its output.
for (const page of ["problem.md", "api.md", "errors.md", "text-grids.md", "cli.md", "levels.md"]) {
  test(`the commands in ${page} print what it shows`, async (context) => {
    const { run } = folder(context);
    for (const block of codeBlocks(read(`docs/${page}`), "console")) {
      for (const step of block.split(/^\$ /m).slice(1)) {
        const [command] = step.match(/^(?:.*\\\n)*.*\n/);
        const { output } = await run(command);
        assert.deepEqual(comparable(output), comparable(step.slice(command.length)));
      }
    }
  });
}

test("no command publishes a container's port beyond this machine", () => {
  for (const page of ["README.md", "docs/operations.md"]) {
    for (const ports of firstGroups(read(page), /docker run.* (?:-p|--publish) (\S+)/g)) {
      assert.match(ports, /^127\.0\.0\.1:/, page);
    }
  }
});

test("Tiled exports the tiles of two sets as the same number, as levels.md warns", async (context) => {
  assert.match(read("docs/levels.md"), /two tile sets/);
  const { write, run } = folder(context);
  const size = 'tilewidth="8" tileheight="8"';
  const set = (first) => `<tileset firstgid="${first}" name="s${first}" ${size}><tile id="0"/></tileset>`;
  const layer = '<layer width="2" height="1"><data encoding="csv">1,2</data></layer>';
  write("two.tmx", `<map orientation="orthogonal" width="2" height="1" ${size}>${set(1)}${set(2)}${layer}</map>`);
  const command = "QT_QPA_PLATFORM=offscreen tiled --export-map csv two.tmx two.csv 2>/dev/null; cat two.csv";
  assert.equal((await run(command)).output, "0,0\n");
});

const [wholeResponse] = codeBlocks(read("docs/clients.md"), "text");
const example = "[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]";

/** Runs a client on its own grid, and then on one that the server refuses. */
async function checkClient({ write, run }, file, code, command, printed = "7 RRDD\n") {
  write(file, code);
  assert.deepEqual(await run(command), { failed: false, output: printed });
  write(file, code.replace(example, "[[1], [2, 3]]"));
  const { failed, output } = await run(command);
  assert.ok(failed);
  assert.match(output, /ragged_grid.*Row 1 has 2 cells/);
}

for (const [heading, language, file, command, printed] of [
  ["curl", "sh", "solve.sh", "sh solve.sh", wholeResponse],
  ["Python", "python", "solve.py", "python3 solve.py"],
  ["JavaScript", "js", "solve.mjs", "node solve.mjs"],
]) {
  test(`the ${heading} client prints the answer, and reports a fault`, (context) => {
    const [code] = codeBlocks(section("clients.md", heading), language);
    return checkClient(folder(context), file, code, command, printed);
  });
}

test("the NumPy client prints the answer, and reports a fault", async (context) => {
  const [code] = codeBlocks(section("clients.md", "NumPy"), "python");
  const { write, run } = folder(context);
  const command = "/usr/bin/python3 solve.py"; // the one that has Debian's NumPy
  write("solve.py", code);
  assert.deepEqual(await run(command), { failed: false, output: "7 RRDD\n" });
  write("solve.py", code.replace(example, "[[1, 2.5]]"));
  const { failed, output } = await run(command);
  assert.ok(failed);
  assert.match(output, /invalid_cell.*Row 0, column 1 is 2\.5/);
});

/** Stands before the server, answers the first request as an overloaded one would, and drops the
 * second as a dying one would. */
async function startBusyProxy(context) {
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    proxy.methods.push(method);
    if (proxy.methods.length === 1) {
      incoming.resume().on("end", () => outgoing.writeHead(503, { "Retry-After": 1 }).end("{}"));
      return;
    }
    if (proxy.methods.length === 2) {
      incoming.socket.destroy();
      return;
    }
    const relay = (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(`${server.url}${url}`, { method, headers }, relay));
  });
  proxy.methods = [];
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  context.after(() => proxy.close());
  return proxy;
}

for (const [language, command] of [
  ["sh", "sh"],
  ["python", "/usr/bin/python3"], // the one that has Debian's requests
  ["js", "node --input-type=module <"],
]) {
  test(`the retry in ${language} repeats its POST after a 503 and a lost connection`, async (context) => {
    const proxy = await startBusyProxy(context);
    const { write, run } = folder(context, `http://127.0.0.1:${proxy.address().port}`);
    write("retry", codeBlocks(section("clients.md", "Trying again"), language)[0]);
    const { failed, output } = await run(`${command} retry`);
    assert.ok(!failed, output);
    assert.match(output, /^\{"min_hp":7,"rows":3,"cols":3\}$/m);
    assert.deepEqual(proxy.methods, ["POST", "POST", "POST"]);
  });
}

test("a generated client type-checks, calls the server, and rejects misuse", async (context) => {
  const text = section("clients.md", "A typed client");
  const [, generate, compileAndRun] = codeBlocks(text, "sh"); // the first installs the tools
  const [code] = codeBlocks(text, "ts");
  const place = folder(context);
  symlinkSync(`${root}tests/node_modules`, join(place.cwd, "node_modules"));
  const generated = await place.run(generate);
  assert.ok(!generated.failed, generated.output);
  await checkClient(place, "solve.mts", code, compileAndRun);

  place.write("solve.mts", code.replace(example, '[["1"]]').replace("data.min_hp", "data.minHp"));
  const { output } = await place.run(compileAndRun);
  assert.match(output, /'string' is not assignable to type 'number'/);
  assert.match(output, /'minHp' does not exist/);
});

test("the batch of levels applies the shared rules and each cap", async (context) => {
  const [, generate] = codeBlocks(section("clients.md", "A typed client"), "sh");
  const text = section("clients.md", "A batch of levels");
  const [code] = codeBlocks(text, "ts");
  const [compileAndRun] = codeBlocks(text, "sh");
  const { cwd, write, run } = folder(context);
  symlinkSync(`${root}tests/node_modules`, join(cwd, "node_modules"));
  write("levels.mts", code);
  const { failed, output } = await run(`${generate}${compileAndRun}`);
  assert.ok(failed);
  assert.match(output, /^crypt 11\npit no_route\n[^]*1 of 2 levels failed/m);

  write("levels.mts", code.replaceAll("cap: 20", "cap: 21"));
  assert.deepEqual(await run(compileAndRun), { failed: false, output: "crypt 11\npit 21\n" });
});

test("the Go client tries again, tells a failed item from an answer, and reports a refusal", async (context) => {
  const [code] = codeBlocks(section("clients.md", "Go"), "go");
  const proxy = await startBusyProxy(context);
  const { write, run } = folder(context, `http://127.0.0.1:${proxy.address().port}`);
  write("levels.go", code);
  assert.deepEqual(await run("gofmt -l levels.go && go vet levels.go"), { failed: false, output: "" });
  const { failed, output } = await run("go run levels.go");
  assert.ok(failed);
  assert.match(output, /^crypt 11\npit no_route\n.*1 of 2 levels failed/);
  assert.deepEqual(proxy.methods, ["POST", "POST", "POST"]);

  write("levels.go", code.replaceAll("MaxHP: 20", "MaxHP: 21"));
  assert.deepEqual(await run("go run levels.go"), { failed: false, output: "crypt 11\npit 21\n" });
  write("levels.go", code.replace('json:"walls,', 'json:"wall,'));
  assert.match((await run("go run levels.go")).output, /422.*unknown_field/);
  assert.equal(proxy.methods.length, 5);
});

const commandsIn = (text) => codeBlocks(text, "console").flatMap((block) => firstGroups(block, /^\$ ((?:.*\\\n)*.*\n)/gm));

/** Runs commands one by one, as a person would who misses their errors. Returns the last output. */
async function runAll(run, commands) {
  let output;
  for (const command of commands) ({ output } = await run(command));
  return output;
}

for (const [fault, grid, rows] of [
  ["a ragged grid", "[[1],[2,3]]", "crypt|\npit|41\n"],
  ["a grid that is no JSON", "[[1,", "crypt|\npit|\n"],
]) {
  test(`the SQLite recipe keeps no old answer on a second run with ${fault}`, async (context) => {
    const { run } = folder(context);
    const [create, ...recipe] = commandsIn(section("text-grids.md", "From SQLite"));
    const change = `sqlite3 game.db "update levels set grid = iif(id = 'pit', '[[-40]]', '${grid}')"`;
    assert.equal(await runAll(run, [create, ...recipe, change, ...recipe]), rows);
  });
}

test("the pandas recipe shows the fault of a faulty frame, and no table", async (context) => {
  const { run } = folder(context);
  const [save, solve] = commandsIn(section("text-grids.md", "From pandas"));
  const output = await runAll(run, [save, solve, save.replace("30,", "None,"), solve]);
  assert.match(output, /invalid_cell: Row 2, column 1/);
  assert.doesNotMatch(output, /^0 +\d/m);
});

test("the script for levels is never asked about a layout, and fails for a faulty level", async (context) => {
  const { run } = folder(context);
  await runAll(run, commandsIn(read("docs/levels.md").split("\n## 4.")[0]));
  const countsUp = "printf '%s\\n' 1,2,3 2,5,2 3,1,6 > levels/small.csv; sh check-levels.sh";
  assert.match((await run(countsUp)).output, /small.csv.*min_hp is 1, below/);
  const { failed, output } = await run("printf '%s\\n' 5,2 2,9 6,6 > levels/small.csv; sh check-levels.sh");
  assert.ok(failed);
  assert.match(output, /^min-hp: levels\/small.csv: invalid_/m);
});
