import { describe, expect, test } from "vitest";
import { HEADER } from "../rules/tournament/a-tournament.ts";
import { hallOf } from "../support/hall.ts";
import { aService } from "../support/service.ts";
import { playingAt } from "../support/table.ts";

const FOUR = ["Mulder", "Scully", "Doggett", "Reyes"];

async function aRound(players = FOUR) {
  const service = await aService();
  const hall = hallOf(service);
  await hall.register(players);
  await hall.startRound();
  const { id, names } = hall.open()[0];
  const version = () => service.event.state.tournament.matches.get(id).version;
  return {
    ...service,
    hall,
    id,
    names,
    players: playingAt(service.table(1)),
    ruling: playingAt(service.judge),
    slip: (fields: object) => service.judge.attempt({ type: "result", match: id, version: version(), ...fields }),
    row: (cells: string, more = {}) =>
      service.judge.attempt({
        type: "import-slips",
        text: `${HEADER},Not played\n1,${names.a},${names.b},${cells}`,
        ...more,
      }),
    audit: async () => (await service.judge.json("/api/tournament")).corrections,
  };
}

describe("more than two drawn games", () => {
  test("need a reason from a program, the boxes, a file and the players, and the audit keeps it", async () => {
    const { slip, row, players, judge, id, audit } = await aRound();
    const boxes = await judge.post("/results/slip", {
      id: "tap",
      type: "result",
      match: id,
      version: 0,
      wins: { a: 2 },
      draws: 3,
    });
    const answers = [
      await slip({ wins: { a: 2 }, draws: 3 }),
      await row("2,0,3,0,0,,"),
      await row("1,0,3,0,0,,open"),
      await players.attempt({ type: "report", by: "a", wins: { a: 2 }, draws: 3 }),
    ];

    for (const { reason } of answers)
      expect(reason).toContain("3 drawn games? If it is right, a judge must give a reason.");
    expect([boxes.status, await boxes.text()]).toEqual([409, expect.stringContaining("3 drawn games?")]);
    expect((await slip({ wins: { a: 2 }, draws: 3, reason: "Three Hurricanes" })).ok).toBe(true);
    expect(await audit()).toMatchObject([{ after: "2-0-3, Secrets 0 and 0", reason: "Three Hurricanes" }]);
  });

  test("need none if the table banked them, and two need none", async () => {
    const [banked, typed] = [await aRound(), await aRound()];
    for (const _ of [1, 2, 3]) banked.hall.bank(banked.id, { winner: null, secrets: 0, fullInvestigation: false });

    expect((await banked.slip({ wins: { a: 2 }, draws: 3 })).ok).toBe(true);
    expect((await typed.slip({ wins: { a: 2 }, draws: 2 })).ok).toBe(true);
  });
});

describe("a game loss that is not confirmed", () => {
  async function aLoss() {
    const round = await aRound();
    await round.ruling.send({ type: "game-loss", player: "b", reason: "Marked cards" });
    return round;
  }

  test("is overruled only with a reason, by a slip, a no-show or a file", async () => {
    const { slip, row, names, audit } = await aLoss();
    const answers = [
      await slip({ wins: { b: 2 } }),
      await slip({ type: "no-show", absent: "a" }),
      await row("0,2,0,0,0,,"),
    ];

    for (const { reason } of answers) expect(reason).toContain(`leaves out ${names.b}'s game loss`);
    expect((await slip({ wins: { b: 2 }, reason: "Appeal upheld" })).ok).toBe(true);
    expect((await audit()).at(-1)).toMatchObject({
      what: expect.stringContaining("overrules"),
      reason: "Appeal upheld",
    });
  });

  test("is flagged on the dashboard until it is banked", async () => {
    const { judge, ruling } = await aLoss();
    expect(await judge.text("/judge")).toContain("Game loss not confirmed");
    await ruling.send({ type: "bank" });
    expect(await judge.text("/judge")).not.toContain("Game loss not confirmed");
  });

  test("is no obstacle to a slip that includes it", async () => {
    expect((await (await aLoss()).slip({ wins: { a: 1, b: 2 } })).ok).toBe(true);
  });
});

