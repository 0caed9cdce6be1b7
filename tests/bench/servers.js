// The command that starts each server, given a port as its last word.
import { beside } from "./harness.js";
import { build } from "./plan.js";

export const minHp = (...settings) => [`${build}/min-hp`, "serve", ...settings, "--port"];

export const commands = {
  "min-hp": minHp(),
  portable: minHp("--kernel=portable"),
  simdjson: [`${build}/bench/simdjson`],
  Bun: [`${build}/bench/node_modules/.bin/bun`, beside("peer.js")],
  Node: [process.execPath, beside("peer.js")],
  textbook: [`${build}/bench/yardstick`, "textbook"],
  floor: [`${build}/bench/yardstick`, "floor"],
};
