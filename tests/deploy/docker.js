// Stands in for the docker command, over a list of containers in the JSON file that ENGINE names.
// It scales as Compose 2.39 does: stopped containers count and are started, and only the lack is made.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

const engine = JSON.parse(readFileSync(process.env.ENGINE, "utf8"));
const words = process.argv.slice(2);
const named = engine.containers.filter(({ id }) => words.includes(id));
const isRunning = ({ state }) => state !== "stopped";

function up() {
  assert.ok(["--build", "--detach", "--no-recreate"].every((flag) => words.includes(flag)));
  engine.tags.service = "new";
  const wanted = Number(words[words.indexOf("--scale") + 1].replace("min-hp=", ""));
  assert.ok(wanted >= engine.containers.length, "scaling down is not modelled");
  for (const container of engine.containers) {
    if (!isRunning(container)) container.state = "healthy";
  }
  while (engine.containers.length < wanted) {
    engine.containers.push({ id: `new${engine.containers.length}`, state: "starting" });
  }
  return [];
}

/** A container is seen starting twice, and is then in the state that the test asks for. */
function inspect(container) {
  const format = words[words.indexOf("--format") + 1];
  if (format.includes("Image")) return format.includes("Config") ? "service" : "old";
  const { state } = container;
  container.looks = (container.looks ?? 0) + 1;
  engine.mostLooks = Math.max(engine.mostLooks ?? 0, container.looks);
  if (state === "starting" && container.looks === 2) container.state = engine.newState;
  if (state === "crashing") return format.includes("RestartCount") ? "restarted" : "starting";
  return state === "stopped" ? "unhealthy" : state;
}

function tag() {
  const [, source, target] = words;
  engine.tags[target] = engine.tags[source] ?? source;
  return [];
}

function stop(container) {
  container.state = "stopped";
  return container.id;
}

function removeStopped(containers) {
  engine.containers = engine.containers.filter((each) => isRunning(each) || !containers.includes(each));
  return [];
}

/** Each gives the lines to print. */
const commands = {
  "compose up": up,
  "compose rm": () => removeStopped(engine.containers),
  "compose ps": () =>
    engine.containers.filter((each) => isRunning(each) || words.includes("--all")).map(({ id }) => id),
  inspect: () => named.map(inspect),
  logs: () => named.map(({ id }) => `the log of ${id}`),
  tag,
  rmi: () => (delete engine.tags[words[1]], []),
  stop: () => named.map(stop),
  rm: () => removeStopped(named),
};

const lines = commands[words[0] === "compose" ? `compose ${words[1]}` : words[0]]();
const healthy = engine.containers.filter(({ state }) => state === "healthy").length;
engine.fewestHealthy = Math.min(engine.fewestHealthy ?? healthy, healthy);
writeFileSync(process.env.ENGINE, JSON.stringify(engine));
for (const line of lines) console.log(line);
