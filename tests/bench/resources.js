// How min-hp uses threads and memory, and what it does when memory runs short.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { checkAnswer, drive, statusOf, upload, withServer } from "./harness.js";
import { alternate, effort, RUN_SECONDS } from "./plan.js";
import { minHp } from "./servers.js";
import { figure, printHead, printRow, ratios, withSpread } from "./table.js";

const UNPINNED = { pinned: false };

const peakMiB = (server) => statusOf(server.pid, "VmHWM") / 1024;

/** Nanoseconds on a processor so far, by thread id. */
function threadTimes({ pid }) {
  const timeOf = (id) => parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8"));
  return new Map(readdirSync(`/proc/${pid}/task`).map((id) => [id, timeOf(id)]));
}

async function busiestPercent(server, load) {
  await checkAnswer(server, load);
  const before = threadTimes(server);
  await drive(server, { ...load, connections: 32 }, RUN_SECONDS);
  const spent = [...threadTimes(server)].map(([id, time]) => time - (before.get(id) ?? 0));
  return (100 * Math.max(...spent)) / spent.reduce((sum, time) => sum + time);
}

export async function measureThreads(loads) {
  printHead("`--threads 4`, 32 connections", "busiest thread, % of CPU time");
  for (const load of [loads.small, loads.modest, loads.medium]) {
    const trial = () =>
      withServer(minHp("--threads=4"), (server) => busiestPercent(server, load), UNPINNED);
    const [percents] = await alternate([trial]);
    printRow(load.name, withSpread(percents));
  }
}

async function crowd(server, load, clients) {
  const { answered, seconds } = await upload(server, load, clients, effort.uploads);
  return { answered, rate: answered / seconds, peak: peakMiB(server) };
}

/** Successes are counted over all rounds and the peak is their highest, so no bad round is hidden. */
export async function measureOverload({ large }) {
  const crowds = [2, 128];
  const trialOf = (clients) => () =>
    withServer(minHp("--max-memory=128M"), (server) => crowd(server, large, clients), UNPINNED);
  const results = await alternate(crowds.map(trialOf));
  const rates = results.map((runs) => runs.map((run) => run.rate));
  const title = `${effort.uploads} uploads of ${large.name} at \`--max-memory 128M\``;
  printHead(title, "succeed", "answers a second", `ratio to ${crowds[0]} clients`, "peak MiB");
  for (const [index, runs] of results.entries()) {
    const answered = runs.reduce((sum, run) => sum + run.answered, 0);
    printRow(
      `${crowds[index]} clients`,
      `${Math.floor((1000 * answered) / (runs.length * effort.uploads)) / 10}%`,
      withSpread(rates[index]),
      index === 0 ? "1" : withSpread(ratios(rates[index], rates[0])),
      figure(Math.max(...runs.map((run) => run.peak))),
    );
  }
}

export async function measureMemory({ large, path }) {
  const peak = await withServer(minHp(), async (server) => {
    await checkAnswer(server, { ...large, route: path.route, check: path.check });
    return peakMiB(server);
  });
  const body = statSync(large.file).size / 2 ** 20;
  console.log(`\n${large.name} with its path: body ${figure(body)} MiB, peak ${figure(peak)} MiB`);
}
