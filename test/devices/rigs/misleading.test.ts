// Ways in which a rig could tell its table something untrue, or keep something from it.
import { describe, expect, test, vi } from "vitest";
import { laidOut, placedTags } from "../../../src/simulator/pogs.ts";
import { pogsOf } from "../../support/rig.ts";
import { aBench } from "../../support/rig-bench.ts";
import { seat } from "../../support/table.ts";

const FIVE = ["alien", "damage-3", "draw-3", "gain-3", "mana-3"];
const SCULLY = { do: "espionage", player: "a", card: "scully", mystery: "swap-life" };

async function aRigTable(build?: "one-tag") {
  const bench = await aBench();
  const rig = await bench.rigAt(1, build);
  rig.calibrated();
  const players = await seat(bench);
  await players.piles("a", 24, 6);
  const page = () => bench.table(1).text("/table/1");
  const asShown = async () => (await players.view()).probe.flips;
  return { ...bench, ...rig, players, page, asShown };
}

describe("a slam is never dropped in silence", () => {
  test("when the Probe before it was never finished", async () => {
    const { slam, players, page, tables, asShown } = await aRigTable();
    await slam();
    await players.piles("b", 27, 3);
    await slam({ releaseMm: 110 });
    expect(await page()).toContain("Another slam was seen: Too low.");
    expect(tables.lampsAt(1).verdict).toBe("low");

    await players.done(await asShown());
    await players.send({ type: "thrown", player: "b" });

    expect((await players.view()).probe).toMatchObject({ player: "b", held: true, throw: { verdict: "low" } });
  });

  test("when an earlier slam still waits for its owner", async () => {
    const { slam, players, page } = await aRigTable();
    await players.piles("b", 27, 3);
    await slam();
    await slam({ releaseMm: 110 });
    expect(await page()).toMatch(/Height OK.*Then another slam was seen: Too low/);
    await players.send({ type: "not-a-probe" });
    expect((await players.view()).slam).toMatchObject({ verdict: "low", next: null });
  });

  test("after a judge has ruled on a Probe that was not yet thrown", async () => {
    const { slam, players } = await aRigTable();
    await players.probe("a");
    await players.judge.send({ type: "rule", ruling: "legal" });
    await slam({ releaseMm: 110 });
    expect(await players.view()).toMatchObject({ slam: { verdict: "low" }, probe: { takesSlam: true } });
    await players.send({ type: "thrown", player: "a" });
    expect(await players.view()).toMatchObject({ slam: null, probe: { held: true, throw: { verdict: "low" } } });
  });

  test("before the last game's result is confirmed", async () => {
    const { slam, players, page } = await aRigTable();
    await players.play({ do: "end", winner: "a" });
    await slam();
    expect(await page()).toContain("A slam was seen: Height OK.");
  });

  test("on a full disk, and it is saved once there is room", async () => {
    const { slam, players, page, store, pass } = await aRigTable();
    const full = vi.spyOn(store, "atomically").mockImplementation(() => {
      throw Object.assign(new Error("full"), { code: "ENOSPC" });
    });
    await slam({ releaseMm: 110 });
    expect(await page()).toMatch(/A slam was seen: Too low.*disk is full/);

    full.mockRestore();
    await pass(6000);

    expect(await players.view()).toMatchObject({ unsavedSlam: null, probe: { held: true } });
  });
});

describe("an unfinished read is never taken as final", () => {
  test("it goes on after an Espionage, and Done warns until the flips are put right", async () => {
    const { slam, players, pass, page, asShown, tables } = await aRigTable();
    await slam({ faceUp: FIVE, faceDown: ["alien"] });
    expect((await players.view()).probe).toMatchObject({ faceUp: [], unfinished: true });
    expect(await page()).toContain("only if just 0 pogs are face up");
    await players.play(SCULLY, { flips: await asShown() });
    await pass(1500);
    expect(await page()).toMatch(/The readers see 5 face up.*only if just 0 pogs are face up/);
    expect(tables.press(1, "done").ok).toBe(false);

    await players.send({ type: "flips", faceUp: 5 });

    expect((await players.view()).probe).toMatchObject({ faceUp: FIVE, unfinished: false });
    await players.done();
    expect((await players.view()).players.a).toMatchObject({ resolved: 6, dossier: 1 });
  });

  test("the console's Done waits for pogs that have not been seen", async () => {
    const { slam, pass, tables } = await aRigTable();
    await slam({ faceUp: ["alien"] });
    await pass(1500);
    expect(tables.press(1, "done").ok).toBe(false);
  });
});

