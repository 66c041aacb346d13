import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/common/random.ts";
import type { Trace } from "../../src/rules/sensing/trace.ts";
import { READER_FAULTS } from "../../src/simulator/simulated-rig.ts";
import {
  BenchBoard,
  FAST_THROW,
  flicker,
  ONE_SCAN_US,
  only,
  tagOn,
  uidsEnding,
  worstErrorUs,
} from "../support/board.ts";
import { sharedData } from "../support/needs.ts";

const throws = sharedData("throws");

test.skipIf(!throws).each(["nominal", "harsh"])(
  "150 %s traces come back as they were played, within a scan",
  (name) => {
    const lines = readFileSync(`${throws}/${name}.jsonl`, "utf8").split("\n", 150);
    const bench = new BenchBoard();
    for (const trace of lines.map((line): Trace => JSON.parse(line))) {
      expect(worstErrorUs(trace, bench.throw(trace)), trace.id).toBeLessThanOrEqual(ONE_SCAN_US);
    }
  },
);

test("a throw of 100 edges is reported within 2 ms of its trace's end, by the board's clock", () => {
  const bench = new BenchBoard();
  expect(bench.throw(flicker(100)).edges).toHaveLength(100);

  const [[impact], [end]] = [only(bench.lines, "impact"), only(bench.lines, "throw")];
  expect(end.atMs - impact.atMs).toBeLessThan(42);
});

test("skipping the scans that can see nothing new changes no report", () => {
  const [skipping, thorough] = [false, true].map((everyScan) => new BenchBoard({ everyScan }).throw(FAST_THROW));
  expect(skipping?.edges).toHaveLength(FAST_THROW.edges.length);
  // The timer's step is 4 µs, and one interrupt can hold up another.
  expect(skipping && thorough && worstErrorUs(thorough, skipping)).toBeLessThanOrEqual(8);
});

test.each([-20, 0, 15])("the timer wrapping %i ms after the impact does not show in the trace", (offsetMs) => {
  const bench = new BenchBoard();
  bench.run(2000 - 401 - offsetMs - bench.nowMs);

  const reported = bench.throw(FAST_THROW);

  const [impact] = only(bench.lines, "impact");
  expect(Math.abs(((impact?.boardUs ?? 1e9) | 0) / 1000 + offsetMs)).toBeLessThan(2);
  expect(worstErrorUs(FAST_THROW, reported)).toBeLessThanOrEqual(ONE_SCAN_US);
});

test("heartbeats keep their pace across the timer's wrap, and while the readers struggle", () => {
  const bench = new BenchBoard();
  bench.board.setFaults(READER_FAULTS.map((fault, tile) => ({ kind: "reader", tile, fault })));
  bench.sweep();
  bench.lines = [];
  bench.run(3000);

  const times = bench.lines.filter(({ kind }) => kind === "beat").map(({ atMs }) => atMs);
  expect(times.slice(1).map((time, at) => Math.round((time - (times[at] ?? 0)) / 20) * 20)).toEqual(Array(5).fill(500));
});

test("edges with no impact are forgotten, so waving hands never fill the buffer", () => {
  const bench = new BenchBoard();
  bench.board.setFaults([{ kind: "dead-piezo" }]);
  for (let wave = 0; wave < 5; wave++) bench.board.runUntil(bench.board.play(flicker(400)).endUs);
  bench.board.setFaults([]);

  expect(bench.throw(FAST_THROW).lostData).toBe(false);
  expect(only(bench.lines, "throw")).toHaveLength(1);
});

test("a knock just before a throw does not hide the throw", () => {
  const bench = new BenchBoard();
  bench.throw({ edges: [], impactUs: 0, endUs: 0 });
  const edges = FAST_THROW.edges.map(([timeUs, level, mask]) => [timeUs - 350_000, level, mask] as const);
  const soon = { edges, impactUs: 50_000, endUs: 90_000 };

  expect(worstErrorUs(soon, bench.throw(soon))).toBeLessThanOrEqual(ONE_SCAN_US);
});

test.each([null, ...READER_FAULTS])("readers at work (fault: %s) neither delay nor blur a throw", (fault) => {
  const bench = new BenchBoard();
  const undisturbedMs = bench.throw(FAST_THROW).reportMs;
  const tiles = [0, 1, 2, 3, 4, 5, 6, 7];
  bench.board.tags = tiles.flatMap((tile) => uidsEnding(seededRandom(tile), 4, "7").map((uid) => tagOn(tile, uid)));
  bench.board.setFaults(fault ? tiles.slice(1).map((tile) => ({ kind: "reader", tile, fault })) : []);
  bench.send({ kind: "sweep", on: true });

  for (let time = 0; time < 3; time++) {
    const reported = bench.throw(FAST_THROW);
    expect(worstErrorUs(FAST_THROW, reported)).toBeLessThanOrEqual(ONE_SCAN_US);
    expect(reported.reportMs).toBeLessThan(undisturbedMs + 1);
  }
  expect(undisturbedMs).toBeLessThan(46);
});

test("a hang leaves no LED on, and the watchdog restarts the board within a second and a half", () => {
  const bench = new BenchBoard({ everyScan: true });
  bench.board.hang();

  expect(bench.next("hello", 1500).bootId).toBe(1);
  expect(bench.board.curtain.longestPulseUs).toBeGreaterThanOrEqual(6);
  expect(bench.board.curtain.longestPulseUs).toBeLessThan(7);
});
