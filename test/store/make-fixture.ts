// Plays an event that stores every kind of fact and record, and writes the data folder's files as SQL, with what the
// service then answers. Usage: tsx test/store/make-fixture.ts NAME. See docs/reference/architecture.md.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { pino } from "pino";
import { TABLE_NAMES } from "../../src/circle/rules/conditions.ts";
import { DEFAULT_CATALOGUE } from "../../src/rules/game/catalogue.ts";
import { writeRegistry } from "../../src/rules/sensing/pogs/registry-sheet.ts";
import { startService } from "../../src/service.ts";
import { markAsDemo } from "../../src/simulator/demo/folder.ts";
import { RigPty } from "../../src/simulator/pty.ts";
import { VirtualRig } from "../../src/simulator/virtual-rig.ts";
import { systemClock } from "../../src/system/clock.ts";
import { client } from "../support/client.ts";
import { aCameraAt } from "../support/filming.ts";
import { hallOf } from "../support/hall.ts";
import { aPhone } from "../support/phone.ts";
import { handsAt, setsFor } from "../support/rig.ts";
import { playingAt } from "../support/table.ts";
import { answersOf } from "./answers.ts";

const RIG = "5C0FFEE1";
const dataDir = mkdtempSync(join(tmpdir(), "truthtable-fixture-"));
const rig = new VirtualRig(systemClock, { rigId: RIG });
const pty = new RigPty(rig);
const { event, store, links, rigs, address, stop } = await startService({
  dataDir,
  host: "127.0.0.1",
  port: 0,
  rigs: { addresses: [pty.path], discover: false },
  log: pino({ enabled: false }),
  bootId: null,
  seed: 1,
});
const organiser = client(address(), links.ensure({ role: "organiser", name: "Organiser" }).token);
const hall = hallOf({ organiser, event });
const { send } = organiser;
async function post(path, body = {}) {
  const reply = await organiser.post(path, body);
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply;
}

await post("/api/events", { name: "Every kind" });
await post("/api/links", { role: "table", table: 1 });
await post("/api/links", { role: "judge", name: "Floor judge" });

// Equipment.
while (!rigs.find(RIG)) await sleep(50);
const sets = setsFor(1);
await post("/api/pogs/import", writeRegistry([...sets.a, ...sets.b, ...setsFor(2, "one-tag").a], DEFAULT_CATALOGUE));
await post(`/api/rigs/${RIG}/assign`, { table: 1, sets: { a: "1A", b: "1B" } });
rigs.save(rigs.find(RIG), { calibration: { failed: { curtain: false, readers: false }, tuned: true, errorMm: 1.2 } });
await post("/api/panel/pins", { on: false, health: 17, judgeCall: null, shutdown: 22 });
await post("/api/wifi", { name: "Basement", password: "trustno1x" });
store.records("table-card").put("1", { table: 1, address: "http://10.42.0.1:8080", wifiCode: null });
store.records("address").put("public", "https://truth.example.org");
store.records("console").put("/dev/ttyUSB7", { id: "/dev/ttyUSB7", model: "Console", table: 2 });

// The desk.
await send({ type: "announce", text: "Doors close at six." });
await send({ type: "ceremony", show: null });
await send({ type: "settings", rounds: 3, lineMm: 152.4, byeSecrets: "average" });
await send({ type: "set-card", name: "Krycek, Turncoat", shortName: "Krycek", espionage: "Move a pog.", guess: "" });
await hall.played(
  "1,Mulder,Scully,2,1,0,7,2,,Mulder",
  "1,Doggett,Reyes,1,1,1,3,4,Reyes,",
  "1,Byers,Langly,2,0,0,5,0,,",
);
await send({ type: "register", players: [{ name: "Frohike", house: true, substitute: true }, { name: "Spender" }] });
await send({ type: "remove-player", player: hall.idOf("Spender") });
await post("/api/decks/pool", "Swamp\nDark Ritual\nTime Vault\n");
await post("/api/decks/lists", { banned: "Time Vault", restricted: "Sol Ring" });
await post(`/api/decks/${hall.idOf("Mulder")}/list`, "56 Swamp\n4 Dark Ritual\nSideboard\n1 Time Vault\n");
await post(`/api/decks/${hall.idOf("Byers")}/list`, "75 Swamp\n");
await send({ type: "tick-deck", player: hall.idOf("Scully"), ticks: { pac: true } });
await send({ type: "note-spice", player: hall.idOf("Reyes"), note: "Four Rocket Launchers" });
await send({ type: "name-deck", player: hall.idOf("Reyes"), title: "Rocket Science" });
await hall.preview();
await send({ type: "cancel-round", round: 2, version: event.state.tournament.rounds[1].version });
await hall.startRound();
await send({ type: "clock", round: 2, action: "start" });

