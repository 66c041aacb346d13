import { expect, test } from "vitest";
import { seededRandom } from "../../../src/common/random.ts";
import { judgeThrow } from "../../../src/rules/sensing/judge.ts";
import { laidOut, placedTags } from "../../../src/simulator/pogs.ts";
import { randomPlan, simulateThrow } from "../../../src/simulator/throws/simulate.ts";
import { pogsOf } from "../../support/rig.ts";
import { aBench } from "../../support/rig-bench.ts";
import { playingAt, seat } from "../../support/table.ts";

async function aRigTable() {
  const bench = await aBench();
  const rig = await bench.rigAt(1);
  rig.calibrated();
  const players = await seat(bench);
  await players.piles("a", 24, 6);
  return { ...bench, ...rig, players };
}

test("with a dead curtain and a flickering pog, the players add a flip, and a restart counts it once", async () => {
  const { rig, sets, players, pass, table, stop, dataDir } = await aRigTable();
  rig.setFaults([{ kind: "dead-piezo" }]);
  await players.probe("a");
  await players.send({ type: "thrown", player: "a" });
  const [damage, life, ...others] = pogsOf(sets.a, ["damage-3", "gain-3", "draw-3", "mana-3", "swap-life"]);
  const resting = [{ pog: damage, faceUp: true }, ...others.map((pog) => ({ pog, faceUp: false }))];
  await pass(50);
  for (const flicker of [[{ pog: life, faceUp: true }], [{ pog: life, faceUp: false }], [], []]) {
    rig.setTags(placedTags(laidOut([...resting, ...flicker])));
    await pass(300);
  }
  const { probe } = await players.view();
  expect(probe).toMatchObject({ throw: { verdict: "no-reading" }, reader: { faceUp: ["unidentified"], unread: 1 } });
  expect(JSON.stringify(probe)).not.toContain("gain-3");

  const done = await players.seen({ id: "done", type: "play", step: { do: "done" }, flips: ["damage-3", "alien"] });
  await table(1).send(done);
  await stop();
  const again = await aBench(dataDir);
  (await again.rigAt(1)).lay({ faceUp: ["damage-3"] });
  await again.table(1).send(done);
  await again.pass(2000);
  expect(await playingAt(again.table(1)).view()).toMatchObject({
    probe: null,
    players: { a: { field: 24, dossier: 4, resolved: 2, pending: 2 } },
  });
});

test("a rig that dies mid-Probe leaves the same Probe to be finished by hand, and reads the next", async () => {
  const { rig, slam, players, pass, plug, unplug } = await aRigTable();
  await slam({ faceUp: ["alien"], faceDown: ["draw-3"] });
  await pass(1500);
  unplug("usb1");
  await pass(100);
  expect((await players.view()).probe).toMatchObject({ player: "a", stack: 6, byHand: true, faceUp: ["unidentified"] });
  await plug("elsewhere", rig);
  await players.done(["alien", "gain-3"]);

  await slam({ faceUp: ["alien", "mana-3"] });
  await pass(1500);
  expect((await players.view()).probe).toMatchObject({
    byHand: false,
    faceUp: ["unidentified"],
    reader: { queries: [expect.stringContaining("one pog, which was already")] },
  });
});

test("readers that woke both tags in one Probe are reported, and are slow to name a pog in the next", async () => {
  const { rig, sets, slam, players, pass, view } = await aRigTable();
  await slam();
  rig.setTags(placedTags(laidOut([{ pog: sets.a[0], faceUp: false }]), 3));
  await pass(1500);
  await players.done([]);
  expect((await view()).problems).toEqual([expect.stringContaining("Both tags")]);

  await slam({ faceUp: ["alien"] });
  await pass(1500);
  expect((await players.view()).probe.faceUp).toEqual([]);
  await pass(1500);
  expect((await players.view()).probe.faceUp).toHaveLength(1);
});

test("an exiled pog is queried even though its twin was once shown by an illegal throw", async () => {
  const { slam, players, pass } = await aRigTable();
  const probe = async (how) => {
    await slam(how);
    await pass(1500);
  };
  await probe({ faceUp: ["alien"] });
  await players.judge.send({ type: "rule", ruling: "accident" });
  await players.done();
  await probe({ faceUp: ["alien"], skip: 1 });
  await players.done(["alien"]);
  await probe({ faceUp: ["alien"], skip: 1 });
  expect((await players.view()).probe).toMatchObject({
    faceUp: [],
    reader: { queries: [expect.stringContaining("one pog, which was already")] },
  });
});

