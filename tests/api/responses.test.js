// The description against a real server.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { startServer } from "../support/server.js";
import { assertConforms, assertValid } from "./conform.js";
import { faults, limits } from "./faults.js";
import { get, post, send } from "./http.js";
import { assertSameSet, description, descriptionText, matches, section } from "./sources.js";

const server = await startServer();
after(server.stop);

const routes = Object.entries(description.paths);
const { Answer, Problem } = description.components.schemas;

async function expectStatus(status, pending) {
  const reply = await pending;
  assert.equal(reply.status, status, `${reply.method} ${reply.path}`);
  assertConforms(reply);
  return reply;
}

test("the server gives out this very description", async () => {
  assert.equal((await get(server, "/openapi.yaml")).body, descriptionText);
});

for (const [path, { post: operation }] of routes.filter(([, route]) => route.post)) {
  test(`${path} answers its example as shown`, async () => {
    const { schema, example } = operation.requestBody.content["application/json"];
    assertValid(schema, example, "the request");
    const { body } = await expectStatus(200, post(server, path, example));
    assert.deepEqual(body, operation.responses[200].content["application/json"].example);
  });
}

const statuses = Object.fromEntries(matches(section("errors.md", "Codes"), /^\| `(\w+)` \| (\d+) \|/gm));
for (const code of Problem.properties.code.enum) {
  test(`${code} conforms, and has the status that the manual gives`, async () => {
    const { body, status } = await expectStatus(Number(statuses[code]), faults[code](server));
    assert.deepEqual([body.code, body.status], [code, status]);
  });
}

for (const name of Problem.properties.limit_name.enum) {
  test(`the ${name} limit is named in its error`, async () => {
    const { body } = await expectStatus(413, limits[name](server));
    assert.equal(body.limit_name, name);
  });
}

test("the fixed limits have the values in the docs", async () => {
  for (const [name, value] of matches(section("errors.md", "Limits"), /^\| `(.+?)` \| ([\d,]+) /gm)) {
    const { body } = await limits[name](server);
    assert.equal(body.limit, Number(value.replaceAll(",", "")), name);
  }
});

test("every GET route conforms, also to HEAD", async () => {
  for (const [target] of routes.filter(([, route]) => route.get)) {
    await expectStatus(200, get(server, target));
    await expectStatus(200, send(server, "HEAD", target));
  }
  await expectStatus(404, get(server, "/absent"));
});

test("generated clients get no function for what only browsers ask", () => {
  const operations = routes.flatMap(([, route]) => Object.values(route));
  assertSameSet(
    operations.flatMap(({ operationId }) => operationId ?? []),
    ["solve", "solveBatch", "getHealth", "getReadiness", "getMetrics", "getDescription"],
  );
});

test("a wrong method is told the described ones", async () => {
  for (const [path, route] of routes) {
    const { headers } = await expectStatus(405, send(server, "OPTIONS", path));
    assert.equal(headers.allow, route.post ? "POST" : "GET, HEAD");
  }
});

test("every option conforms, from the query and a packed body", async () => {
  const headers = { "Content-Encoding": "gzip", "X-Request-Id": "mine" };
  const body = gzipSync('{"grid":[[-2147483648,-2]],"id":-9007199254740991,"start":{"tile":-2147483648}}');
  const target = "/min-hp?path=true&table=true&echo&walls=1&exit=tile:-2&check=r&format=json&colour=red&ignore=colour";
  const reply = await expectStatus(200, post(server, target, body, headers));
  assertSameSet([...Object.keys(reply.body), "warnings"], Object.keys(Answer.properties));
  assert.equal(reply.headers["x-request-id"], "mine");
});

test("a sealed level conforms with all that it can show, and so do a blocked check and a gap", async () => {
  const level = { dungeon: [[0, 0, 3], [3, 3, 0]], start: { row: 0, col: 1 }, exit: { tile: 0 } };
  assertValid(description.components.schemas.SolveRequest, level, "the level");
  const sealed = { ...level, exit: null };
  await expectStatus(422, post(server, "/min-hp?walls=3&table&echo&format=svg", sealed));
  await expectStatus(200, post(server, "/min-hp/batch?walls=3&table&echo", [sealed]));
  await expectStatus(200, post(server, "/min-hp?walls=3&check=RD", [[0, 3], [0, 0]]));
  for (const query of ["walls=-3", "max_hp=1"]) {
    assert.ok((await expectStatus(422, post(server, `/min-hp?path&${query}`, [[0, -3]]))).body.remedy);
  }
  await expectStatus(422, post(server, "/min-hp?legend=1:0", [[0, 3]]));
});

test("an SVG picture conforms", async () => {
  const { type } = await expectStatus(200, post(server, "/min-hp?format=svg", [[0]]));
  assert.equal(type, "image/svg+xml");
});

test("a batch conforms with failed items, when empty, and when refused", async () => {
  const batch = { items: [{ dungeon: [[0]] }, { dungeon: [], id: "a" }, { dungeon: [[0]], extra: 1 }] };
  const { body } = await expectStatus(200, post(server, "/min-hp/batch?table", batch));
  assert.equal(body.failed, 2);
  await expectStatus(200, post(server, "/min-hp/batch", []));
  await expectStatus(400, post(server, "/min-hp/batch", "[[["));
  await expectStatus(422, post(server, "/min-hp/batch", { dungeon: [[0]] }));
});

test("an undescribed field or status, or a missing header, does not conform", async () => {
  const reply = await expectStatus(200, post(server, "/min-hp?check=", [[0]]));
  const { body } = reply;
  const check = { ...body.check, extra: 1 };
  assert.throws(() => assertConforms({ ...reply, body: { ...body, check } }), /additional/);
  assert.throws(() => assertConforms({ ...reply, headers: {} }), /X-Request-Id/);
  assert.throws(() => assertConforms({ ...reply, status: 201 }), /201/);
});
