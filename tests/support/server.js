// Starts the real binary on a free loopback port, for the checks written in JavaScript.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = process.env.BINARY ?? `${root}build/min-hp`;

/** Resolves to { url, port, process, stop } once it listens. */
export async function startServer(...settings) {
  const child = spawn(binary, ["serve", "--port", "0", ...settings], {
    stdio: ["ignore", "inherit", "pipe"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([
    once(createInterface(child.stderr), "line"),
    exited.then(() => Promise.reject(new Error(`${binary} ended at once`))),
  ]);
  const { port } = JSON.parse(line);
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { url: `http://127.0.0.1:${port}`, port, process: child, stop };
}

/** For a program that cannot pick a port itself. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