test("a Probe that the rig opened by mistake is taken back by one Undo, and the next slam counts", async () => {
  const { slam, players, pass } = await aRigTable();
  await slam();
  expect((await players.view()).probe).toMatchObject({ player: "a" });
  await players.send({ type: "undo" });
  expect(await players.view()).toMatchObject({ probe: null, players: { a: { dossier: 6 } } });
  await slam({ faceUp: ["alien"] });
  await pass(1500);
  expect((await players.view()).probe.faceUp).toHaveLength(1);
});

test("hands that reach over the table and knock open no Probe, and dismissing one clears screen and lamps", async () => {
  const { rig, players, pass, tables, lay } = await aRigTable();
  const { version } = await players.view();
  const random = seededRandom(5);
  lay({ faceUp: ["alien"] });
  for (let count = 0; count < 10; count++) {
    void rig.play(simulateThrow(randomPlan("reach", random), random));
    await pass(1500);
  }
  expect(await players.view()).toMatchObject({ version, probe: null, slam: { tracked: false } });
  await players.judge.send({ type: "not-a-probe" });
  expect([(await players.view()).slam, tables.lampsAt(1).verdict]).toEqual([null, null]);
});

test("a saved throw keeps its calibration, and gives the live reading after the rig is calibrated anew", async () => {
  const { id, slam, players, pass, rigs, event, tables } = await aRigTable();
  const station = rigs.find(id);
  const built = station.record.levelsMm;
  rigs.save(station, { pogMm: 1.3, levelsMm: built.map((mm) => mm + 3) });
  await slam({ faceDown: ["alien"] });
  await pass(1500);
  rigs.save(station, { pogMm: 2.2, levelsMm: built });

  const thrown = (await players.view()).probe.throw.id;
  const { reading, stackTopMm, lineMm } = tables.at(1).matchLog.throws.get(thrown).measured;
  const { trace } = event.slam(thrown);
  expect([stackTopMm, trace.levelsMm[0]]).toEqual([7.8, 78]);
  expect(judgeThrow({ ...trace, id: thrown, stackTopMm }, lineMm)).toEqual(reading);
});

test("readers that were never tuned take longer to name a pog than tuned ones", async () => {
  const { rigAt, rigs, pass } = await aBench();
  const [tuned, untuned] = [await rigAt(1), await rigAt(2)];
  const named = () => [1, 2].map((table) => rigs.flipsAt(table, { game: "", seat: "a", stack: 1, gone: [] }).faceUp);
  tuned.calibrated();
  for (const rig of [tuned, untuned]) rig.lay({ faceUp: ["alien"] });
  for (const table of [1, 2]) rigs.startReading(table);

  await pass(1500);
  expect(named()).toEqual([["alien"], []]);
  await pass(1500);
  expect(named()).toEqual([["alien"], ["alien"]]);
});

test("a curtain that failed its calibration opens a Probe, but holds no throw", async () => {
  const { calibrated, slam, players } = await aRigTable();
  calibrated({ curtain: true });
  await slam({ releaseMm: 110 });

  expect((await players.view()).probe).toMatchObject({ held: false, throw: { verdict: "no-reading" } });
});

test("a rig with a tray is healthy with that one reader fitted, and not without it", async () => {
  const { rigAt, rigs, pass, organiser } = await aBench();
  const { id, rig } = await rigAt(1, "one-tag");
  await organiser.post(`/api/rigs/${id}/assign`, { tray: 1 });
  const withoutReaders = async (...tiles) => {
    rig.setFaults(tiles.map((tile) => ({ kind: "reader", tile, fault: "loose" })));
    await pass(2000);
    return rigs.healthAt(1);
  };

  expect(await withoutReaders(1, 2, 3, 4, 5, 6, 7)).toMatchObject({ readers: "ok", problems: [] });
  expect(await withoutReaders(0)).toMatchObject({ readers: "offline" });
});
