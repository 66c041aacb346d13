import { expect, test } from "vitest";
import { seededRandom } from "../../src/common/random.ts";
import { readFormat } from "../../src/event/format-file.ts";
import { ABILITIES, ACTIONS, actionOf } from "../../src/rules/game/catalogue.ts";
import { drawingOf } from "../../src/rules/game/pictures.ts";
import { entryCount } from "../../src/store/entries.ts";
import { hallOf } from "../support/hall.ts";
import { aPhone, photoForm } from "../support/phone.ts";
import { aService } from "../support/service.ts";
import { playingAt } from "../support/table.ts";
import { artAt, aTinyJpeg, customise, fillDisk, formatOf, loseArt } from "./a-format.ts";

async function send({ organiser }, file, query = "") {
  const reply = await organiser.post(`/api/format${query}`, file);
  return { status: reply.status, ...(await reply.json()) };
}

async function aCustomFile() {
  const source = await aService();
  const art = await customise(source);
  await source.organiser.post("/api/decks/pool", "Atog\nBrainstorm");
  return { source, art, file: await formatOf(source) };
}

test("the file is the organiser's, and holds no player, link, Wi-Fi password, name, date or place", async () => {
  const { source } = await aCustomFile();
  await hallOf(source).register(["Frohike"]);
  await (await aPhone(source.guest.address)).send({ type: "claim", player: "p1" });
  await source.organiser.post("/api/wifi", { name: "Hall", password: "trustno1" });
  const text = await source.organiser.text("/api/export/format.json");

  const secrets = ["Frohike", "trustno1", "Winter", "2027", "basement", source.judge.token, source.organiser.token];
  expect([...secrets, source.event.state.phones.claims.get("p1").phone].filter((one) => text.includes(one))).toEqual(
    [],
  );
  expect(Object.keys(JSON.parse(text)).join()).toBe(
    "truthtable,version,settings,cards,mysteries,banned,restricted,pool",
  );
  expect((await source.judge.get("/api/export/format.json")).status).toBe(403);
  expect((await source.judge.post("/api/format", text)).status).toBe(403);
});

test("a preview says what will change, and the import then does it, keeping the event's name, date and players", async () => {
  const [{ file, art }, target] = [await aCustomFile(), await aService()];
  const own = { name: "Ours", date: "2027-05-01", place: "The attic" };
  await target.organiser.send({ type: "settings", ...own });
  await hallOf(target).register(["Byers"]);
  const ours = await (await target.organiser.post("/api/catalogue/cards/mulder/art", photoForm(aTinyJpeg(9)))).json();
  const before = await formatOf(target);

  const { changes } = await send(target, file, "?preview");
  expect(changes.settings).toEqual([
    "Rounds: from 4 to 5.",
    "Minutes a round: from 50 to 45.",
    "Least height of a throw: from 150 mm to 152.4 mm.",
    "Secrets for a bye: from none to average.",
    "Most players: from no cap to 24.",
    "Circle of Truth: from on to off.",
    "Pogs in a set: from 30 to 32.",
  ]);
  expect([...changes.cards, ...changes.mysteries]).toEqual([
    "Assistant Director Walter Skinner is removed.",
    "Special Agent Dana Scully gets a picture.",
    "Special Agent Fox Mulder loses your picture.",
    "Alex Krycek is added.",
    "Black Oil is added.",
  ]);
  expect(changes.lists).toContain("The banned list gains 2 cards: Mind Twist and Juzám Djinn.");
  expect(changes.lists).toContain("The card pool, which all your events share, gains 1 card: Brainstorm.");
  expect(await formatOf(target)).toEqual(before);

  expect(await send(target, file)).toEqual({ status: 200, ok: true, changes });
  expect([await formatOf(target), await artAt(target, art)]).toEqual([file, aTinyJpeg(1)]);
  expect([await artAt(target, ours.art), target.store.records("file").all().length]).toEqual([404, 2]);
  expect([target.event.state.tournament.settings, target.event.state.tournament.players.size]).toMatchObject([own, 1]);
});

test("a file with no pool of its own leaves yours alone", async () => {
  const [{ source }, plain] = [await aCustomFile(), await aService()];
  await send(source, await formatOf(plain));

  expect(await formatOf(source)).toEqual({ ...(await formatOf(plain)), pool: ["Atog", "Brainstorm"] });
});

test("no file is given while a picture is missing from the disk, and an earlier file brings the picture back", async () => {
  const { source, file } = await aCustomFile();
  loseArt(source);
  const reply = await source.organiser.get("/api/export/format.json");
  expect([reply.status, (await reply.json()).reason]).toEqual([
    409,
    expect.stringMatching(/missing .* the picture of Special Agent Dana Scully\.$/),
  ]);

  expect((await send(source, file)).changes.cards).toEqual(["Special Agent Dana Scully gets a picture."]);
  expect(await formatOf(source)).toEqual(file);
});

