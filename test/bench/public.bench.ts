// What it costs to send 200 live pages in pieces, as a service with a public address does. No proxy stands between.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { numbered } from "../rules/tournament/a-tournament.ts";
import { launch } from "../support/cli.ts";
import { playingAt } from "../support/table.ts";
import { reportStolenTime } from "./load/stolen.ts";
import { percentile, report } from "./report.ts";

const TABLES = 32;
const IDLE_S = 20;
const TAPS = 300;
const data = mkdtempSync(join(tmpdir(), "truthtable-bench-"));
const args = ["serve", "--port", "0", "--data", data, "--rig", join(data, "no-rig")];
const { organiser, judge, child, stop } = await launch([...args, "--public", "--url", "https://truth.example.org"]);
process.on("exit", () => child.kill());

await organiser.send({ type: "register", players: numbered(2 * TABLES).map((name) => ({ name })) });
await organiser.send({ type: "pair", round: 1 });
await organiser.send({
  type: "publish",
  round: 1,
  version: (await organiser.json("/api/tournament")).rounds[0].version,
});

let following = true;
const heard = new Map<string, () => void>();
async function follow(path: string) {
  for (let next = `${path}?live=pieces`; following; ) {
    const piece = await judge.text(next);
    if (/^data: [{<]/m.test(piece)) heard.get(path)?.();
    [, next] = /event: more\ndata: (\S+)/.exec(piece);
  }
}
const pages = Array.from({ length: 200 }, (_, at) =>
  follow(at < TABLES ? `/table/${at + 1}` : at % 2 ? "/standings" : "/find"),
);

const cpuSeconds = () => {
  const [user, system] = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
};
await sleep(5000);
const before = cpuSeconds();
await sleep(IDLE_S * 1000);
report("With nothing happening", (100 * (cpuSeconds() - before)) / IDLE_S, "% of a core");

const times = [];
for (let tap = 0; tap < TAPS; tap++) {
  const table = 1 + (tap % TABLES);
  const { match, version } = await playingAt(judge, table).view();
  const shown = new Promise<void>((resolve) => heard.set(`/table/${table}`, resolve));
  const start = performance.now();
  await Promise.all([
    judge.send({ type: "play", match, version, step: { do: "life", player: "a", change: 1 } }),
    shown,
  ]);
  times.push(performance.now() - start);
  await sleep(50);
}
report("Tap to the table's piece, median", percentile(times, 0.5), "ms");
report("Tap to the table's piece, p99", percentile(times, 0.99), "ms");
reportStolenTime();

following = false;
await Promise.all(pages);
await stop();
rmSync(data, { recursive: true });