// Table 1, with its rig.
const table = playingAt(organiser);
const hands = handsAt(rig, sets);
const { match } = await table.view();
await post(`/api/rigs/${RIG}/trial`);
await post(`/api/rigs/${RIG}/trial/missed`, { made: 0 });
await post(`/api/rigs/${RIG}/end`);
async function slam(how) {
  await hands.slam(how);
  await sleep(1500);
}
await table.send({ type: "roll" });
await table.add("a");
await table.add("b");
await slam({});
await table.send({ type: "not-a-probe" });
await slam({ faceUp: ["alien", "gain-3"], faceDown: ["draw-3"] });
await table.send({ type: "flips", faceUp: ["alien", "gain-3"] });
const spy = (player, card, more = {}, fields = {}) => table.play({ do: "espionage", player, card, ...more }, fields);
await spy("b", "smoking-man", { owner: "a" }, { flips: ["alien", "gain-3"] });
await spy("a", "scully", { mystery: "mana-3", responds: true });
await spy("b", "deep-throat", { mystery: "alien" });
await send({ type: "set-card", card: "skinner", name: "Walter Skinner", shortName: "Skinner", ability: "none" });
await spy("a", "skinner", { exchanged: 1 });
await spy("a", event.state.catalogue.cards.at(-1).id, {
  move: { owner: "a", from: "field", to: "dossier", holder: "b", count: 1 },
});
await table.done();
await slam({ seat: "b", releaseMm: 100, faceDown: ["alien"] });
await table.send({ type: "call-judge" });
await table.send({ type: "take-call" });
await table.send({ type: "rule", ruling: "accident" });
await table.done();
hands.lay();
await send({ type: "extend-clock", match, minutes: 3 });
await table.probe("a");
await table.send({ type: "flips", faceUp: ["swap-life"] });
await table.send({ type: "accept-illegal" });
await table.done();
await table.play({ do: "seen", owner: "a", by: "b", zone: "field", choice: "exile" });
await table.play({ do: "damaged", owner: "b" });
await table.add("a");
await table.send({ type: "undo" });
await table.play({ do: "end", winner: "a" });
await table.send({ type: "bank" });
const lines = (await organiser.text(`/api/matches/${match}/games/1`)).trim().split("\n").length;
await table.send({ type: "correct", game: 1, line: lines, change: "remove", reason: "It was not over." });
await table.send({ type: "game-loss", player: "b", reason: "Marked pogs." });
await table.play({ do: "tally", secrets: 3 });
await table.send({ type: "bank" });
await table.play({ do: "life", player: "b", change: -3 });
await table.add("a");
await table.probe("a");
await table.done(1);
await table.send({ type: "effect", game: 2, pog: 1, as: "damage-3", target: "a" });
await table.send({ type: "undo" });
await table.send({ type: "effect", game: 2, pog: 1, as: "gain-3" });
await table.send({ type: "show-life", on: false });
await table.send({ type: "report", by: "a", wins: { a: 2 }, secrets: { a: 5 } });
await table.send({ type: "track-turns", on: true });
await table.play({ do: "turn", player: "b" });
await table.play({ do: "controls", player: "b", xFilesCard: true });
await table.piles("b", 27, 3);
await table.probe("b");
await spy("a", "smoking-man", { owner: "b" });
await table.play({ do: "resolve" });
await table.play({ do: "strike", faceUp: ["draw-3"] });
await table.play({ do: "chooses", player: "a", mystery: "draw-3" });
await table.play({ do: "pass", player: (await table.view()).probe.priority });
await table.send({ type: "call-judge" });