describe("a throw that nobody made can be dismissed", () => {
  test("with the Probe that it opened, though it reads too low", async () => {
    const { slam, players, judge } = await aRigTable();
    await slam({ releaseMm: 110 });
    await players.send({ type: "not-a-probe" });
    expect(await players.view()).toMatchObject({ probe: null, cue: null, players: { a: { dossier: 6 } } });
    expect((await players.history()).at(-1)).toContain("(Too low) is dismissed");
    expect((await judge.json("/api/tables"))[0].lastVerdict).toBeNull();
  });

  test("leaving a Probe that a player opened ready for its real throw", async () => {
    const { slam, players } = await aRigTable();
    await players.probe("a");
    await slam({ releaseMm: 110 });
    await players.send({ type: "not-a-probe" });
    await slam();
    expect((await players.view()).probe).toMatchObject({ held: false, throw: { verdict: "legal" } });
  });

  test("but a second tap on one slam's button does not dismiss the Probe's own throw", async () => {
    const { slam, players } = await aRigTable();
    await slam();
    await slam();
    const tap = { type: "not-a-probe", slam: (await players.view()).slam.id };
    await players.send(tap);
    await players.send(tap);
    expect(await players.view()).toMatchObject({ slam: null, probe: { throw: { verdict: "legal" } } });
  });

  test("and one that a judge has ruled on is refused, not answered with ok", async () => {
    const { slam, players } = await aRigTable();
    await slam({ releaseMm: 110 });
    await players.judge.send({ type: "rule", ruling: "accident" });
    expect(await players.attempt({ type: "not-a-probe" })).toMatchObject({ status: 409 });
  });
});

describe("two-tag pogs are counted first and named afterwards", () => {
  async function withAWrongTag() {
    const table = await aRigTable();
    await table.slam();
    const [shown, hidden] = laidOut(
      pogsOf(table.sets.a, ["alien", "extra-turn"]).map((pog, at) => ({ pog, faceUp: at === 0 })),
    );
    table.rig.setTags(placedTags([shown, { ...hidden, shielding: 1 / 5.5 }]));
    await table.pass(1500);
    return table;
  }

  test("a face-down pog whose wrong tag answers is not named when the players correct the count", async () => {
    const { players, asShown, judge } = await withAWrongTag();
    const seen = [await players.view()];
    expect(seen[0].probe).toMatchObject({ namesHidden: true, faceUp: ["unidentified", "unidentified"] });
    await players.send({ type: "flips", faceUp: 1 });
    seen.push(await players.view());
    await players.done(await asShown());
    seen.push(await players.view(), await judge.json(`/api/matches/${players.match}`));
    // `kinds` is the event's own list of Mysteries, which is the same whatever lies on the mat.
    expect(JSON.stringify(seen, (key, value) => (key === "kinds" ? undefined : value))).not.toMatch(
      /extra.turn|alien/i,
    );
  });

  test("Done confirms the count, so a plain Probe is one tap and its Mysteries are named", async () => {
    const { slam, players, pass, asShown } = await aRigTable();
    await slam({ faceUp: ["alien", "gain-3"] });
    await pass(1500);
    await players.done(await asShown());
    expect((await players.view()).resolution.effects.map(({ mystery }) => mystery)).toEqual(["alien", "gain-3"]);
  });

  test("one-tag pogs on the tray are named at once", async () => {
    const { slam, lay, players, pass, organiser, id } = await aRigTable("one-tag");
    await organiser.post(`/api/rigs/${id}/assign`, { tray: 1 });
    await slam();
    await pass(2000);
    lay({ faceUp: ["alien"] });
    await pass(1500);
    expect((await players.view()).probe).toMatchObject({ namesHidden: false, faceUp: ["alien"] });
  });
});

test("no drawing of a good slam says that the sensor is offline", async () => {
  const { slam, pass, table, players, rigs, tables } = await aRigTable();
  const stream = await table(1).follow("/table/1");
  const byHand = [];
  rigs.onSlam(() => byHand.push(tables.view(tables.at(1)).probe.byHand));
  await slam({ faceUp: ["alien"] });
  await pass(1500);
  await players.done(1);
  await expect.poll(stream.text).toContain("The Probe ends.");
  expect([stream.text().includes("offline"), byHand]).toEqual([false, [false]]);
  stream.close();
});
