// The Compose and Kubernetes files, before the real tools and for what those do not look at.
import assert from "node:assert/strict";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { parseAllDocuments } from "yaml";
import { attempt, composeModel, launch, run, send, until } from "./support.js";
import { binary } from "../support/server.js";

const KiB = 1024;

const scratch = mkdtempSync(`${tmpdir()}/min-hp-deploy-`);
after(() => rmSync(scratch, { recursive: true }));

const objects = parseAllDocuments(run("kubectl", ["kustomize", "deploy/kubernetes"]));
const kinds = Object.fromEntries(objects.map((object) => [object.get("kind"), object.toJS()]));
const pod = kinds.Deployment.spec.template;
const [container] = pod.spec.containers;
const podVariables = Object.fromEntries(container.env.map(({ name, value }) => [name, value]));

function bytes(size) {
  const [, digits, unit] = /^(\d+)([KMG]?)i?$/.exec(size);
  return digits * KiB ** ["", "K", "M", "G"].indexOf(unit);
}

const help = run(binary, ["--help"]);

/** The server sizes itself, and a body of max-body may take three times its size in 7/8 of its
 * max-memory, which is 5/8 of the limit. */
function assertRoomFor(variables, memory, graceSeconds) {
  const preset = (name) => help.match(`--${name} \\S+ +(\\d\\w*)`)[1];
  assert.deepEqual(Object.keys(variables).filter((name) => /^MINHP_MAX_(BODY|MEMORY|CONNECTIONS)$/.test(name)), []);
  assert.ok((bytes(memory) * 35) / 64 >= 3 * bytes(preset("max-body")), `${memory} is too little`);
  const drain = Number(variables.MINHP_DRAIN_DELAY) + Number(variables.MINHP_DRAIN_TIMEOUT);
  assert.ok(graceSeconds >= drain + 2, `${graceSeconds} s does not cover a drain of ${drain} s`);
}

async function serveWith(t, variables) {
  for (const name of Object.keys(variables)) {
    const flag = name.replace("MINHP_", "--").replaceAll("_", "-").toLowerCase();
    assert.ok(help.includes(` ${flag} `), `${name} is no setting`);
  }
  const server = launch(t, binary, ["serve"], { env: variables });
  await until("it listens", () => server.output.includes('"listening"'), server);
}

