// deploy/haproxy.cfg, unchanged, in front of real replicas that have Compose's settings.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { setInterval } from "node:timers/promises";
import { ask, moreAnswers, startLoad } from "./load.js";
import { startNameServer } from "./name-server.js";
import { PROXY, composeModel, example, launch, metric, run, send, terminate, until } from "./support.js";
import { binary } from "../support/server.js";

const { services } = composeModel();
const front = { port: services.proxy.ports[0].target };

const configuration = services.proxy.volumes[0].source;
const MB = 1e6;

const solvedBy = ({ admin }) =>
  metric(admin, 'minhp_requests_total{route="/min-hp",status="200"}');

/** Resolves once HAProxy sends requests to every replica. */
async function deploy(t, hosts = ["127.0.0.2", "127.0.0.3"], variables = {}) {
  const listed = new Set();
  await startNameServer(t, "min-hp", () => [...listed]);
  const proxy = launch(t, PROXY, ["haproxy", "-db", "-f", configuration]);

  const addReplica = async (host) => {
    const own = { MINHP_HOST: host, MINHP_LOG_LEVEL: "warn" };
    const env = { ...services["min-hp"].environment, ...own, ...variables };
    const replica = launch(t, binary, ["serve"], { env });
    replica.address = { host, port: 8080 };
    replica.admin = { host, port: Number(env.MINHP_ADMIN_PORT) };
    await until(`${host} listens`, () => replica.output.includes('"listening"'), replica);
    listed.add(host);
    replica.child.on("exit", () => listed.delete(host));
    const isUsed = async () => {
      await ask(front, "small");
      return (await solvedBy(replica)) > 0;
    };
    await until(`${host} gets requests`, isUsed, proxy);
    return replica;
  };
  const replicas = [];
  for (const host of hosts) replicas.push(await addReplica(host));
  return { proxy, replicas, addReplica };
}

/** Whether a request of `ask`'s small size waits unread. A health check is shorter than these. */
function holdsSmallRequest({ address: { host, port } }) {
  const sockets = run("ss", ["-Htn", "state", "established", "src", `${host}:${port}`]);
  return sockets.split("\n").some((line) => parseInt(line) > 100 && parseInt(line) < 16_000);
}

/** Sends its body only if it is told to go on. Resolves to { status, toldToGoOn }. */
async function askFirst(body) {
  const headers = { Expect: "100-continue", "Content-Length": body.length };
  const asking = request({ ...front, method: "POST", path: "/min-hp", headers, agent: false });
  let toldToGoOn = false;
  asking.on("continue", () => {
    toldToGoOn = true;
    asking.end(body);
  });
  const [{ statusCode }] = await once(asking, "response");
  asking.destroy();
  return { status: statusCode, toldToGoOn };
}

test("the HAProxy under test is of the line that Compose names", () => {
  const [, line] = /version (3\.\d+)\./.exec(run(PROXY, ["haproxy", "-v"]));
  assert.equal(services.proxy.image, `haproxy:${line}-alpine`);
});

test("its time-outs cover a wait, an upload and more", () => {
  const requestTimeout = Number(/--request-timeout \S+ +(\d+)/.exec(run(binary, ["--help"]))[1]);
  for (const side of ["client", "server"]) {
    const [, seconds] = readFileSync(configuration, "utf8").match(`timeout ${side} (\\d+)s`);
    assert.ok(seconds > 2 * requestTimeout, side);
  }
});

test("a request that waits most of request-timeout for its turn is answered", async (t) => {
  const { replicas } = await deploy(t, ["127.0.0.2"], { MINHP_MAX_MEMORY: "112M" });
  const [{ address, admin }] = replicas;
  // This upload sends 30 MB at once and the rest over 25 s. It leaves no room for the other.
  const headers = { "Content-Length": 50 * MB + example.length };
  const holder = request({ ...address, method: "POST", path: "/min-hp", headers, agent: false });
  const held = once(holder, "response");
  let waiter;
  let sent = 0;
  // The pace follows the clock, since a busy machine delays the ticks.
  for await (const began of setInterval(50, performance.now())) {
    const due = Math.min(50 * MB, 30 * MB + Math.floor(800 * (performance.now() - began)));
    holder.write(" ".repeat(due - sent));
    sent = due;
    if (sent > 31 * MB) waiter ??= send({ ...front, path: "/min-hp", body: example.padEnd(30 * MB) });
    if (sent === 50 * MB) break;
  }
  assert.equal(await metric(admin, "minhp_requests_waiting"), 1);
  holder.end(example);
  assert.equal((await held)[0].statusCode, 200);
  assert.equal(JSON.parse((await waiter).text).min_hp, 7);
});

