// What the docs and the description list is what the program has: no more and no less.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { binary } from "../support/server.js";
import { get, withServer } from "./http.js";
import {
  assertSameSet,
  description,
  firstGroups,
  matches,
  programSource,
  read,
  section,
} from "./sources.js";

const { schemas, responses } = description.components;
const run = (flag) => execFileSync(binary, [flag], { encoding: "utf8" });
const joined = (text, pattern) => matches(text, pattern).map((groups) => groups.join(" "));
const firstColumn = (heading) => firstGroups(section("api.md", heading), /^\| `(.+?)`/gm);

test("version", () => {
  assert.equal(run("--version"), `min-hp ${description.info.version}\n`);
});

test("settings and their defaults", () => {
  const help = run("--help").split("Settings of serve")[1];
  assertSameSet(
    joined(section("operations.md", "Settings"), /^\| `([a-z-]+)` \| `(.+?)`/gm),
    joined(help, /^ {2}--(\S+) \S+ +(\S+)/gm),
  );
});

test("options of solve", () => {
  const help = run("--help").split("Settings of serve")[0];
  assertSameSet(
    firstGroups(section("cli.md", "solve"), /^\| `(--[a-z-]+)/gm),
    firstGroups(help, /^ {2}(--[a-z-]+)/gm),
  );
});

test("metrics", async () => {
  const { body } = await withServer([], (server) => get(server, "/metrics"));
  assertSameSet(
    firstGroups(read("docs/operations.md"), /^\| `((?:minhp|process)_\w+)/gm),
    firstGroups(body, /^# TYPE (\S+)/gm),
  );
});

test("routes", () => {
  const [webFiles] = firstGroups(programSource, /#define WEB_FILES "(.+)"/g);
  const own = matches(
    programSource.replace('WEB_FILES "{', `"${webFiles}{`),
    /\[ROUTE_\w+\] = \{"(\/.*?)", (true|false)/g,
  ).map(([path, post]) => `${post === "true" ? "POST" : "GET"} ${path}`);
  const described = Object.entries(description.paths).flatMap(([path, route]) =>
    Object.keys(route)
      .filter((key) => key !== "parameters")
      .map((method) => `${method.toUpperCase()} ${path}`),
  );
  assertSameSet([...described, "GET /", "GET /web/{file}"], own);
  assertSameSet(firstColumn("Routes"), own);
});

test("error codes and their statuses", () => {
  const kinds = matches(programSource, /\[PROBLEM_\w+\] = \{"(\w+)", (\d+)/g);
  const own = kinds.map((kind) => kind.join(" "));
  const examples = Object.values(responses).flatMap(({ content }) =>
    Object.values(content?.["application/problem+json"]?.examples ?? {}),
  );
  assertSameSet(joined(section("api.md", "Errors"), /^\| `(\w+)` \| (\d+) \|/gm), own);
  assertSameSet(
    examples.map(({ value }) => `${value.code} ${value.status}`),
    own,
  );
  assertSameSet(
    schemas.Problem.properties.code.enum,
    kinds.map(([code]) => code),
  );
});

test("warning codes", () => {
  const own = firstGroups(programSource, /\bwarn\([^,()]+,\s+"(\w+)"/g);
  assertSameSet(schemas.Warning.properties.code.enum, own);
  assertSameSet(firstColumn("Warnings"), own);
});

test("limit names", () => {
  const own = firstGroups(programSource, /\bfail_limit\([^,()]+,\s+"([\w-]+)"/g);
  assertSameSet(schemas.Problem.properties.limit_name.enum, own);
  assertSameSet(firstColumn("Limits"), own);
});

test("request fields", () => {
  const fields = matches(programSource, /\{"(\w+)", FIELD_\w+, (true|false), (true|false)\}/g);
  const marked = (column) => fields.filter((row) => row[column] === "true").map(([name]) => name);
  const names = ({ properties, oneOf = [] }) =>
    Object.keys(properties).concat(...oneOf.map(names));
  assertSameSet(names(schemas.SolveRequest), marked(1));
  assertSameSet(firstColumn("Request"), marked(1));
  assertSameSet(names(schemas.BatchRequest), marked(2));
});

test("query parameters", () => {
  const [names] = firstGroups(programSource, /names\[PARAMETERS\] = \{(.+?)\}/gs);
  const own = firstGroups(names, /"(\w+)"/g);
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

test("library functions and statuses", () => {
  const header = read("include/minhp.h");
  const page = read("docs/library.md");
  assertSameSet(
    firstGroups(page, /^\| `(minhp_\w+)\(/gm),
    firstGroups(header, /^MINHP_API .*?(minhp_\w+)\(/gm),
  );
  const [statuses] = firstGroups(header, /enum minhp_status \{(.+?)\}/gs);
  assertSameSet(firstGroups(page, /^\| `(MINHP_\w+)`/gm), firstGroups(statuses, /(MINHP_\w+) =/g));
});