/** Resolves to a function that runs kubectl against a new API server. */
async function startCluster(t) {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(`${scratch}/key.pem`, privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync(`${scratch}/tokens.csv`, `${token},test,test,system:masters\n`);
  const etcd = launch(t, "etcd", [`--data-dir=${scratch}/etcd`]);
  const etcdIsUp = async () => (await send({ port: 2379, path: "/health" })).status === 200;
  await until("etcd is ready", etcdIsUp, etcd);
  const server = launch(t, "kube-apiserver", [
    "--etcd-servers=http://127.0.0.1:2379",
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    "--service-cluster-ip-range=10.0.0.0/24",
    `--cert-dir=${scratch}`,
    `--token-auth-file=${scratch}/tokens.csv`,
    "--service-account-issuer=test",
    `--service-account-key-file=${scratch}/key.pem`,
    `--service-account-signing-key-file=${scratch}/key.pem`,
  ]);
  const access = [
    "--server=https://127.0.0.1:6443",
    `--certificate-authority=${scratch}/apiserver.crt`,
    `--token=${token}`,
  ];
  const env = { PATH: process.env.PATH, HOME: scratch };
  const kubectl = (words, input) =>
    attempt("kubectl", [...access, ...words.split(" ")], { env, input });
  await until("the API server is ready", () => kubectl("get --raw /readyz").status === 0, server);
  return kubectl;
}

test("Compose accepts its file, whose parts fit together", async (t) => {
  const { proxy, "min-hp": replica } = composeModel().services;
  assert.ok(existsSync(`${replica.build.context}/${replica.build.dockerfile}`));
  assert.ok(replica.deploy.replicas >= 2);
  assert.equal(replica.ports, undefined, "callers must come through the proxy");
  assert.equal(replica.container_name, undefined, "a named container cannot be scaled");
  const configuration = readFileSync(proxy.volumes[0].source, "utf8");
  assert.ok(configuration.includes(`bind :${proxy.ports[0].target}\n`));
  assert.ok(configuration.includes(`check port ${replica.environment.MINHP_ADMIN_PORT} `));
  const grace = Number(/^(\d+)s$/.exec(replica.stop_grace_period)[1]);
  assertRoomFor(replica.environment, replica.deploy.resources.limits.memory, grace);
  await serveWith(t, replica.environment);
});

test("an API server accepts the manifests at the restricted Pod Security level", async (t) => {
  const kubectl = await startCluster(t);
  const succeed = (words) => {
    const { status, stderr } = kubectl(words);
    assert.equal(status, 0, stderr);
  };
  const level = "pod-security.kubernetes.io";
  succeed("create namespace strict");
  succeed(`label namespace strict ${level}/enforce=restricted ${level}/warn=restricted`);

  const apply = "apply --namespace=strict --validate=strict --warnings-as-errors";
  const lax = structuredClone(kinds.Deployment);
  delete lax.spec.template.spec.securityContext;
  const applyLax = () => kubectl(`${apply} --dry-run=server --filename=-`, JSON.stringify(lax));
  await until("a lax pod is refused", () => applyLax().stderr.includes("violate PodSecurity"));
  succeed(`${apply} --kustomize=deploy/kubernetes`);
});

test("the Service, the disruption budget and the autoscaler point at the Deployment", () => {
  const { Deployment, Service, PodDisruptionBudget, HorizontalPodAutoscaler } = kinds;
  assert.deepEqual(Service.spec.selector, pod.metadata.labels);
  assert.equal(Service.spec.ports[0].targetPort, container.ports[0].name);
  assert.deepEqual(PodDisruptionBudget.spec.selector.matchLabels, pod.metadata.labels);
  const { apiVersion, kind, metadata } = Deployment;
  const { scaleTargetRef, minReplicas } = HorizontalPodAutoscaler.spec;
  assert.deepEqual(scaleTargetRef, { apiVersion, kind, name: metadata.name });
  assert.ok(minReplicas > PodDisruptionBudget.spec.maxUnavailable);
  assert.ok(container.resources.requests.cpu, "utilization is measured against the request");
});

test("the pod's memory and grace period cover its settings", () => {
  for (const { memory } of [container.resources.requests, container.resources.limits]) {
    assertRoomFor(podVariables, memory, pod.spec.terminationGracePeriodSeconds);
  }
});

test("the pod asks for a core for each worker", () => {
  assert.equal(container.resources.requests.cpu, podVariables.MINHP_THREADS);
});

test("the image's tag is the program's version", () => {
  assert.equal(container.image, run(binary, ["--version"]).trim().replace(" ", ":"));
});

test("a server with the pod's settings passes the pod's probes", async (t) => {
  await serveWith(t, podVariables);
  const probes = [container.readinessProbe.httpGet, container.livenessProbe.httpGet];
  assert.deepEqual(
    probes.map(({ path }) => path),
    ["/readyz", "/healthz"],
  );
  for (const { path, port } of probes) {
    const { containerPort } = container.ports.find(({ name }) => name === port);
    assert.equal(String(containerPort), podVariables.MINHP_ADMIN_PORT);
    assert.equal((await send({ port: containerPort, path })).status, 200);
  }
  const scraped = Number(pod.metadata.annotations["prometheus.io/port"]);
  assert.equal((await send({ port: scraped, path: "/metrics" })).status, 200);
  assert.equal((await send({ port: container.ports[0].containerPort, path: "/metrics" })).status, 404);
});
