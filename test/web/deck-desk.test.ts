import { expect, test } from "vitest";
import { LEGAL_LIST, POOL } from "../rules/decks/lists.ts";
import { hallOf } from "../support/hall.ts";
import { aService } from "../support/service.ts";
import { aWorkbook } from "../support/workbook.ts";

async function aDesk() {
  const service = await aService();
  const hall = hallOf(service);
  await hall.register(["Byers", "Langly"]);
  const deck = async () => (await service.judge.json("/api/decks")).find(({ name }) => name === "Byers");
  return { ...service, hall, deck, player: hall.idOf("Byers") };
}

test("a legal list settles three ticks, and the spoken reminder finishes the check", async () => {
  const { judge, player, deck } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, LEGAL_LIST);
  expect(await deck()).toMatchObject({
    status: "waiting",
    ticks: { pac: true, xFiles: true, bans: true, sideboard: false },
  });

  await judge.send({ type: "tick-deck", player, ticks: { sideboard: true } });
  expect(await deck()).toMatchObject({ status: "checked", report: { main: 60, sideboard: 15, problems: [] } });
});

test("a deck's workbook is held to a small size, even from the organiser", async () => {
  const { organiser, player } = await aDesk();
  const workbook = await aWorkbook(Array.from({ length: 3000 }, () => [1, "Atog"]));
  expect(await (await organiser.post(`/api/decks/${player}/list`, workbook)).text()).toMatch(/more than 0.1 MB/);
});

test("a list that is sent as a command meets the limits of one that is read", async () => {
  const { judge, player } = await aDesk();
  const list = (lines: number, name: string, notes: string[] = []) =>
    judge.attempt({
      type: "list-deck",
      player,
      deck: { entries: Array(lines).fill({ count: 1, name, zone: "main" }), notes },
    });

  expect(await list(400, "Gloom")).toMatchObject({ status: 200 });
  expect(await list(401, "Gloom")).toMatchObject({ status: 400, reason: expect.stringContaining("400") });
  for (const name of ["x".repeat(150), "ﷺ".repeat(10)]) {
    expect(await list(200, name)).toMatchObject({ status: 400, reason: expect.stringContaining("25 kB") });
  }
  expect(await list(1, "Gloom", Array(200).fill("x".repeat(200)))).toMatchObject({ status: 400 });
});

test("a judge's tick stands in for X-Files Cards missing from the list, but never for a banned card", async () => {
  const { judge, player, deck } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, "59 Swamp\n1 Karakas");
  await judge.send({ type: "tick-deck", player, ticks: { xFiles: true, bans: true, sideboard: true } });

  expect(await deck()).toMatchObject({ status: "problems", report: { problems: [{ rule: "banned" }] } });
});

test("ticks that came from a list follow the bans, the X-Files Cards and the list itself", async () => {
  const { judge, organiser, player, deck } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, LEGAL_LIST);
  await judge.send({ type: "tick-deck", player, ticks: { sideboard: true } });
  await organiser.post("/api/decks/lists", { banned: "Gloom", restricted: "" });
  expect((await deck()).ticks).toEqual({ pac: true, xFiles: true, bans: false, sideboard: true });
  expect(await organiser.text("/organiser")).toContain("2 decks still to check");

  await organiser.post("/api/decks/lists/reset");
  expect(await deck()).toMatchObject({ status: "checked" });
  await organiser.send({ type: "remove-card", card: "scully" });
  expect(await deck()).toMatchObject({ status: "problems", ticks: { xFiles: false } });

  await judge.send({ type: "tick-deck", player, ticks: { xFiles: true } });
  await judge.send({ type: "list-deck", player, deck: null });
  expect((await deck()).ticks).toEqual({ pac: false, xFiles: true, bans: false, sideboard: true });
});

test.each([
  ["a misspelt ban", `2 Time Vaults\n${LEGAL_LIST}`, { pac: false, xFiles: true, bans: false }],
  ["an unmarked sideboard", LEGAL_LIST.replace("\nSideboard\n", ""), { pac: false, xFiles: false, bans: false }],
])("a list with %s gets no tick on a guess", async (_, list, ticks) => {
  const { judge, player, deck } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, list);
  expect((await deck()).ticks).toMatchObject(ticks);
});

test("a loaded pool replaces the built-in one, which can be added to it", async () => {
  const { organiser } = await aDesk();
  expect(await (await organiser.post("/api/decks/pool", "Arena Promo")).json()).toEqual({ cards: 1 });
  expect(await (await organiser.post("/api/decks/pool/built-in")).json()).toEqual({ cards: 989 });
});