test("a page imports only what it previewed", async () => {
  const [{ file }, target] = [await aCustomFile(), await aService()];
  const headers = { authorization: `Bearer ${target.organiser.token}`, "hx-request": "true" };
  const preview = async () => {
    const reply = await target.organiser.get("/api/format?preview", {
      method: "POST",
      headers,
      body: JSON.stringify(file),
    });
    return /\?agreed=[\w-]+/.exec(await reply.text())[0];
  };
  const stale = await preview();
  await target.organiser.send({ type: "set-card", name: "Mr. X", shortName: "X" });

  expect(await send(target, file, stale)).toMatchObject({ status: 409, reason: expect.stringMatching(/has changed/) });
  const agreed = await preview();
  expect(
    (await send(target, { ...file, cards: file.cards.with(4, { ...file.cards[4], cost: "9" }) }, agreed)).status,
  ).toBe(409);
  expect((await send(target, file, agreed)).status).toBe(200);
});

test("nothing changes on a full disk, once round 1 is paired, or if a Mystery that turned up would go", async () => {
  const [{ file }, target] = [await aCustomFile(), await aService()];
  const before = await formatOf(target);
  fillDisk(target);
  expect((await send(target, file)).status).toBe(507);
  expect(target.store.records("file").all()).toEqual([]);

  await target.organiser.send({ type: "seat", table: 9, a: "Byers", b: "Langly" });
  const table = playingAt(target.judge, 9);
  await table.add("a");
  await table.probe("a");
  await table.send({ type: "flips", faceUp: ["alien"] });
  const noAlien = { ...file, mysteries: file.mysteries.filter(({ id }) => id !== "alien") };
  expect((await send(target, noAlien)).reason).toContain("Alien has turned up");

  await hallOf(target).register(["Mulder", "Scully"]);
  await hallOf(target).preview();
  const entries = entryCount(target.store.database);
  for (const query of ["", "?preview"]) {
    expect(await send(target, file, query)).toMatchObject({ status: 409, reason: expect.stringMatching(/round 1/) });
  }
  expect([await formatOf(target), entryCount(target.store.database)]).toEqual([before, entries]);
});

test("a file that cannot be used is refused with its cause, and changes nothing", async () => {
  const [{ source, file }, target] = [await aCustomFile(), await aService()];
  const text = JSON.stringify(file);
  const changed = (list, at, change) => ({ ...file, [list]: file[list].with(at, { ...file[list][at], ...change }) });
  const art = (jpeg) => ({ art: { photo: jpeg.toString("base64"), preview: jpeg.toString("base64") } });
  const cases = [
    [Buffer.from(await (await source.organiser.get("/api/backup")).arrayBuffer()), "this is a backup"],
    [await source.organiser.text("/api/export/standings.json"), "not a format file"],
    [await source.organiser.text("/api/export/slips.csv"), "not a format file"],
    [await source.organiser.text("/api/tournament"), "not a format file"],
    ["", "empty"],
    [text.slice(0, -1), "cut short"],
    [text.slice(0, text.indexOf("Scully")), "cut short"],
    [text.replace("}]", "},]"), "not valid JSON. Look for a comma"],
    [`Our format\n\n${text.replace(",", "")}`, "line 3: this is not valid JSON"],
    [text + text, "not valid JSON"],
    [Buffer.from(`\ufeff${text}`, "utf16le"), "not UTF-8"],
    [`{"truthtable":"format","a":${"[".repeat(100_000)}`, "nested 8 deep"],
    [`{"truthtable":"format","a":[${"{},".repeat(200_001)}{}]}`, "at most 200000 values"],
    [{ ...file, version: 2, more: true }, "a later release"],
    [{ ...file, players: [] }, "the file: it holds a name that is not known"],
    [{ ...file, banned: undefined }, "banned: it is missing"],
    [{ ...file, banned: [""] }, "item 1 of banned: it cannot be empty"],
    [{ ...file, settings: { ...file.settings, lineMm: 10 } }, "lineMm of settings: it must be 150 or 152.4"],
    [{ ...file, mysteries: [] }, "A set holds from 1 to 200"],
    [changed("mysteries", 0, { count: 200 }), "A set holds from 1 to 200"],
    [changed("mysteries", 0, { count: -1 }), "count of item 1 of mysteries: it must be 0 or more"],
    [changed("mysteries", 0, { name: "ALIEN" }), "already one called"],
    [changed("mysteries", 0, { picture: "alien" }), "cannot look alike"],
    [changed("mysteries", 0, { action: { does: "gain" } }), "say how much"],
    [changed("mysteries", 0, { token: { name: "Grey", cuont: 2 } }), "token of item 1 of mysteries: it holds a name"],
    [{ ...file, version: "1" }, "version: it must be 1"],
    [changed("mysteries", 0, { id: "unidentified" }), "needs another id"],
    [changed("cards", 1, { id: "scully" }), "needs another id"],
    [changed("cards", 1, { id: "../x" }), "id of item 2 of cards"],
    [changed("cards", 1, { shortName: "scully" }), "cannot share a name"],
    [changed("cards", 1, art(Buffer.from("<svg/>"))), "the art of Special Agent Fox Mulder: the photo must be a JPEG"],
    [changed("cards", 1, art(aTinyJpeg(1, [], 401))), "too large"],
  ];
  const before = await formatOf(target);

  for (const [body, cause] of cases) {
    expect(await send(target, body), cause).toMatchObject({ status: 400, reason: expect.stringContaining(cause) });
  }
  expect([await formatOf(target), entryCount(target.store.database)]).toEqual([before, 0]);
  expect(() => readFormat(Buffer.alloc(80 * 2 ** 20 + 1))).toThrow("80 MB");
});

