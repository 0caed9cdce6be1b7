// The image that build-image.sh made, started as an engine would start it, but with chroot.
import assert from "node:assert/strict";
import { lstatSync, readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { attempt, example, launch, metric, run, send, terminate, until, work } from "./support.js";

const files = `${work}/image/root`;
const { config } = JSON.parse(readFileSync(`${work}/image/image.json`, "utf8")).Docker;
const [chroot, unshare] = ["chroot", "unshare"].map((name) => run("sh", ["-c", `command -v ${name}`]).trim());

/** The command, arguments and options that run `words` in the image. */
function inImage(words, variables, options) {
  const env = { ...Object.fromEntries(config.Env.map((pair) => pair.split("="))), ...variables };
  return [chroot, [`--userspec=${config.User}`, files, ...words], { env, ...options }];
}

function healthCheck(variables) {
  const [form, ...words] = config.Healthcheck.Test;
  assert.equal(form, "CMD", "any other form needs a shell");
  return attempt(...inImage(words, variables)).status;
}

async function serve(t, variables) {
  const server = launch(t, ...inImage([...config.Entrypoint, ...config.Cmd], variables));
  await until("it listens", () => server.output.includes('"listening"'), server);
  return server;
}

test("the image is under 15 MB, and min-hp is its only program", (t) => {
  const entries = readdirSync(files, { recursive: true })
    .map((name) => ({ name, stat: lstatSync(`${files}/${name}`) }))
    .filter(({ stat }) => !stat.isDirectory());
  const bytes = entries.reduce((sum, { stat }) => sum + stat.size, 0);
  t.diagnostic(`${(bytes / 1e6).toFixed(1)} MB`);
  assert.ok(bytes < 15e6);
  const expected = /^licenses\/|^var\/lib\/dpkg\/status\.d\/|\/gconv\/|\.so\.\d+$/;
  const others = entries.map(({ name }) => name).filter((name) => !expected.test(name));
  assert.deepEqual(others.sort(), ["etc/debian_version", "etc/os-release", "usr/local/bin/min-hp"]);
});

test("its OCI labels name it, its version and its source", () => {
  const label = (name) => config.Labels[`org.opencontainers.image.${name}`];
  assert.equal(`${label("title")} ${label("version")}\n`, run(...inImage([...config.Entrypoint, "--version"])));
  assert.deepEqual([label("source"), label("revision")], ["https://example.com/min-hp", "0123abc"]);
});

test("Syft sees Debian 13, and for each library the package that it came from", () => {
  const env = { ...process.env, SYFT_CHECK_FOR_APP_UPDATE: "false" };
  const options = { env, maxBuffer: 1e8 };
  const scan = JSON.parse(run("syft", ["scan", `dir:${files}`, "--output", "json"], options));
  assert.deepEqual([scan.distro.id, parseInt(scan.distro.versionID)], ["debian", 13]);
  const packages = scan.artifacts.filter(({ type }) => type === "deb");
  const owners = new Map(
    packages.flatMap((record) => record.metadata.files.map(({ path }) => [path, record])),
  );
  const libraries = readdirSync(files, { recursive: true }).filter((n) => /\.so\.\d+$/.test(n));
  for (const library of libraries) assert.ok(owners.has(`/${library}`), `${library} has no record`);
  const used = new Set(libraries.map((library) => owners.get(`/${library}`).name));
  assert.deepEqual([...used].sort(), packages.map(({ name }) => name).sort());
  assert.deepEqual([...used].sort(), readdirSync(`${files}/licenses`).sort());

  // Where a library names its own version, the record must agree with it.
  for (const [name, banner] of [
    ["libc.so.6", /GLIBC (\d[^)]+)\)/],
    ["libgnutls.so.30", /Enabled GnuTLS (\d[\d.]+)/],
  ]) {
    const library = libraries.find((path) => path.endsWith(`/${name}`));
    const [, version] = banner.exec(readFileSync(`${files}/${library}`, "latin1"));
    assert.ok(owners.get(`/${library}`).version.startsWith(version), `${name} is ${version}`);
  }
});

test("it answers on its exposed port as a non-root user, and SIGTERM ends it cleanly", async (t) => {
  assert.equal(healthCheck(), 1);
  const server = await serve(t);
  const status = readFileSync(`/proc/${server.child.pid}/status`, "utf8");
  assert.match(status, /^Uid:(\t65532){4}\nGid:(\t65532){4}$/m);
  assert.equal(healthCheck(), 0);

  // A server that listened only on 127.0.0.1 would not be found at this address.
  const port = parseInt(Object.keys(config.ExposedPorts)[0]);
  const { text } = await send({ host: "127.0.0.2", port, path: "/min-hp", body: example });
  assert.equal(JSON.parse(text).min_hp, 7);

  await terminate(server);
});

test("the server and the health check follow PORT, and the check fails in a drain", async (t) => {
  const variables = { PORT: "9000", MINHP_DRAIN_DELAY: "600" };
  const server = await serve(t, variables);
  assert.equal((await send({ port: 9000, path: "/readyz" })).status, 200);
  assert.equal(healthCheck(variables), 0);
  server.child.kill("SIGTERM");
  await until("it drains", () => server.output.includes('"draining"'), server);
  assert.equal(healthCheck(variables), 1);
});

test("an unfinished upload gets its 503 within the 10 s that docker stop waits", async (t) => {
  const server = await serve(t);
  const reply = send({ port: 8080, path: "/min-hp", body: "[[", headers: { "Content-Length": 99 } });
  await until("it has begun", async () => (await metric({ port: 8080 }, "minhp_requests_in_flight")) === 2);
  const dockerKills = setTimeout(() => server.child.kill("SIGKILL"), 10_000);
  t.after(() => clearTimeout(dockerKills));
  await terminate(server);
  assert.equal((await reply).status, 503);
});

test("it ends cleanly while nobody reads its log", async (t) => {
  const server = await serve(t);
  server.child.stderr.pause();
  const address = { port: 8080 };
  const request = { ...address, path: "/healthz", headers: { "X-Request-Id": '"'.repeat(128) } };
  await until("log lines are dropped", async () => {
    await Promise.all(Array.from({ length: 200 }, () => send(request)));
    return (await metric(address, "minhp_log_lines_dropped_total")) > 0;
  });
  await terminate(server);
});

test("arguments choose another command, which finds the C library's files for UTF-16", () => {
  const utf16 = Buffer.from(`\ufeff${example}`, "utf16le");
  for (const input of [example, utf16, Buffer.from(utf16).swap16()]) {
    const answer = run(...inImage([...config.Entrypoint, "solve"], {}, { input }));
    assert.equal(JSON.parse(answer).min_hp, 7);
  }
});

test("as a container's first process, solve ends on a signal", async (t) => {
  for (const [signal, status] of [["SIGHUP", 129], ["SIGINT", 130], ["SIGTERM", 143]]) {
    const [command, words, options] = inImage([...config.Entrypoint, "solve", "--lines"]);
    const outer = launch(t, unshare, ["--pid", "--kill-child", command, ...words], { ...options, stdio: "pipe" });
    outer.child.stdin.write(`${example}\n`);
    await until("it answers", () => outer.output.includes("min_hp"), outer);
    process.kill(Number(run("pgrep", ["--parent", `${outer.child.pid}`])), signal);
    await until("it ends", () => outer.child.exitCode !== null, outer);
    assert.equal(outer.child.exitCode, status);
  }
});
