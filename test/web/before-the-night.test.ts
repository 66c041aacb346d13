import { describe, expect, test } from "vitest";
import { pick, seededRandom } from "../../src/common/random.ts";
import { WALL_CODE } from "../../src/http/gate.ts";
import { placesLeft, playersWhoAre } from "../../src/rules/tournament/places.ts";
import { everyoneListed } from "../../src/rules/tournament/state.ts";
import { hallOf, registered } from "../support/hall.ts";
import { aPhone } from "../support/phone.ts";
import { aPublicService, PUBLIC_URL } from "../support/service.ts";

async function anEvent(settings = {}) {
  const service = await aPublicService();
  const { organiser, event } = service;
  await organiser.send({ type: "settings", ...settings });
  await organiser.send({ type: "registration", open: true });
  async function phoneVia(link, name?: string) {
    const phone = await aPhone(service.guest.address);
    await phone.scan(link);
    if (name) await phone.send({ type: "sign-up", name });
    return phone;
  }
  const state = () => event.state.tournament;
  const idOf = (name) => everyoneListed(state()).find((player) => player.name === name).id;
  return {
    ...service,
    state,
    idOf,
    hall: hallOf(service),
    atHome: (name?: string) => phoneVia(service.invitation, name),
    atVenue: (name?: string) => phoneVia(service.links.ensure(WALL_CODE), name),
    tell: (type, name) => organiser.send({ type, player: idOf(name) }),
    who: (ahead) => playersWhoAre(state(), ahead).map(({ name }) => name),
    here: () => registered(organiser),
  };
}

const refused = (words: string) => ({ status: 409, reason: expect.stringContaining(words) });

describe("the invitation", () => {
  test("shows the date, the place, the places left, the deck rules and the lesson", async () => {
    const { atHome } = await anEvent({ name: "Roswell Open", date: "2027-03-14", place: "<The Basement>", places: 8 });
    const page = await (await atHome()).text("/invitation");
    for (const words of ["Roswell Open", "Sunday 14 March 2027", "&lt;The Basement&gt;", "8 places left"]) {
      expect(page).toContain(words);
    }
    for (const words of ["60 cards or more", "Karakas", "Black Lotus", "Field and Dossier"])
      expect(page).toContain(words);
  });

  test("leaves out what is not set, and has no form while registration is closed", async () => {
    const { atHome, organiser } = await anEvent();
    const phone = await atHome();
    expect(await phone.text("/invitation")).not.toMatch(/When<|Where<|places? left|null|undefined/);
    await organiser.send({ type: "registration", open: false });
    expect(await phone.text("/invitation")).toContain("Sign-up is not open");
    expect(await phone.text("/invitation")).not.toContain("<form");
    expect(await organiser.text("/links")).toContain("Open registration");
  });

  test("tells someone who has signed up, who can then hand in a deck that is kept for the night", async () => {
    const { atHome, wall } = await anEvent();
    const phone = await atHome("Mulder");
    expect(await phone.text("/invitation")).toMatch(/You are signed up, Agent Mulder.*You have a place.*href="\/me"/);
    expect(await phone.post("/api/me/list", "60 Swamp\n")).toMatchObject({ status: 200, main: 60 });
    await phone.scan(wall);
    await phone.send({ type: "arrive" });
    expect(await phone.me()).toMatchObject({ ahead: null, deck: { list: { entries: [{ name: "Swamp" }] } } });
  });
});