test("a file saved on Windows or pasted into a message reads the same, and a picture loses what a camera adds", async () => {
  const { source, file, art } = await aCustomFile();
  const text = await source.organiser.text("/api/export/format.json");
  const clean = readFormat(Buffer.from(text));
  expect(readFormat(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`))).toEqual(clean);
  expect(readFormat(Buffer.from(`Our "format":\n\n~~~json\n${text}~~~\nSent from my phone`))).toEqual(clean);

  file.cards[0].art.photo = aTinyJpeg(1, [0xff, 0xfe, 0, 9, ...Buffer.from("Roswell")]).toString("base64");
  expect(readFormat(Buffer.from(JSON.stringify(file))).pictures.get(art).photo).toEqual(new Uint8Array(aTinyJpeg(1)));
});

test.each([1, 2, 3])(
  "whatever the commands make of a format, another event gets from its file (seed %i)",
  async (seed) => {
    const [source, target] = [await aService(), await aService()];
    const random = seededRandom(seed);
    const upTo = (most: number) => Math.floor(random() * (most + 1));
    const pick = (items) => items[upTo(items.length - 1)];
    const words = () =>
      Array.from({ length: 1 + upTo(2) }, () => pick(["Æ", '"x"', "\\", "[{", "<b>", "👽", "a,b", "é"])).join(" ");
    const idIn = (list) => pick(source.event.state.catalogue[list])?.id;
    const orNew = (list) => pick([idIn(list), undefined]);
    const command = (make) => () => source.organiser.attempt(make());
    const edits = [
      command(() => ({ type: "settings", rounds: 1 + upTo(8), places: pick([null, 8]), circle: random() < 0.5 })),
      command(() => ({ type: "set-card-lists", banned: [words(), words()], restricted: pick([[], [words()]]) })),
      command(() => ({ type: "remove-card", card: idIn("cards") })),
      command(() => ({ type: "remove-mystery", mystery: idIn("mysteries") })),
      command(() => ({
        type: "set-card",
        ...{ card: orNew("cards"), name: words(), shortName: words(), espionage: words(), cost: pick(["", "2U"]) },
        ...{ ability: pick([...ABILITIES, undefined]), plotArmor: pick([true, false, undefined]) },
      })),
      command(() => ({
        type: "set-mystery",
        ...{ mystery: orNew("mysteries"), name: words(), effect: words(), count: upTo(9), hasChoices: random() < 0.5 },
        action: pick([undefined, { does: pick(ACTIONS), amount: upTo(5) }]),
        token: pick([undefined, { name: "" }, { name: words(), power: "*", count: 2 }]),
      })),
      ...["cards", "mysteries"].map(
        (list) => () =>
          source.organiser.post(`/api/catalogue/${list}/${idIn(list)}/art`, photoForm(aTinyJpeg(upTo(3)))),
      ),
      () => source.organiser.post("/api/decks/pool", `Atog ${pick(["Lord", "King", "Æther"])}`),
    ];
    /** Read from the state itself, so that a field which the file forgets is missed. */
    const held = ({ event: { state }, cardPool }) => ({
      settings: state.tournament.settings,
      cards: state.catalogue.cards,
      mysteries: state.catalogue.mysteries.map((one) => ({ ...one, picture: drawingOf(one), action: actionOf(one) })),
      lists: state.desk.lists,
      pool: cardPool.own,
    });

    for (let round = 0; round < 6; round++) {
      for (let edit = 0; edit < 8; edit++) await pick(edits)();
      const text = await source.organiser.text("/api/export/format.json");
      expect(await send(target, text)).toMatchObject({ ok: true });
      expect(held(target)).toEqual(held(source));
      expect(await formatOf(target)).toEqual(JSON.parse(text));
      expect(Object.values((await send(source, text, "?preview")).changes).flat()).toEqual([]);
    }
  },
);
