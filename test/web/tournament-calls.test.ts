import { expect, test, vi } from "vitest";
import { HEADER, numbered } from "../rules/tournament/a-tournament.ts";
import { TestClock } from "../support/clock.ts";
import { aService } from "../support/service.ts";

const MINUTE = 60_000;
const record = (service) => service.organiser.json("/api/tournament");

async function inRoundOne(players: number, options = {}) {
  const service = await aService(options);
  await service.organiser.post("/api/players", numbered(players).join("\n"));
  await service.organiser.send({ type: "pair", round: 1 });
  await service.organiser.send({ type: "publish", round: 1, version: 1 });
  return service;
}

async function restart(service, options = {}) {
  await service.stop();
  return aService({ dataDir: service.dataDir, ...options });
}

test("a pair or a result sent twice, at once or after a restart, has one effect", async () => {
  const first = await inRoundOne(4);
  const [one, other] = (await record(first)).matches;
  const result = (match) => ({ type: "result", match: match.id, version: 0, wins: { a: 2, b: 0 }, secrets: { a: 5 } });
  const twice = async (command) =>
    (await Promise.all([first.organiser.attempt(command), first.organiser.attempt(command)]))
      .map(({ status }) => status)
      .sort();
  await first.judge.send({ ...result(other), id: "slip" });

  expect(await twice(result(one))).toEqual([200, 409]);
  expect(await twice({ type: "pair", round: 2 })).toEqual([200, 409]);

  const before = await record(first);
  const second = await restart(first);

  expect(await second.judge.attempt({ ...result(other), id: "slip" })).toMatchObject({ repeated: true });
  expect((await second.judge.attempt(result(one))).status).toBe(409);
  expect((await second.organiser.attempt({ type: "pair", round: 2 })).status).toBe(409);
  expect(await record(second)).toEqual(before);
});

test("after a result, a drop and a restart, each active player is paired once", async () => {
  const first = await inRoundOne(6);
  for (const { id } of (await record(first)).matches) {
    await first.judge.send({ type: "result", match: id, version: 0, wins: { a: 2, b: 1 } });
  }
  await first.organiser.send({ type: "drop", player: "p3" });
  const second = await restart(first);
  await second.organiser.send({ type: "pair", round: 2 });
  const { pairings } = (await record(second)).rounds[1];

  expect(pairings.flatMap(({ a, b }) => [a, b ?? "bye"]).sort()).toEqual(["bye", "p1", "p2", "p4", "p5", "p6"]);
});

test("the clock ignores a jump of the date, runs through a restart, and asks after a power cut", async () => {
  const clock = new TestClock();
  const first = await inRoundOne(2, { clock, bootId: "one" });
  await first.organiser.send({ type: "clock", round: 1, action: "start" });
  clock.advance(MINUTE);
  clock.date -= 24 * 60 * MINUTE;
  await first.stop();
  clock.advance(2 * MINUTE);
  const second = await aService({ dataDir: first.dataDir, clock, bootId: "one" });

  expect((await record(second)).clock).toEqual({ remainingMs: 47 * MINUTE, running: true, unconfirmed: false });

  const third = await restart(second, { clock: new TestClock(), bootId: "two" });

  expect((await record(third)).clock).toEqual({ remainingMs: 47 * MINUTE, running: true, unconfirmed: true });
  expect(await third.organiser.text("/organiser")).toContain("The time is right");

  await third.organiser.send({ type: "set-clock", round: 1, minutes: 44.5 });

  expect((await record(third)).clock).toEqual({ remainingMs: 44.5 * MINUTE, running: true, unconfirmed: false });
});

test("a pair command that names no rig tables uses the service's", async () => {
  const service = await aService();
  vi.spyOn(service.rigs, "tables").mockReturnValue([7]);
  service.changes.announce("rigs");
  await service.organiser.post("/api/players", numbered(4).join("\n"));
  await service.organiser.send({ type: "pair", round: 1 });

  expect((await record(service)).rounds[0].pairings).toMatchObject([
    { table: 1, rig: false },
    { table: 7, rig: true },
  ]);
  expect(await service.organiser.text("/organiser")).toContain("Table 7&#39;s rig: ");
});