describe("an expected player", () => {
  test("checks in only after scanning the wall, and a second tap changes nothing", async () => {
    const { atHome, atVenue, wall, here } = await anEvent();
    const phone = await atHome("Mulder");
    await atVenue("Scully");
    expect(await phone.attempt({ type: "arrive" })).toMatchObject(refused("scan the code on the wall"));
    expect(await phone.text("/me")).toContain("scan the code on the wall");
    expect(await here()).toEqual(["Scully"]);
    expect(await phone.scan(wall)).toContain('id="arrive"');
    await phone.send({ type: "arrive" });
    await phone.send({ type: "arrive" });
    expect(await here()).toEqual(["Scully", "Mulder"]);
  });

  test("is asked by the wall to check in, whether or not registration is open", async () => {
    const { atHome, organiser, tell } = await anEvent();
    await atHome("Mulder");
    expect(await organiser.text("/wall")).toContain("Check in or register");
    await organiser.send({ type: "registration", open: false });
    expect(await organiser.text("/wall")).toContain("Check in here");
    expect(await organiser.text("/decks")).toContain("once they are at the event");
    await tell("check-in", "Mulder");
    expect(await organiser.text("/wall")).not.toContain("Check in");
  });

  test("keeps I'm here after the scan, though My page is still open from home", async () => {
    const { atHome, atVenue, wall } = await anEvent();
    const phone = await atHome("Mulder");
    await phone.follow("/me");
    await phone.scan(wall);
    const heard = await phone.follow("/me");
    await atVenue("Scully");
    await phone.send({ type: "name-my-deck", title: "Swamp Gas" });
    await expect.poll(heard).toContain("Swamp Gas");
    expect(heard()).toContain("I&#39;m here");
    expect(heard()).not.toContain("scan the code on the wall");
  });

  test("who never comes is on no page or export of the event, and has no vote", async () => {
    const { atHome, hall, organiser, idOf, wall } = await anEvent({ rounds: 1 });
    const phone = await atHome("Samantha");
    await phone.post("/api/me/list", "60 Swamp\n");
    await hall.register(["Mulder", "Scully"]);
    await organiser.post(`/api/decks/${idOf("Mulder")}/list`, "60 Swamp\n");
    expect(await organiser.text("/organiser")).toMatch(
      /2 players ·.*1 expected player has not checked in.*2 decks still/,
    );
    await hall.startRound();
    await phone.scan(wall);
    expect(await phone.attempt({ type: "arrive" })).toMatchObject(refused("check-in has closed"));
    await hall.played("1,Mulder,Scully,2,0,0,3,0,,");
    await organiser.send({ type: "gallery", stage: "voting" });
    expect(await phone.attempt({ type: "vote", choice: idOf("Mulder") })).toMatchObject(refused("checked in"));
    expect(await phone.text("/gallery")).not.toContain("Vote: Mulder");
    const pages = "standings prizes wall find decks gallery rounds results print/pairings print/slips";
    for (const path of [
      ...pages.split(" "),
      "api/export/report.html",
      "api/export/slips.csv",
      "api/export/standings.csv",
    ]) {
      const page = await organiser.text(`/${path}`);
      expect(page, path).toContain("Mulder");
      expect(page, path).not.toContain("Samantha");
    }
  });

  test("is ticked and unticked by the organiser, until paired", async () => {
    const { atHome, hall, tell, here, who, organiser, idOf } = await anEvent();
    await atHome("Mulder");
    await hall.register(["Scully"]);
    await tell("check-in", "Mulder");
    await tell("expect", "Mulder");
    expect([await here(), who("expected")]).toEqual([["Scully"], ["Mulder"]]);
    await tell("check-in", "Mulder");
    await hall.preview();
    expect(await organiser.attempt({ type: "expect", player: idOf("Mulder") })).toMatchObject({ ok: false });
  });

  test("who checks in during a preview needs a seat before it is published, and later is a late entry", async () => {
    const { atHome, hall, tell, organiser } = await anEvent();
    await Promise.all([atHome("Byers"), atHome("Langly")]);
    await hall.register(["Mulder", "Scully"]);
    await hall.preview();
    await tell("check-in", "Byers");
    await expect(hall.startRound()).rejects.toThrow("No seat yet for Byers");
    await tell("expect", "Byers");
    await hall.startRound();
    await expect(hall.played("1,Byers,Langly,2,0,0,0,0,,")).rejects.toThrow("Byers has not checked in");
    await tell("check-in", "Langly");
    expect(await organiser.text("/organiser")).toContain("Langly has no seat in this round");
  });

  test("is checked in by a list that names them, and keeps their phone and their spelling", async () => {
    const { atHome, organiser, here } = await anEvent();
    const phone = await atHome("Mulder");
    expect(await (await organiser.post("/players/preview", "mulder\nScully\n")).text()).toContain(
      "this checks them in",
    );
    const reply = await (await organiser.post("/api/players", "mulder\nScully\nMULDER\n")).json();
    expect(reply.duplicates).toEqual([{ line: 3, name: "MULDER" }]);
    expect(await here()).toEqual(["Mulder", "Scully"]);
    expect(await phone.me()).toMatchObject({ name: "Mulder", ahead: null });
  });

  test("is one of a few names on Tonight when 60 have not come", async () => {
    const { hall, organiser, state } = await anEvent();
    await hall.register(Array.from({ length: 62 }, (_, at) => `Agent ${at + 1}`));
    for (const player of [...state().players.keys()].slice(2)) await organiser.send({ type: "expect", player });
    const page = await organiser.text("/organiser");
    expect(page).toMatch(/Pair round 1.*60 expected players have not checked in.*Agent 7 and 55 more/);
    expect(page).not.toContain("Fix before going on");
  });
});

