// deploy/nginx.conf, unchanged, in front of real replicas.
import assert from "node:assert/strict";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { parse } from "yaml";
import { moreAnswers, startLoad } from "./load.js";
import { PROXY, example, launch, send, terminate, until } from "./support.js";
import { launchChromium } from "../support/chromium.js";
import { binary, root } from "../support/server.js";

const front = { port: 8000, prefix: "/dungeon" };
const PORTS = [8081, 8082];
const MB = 1e6;

const through = (path, options) => send({ port: front.port, path: front.prefix + path, ...options });

async function startReplica(t, port) {
  const replica = launch(t, binary, ["serve", `--port=${port}`, "--log-level=warn"]);
  await until(`${port} listens`, () => replica.output.includes('"listening"'), replica);
  return replica;
}

/** The file is included as Debian's nginx.conf includes conf.d. One process serves, so that none
 * outlives the test. */
async function deploy(t) {
  const folder = mkdtempSync(`${tmpdir()}/min-hp-nginx-`);
  t.after(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o755);
  const spills = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}
     http { access_log off; root ${folder}; ${spills.map((name) => `${name}_temp_path ${folder}/${name};`).join(" ")}
            include ${root}deploy/nginx.conf; }`,
  );
  const replicas = await Promise.all(PORTS.map((port) => startReplica(t, port)));
  const proxy = launch(t, PROXY, ["nginx", "-e", "stderr", "-c", `${folder}/nginx.conf`]);
  await until("nginx answers", async () => (await through("/readyz")).status === 200, proxy);
  return replicas;
}

function assertProblem({ status, headers, text }, code) {
  assert.equal(headers["content-type"], "application/problem+json");
  assert.deepEqual([JSON.parse(text).code, JSON.parse(text).status], [code, status]);
}

test("routes under the prefix", async (t) => {
  const replicas = await deploy(t);

  await t.test("a request keeps its query and its id", async () => {
    const headers = { "X-Request-Id": "mine" };
    const walls = `walls=${"77,".repeat(4000)}77`;
    const reply = await through(`/min-hp?check=%44DRR&${walls}`, { body: example, headers });
    assert.equal(JSON.parse(reply.text).check.min_hp, 8);
    assert.equal(reply.headers["x-request-id"], "mine");
  });

  await t.test("60 MB pass, and more than max-body gets the API's 413", async () => {
    assert.equal(JSON.parse((await through("/min-hp", { body: example.padEnd(60 * MB) })).text).min_hp, 7);
    const headers = { "Content-Length": 70 * MB };
    assertProblem(await through("/min-hp", { body: "", headers }), "too_large");
  });

  await t.test("the OpenAPI file's server is the prefix", async () => {
    const [{ url }] = parse((await through("/openapi.yaml")).text).servers;
    assert.equal(new URL(url, `http://any${front.prefix}/openapi.yaml`).pathname, `${front.prefix}/`);
  });

  await t.test("the page loads all its files and shows its answer", async (t) => {
    const browser = await launchChromium();
    t.after(() => browser.close());
    const page = await browser.newPage();
    const failed = [];
    page.on("response", (reply) => reply.status() >= 400 && failed.push(reply.url()));
    await page.goto(`http://127.0.0.1:${front.port}${front.prefix}`);
    await page.locator("#min-hp", { hasText: "7" }).waitFor();
    assert.deepEqual(failed, []);
  });

  await t.test("no spelling of /metrics passes", async () => {
    const spellings = ["/metrics", "/metrics?a", "/%6Detrics", "/%256Detrics", "//metrics", "%2Fmetrics"];
    for (const path of [...spellings, "/web/../metrics", "/http://any/metrics", "/../metrics"]) {
      assertProblem(await through(path), "not_found");
    }
    assert.match((await send({ port: PORTS[0], path: "/metrics" })).text, /minhp_/);
  });

  await t.test("nothing of the document root is served", async () => {
    for (const path of ["/", "/nginx.conf"]) assertProblem(await send({ port: front.port, path }), "not_found");
  });

  await t.test("with no replica left, the answer is a 503 like a replica's own", async () => {
    await Promise.all(replicas.map(terminate));
    const reply = await through("/min-hp", { body: example });
    assertProblem(reply, "overloaded");
    assert.deepEqual([reply.status, reply.headers["retry-after"]], [503, "1"]);
  });
});

test("restarting each replica in turn loses no request, nor does killing one", async (t) => {
  const replicas = await deploy(t);
  const load = startLoad(t, front);
  for (const index of [0, 1, 0, 1]) {
    await moreAnswers(load);
    await terminate(replicas[index]);
    await moreAnswers(load);
    replicas[index] = await startReplica(t, PORTS[index]);
  }
  await moreAnswers(load);
  replicas[0].child.kill("SIGKILL");
  await moreAnswers(load);
  await load.stop();
  t.diagnostic(JSON.stringify(load.outcomes));
  assert.deepEqual(Object.values(load.outcomes).flatMap(Object.keys), ["right", "right"]);
});