test("a deck with problems is paired like any other", async () => {
  const { judge, player, hall } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, "4 Time Vault");
  await hall.startRound();

  expect(Object.values(hall.open()[0].names).sort()).toEqual(["Byers", "Langly"]);
});

test("lists already handed in are checked again when the bans or the pool change, and all survives a restart", async () => {
  const { judge, organiser, player, deck, stop, dataDir } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, LEGAL_LIST);
  await organiser.post("/api/decks/lists", { banned: "gloom\n\n", restricted: "" });
  await organiser.post("/api/decks/pool", POOL.filter((name) => name !== "Su-Chi").join("\n"));
  const before = await deck();
  expect(before.report.problems.map(({ rule, card }) => `${rule} ${card}`)).toEqual([
    "banned Gloom",
    "not-in-pool Su-Chi",
  ]);

  await stop();
  const again = await aService({ dataDir });
  expect(await again.judge.json("/api/decks")).toContainEqual(before);

  await again.organiser.post("/api/decks/pool/empty");
  await again.organiser.post("/api/decks/lists/reset");
  expect((await again.judge.json("/api/decks"))[0].report).toMatchObject({
    problems: [],
    notes: [],
  });
});

test("one bad file among several leaves the pool as it was, and is named", async () => {
  const { organiser } = await aDesk();
  const form = new FormData();
  form.append("file", new File(["Atog"], "good.txt"));
  form.append("file", new File(['{"data":'], "ARN.json"));

  expect(await (await organiser.post("/api/decks/pool", form)).json()).toEqual({
    ok: false,
    reason: expect.stringMatching(/^the file ARN.json: this is not valid JSON. Look for a comma/),
  });
  expect(await organiser.text("/decks")).toContain("The pool holds 988 cards");
});

test("a list that cannot be read keeps the one before it", async () => {
  const { judge, player, deck } = await aDesk();
  await judge.post(`/api/decks/${player}/list`, LEGAL_LIST);

  expect((await judge.post(`/api/decks/${player}/list`, "-4 Gloom")).status).toBe(400);
  expect((await judge.post("/api/decks/nobody/list", LEGAL_LIST)).status).toBe(404);
  expect((await deck()).report.main).toBe(60);
});

test("Add to the pool keeps the built-in cards, but brings none back that were replaced", async () => {
  const { organiser } = await aDesk();
  const add = async (name, query = "") => (await (await organiser.post(`/api/decks/pool${query}`, name)).json()).cards;
  expect(await organiser.text("/decks/format")).toContain('hx-post="/api/decks/pool?keep"');
  expect(await add("Arena Promo", "?keep")).toBe(989);
  await organiser.post("/api/decks/pool/empty");
  expect([await add("Atog"), await add("Gloom", "?keep")]).toEqual([1, 2]);
});

test("Tick all four is not offered for a 59-card list, and a page that did not show that list cannot send it", async () => {
  const { judge, player, deck } = await aDesk();
  const [, version] = /id="tick-all".*?data-version="(\w+)"/.exec(await judge.text(`/decks/${player}`));
  await judge.post(`/api/decks/${player}/list`, "4 Mulder\n55 Swamp");
  const late = await judge.get("/api/commands", {
    method: "POST",
    headers: { authorization: `Bearer ${judge.token}`, "content-type": "application/json", "edited-version": version },
    body: JSON.stringify({ id: "1", type: "tick-deck", player, ticks: { pac: true } }),
  });

  expect(await judge.text(`/decks/${player}`)).not.toContain("Tick all four");
  expect([late.status, (await deck()).ticks.pac]).toEqual([409, false]);
});

test("players reach no deck, and judges cannot change the format", async () => {
  const { guest, table, judge, player } = await aDesk();
  for (const [caller, status] of [
    [guest, 401],
    [table(1), 403],
  ] as const) {
    for (const path of ["/decks", "/decks?live", `/decks/${player}`, "/api/decks"])
      expect((await caller.get(path)).status).toBe(status);
    for (const path of ["check", `${player}/list`, `${player}/spice`])
      expect((await caller.post(`/api/decks/${path}`)).status).toBe(status);
    expect((await caller.attempt({ type: "tick-deck", player, ticks: {} })).status).toBe(status);
  }
  for (const path of ["lists", "lists/reset", "pool", "pool/empty"])
    expect((await judge.post(`/api/decks/${path}`)).status).toBe(403);
  expect((await judge.get("/decks/format")).status).toBe(403);
  expect((await judge.attempt({ type: "set-card-lists", banned: [], restricted: [] })).status).toBe(403);
});
