import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { seededRandom } from "../../../src/common/random.ts";
import { diagnose } from "../../../src/devices/rigs/doctor.ts";
import { STARTER_FAULTS } from "../../../src/devices/rigs/faults/starter.ts";
import { wireOver } from "../../../src/devices/rigs/wire/wire.ts";
import { DEFAULT_CATALOGUE } from "../../../src/rules/game/catalogue.ts";
import { writeRegistry } from "../../../src/rules/sensing/pogs/registry-sheet.ts";
import { WHOLE_RIG } from "../../../src/rules/sensing/rig-parts.ts";
import { SIMULATED_DELAYS_US } from "../../../src/simulator/break-beams.ts";
import { shadowsOn } from "../../../src/simulator/robots/slam.ts";
import { WITHOUT } from "../../../src/simulator/simulated-rig.ts";
import { VirtualRig } from "../../../src/simulator/virtual-rig.ts";
import { LINUX } from "../../../src/system/os/linux.ts";
import { MACOS } from "../../../src/system/os/macos.ts";
import { WINDOWS } from "../../../src/system/os/windows.ts";
import { fakeCommands } from "../../cli/fake-commands.ts";
import { tagOn } from "../../support/board.ts";
import { TestClock } from "../../support/clock.ts";
import { pogsOf, setsFor } from "../../support/rig.ts";
import { aBench } from "../../support/rig-bench.ts";
import { playingAt } from "../../support/table.ts";
import { runningOn } from "../../system/pretend.ts";

async function aStarter(faults = []) {
  const bench = await aBench();
  const rig = await bench.rigAt(1, undefined, { kind: "starter", faults });
  const random = seededRandom(5);
  return {
    ...rig,
    bench,
    table: playingAt(bench.judge),
    async drop(releaseMm, { stackTopMm = 0, edit = (edges) => edges } = {}) {
      const trace = shadowsOn("starter", { family: "gauge", releaseMm, speedMps: 0, stackTopMm }, random);
      void rig.rig.play({ ...trace, edges: edit(trace.edges) });
      await bench.pass(700);
    },
    async show(...uids) {
      rig.rig.setTags(uids.map((uid) => tagOn(0, uid)));
      await bench.pass(1500);
    },
    async selfTest() {
      await rig.post("self-test");
      await rig.knock();
      rig.rig.setTags([tagOn(0, "04619CC2451390")]);
      await bench.pass(1500);
      rig.rig.setTags([]);
      return (await rig.view()).latest.checks;
    },
  };
}

const stuck = (as, level) => ({ kind: "stuck-beam", as, level, lane: 0 });

test("a starter rig and a full rig play in one event, each as its greeting says", async () => {
  const { bench, drop, show, sets, table } = await aStarter();
  const full = await bench.rigAt(2);
  await bench.beginGame(1);
  await bench.beginGame(2);

  await drop(300, { stackTopMm: 5.4 });
  await full.slam();
  await show();
  await show(sets.a[0].backTag);

  expect(await bench.judge.json("/api/rigs")).toMatchObject([
    { kind: "starter", curtain: "ok", readers: "ok", tray: 1, problems: [], readableSets: ["1A", "1B"] },
    { kind: "full", curtain: "ok", readers: "ok", tray: null, problems: [], readableSets: ["2A", "2B"] },
  ]);
  expect(bench.slams.map(({ trace }) => [trace.levelsMm.length, trace.lanesMm.length])).toEqual([
    [6, 1],
    [8, 3],
  ]);
  expect((await table.view()).probe).toMatchObject({ throw: { verdict: "legal" }, faceUp: [sets.a[0].mystery] });
  const page = await bench.judge.text("/table/1");
  expect(page).toMatch(/Read: .* one at a time/);
  expect(page).not.toContain("Slide stray pogs");
});