// The other tables, and the prizes.
const [, second, third] = hall.open();
const seen = ({ id }) => ({ match: id, version: event.state.tournament.matches.get(id).version });
await send({ type: "no-show", ...seen(second), absent: "b" });
await send({ type: "return", player: second.players.b });
await send({ type: "edit-player", player: second.players.b, table: 2 });
await send({ type: "register", players: [{ name: "Marita" }] });
await send({ type: "absent", round: 2, players: [hall.idOf("Marita")] });
await send({ type: "result", ...seen(second), wins: { a: 2, b: 1 }, secrets: { a: 6, b: 2 }, reason: "They came." });
await send({ type: "time-called", match: third.id });
await send({ type: "orb-flips", match: third.id, winner: "b" });
await send({ type: "seat", table: 9, a: "Skinner", b: "Kersh" });
const filmed = playingAt(organiser, 9);
await filmed.send({ type: "film" });
await filmed.add("a");
const friendly = await filmed.view();
await (await aCameraAt(address(), friendly.match, friendly.camera.code)).throw("low");
await send({ type: "collusion", a: hall.idOf("Byers"), b: hall.idOf("Langly"), findings: 0, reason: "A deal." });
await send({ type: "reverse-collusion", finding: event.state.tournament.findings[0].id, reason: "It was a joke." });
await send({ type: "pick-spice", player: hall.idOf("Reyes"), picked: true });
await send({ type: "give-prize", list: "spice", player: hall.idOf("Reyes"), given: true });
await send({ type: "clock", round: 2, action: "pause" });

// A player's phone.
const phone = await aPhone(address());
await send({ type: "registration", open: true });
await (await aPhone(address())).send({ type: "sign-up", name: "Frohike Junior" });
await send({ type: "register", players: [{ name: "Samantha" }, { name: "Gibson" }] });
for (const name of ["Samantha", "Gibson"]) await send({ type: "expect", player: hall.idOf(name) });
await (await aPhone(address())).send({ type: "claim", player: [...event.state.tournament.ahead.keys()][1] });
const { waiting } = await phone.send({ type: "claim", player: hall.idOf("Doggett") });
await send({ type: "answer-claim", player: waiting.player, code: waiting.code, allow: true });
await phone.send({ type: "lend", match: (await phone.me()).match.id, lent: true });
await phone.post("/api/me/list", "60 Swamp\n");
await send({ type: "set-photo", player: hall.idOf("Reyes"), photo: "a-photo-of-the-deck" });
await send({ type: "gallery", stage: "voting" });
await phone.send({ type: "vote", choice: hall.idOf("Reyes") });
await post(`/api/claims/${hall.idOf("Doggett")}/move`, { version: 1 });

// Circle of Truth.
await post("/api/circle/deck/table", { name: TABLE_NAMES[0], points: [0, 1, 2, 4] });
const started = await post("/api/circle/games", { mode: "screen" });
const cookie = started.headers.getSetCookie()[0].split(";")[0];
const { id: game } = await started.json();
await fetch(`${address()}/api/circle/games/${game}/act`, {
  method: "POST",
  headers: { cookie, origin: address(), "content-type": "application/json" },
  body: JSON.stringify({ do: "start", version: 0, card: 0 }),
});

store.files.put("photo", Buffer.from("A large file"));
markAsDemo(store);
await post(`/api/backups/${(await (await post("/api/backups")).json()).name}/restore`);
const answers = await answersOf(organiser);
await stop();
await pty.close();
await rig.close();

const folder = join(import.meta.dirname, "fixtures", process.argv[2]);
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "answers.json"), `${JSON.stringify(answers)}\n`);
for (const name of ["truthtable", "links", "circle"]) {
  const database = new Sqlite(join(dataDir, `${name}.sqlite`));
  const column = (query) => database.prepare(query).pluck().all();
  const rowsOf = (table) => {
    const values = column(`SELECT 'quote("' || name || '")' FROM pragma_table_info('${table}')`).join(" || ', ' || ");
    return column(`SELECT 'INSERT INTO ${table} VALUES (' || ${values} || ')' FROM ${table}`);
  };
  const own = "FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'";
  const statements = [
    `PRAGMA user_version = ${database.pragma("user_version", { simple: true })}`,
    ...column(`SELECT sql ${own}`),
    ...column(`SELECT name ${own} AND type = 'table'`).flatMap(rowsOf),
  ];
  writeFileSync(join(folder, `${name}.sql`), `${statements.join(";\n")};\n`);
  database.close();
}
rmSync(dataDir, { recursive: true });