test("each role reaches only its own pages and commands, and a judge sees no preview", async () => {
  const service = await inRoundOne(4);
  const [mine, theirs] = (await record(service)).matches;
  const statuses = (path) =>
    Promise.all(
      [service.guest, service.table(1), service.judge, service.organiser].map(
        async (who) => (await who.get(path)).status,
      ),
    );

  for (const path of ["/organiser", "/settings", "/players", "/rounds"])
    expect(await statuses(path)).toEqual([401, 403, 403, 200]);
  for (const path of ["/results", `/results/${mine.id}`, "/api/tournament"])
    expect(await statuses(path)).toEqual([401, 403, 200, 200]);
  expect((await service.table(1).attempt({ type: "time-called", match: mine.id })).reason).toContain("still has time");
  await service.organiser.send({ type: "set-clock", round: 1, minutes: 0 });
  await service.table(1).send({ type: "play", match: mine.id, version: 0, step: { do: "end", winner: null } });
  expect((await service.table(1).attempt({ type: "time-called", match: mine.id })).reason).toContain(
    "confirm it first",
  );
  await service.table(1).send({ type: "bank", match: mine.id, version: 1 });
  expect((await service.table(1).attempt({ type: "time-called", match: mine.id })).status).toBe(200);
  expect((await service.table(1).attempt({ type: "time-called", match: theirs.id })).status).toBe(403);
  expect((await service.table(1).attempt({ type: "extend-clock", match: mine.id, minutes: 3 })).status).toBe(403);
  expect((await service.judge.attempt({ type: "collusion", a: "p1", b: "p2", findings: 0, reason: "x" })).status).toBe(
    403,
  );
  expect(await service.judge.text("/results")).not.toContain("Collusion");

  await service.organiser.send({ type: "pair", round: 1, version: 2, discard: 1 });
  expect(await service.judge.json("/api/tournament")).toMatchObject({ rounds: [], matches: [] });
});

test("a list of players registers the new names and reports the duplicates by line", async () => {
  const { organiser } = await aService();
  await organiser.post("/api/players", "Mulder");

  expect(await (await organiser.post("/api/players", "Scully\nMULDER\nscully")).json()).toMatchObject({
    registered: [{ name: "Scully" }],
    duplicates: [
      { line: 2, name: "MULDER" },
      { line: 3, name: "scully" },
    ],
  });
});

test("a file of slips with one bad row changes nothing, and once mended builds the event", async () => {
  const service = await aService();
  const rows = [HEADER, "1,Mulder,Scully,2,0,0,3,0,", "1,Reyes,Doggett,1,1,0,0,0,"].join("\n");

  expect((await (await service.organiser.post("/api/slips", rows)).json()).reason).toContain("line 3");
  expect((await record(service)).players).toEqual([]);
  expect(await (await service.organiser.post("/api/slips", `${rows}Reyes`)).json()).toMatchObject({ results: 2 });
  expect((await record(service)).completeRounds).toBe(1);
});

async function withAGameInProgress() {
  const service = await inRoundOne(6);
  const { matches, rounds } = await record(service);
  await service.judge.send({ type: "play", match: matches[0].id, version: 0, step: { do: "add", player: "a" } });
  return { ...service, pairings: rounds[0].pairings, names: matches[0].names };
}

test.each(["swap", "unpair", "pair", "cancel-round"])(
  "%s abandons a game in progress only when told to",
  async (type) => {
    const { organiser, pairings } = await withAGameInProgress();
    const players = { swap: { a: pairings[0].a, b: pairings[1].a }, unpair: { player: pairings[0].a } }[type];
    const command = { type, round: 1, version: 2, ...players };
    const refused = await organiser.attempt(command);

    expect(refused.status).toBe(409);
    expect(refused.reason).toContain("game in progress at table 1");
    expect((await organiser.attempt({ ...command, abandon: true })).status).toBe(200);
  },
);

test("a game in progress holds up neither a swap at other tables nor its own move", async () => {
  const { organiser, pairings } = await withAGameInProgress();
  const swap = await organiser.attempt({ type: "swap", round: 1, version: 2, a: pairings[1].a, b: pairings[2].a });
  const move = await organiser.attempt({ type: "move-match", round: 1, version: 3, from: 1, to: 9 });

  expect([swap.status, move.status]).toEqual([200, 200]);
});

test("an open row's games are not imported under a game in progress, which may be one of them", async () => {
  const { organiser, names } = await withAGameInProgress();
  const text = `${HEADER},Not played\n1,${names.a},${names.b},1,0,0,4,0,,open`;

  expect((await organiser.attempt({ type: "import-slips", text })).reason).toContain("count twice");
});