describe("at the spot", () => {
  async function afterASlam() {
    const rig = await aStarter();
    await rig.bench.beginGame(1);
    await rig.drop(300, { stackTopMm: 5.4 });
    await rig.show();
    const pogs = [...new Map(rig.sets.a.map((pog) => [pog.mystery, pog])).values()];
    const named = async () => (await rig.table.view()).probe.reader.faceUp;
    return { ...rig, named, pogs: pogs.toSorted((x, y) => y.mystery.localeCompare(x.mystery)).slice(0, 3) };
  }

  test("a pile of three is not read, and one at a time each is named in its turn and counts once", async () => {
    const { show, named, pogs } = await afterASlam();
    await show(pogs[0].backTag);
    await show(...pogs.map(({ backTag }) => backTag));
    expect(await named()).toEqual([pogs[0].mystery]);

    for (const [at, { backTag }] of pogs.entries()) {
      await show(backTag);
      await show();
      expect(await named()).toEqual(pogs.slice(0, at + 1).map(({ mystery }) => mystery));
    }
  });

  test("a pog that falls there may be face down, so it is never named, and the next is", async () => {
    const { bench, drop, show, sets, table } = await aStarter();
    const [fallen, brought] = pogsOf(sets.a, ["swap-life", "alien"]);
    await bench.beginGame(1);
    await drop(300, { stackTopMm: 5.4 });
    await show(fallen.backTag);
    await show(fallen.backTag, brought.backTag);

    expect((await table.view()).probe).toMatchObject({ faceUp: ["alien"], reader: { faceUp: ["alien"] } });
    expect(await bench.judge.text("/table/1")).toContain("1 pog that lay on the spot");
  });

  test("a weak sticker is not named, and costs the pog beside it nothing", async () => {
    const { bench, rig, named, pogs } = await afterASlam();
    rig.setTags([tagOn(0, pogs[0].backTag), tagOn(0, pogs[1].backTag, 2)]);
    await bench.pass(1500);
    expect(await named()).toEqual([pogs[0].mystery]);
  });
});

test.each([
  ["nothing", [], /read no sticker through the mat/],
  ["the card that came with it", [tagOn(0, "DEADBEEF", 12)], /reads a card.*replace/],
])("the self-test names a board too weak for stickers, which has also been shown %s", async (_, shown, words) => {
  const { bench, rig, selfTest, view } = await aStarter([{ kind: "reader", tile: 0, fault: "weak-antenna" }]);
  expect((await selfTest()).map(({ state }) => state)).toEqual(["pass", "pass", "waiting"]);
  rig.setTags(shown);
  await bench.pass(31_000);
  expect((await view()).latest.checks[2]).toEqual({
    part: "Reader",
    state: "fail",
    notes: [expect.stringMatching(words)],
  });
  expect(await view()).toMatchObject({ readers: "faulty", problems: [expect.stringContaining("no sticker")] });

  rig.setFaults([]);
  await selfTest();
  expect(await view()).toMatchObject({ readers: "ok", problems: [] });
});

describe("one half alone", () => {
  test("with no reader, the slam is judged and the flips are asked for", async () => {
    const { bench, drop, table, view, selfTest } = await aStarter(WITHOUT.readers);
    expect(await view()).toMatchObject({ curtain: "ok", readers: "absent", problems: [] });
    expect((await selfTest()).map(({ state }) => state)).toEqual(["pass", "pass", "absent"]);
    expect(bench.rigs.allWork()).toBe(true);
    expect(await bench.organiser.text("/organiser")).toContain("rig works");
    await bench.beginGame(1);

    await drop(300, { stackTopMm: 5.4 });

    expect((await table.view()).probe).toMatchObject({
      throw: { verdict: "legal" },
      byHand: true,
      reader: null,
      unfinished: false,
    });
    expect(await bench.judge.text("/table/1")).toContain("How many landed face up?");
  });

  test("with no beams, a tap says that the throw was made and the pogs are read", async () => {
    const { bench, knock, show, sets, table, view, post, selfTest } = await aStarter(WITHOUT.curtain);
    expect(await view()).toMatchObject({ curtain: "absent", readers: "ok", problems: [], beams: null });
    expect((await selfTest()).map(({ state }) => state)).toEqual(["absent", "pass"]);
    expect((await post("practice")).status).toBe(409);
    await bench.beginGame(1);
    await knock();
    expect(bench.slams).toEqual([]);

    const { match, version } = await table.view();
    await bench.judge.send({ type: "thrown", match, version, player: "a" });
    await bench.pass(2000);
    await show(sets.a[0].backTag);

    expect((await table.view()).probe).toMatchObject({ byHand: false, faceUp: [sets.a[0].mystery] });
  });

  test("a half that is wired up later is taken up, and one that goes is a fault until the organiser accepts that", async () => {
    const { bench, rig, id, view } = await aStarter(WITHOUT.readers);
    rig.setFaults([]);
    await bench.pass(1500);
    expect(await view()).toMatchObject({ readers: "ok", tray: 1, missing: [] });

    rig.setFaults(WITHOUT.readers);
    rig.reboot();
    await bench.pass(11_000);
    expect(await view()).toMatchObject({
      readers: "offline",
      missing: ["readers"],
      problems: [expect.stringContaining("SDA to D10")],
    });

    expect((await bench.judge.post(`/api/rigs/${id}/accept-parts`, {})).status).toBe(403);
    await bench.organiser.post(`/api/rigs/${id}/accept-parts`, {});
    expect(await view()).toMatchObject({ curtain: "ok", readers: "absent", problems: [] });
  });

  test("a bare board is not called ready", async () => {
    const { bench, view, selfTest } = await aStarter([...WITHOUT.curtain, ...WITHOUT.readers]);
    expect([(await view()).problems, bench.rigs.allWork()]).toEqual([
      [expect.stringContaining("no beams and no reader")],
      false,
    ]);
    expect((await selfTest()).map(({ state }) => state)).toContain("fail");
  });
});

