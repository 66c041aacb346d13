import { expect, test, vi } from "vitest";
import { hallOf } from "../support/hall.ts";
import { aService } from "../support/service.ts";
import { playingAt } from "../support/table.ts";

const NAME = "<img src=x>Mulder";
const wordsOf = (html: string) => html.replace(/<style>.*<\/style>/s, "").replace(/(<[^>]+>)+/g, " ");

async function anEvening() {
  const service = await aService();
  const { organiser } = service;
  const hall = hallOf(service);
  await organiser.send({ type: "settings", rounds: 2 });
  await hall.played(`1,${NAME},Scully,2,1,0,9,4,,`);
  await organiser.send({ type: "pick-spice", player: hall.idOf("Scully"), picked: true });
  await organiser.send({ type: "note-spice", player: hall.idOf("Scully"), note: "Hidden note" });
  await organiser.send({ type: "pair", round: 2, allowRepeats: true });
  await hall.startRound();
  const table = playingAt(organiser);
  const slam = async (strike: object) => {
    await table.add("a");
    await table.probe("a");
    await table.play({ do: "strike", ...strike });
  };
  return { ...service, hall, table, slam, report: () => service.guest.text("/api/export/report.html") };
}

test("the public report holds the standings, prizes, rounds, race and figures, in one file", async () => {
  const { table, slam, report, links } = await anEvening();
  await slam({ faceUp: ["alien", "alien", "draw-3"] });
  await table.done();
  await table.win("a");
  await table.win("a");
  const html = await report();

  for (const words of ["Final standings", "Spice Scully", "Beat Scully, 2-1", "Slams 1", "Alien 2", "Draw 3 1"]) {
    expect(wordsOf(html).replace(/ +/g, " ")).toContain(words);
  }
  expect(html).toContain("<title>&lt;img src=x&gt;Mulder: 9, 12</title>");
  expect(html).toMatch(/<style>.*:root \{[^}]*--ground:/s);
  expect(html).not.toMatch(/<(script|link|img)|url\((?!"data:)|href="[^#]|Hidden note/);
  for (const { token } of links.all()) expect(html).not.toContain(token);
});

test("in mid-event the report says so, and holds no prize and nothing of a game that is not banked", async () => {
  const { table, slam, report } = await anEvening();
  const before = await report();
  await slam({ faceUp: ["alien"] });
  await table.done();

  expect(await report()).toBe(before);
  expect(wordsOf(before)).toContain("not final");
  expect(wordsOf(before)).not.toContain("Spice");
});

test("one state is drawn once, however many ask, and a correction or a new name for a Mystery is drawn", async () => {
  const { table, slam, report, event, organiser, guest } = await anEvening();
  await slam({ faceUp: ["alien"] });
  await table.done();
  await table.win("a");
  const { match, version } = await organiser.json("/api/tables/1");
  const logsRead = vi.spyOn(event.state.matchLogs, "of");
  const [first] = await Promise.all([report(), report(), report()]);
  const unpacked = await guest.get("/api/export/report.html", { headers: { "accept-encoding": "identity" } });
  expect(await unpacked.text()).toBe(first);
  expect(logsRead.mock.calls.filter(([id]) => id === match)).toHaveLength(1);

  const line = event.state.matchLogs.of(match).banked[0].steps.findIndex(({ step }) => step.do === "strike") + 1;
  const step = { do: "strike", faceUp: ["draw-3"] };
  await organiser.send({ type: "correct", match, version, game: 1, line, change: "replace", step, reason: "Misread" });
  expect(await report()).toContain("Draw 3");
  await organiser.send({ type: "set-mystery", mystery: "draw-3", name: "Recall", count: 4 });
  expect(await report()).toContain("Recall");
});

test("an event with no players has a report", async () => {
  const { guest } = await aService();

  expect(await guest.text("/api/export/report.html")).toContain("0 players, 0 rounds");
});
