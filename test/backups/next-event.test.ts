import { describe, expect, test } from "vitest";
import { WALL_CODE } from "../../src/http/gate.ts";
import { entriesIn } from "../../src/store/entries.ts";
import { hallOf } from "../support/hall.ts";
import { aPhone } from "../support/phone.ts";
import { aPublicService, aService } from "../support/service.ts";
import { aPageTap, artAt, aTinyJpeg, customise, fillDisk, formatOf, loseArt } from "./a-format.ts";

const start = async ({ organiser }, fields) => {
  const reply = await organiser.post("/api/events", { name: "Spring", ...fields });
  return { status: reply.status, ...(await reply.json()) };
};
const eventCount = async ({ organiser }) => (await organiser.json("/api/events")).length;

describe("a new event like an earlier one", () => {
  test("takes its whole format in one entry, but not its name, date, place or players", async () => {
    const service = await aService();
    const art = await customise(service);
    await hallOf(service).played("1,Mulder,Scully,2,0,0,3,0,,");
    const format = await formatOf(service);

    expect(await start(service, { like: 1 })).toEqual({ status: 200, ok: true, id: 2 });
    const { settings, players, ahead, rounds } = service.event.state.tournament;
    expect(settings).toMatchObject({ name: "Spring", date: null, place: "", rounds: 5, places: 24, circle: false });
    expect([players.size, ahead.size, rounds]).toEqual([0, 0, []]);
    expect([await formatOf(service), await artAt(service, art)]).toEqual([format, aTinyJpeg(1)]);
    const [first] = [...entriesIn(service.store.database, 2)];
    expect(first.facts.map(({ area }) => area)).toEqual(["tournament", "catalogue", "desk"]);
    await expect.poll(() => service.event.state.tournament.hall.setSize).toBe(32);
  });

  test("may be like one that is not running, and without `like` starts from the defaults", async () => {
    const service = await aService();
    const defaults = await formatOf(service);
    await customise(service);
    const custom = await formatOf(service);

    await start(service, {});
    expect(await formatOf(service)).toEqual(defaults);
    await start(service, { like: 1, date: "2027-03-14", place: "The attic" });
    expect(await formatOf(service)).toEqual(custom);
    expect((await service.organiser.json("/api/events"))[0]).toMatchObject({ date: "2027-03-14", place: "The attic" });
  });

  test("leaves the earlier event whole, and both come back with their pictures on another machine", async () => {
    const [service, spare] = [await aService(), await aService()];
    const art = await customise(service);
    const format = await formatOf(service);
    await start(service, { like: 1 });
    await service.organiser.post("/api/catalogue/cards/scully/art/remove");
    await start(service, { like: 1 });

    const backup = Buffer.from(await (await service.organiser.get("/api/backup")).arrayBuffer());
    const { name } = await (await spare.organiser.post("/api/backups/upload", backup)).json();
    await spare.organiser.post(`/api/backups/${name}/restore`);
    expect([await formatOf(spare), await artAt(spare, art, "preview")]).toEqual([format, aTinyJpeg(2)]);
    await spare.organiser.post("/api/events/2/open");
    expect(await artAt(spare, art)).toBe(404);
    await spare.organiser.post("/api/events/1/open");
    expect(await formatOf(spare)).toEqual(format);
  });

  test("has a picture that was missing from the disk, once its file is back", async () => {
    const service = await aService();
    const art = await customise(service);
    const putBack = loseArt(service);
    await start(service, { like: 1 });
    putBack();

    expect(await artAt(service, art)).toEqual(aTinyJpeg(1));
  });

  test("is not opened by bad input", async () => {
    const service = await aService();
    const bad = [{ like: 7 }, { like: "last" }, { like: 1.5 }, { players: true }, { like: 1, date: "2027-02-30" }];
    const statuses = [];
    for (const fields of [...bad, { like: 1, name: " " }]) statuses.push((await start(service, fields)).status);

    expect(statuses).toEqual([404, 400, 400, 400, 400, 400]);
    expect([service.event.id, await eventCount(service)]).toEqual([1, 1]);
  });

  test("is not half made when the disk fills, also after a restart", async () => {
    const first = await aService();
    await customise(first);
    const files = first.store.records("file").all().length;
    await expect.poll(() => first.event.state.tournament.hall.setSize).toBe(32);
    fillDisk(first);

    expect(await start(first, { like: 1 })).toMatchObject({ status: 507 });
    expect([first.event.id, first.store.records("file").all().length]).toEqual([1, files]);
    await first.stop();
    const second = await aService({ dataDir: first.dataDir });
    expect(await second.organiser.json("/api/events")).toMatchObject([{ id: 1, name: "Winter", running: true }]);
  });

  test("is made once by two pages that tap together, and by a resend after a restart", async () => {
    const first = await aService();
    const taps = [1, 2].map(() => aPageTap(first, "/api/events", { name: "Spring", like: 1 }));
    const replies = await Promise.all(taps.map((tap) => tap()));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    await first.stop();

    const second = await aService({ dataDir: first.dataDir });
    for (const tap of taps) await tap(second.organiser.address);
    expect((await second.organiser.json("/api/events")).map(({ id }) => id)).toEqual([2]);
  });
});