describe("the cap", () => {
  test("gives the last place to one of two who ask at once", async () => {
    const { atHome, who } = await anEvent({ places: 2 });
    await atHome("Skinner");
    await Promise.all([atHome("Mulder"), atHome("Scully")]);
    expect([who("expected").length, who("waiting").length]).toEqual([2, 1]);
  });

  test("passes a freed place and a raised cap to the first in line, and a lower cap takes none", async () => {
    const { atHome, who, organiser, tell } = await anEvent({ places: 2 });
    const phones = [];
    for (const name of ["Mulder", "Scully", "Langly", "Byers", "Frohike", "Alex"]) phones.push(await atHome(name));
    expect(await phones[3].text("/me")).toContain("You are number 2 on the waiting list");
    await phones[0].send({ type: "leave" });
    expect(await phones[2].text("/me")).toContain("You have a place");
    await phones[0].send({ type: "come-back" });
    expect(who("waiting")).toEqual(["Byers", "Frohike", "Alex", "Mulder"]);
    await tell("remove-player", "Scully");
    await organiser.send({ type: "settings", places: 3 });
    await organiser.send({ type: "settings", places: 2 });
    expect(who("expected")).toEqual(["Langly", "Byers", "Frohike"]);
    expect(await organiser.text("/players")).toContain("past the cap of 2");
    await organiser.send({ type: "settings", places: null });
    expect(who("waiting")).toEqual([]);
  });

  test("puts a walk-in on the waiting list, and never stops the organiser", async () => {
    const { atVenue, hall, tell, here } = await anEvent({ places: 2 });
    await hall.register(["Mulder", "Scully", "Skinner"]);
    const phone = await atVenue();
    expect(await phone.text("/me")).toMatch(/The event is full.*Join the waiting list/);
    await phone.send({ type: "sign-up", name: "Alex" });
    expect(await phone.attempt({ type: "arrive" })).toMatchObject(refused("waiting list"));
    await tell("expect", "Alex");
    await phone.send({ type: "arrive" });
    expect(await here()).toHaveLength(4);
  });

  test("calls nobody in when a player drops after playing", async () => {
    const { atHome, hall, tell, who } = await anEvent({ places: 2 });
    await hall.register(["Mulder", "Scully"]);
    await atHome("Alex");
    await hall.startRound();
    await tell("drop", "Mulder");
    expect(who("waiting")).toEqual(["Alex"]);
  });

  test("whatever happens, nobody waits beside a free place, and nobody with a place is sent to wait", async () => {
    const { event, state, who } = await anEvent({ places: 3 });
    const random = seededRandom(30);
    for (let step = 0; step < 400; step++) {
      const player = pick(random, [{ id: "" }, ...everyoneListed(state())]).id;
      const phone = `phone ${Math.floor(random() * 12)}`;
      const sender = { role: "organiser", name: "Skinner", phone, page: "mine", away: random() < 0.6 };
      const command = pick(random, [
        ...["leave", "come-back", "arrive", "sign-up", "sign-up"].map((type) => ({ type, name: phone })),
        ...["check-in", "expect", "remove-player", "drop", "return"].map((type) => ({ type, player })),
        { type: "settings", places: 2 + Math.floor(random() * 5) },
      ]);
      const placed = [...who("expected"), ...[...state().players.values()].map(({ name }) => name)];
      event.submit("name" in command ? sender : { role: "organiser", name: "Skinner" }, command);
      if (who("waiting").length > 0) expect(placesLeft(state())).toBe(0);
      expect(who("waiting").filter((name) => placed.includes(name))).toEqual([]);
      expect([...state().ahead.keys()].filter((id) => state().players.has(id))).toEqual([]);
    }
    expect(everyoneListed(state()).length).toBeGreaterThan(3);
  });
});