test.each([
  [
    { kind: "swapped", wires: "receivers", levels: [1, 4] },
    /^Pairs 2 and 5 are swapped.*pair 2 to D3 and A1.*pair 5 to D6 and A4/,
  ],
  [{ kind: "swapped", wires: "emitters", levels: [0, 1] }, /^Pairs 1 and 2 are swapped/],
  [{ kind: "leak", from: 4, to: 2 }, /^Pair 3 \(155 mm\) leaks.*emitter of pair 5.*straw/],
  [stuck("dark", 5), /^Pair 6 \(275 mm\) is dead.*aim.*D7/],
  [stuck("lit", 0), /^Pair 1 \(75 mm\) reads lit with every emitter off.*A0/],
])("the self-test names %o, and nothing else", async (fault, words) => {
  const { selfTest, view } = await aStarter([fault]);
  expect(await selfTest()).toEqual([
    { part: "6 beams", state: "fail", notes: [expect.stringMatching(words)] },
    { part: "Knock module", state: "pass", notes: [] },
    { part: "Reader", state: "pass", notes: [] },
  ]);
  expect((await view()).beams.some(({ state }) => state !== "lit")).toBe(true);
});

test("the self-test names a receiver whose output is the other way up", () => {
  const lit = (...levels) => levels.map((level) => ({ level, lane: 0 }));
  const survey = { inTheDark: lit(0), byEmitter: [lit(), ...[1, 2, 3, 4, 5].map((level) => lit(0, level))] };
  expect(STARTER_FAULTS.beamFaults({ survey }, WHOLE_RIG.starter)).toEqual([
    expect.stringMatching(/^Pair 1 .* reads dark when it is lit/),
  ]);
});

test.each([
  [LINUX, ["dialout", "brltty", "sudo apt install avrdude"]],
  [MACOS, ["accessory", "brew install avrdude"]],
  [WINDOWS, ["CH340", "winget install AVRDudes.AVRDUDE"]],
])("while it finds no board, the Rigs page says what to check on its own system (%#)", async (other, words) => {
  const { organiser, rigAt } = await aBench();
  runningOn({ ports: other.ports });
  const page = await organiser.text("/rigs");
  for (const said of [...words, "61% of low throws"]) expect(page).toContain(said);
  expect(page.includes("sudo")).toBe(other === LINUX);

  await rigAt(1);

  expect(await organiser.text("/rigs")).not.toContain("avrdude");
});

test("doctor asks for a sticker, and passes the reader once it has read one", async () => {
  const clock = new TestClock();
  const rig = new VirtualRig(clock, { kind: "starter", faults: WITHOUT.curtain });
  const ask = vi.fn(() => rig.setTags([tagOn(0, "04619CC2451390")]));
  const diagnosis = diagnose("usb1", { clock, open: async () => wireOver(rig.connect()), ask });
  for (let steps = 0; steps < 100; steps++) await setImmediate(clock.advance(50));

  expect(await diagnosis).toMatchObject({
    ok: true,
    checks: [{}, { state: "absent" }, { part: "Reader", state: "pass" }],
  });
  expect(ask.mock.calls).toEqual([[expect.stringContaining("sticker")]]);
});