test("a caller who gives up leaves the line, and is not solved", async (t) => {
  const { replicas } = await deploy(t, ["127.0.0.2"], { MINHP_MAX_MEMORY: "16M" });
  const [{ address, admin }] = replicas;
  const before = await solvedBy(replicas[0]);
  // The holder sends enough in each tick that it never counts as stalled, and it never finishes.
  const holder = connect(address.port, address.host);
  holder.write(`POST /min-hp HTTP/1.1\r\nHost: any\r\nContent-Length: ${11 * MB}\r\n\r\n${" ".repeat(6 * MB)}`);
  const ticks = globalThis.setInterval(() => holder.write(" ".repeat(15_000)), 100);
  t.after(() => [clearInterval(ticks), holder.destroy()]);
  await until("the memory is held", async () => (await metric(admin, "minhp_memory_used_bytes")) > 6 * MB);

  const caller = connect(front.port, "127.0.0.1");
  const body = example.padEnd(300_000);
  caller.write(`POST /min-hp HTTP/1.1\r\nHost: any\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
  await until("it waits", async () => (await metric(admin, "minhp_requests_waiting")) === 1);
  caller.end();
  await until("it is gone", async () => (await metric(admin, "minhp_requests_waiting")) === 0);
  assert.equal(await metric(admin, 'minhp_requests_total{route="/min-hp",status="0"}'), 1);
  assert.equal(await solvedBy(replicas[0]), before);
});

test("it keeps idle callers for less time than a replica keeps it", () => {
  const idleTimeout = Number(/--idle-timeout \S+ +(\d+)/.exec(run(binary, ["--help"]))[1]);
  const [, seconds] = readFileSync(configuration, "utf8").match(/timeout http-keep-alive (\d+)s/);
  assert.ok(seconds > 120 && seconds < idleTimeout);
});

test("more slow uploads than the replicas admit are queued, and no replica is marked down", async (t) => {
  const limits = { MINHP_MAX_MEMORY: "320M", MINHP_MAX_CONNECTIONS: "632" }; // those of 512 MiB
  const { proxy, replicas } = await deploy(t, undefined, limits);
  const sum = async (series) =>
    (await Promise.all(replicas.map(({ admin }) => metric(admin, series)))).reduce((a, b) => a + b);
  proxy.output = "";

  // HAProxy passes a request on once its buffer is full, so each sends more than that.
  const blanks = " ".repeat(20_000);
  const headers = { "Content-Length": blanks.length + example.length };
  const uploads = Array.from({ length: 1400 }, () => {
    const upload = request({ ...front, method: "POST", path: "/min-hp", headers, agent: false });
    upload.write(blanks);
    return upload;
  });
  const replies = uploads.map(async (upload) => (await once(upload, "response"))[0].resume().statusCode);
  await until("the replicas are full", async () => (await sum("minhp_requests_in_flight")) >= 1200, proxy);
  const newcomer = ask(front, "small");

  // Two failed checks would have marked a replica down, and `timeout connect` would have passed.
  const checks = 'minhp_requests_total{route="/readyz",status="200"}';
  const checksBefore = await sum(checks);
  await until("each has had several checks", async () => (await sum(checks)) >= checksBefore + 12, proxy);
  uploads.forEach((upload) => upload.end(example));

  assert.deepEqual(new Set(await Promise.all(replies)), new Set([200]));
  assert.equal(await newcomer, "right");
  assert.doesNotMatch(proxy.output, /is DOWN/);
  assert.equal(await sum("minhp_connections_evicted_total"), 0);
});

test("routes", async (t) => {
  const { replicas } = await deploy(t);

  await t.test("the public ones pass, with their query and request id", async () => {
    for (const path of ["/", "/healthz", "/readyz", "/openapi.yaml", "http://any/healthz"]) {
      assert.equal((await send({ ...front, path, headers: { Host: "any" } })).status, 200, path);
    }
    const headers = { "X-Request-Id": "mine" };
    const reply = await send({ ...front, path: "/min-hp?check=%44DRR", body: example, headers });
    assert.equal(JSON.parse(reply.text).check.min_hp, 8);
    assert.equal(reply.headers["x-request-id"], "mine");
  });

  await t.test("a client that asks first gets its 413 before it uploads", async () => {
    assert.deepEqual(await askFirst(example.padEnd(70 * MB)), { status: 413, toldToGoOn: false });
    assert.deepEqual(await askFirst(example.padEnd(MB)), { status: 200, toldToGoOn: true });
  });

  await t.test("no spelling of /metrics that the admin port accepts does", async () => {
    const spellings = [
      ["/metrics"],
      ["/metrics?%zz"],
      ["/%6Detrics"],
      ["/metric%73?/min-hp"],
      ["%2Fmetrics"],
      ["http://any/metrics"],
      ["https://any/metrics"],
      ["HTTP://any/%6detrics"],
      ["http:%2F%2Fany%2Fmetrics"],
      ["http://any%2Fmetrics", "any%2Fmetrics"],
      ["http://any%2Fmetrics?/healthz", "any%2Fmetrics?"],
    ];
    for (const [path, Host = "any"] of spellings) {
      const request = { path, headers: { Host } };
      assert.match((await send({ ...replicas[0].admin, ...request })).text, /minhp_/, path);
      const { status, text } = await send({ ...front, ...request });
      assert.notEqual(status, 0, path);
      assert.doesNotMatch(text, /minhp_/, path);
    }
    assert.equal(JSON.parse((await send({ ...front, path: "/metrics" })).text).code, "not_found");
  });

  await t.test("requests avoid a replica that is busy", async (t) => {
    const upload = connect(front.port, "127.0.0.1");
    const agent = new Agent({ keepAlive: true });
    t.after(() => [upload, agent].forEach((each) => each.destroy()));
    upload.write("POST /min-hp HTTP/1.1\r\nHost: any\r\nContent-Length: 200000\r\n\r\n");
    upload.write(" ".repeat(100_000));
    let busy;
    await until("a replica holds the upload", async () => {
      const held = replicas.map(({ admin }) => metric(admin, "minhp_memory_used_bytes"));
      busy = replicas[(await Promise.all(held)).findIndex((bytes) => bytes >= 100_000)];
      return busy;
    });
    const before = await solvedBy(busy);
    for (let k = 0; k < 40; k++) {
      assert.equal(await ask({ ...front, agent }, "small"), "right");
    }
    assert.ok((await solvedBy(busy)) - before < 10, "taking turns would give it 20");
  });

  await t.test("with no replica left, the answer is a 503 like a replica's own", async () => {
    replicas.forEach(({ child }) => child.kill("SIGKILL"));
    await Promise.all(replicas.map(({ exited }) => exited));
    const { status, headers, text } = await send({ ...front, path: "/min-hp", body: example });
    assert.equal(status, 503);
    assert.equal(headers["retry-after"], "1");
    assert.equal(JSON.parse(text).code, "overloaded");
  });
});

test("restarting each replica in turn loses no request", async (t) => {
  const { proxy, replicas, addReplica } = await deploy(t);
  const load = startLoad(t, front);
  // One comes back at its old address, as a restarted container may, and one at a new one.
  const newHosts = [replicas[0].address.host, "127.0.0.4"];
  for (const [k, replica] of replicas.entries()) {
    await moreAnswers(load);
    proxy.output = "";
    await terminate(replica);
    assert.match(proxy.output, /is DOWN.*code: 503/, "/readyz did not take it out in time");
    await addReplica(newHosts[k]);
  }
  await moreAnswers(load);
  await load.stop();
  t.diagnostic(JSON.stringify(load.outcomes));
  assert.deepEqual(Object.values(load.outcomes).flatMap(Object.keys), ["right", "right"]);
});

test("after kill -9 of a replica, answers stay right and small requests go elsewhere", async (t) => {
  const { replicas } = await deploy(t);
  const [victim, survivor] = replicas;
  const load = startLoad(t, front);
  await moreAnswers(load);

  // With both stopped, the burst is shared out evenly, so the victim is sure to die holding some.
  replicas.forEach(({ child }) => child.kill("SIGSTOP"));
  const burst = Array.from({ length: 20 }, () => ask(front, "small"));
  const askingFirst = Array.from({ length: 20 }, () => askFirst(example));
  await until("the victim holds a request", () => holdsSmallRequest(victim));
  victim.child.kill("SIGKILL");
  survivor.child.kill("SIGCONT");

  assert.deepEqual(await Promise.all(burst), Array(20).fill("right"));
  for (const { status } of await Promise.all(askingFirst)) assert.equal(status, 200);
  await moreAnswers(load);
  await load.stop();
  t.diagnostic(JSON.stringify(load.outcomes));
  assert.deepEqual(Object.keys(load.outcomes.small), ["right"]);
  for (const outcome of Object.keys(load.outcomes.large)) {
    assert.ok(["right", "502", "0"].includes(outcome), `a large request's outcome was ${outcome}`);
  }
});