test("the audit has a ruling's warning and game loss, and says which penalties were taken back", async () => {
  const { players, ruling, names, audit, judge } = await aRound();
  await ruling.send({ type: "game-loss", player: "b", reason: "Wrong table" });
  await ruling.send({ type: "undo" });
  await players.add("a");
  await players.probe("a");
  await ruling.send({ type: "rule", ruling: "intentional", shown: false });
  await players.done();
  await players.add("b");
  await players.probe("b");
  await ruling.send({ type: "rule", ruling: "intentional", shown: true });

  expect((await audit()).map(({ what, undoneBy, reason }) => [what, undoneBy, reason])).toEqual([
    [`Penalty: ${names.b} loses game 1.`, "Judge", "Wrong table"],
    [`Penalty: ${names.a} is warned in game 1.`, undefined, "An illegal throw, on purpose"],
    [`Penalty: ${names.b} loses game 1.`, undefined, "An illegal throw, on purpose"],
  ]);
  expect(await judge.text("/results")).toContain("Taken back by Judge");
});

test("the report's prize lists mark a collusion finding", async () => {
  const { organiser, hall, slip, names, guest } = await aRound(FOUR.slice(0, 2));
  await organiser.send({ type: "settings", rounds: 1 });
  await slip({ wins: { a: 2 }, secrets: { a: 5 } });
  await organiser.send({
    type: "collusion",
    a: hall.idOf(names.a),
    b: hall.idOf(names.b),
    findings: 0,
    reason: "Farmed",
  });

  expect(await guest.text("/api/export/report.html")).toContain(
    `Undefeated</h3><p>${names.a} (penalised for collusion)`,
  );
});

test("each question that undoes a no-show says so", async () => {
  const { slip, organiser, names } = await aRound();
  await slip({ type: "no-show", absent: "b" });
  const questions = (await organiser.text("/rounds")).match(/hx-confirm="[^"]*"/g);

  expect(questions.filter((one) => one.includes(`no-show of ${names.b}`))).toEqual(
    ["Pair the whole round again?", "Cancel the round?", "Unpair table 1?"].map((start) =>
      expect.stringContaining(start),
    ),
  );
});

test("a swap that makes rematches names them, and waits for an answer", async () => {
  const service = await aService();
  const hall = hallOf(service);
  await hall.register(FOUR);
  await hall.played("1,Mulder,Scully,2,0,0,3,0,,", "1,Doggett,Reyes,2,0,0,3,0,,");
  await hall.preview();
  const round = () => service.event.state.tournament.rounds[1];
  const { version } = round();
  const swap = { type: "swap", round: 2, version, a: hall.idOf("Doggett"), b: hall.idOf("Scully") };
  const question = await (await service.organiser.post("/rounds/seats", swap)).text();

  expect(question).toMatch(/That makes a rematch of (Mulder and Scully|Scully and Mulder) and a rematch of/);
  expect(round().version).toBe(version);
});

test("an earlier round's tab leaves out this round's slips, and its match does not lead to this round's table", async () => {
  const { hall, judge, id: earlier } = await aRound();
  for (const { id } of hall.open()) await judge.send({ type: "result", match: id, version: 0, wins: { a: 2 } });
  await hall.startRound();

  expect((await judge.text("/results")).match(/data-owed/g)).toHaveLength(2);
  expect((await judge.text("/results?round=1")).match(/data-owed/g)).toBeNull();
  expect(await judge.text(`/matches/${earlier}`)).not.toContain('href="/table/1"');
  expect(await judge.text(`/matches/${hall.open()[0].id}`)).toContain('href="/table/1"');
});

test("extra time that two judges give at once counts once", async () => {
  const { judge, judgeNamed, id, hall, organiser } = await aRound();
  await organiser.send({ type: "clock", round: 1, action: "start" });
  const tap = { type: "extend-clock", match: id, minutes: 3, from: 0 };
  const answers = await Promise.all([judge, judgeNamed("Skinner")].map((one) => one.attempt(tap)));

  expect(answers.flatMap(({ reason }) => reason ?? [])).toEqual([
    expect.stringContaining("just been set to 3 minutes"),
  ]);
  expect(hall.open()[0].extraMinutes).toBe(3);
  for (const page of ["results", "matches"]) expect(await judge.text(`/${page}/${id}`)).toContain("minutes=3 from=3");
});

test("a call that is passed on waits for another judge, whom a late second tap does not unseat", async () => {
  const { players, ruling, judge, judgeNamed, id } = await aRound();
  const pass = { type: "pass-call", from: "Judge" };
  await players.send({ type: "call-judge" });
  await ruling.send({ type: "take-call" });
  expect((await players.attempt(pass)).status).toBe(403);
  await ruling.send(pass);
  await judgeNamed("Skinner").send({ type: "take-call", match: id });

  expect((await ruling.attempt(pass)).reason).toBe("Skinner has this call now.");
  expect(await judge.json("/api/calls")).toMatchObject([{ takenBy: "Skinner" }]);
});