describe("players who are brought along", () => {
  async function anEvening() {
    const service = await aService();
    const hall = hallOf(service);
    await service.organiser.send({
      type: "register",
      players: [{ name: "Mulder", table: 3, substitute: true }, { name: "Scully" }, { name: "Skinner", house: true }],
    });
    const [mulder, scully] = [await aPhone(service.guest.address), await aPhone(service.guest.address)];
    await mulder.send({ type: "claim", player: hall.idOf("Mulder") });
    await scully.send({ type: "claim", player: hall.idOf("Scully") });
    return { service, hall, mulder, scully };
  }
  const names = (...phones) => Promise.all(phones.map(async (phone) => (await phone.me())?.name));
  const reset = async ({ organiser }, player) =>
    expect((await organiser.attempt({ type: "reset-claim", player, version: 1 })).ok).toBe(true);
  const expected = ({ event }, name) => [...event.state.tournament.ahead.values()].find((one) => one.name === name);

  test("are expected, keep their phones and their needs, and leave decks, drops and results behind", async () => {
    const { service, hall, mulder, scully } = await anEvening();
    await mulder.post("/api/me/list", "60 Island");
    await hall.played("1,Mulder,Scully,2,0,0,3,0,,");
    await service.organiser.send({ type: "drop", player: hall.idOf("Scully") });
    expect(service.event.state.desk.checks.size).toBe(1);
    await start(service, { like: 1, players: true });

    const { tournament, desk } = service.event.state;
    expect([...tournament.ahead.values()]).toMatchObject([
      { name: "Mulder", ahead: "expected", table: 3, substitute: true },
      { name: "Scully", ahead: "expected", dropped: false },
      { name: "Skinner", ahead: "expected", house: true },
    ]);
    expect([tournament.players.size, tournament.matches.size, desk.checks.size]).toEqual([0, 0, 0]);
    expect(await names(mulder, scully)).toEqual(["Mulder", "Scully"]);
    await service.stop();
    mulder.turnTo((await aService({ dataDir: service.dataDir })).guest.address);
    expect(await names(mulder)).toEqual(["Mulder"]);
  });

  test("are told which event they have a place in, and why their old pages have gone", async () => {
    const { service, hall, mulder } = await anEvening();
    await hall.played("1,Mulder,Scully,2,0,0,3,0,,");
    const total = `/standings/${hall.idOf("Mulder")}`;
    await start(service, { like: 1, players: true });

    expect(await mulder.text("/me")).toMatch(/You have a place.<\/h2><p class="wrap">Spring</);
    for (const path of [total, `${total}/case-file`]) expect(await mulder.text(path)).toContain("an earlier event");
  });

  test("are let in at a public address, but check in only after scanning the wall again", async () => {
    const service = await aPublicService();
    await hallOf(service).register(["Mulder"]);
    const phone = await aPhone(service.guest.address);
    await phone.scan(service.wall);
    await phone.send({ type: "claim", player: hallOf(service).idOf("Mulder") });
    await start(service, { like: 1, players: true });

    expect([await names(phone), (await phone.attempt({ type: "arrive" })).ok]).toEqual([["Mulder"], false]);
    await phone.scan(service.links.ensure(WALL_CODE));
    await phone.send({ type: "arrive" });
    expect(service.event.state.tournament.players.size).toBe(1);
  });

  test("can be reset in the new event without a change to the earlier one", async () => {
    const { service, hall, mulder } = await anEvening();
    await mulder.post("/api/me/list", "60 Island");
    await start(service, { like: 1, players: true });
    await reset(service, expected(service, "Mulder").id);
    expect(await names(mulder)).toEqual([undefined]);

    await service.organiser.post("/api/events/1/open");
    expect(await names(mulder)).toEqual(["Mulder"]);
    expect(service.event.state.desk.checks.get(hall.idOf("Mulder")).deck).not.toBeNull();
  });

  test("do not get back a phone that a later event took the name from, or gave another name", async () => {
    const { service, mulder, scully } = await anEvening();
    await start(service, { like: 1, players: true });
    await reset(service, expected(service, "Mulder").id);
    await start(service, { like: 1, players: true });
    expect(await names(mulder, scully)).toEqual([undefined, "Scully"]);

    await start(service, {});
    await hallOf(service).register(["Doggett"]);
    await scully.send({ type: "claim", player: hallOf(service).idOf("Doggett") });
    await start(service, { like: 1, players: true });
    expect(await names(scully)).toEqual([undefined]);
  });

  test("do not get back a phone that was reset after the backup which was restored", async () => {
    const { service, hall, mulder, scully } = await anEvening();
    const lost = hall.idOf("Mulder");
    await start(service, {});
    const backup = service.backups.make("on-demand");
    await service.organiser.post("/api/events/1/open");
    await reset(service, lost);
    await service.organiser.post(`/api/backups/${backup}/restore`);

    await start(service, { like: 1, players: true });
    expect(await names(mulder, scully)).toEqual([undefined, "Scully"]);
  });

  test("give their phones to nobody else when a restore undoes the new event", async () => {
    const { service, mulder, scully } = await anEvening();
    const backup = service.backups.make("on-demand");
    await start(service, { like: 1, players: true });
    await service.organiser.post(`/api/backups/${backup}/restore`);
    await start(service, {});
    await hallOf(service).register(["Krycek", "Spender"]);

    expect(await names(mulder, scully)).toEqual([undefined, undefined]);
  });
});

test("Circle of Truth, when it is off, is only in the organiser's menu, and its games are kept", async () => {
  const { organiser, judge, guest } = await aService();
  const phone = await aPhone(guest.address);
  const { id } = await phone.post("/api/circle/games", { mode: "screen" });
  const offered = () =>
    Promise.all([guest, judge, organiser].map(async (one) => /href="\/circle/.test(await one.text("/me"))));

  expect(await offered()).toEqual([true, true, true]);
  await organiser.send({ type: "settings", circle: false });
  expect(await offered()).toEqual([false, false, true]);
  expect((await phone.get(`/api/circle/games/${id}`)).status).toBe(200);
});