describe("a phone that has lost the name that it signed up with", () => {
  /** Mulder signed up for one event, and is brought along to the next. */
  async function broughtAlong() {
    const first = await anEvent();
    const old = await first.atHome("Mulder");
    await first.organiser.post("/api/events", { name: "Next time", like: 1, players: true });
    return { ...first, old };
  }

  test("takes one that was brought along with one tap at the venue, which checks in, but not from home", async () => {
    const { atHome, atVenue, idOf, here, old } = await broughtAlong();
    const claim = { type: "claim", player: idOf("Mulder") };
    expect(await (await atHome()).attempt(claim)).toMatchObject(refused("another phone"));
    const phone = await atVenue();
    expect(await phone.text("/me")).toContain("That&#39;s me: Mulder");
    await phone.send(claim);
    expect([await here(), (await phone.me()).name, await old.me()]).toEqual([["Mulder"], "Mulder", null]);
    expect(await (await atVenue()).attempt(claim)).toMatchObject(refused("another phone"));
  });

  test.each([
    ["signed up for this event", anEvent, ({ atHome }) => atHome("Mulder")],
    ["handed in a list", broughtAlong, ({ old }) => old.post("/api/me/list", "60 Swamp\n")],
    ["named a deck", broughtAlong, ({ old }) => old.send({ type: "name-my-deck", title: "Swamp Gas" })],
  ])("waits for staff if the old phone %s, and sees nothing of it until then", async (_what, start, act) => {
    const evening = await start();
    await act(evening);
    const { atVenue, idOf, here, organiser } = evening;
    const phone = await atVenue();
    const { waiting } = await phone.send({ type: "claim", player: idOf("Mulder") });
    expect(await phone.text("/api/me")).not.toContain("Swamp");
    expect(await here()).toEqual([]);
    await organiser.send({ type: "answer-claim", player: waiting.player, code: waiting.code, allow: true });
    expect(await phone.me()).toMatchObject({ name: "Mulder" });
    expect(await here()).toEqual(["Mulder"]);
  });

  test("can still ask once the organiser has ticked the name, but never for one that is reserved", async () => {
    const { atHome, atVenue, idOf, tell, organiser } = await anEvent();
    await atHome("Mulder");
    await atHome("Scully");
    await tell("check-in", "Mulder");
    await organiser.post(`/api/claims/${idOf("Scully")}/move`, { version: 1 });
    const phone = await atVenue();
    expect(await phone.attempt({ type: "claim", player: idOf("Scully") })).toMatchObject(refused("another phone"));
    expect(await phone.send({ type: "claim", player: idOf("Mulder") })).toMatchObject({ waiting: { name: "Mulder" } });
  });
});

test("the gauges print without a table card, and so without an address", async () => {
  const { organiser } = await anEvent({ lineMm: 152.4 });
  const page = await organiser.text("/print/gauges");
  expect(page.match(/class="gauge" width="152.4mm"/g)).toHaveLength(8);
  expect(page).not.toContain("/join/");
});

test.each(["house-sheet", "gauges", "backboard.svg", "kit/all?players=2"])(
  "%s names no address, since the one at home is not the hall's",
  async (sheet) => {
    const { organiser } = await anEvent();
    const reply = await organiser.get(`/print/${sheet}`);
    expect(reply.status).toBe(200);
    expect(await organiser.text(`/print/${sheet}`)).not.toContain(PUBLIC_URL);
  },
);
