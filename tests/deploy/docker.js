// Stands in for the docker command, over a list of containers in the JSON file that ENGINE names.
// It scales as Compose 2.39 does: stopped containers count and are started, and only the lack is made.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

const engine = JSON.parse(readFileSync(process.env.ENGINE, "utf8"));
const words = process.argv.slice(2);
const isNamed = ({ id }) => words.includes(id);
const isRunning = ({ state }) => state !== "stopped";

function up() {
  assert.ok(["--build", "--wait", "--no-recreate"].every((flag) => words.includes(flag)));
  const wanted = Number(words[words.indexOf("--scale") + 1].replace("min-hp=", ""));
  assert.ok(wanted >= engine.containers.length, "scaling down is not modelled");
  for (const container of engine.containers) container.state = "ready";
  while (engine.containers.length < wanted) {
    engine.containers.push({ id: `new${engine.containers.length}`, state: engine.newState });
  }
  process.exitCode = engine.containers.every(({ state }) => state === "ready") ? 0 : 1;
}

function remove(isGone) {
  engine.containers = engine.containers.filter((container) => !isGone(container));
}

const commands = {
  "compose up": up,
  "compose rm": () => remove((container) => !isRunning(container)),
  "compose ps": () => {
    const listed = engine.containers.filter((each) => isRunning(each) || words.includes("--all"));
    for (const { id } of listed) console.log(id);
  },
  stop: () => engine.containers.filter(isNamed).forEach((each) => (each.state = "stopped")),
  rm: () => remove((each) => isNamed(each) && (!isRunning(each) || words.includes("--force"))),
};

commands[words[0] === "compose" ? `compose ${words[1]}` : words[0]]();
const ready = engine.containers.filter(({ state }) => state === "ready").length;
engine.fewestReady = Math.min(engine.fewestReady ?? ready, ready);
if (words[1] !== "ps") writeFileSync(process.env.ENGINE, JSON.stringify(engine));