test("a blank board on USB is written to only when asked, says why that failed, and becomes a rig", async () => {
  const { organiser, clock, pass, plug, openWires } = await aBench();
  let board = { connect: () => new PassThrough() };
  const blanks = () => organiser.json("/api/blank-boards");
  const flash = async (avrdude, state) => {
    const { PATH, calls } = fakeCommands({ avrdude });
    vi.stubEnv("PATH", PATH);
    expect((await organiser.post("/api/rigs/flash", { address: "usb1", kind: "starter" })).status).toBe(200);
    await expect.poll(blanks).toMatchObject([state]);
    return calls();
  };
  onTestFinished(() => void vi.unstubAllEnvs());
  await plug("usb1", { connect: () => board.connect() });
  expect(await blanks()).toEqual([]);
  await pass(6000);
  expect(await blanks()).toMatchObject([{ address: "usb1", state: "blank", kinds: ["starter", "full"] }]);

  const failed = { state: "blank", problem: expect.stringMatching(/Uno or Nano.*not in sync/s) };
  expect(await flash("echo 'not in sync' >&2; exit 1", failed)).toHaveLength(2);
  expect(openWires.size).toBe(0);
  board = new VirtualRig(clock, { kind: "starter" });
  await flash("", { state: "starting" });
  await pass(3000);

  expect([await blanks(), await organiser.json("/api/rigs")]).toMatchObject([[], [{ kind: "starter", online: true }]]);
});

test("swapped receivers give no verdict", async () => {
  const { bench, drop } = await aStarter([{ kind: "swapped", wires: "receivers", levels: [1, 4] }]);
  await drop(300);
  expect(bench.slams[0].trace.lostData).toBe(true);
});

test("calibration tries the reader and measures each receiver's delay, which then goes with every throw", async () => {
  const { bench, post, view, knock, drop, show } = await aStarter();
  const begin = (step, ruled = {}) => post("calibration/measure", { step, ...ruled });
  const next = async (step) => expect((await post("calibration/next", { step })).status).toBe(200);
  await post("calibration");
  await begin("self-test");
  await knock();
  await next("self-test");
  await begin("fields");
  await show("04619CC2451390");
  await next("fields");
  await begin("thickness", { tenPogsMm: 14 });
  await begin("levels", { gaugeMm: 450 });
  await drop(450, { edit: (edges) => edges.map(([us, level, mask]) => [us, { 2: 3, 3: 2 }[level] ?? level, mask]) });
  expect((await view()).latest.checks[0].notes[0]).toContain("pair 3 went dark before pair 4");
  for (let drops = 0; drops < 5; drops++) await drop(450);
  await next("levels");
  await begin("throws");
  for (let drops = 0; drops < 10; drops++) await drop(drops < 5 ? 250 : 100);
  await next("throws");

  const { calibration, delaysUs, levelsMm } = await view();
  expect([calibration, levelsMm]).toEqual(["passed", [75, 115, 155, 195, 235, 275]]);
  for (const [level, us] of delaysUs.entries()) expect(Math.abs(us - SIMULATED_DELAYS_US[level])).toBeLessThan(600);
  await drop(300);
  expect(bench.slams.map(({ trace }) => trace.delaysUs)).toEqual([delaysUs]);
});

test("a reader that reads no sticker fails its step, with what to try", async () => {
  const { bench, post, view } = await aStarter();
  await post("calibration", { readersOnly: true });
  await post("calibration/measure", { step: "fields" });
  await bench.pass(45_000);
  expect((await view()).latest.checks).toMatchObject([{ state: "fail", notes: [expect.stringContaining("NTAG")] }]);
});

test("stickers are tagged one a pog, survive the registry's file, and are kept apart from a full rig's tags", async () => {
  const { bench, id, show, view } = await aStarter();
  const { organiser } = bench;
  await organiser.post("/api/pogs/tag", { rig: id, job: "add", set: "Red" });
  for (const uid of ["04619CC2451390", "12345678"]) await show(uid);
  await organiser.post(`/api/rigs/${id}/end`, {});
  const before = bench.rigs.tags.registry.inSet("Red");
  expect(before).toMatchObject([{ backTag: "04619CC2451390", faceTag: null }, { backTag: "12345678" }]);
  const file = await organiser.text("/api/pogs.csv");
  await organiser.post("/api/pogs/forget", { set: "Red" });
  await organiser.post("/api/pogs/import", file);
  expect(bench.rigs.tags.registry.inSet("Red")).toEqual(before);

  await organiser.post("/api/pogs/import", writeRegistry(setsFor(9).a, DEFAULT_CATALOGUE));
  expect((await organiser.post("/api/pogs/tag", { rig: id, job: "add", set: "9A" })).status).toBe(409);
  await organiser.post(`/api/rigs/${id}/assign`, { sets: { a: "9A", b: "1B" } });
  expect((await view()).problems).toEqual([expect.stringContaining("this rig cannot read")]);
  for (const tray of [null, 2]) expect((await organiser.post(`/api/rigs/${id}/assign`, { tray })).status).toBe(409);
});
