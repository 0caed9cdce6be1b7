// What the docs and the description list is what the program has: no more and no less.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { binary, root, startServer } from "../support/server.js";
import { get, post, send } from "./http.js";
import { assertSameSet, description, firstGroups, matches, read, section } from "./sources.js";

const server = await startServer();
after(server.stop);

const { schemas } = description.components;
const run = (flag) => execFileSync(binary, [flag], { encoding: "utf8" });
const joined = (text, pattern) => matches(text, pattern).map((groups) => groups.join(" "));
const firstColumn = (heading, page = "api.md") =>
  firstGroups(section(page, heading), /^\| (`.+?) \|/gm).flatMap((cell) => firstGroups(cell, /`(.+?)`/g));

/** The names that the server lists when it is sent one that it does not know. */
async function knownNames(target, body) {
  const { detail } = (await post(server, target, body)).body;
  return /Known are: (.+?)\./.exec(detail)[1].split(", ");
}

test("version", () => {
  assert.equal(run("--version"), `min-hp ${description.info.version}\n`);
});

test("settings and their defaults", () => {
  const help = run("--help").split("Settings of serve")[1];
  assertSameSet(
    joined(section("settings.md", "All settings"), /^\| `([a-z-]+)` \| `(.+?)`/gm),
    joined(help, /^ {2}--(\S+) \S+ +(\S+)/gm),
  );
});

test("options of solve", () => {
  const help = run("--help").split("Settings of serve")[0];
  assertSameSet(
    firstColumn("solve", "cli.md").map((flag) => flag.split(" ")[0]),
    firstGroups(help, /^ {2}(--[a-z-]+)/gm),
  );
});

test("metrics", async () => {
  const { body } = await get(server, "/metrics");
  assertSameSet(
    firstColumn("Metrics", "monitoring.md"),
    firstGroups(body, /^# TYPE (\S+)/gm),
  );
});

test("routes", async () => {
  const described = Object.entries(description.paths).flatMap(([path, route]) =>
    Object.keys(route)
      .filter((key) => key !== "parameters")
      .map((method) => `${method.toUpperCase()} ${path}`),
  );
  assertSameSet(firstColumn("Endpoints"), [...described, "GET /", "GET /web/{file}"]);
  for (const route of firstColumn("Endpoints")) {
    const [method, path] = route.replace("{file}", "main.js").split(" ");
    const body = method === "POST" ? (path.endsWith("batch") ? "[]" : "[[0]]") : undefined;
    assert.equal((await send(server, method, path, body)).status, 200, route);
  }
});

// responses.test.js provokes each code and each limit, and compares the reply with the description.
test("error codes", async () => {
  const own = firstGroups((await get(server, "/metrics")).body, /^minhp_problems_total\{code="(\w+)"/gm);
  assertSameSet(schemas.Problem.properties.code.enum, own);
  assertSameSet(firstColumn("Codes", "errors.md"), own);
});

test("limit names", () => {
  assertSameSet(firstColumn("Limits", "errors.md"), schemas.Problem.properties.limit_name.enum);
});

test("warning codes", async () => {
  const { body } = await post(server, "/min-hp", "Title\n1,2,\n3,4,\n");
  const own = body.warnings.map(({ code }) => code);
  assertSameSet(schemas.Warning.properties.code.enum, own);
  for (const code of own) assert.ok(section("api.md", "Answer").includes(`\`${code}\``), code);
});

test("request fields", async () => {
  const names = ({ properties }) => Object.keys(properties);
  const own = await knownNames("/min-hp", { dungeon: [[0]], unknown: 1 });
  assertSameSet([...names(schemas.SolveRequest), "grid"], own);
  assertSameSet(firstColumn("Request"), own);
  assertSameSet(names(schemas.BatchRequest), await knownNames("/min-hp/batch", { items: [], unknown: 1 }));
  assertSameSet(names(schemas.Rules), await knownNames("/min-hp", { grid: [[0]], rules: { unknown: 1 } }));
  for (const schema of [schemas.SolveRequest, schemas.BatchRequest, schemas.Rules]) {
    assert.equal(schema.additionalProperties, false);
  }
});

test("query parameters", async () => {
  const own = await knownNames("/min-hp?unknown", "[[0]]");
  const { parameters } = description.paths["/min-hp"].post;
  assertSameSet(
    parameters.filter((parameter) => parameter.in === "query").map(({ name }) => name),
    own,
  );
  assertSameSet(firstColumn("Query"), own);
});

test("answer fields", () => {
  assertSameSet(firstColumn("Answer"), Object.keys(schemas.Answer.properties));
});

test("library functions", () => {
  const library = join(dirname(binary), `libminhp.so.${description.info.version}`);
  const symbols = execFileSync("nm", ["--dynamic", "--defined-only", library], { encoding: "utf8" });
  assertSameSet(firstGroups(read("docs/library.md"), /^\| `(minhp_\w+)\(/gm), firstGroups(symbols, / T (\w+)$/gm));
});

test("every link among the docs leads to a file, and to a heading in it", () => {
  const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(root, target)), `${page}: ${file}`);
      if (!anchor) continue;
      const headings = firstGroups(read(target), /^#+ (.+)$/gm);
      const anchors = headings.map((text) => text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
      assert.ok(anchors.includes(anchor), `${page}: ${file}#${anchor}`);
    }
  }
});
