import { expect, test } from "vitest";
import { ordinal } from "../../src/common/words.ts";
import { newDesk } from "../../src/rules/decks/desk.ts";
import { newPhones } from "../../src/rules/phones/state.ts";
import { caseFileView, podiumText, podiumView } from "../../src/views/keepsakes.ts";
import { championView } from "../../src/views/podium.ts";
import { aTournament, numbered } from "../rules/tournament/a-tournament.ts";

const at = ({ state }) => ({ tournament: state, desk: newDesk(), phones: newPhones() });
const twoTables = () =>
  aTournament(["Mulder", "Scully", "Doggett", "Reyes"])
    .send({ type: "settings", rounds: 1 })
    .seat(["Mulder", "Scully"], ["Doggett", "Reyes"]);
const onPaper = () => ({ games: 0, slams: [], espionage: 0 });
const caseOf = (event, player: string) => caseFileView(at(event), { player, own: false }, onPaper, null);

function won(event) {
  const { title, winners, figures, notes } = championView(at(event));
  return [
    title,
    ...winners.map(({ name }) => name),
    ...figures.map(({ value, label }) => `${value} ${label}`),
    ...notes,
  ];
}

test("the winner is named only once the last result is in, with the figures and the margin", () => {
  const event = twoTables().result("Mulder", [2, 1], [7, 2]);
  expect(championView(at(event))).toBeNull();
  expect(podiumText(podiumView(at(event), null))).toMatch(/^Round 1 of 1, not final: (?!.*First place)/s);

  event.result("Doggett", [2, 0], [4, 0]);
  expect(won(event)).toEqual([
    "First place",
    "Mulder",
    "7 Secrets",
    "1–0 Matches",
    "2–1 Games",
    "3 Secrets ahead of Doggett.",
  ]);
});

test("a win on a tiebreak names it, and players who are level on everything share the place and the top step", () => {
  const close = twoTables().result("Mulder", [2, 1], [7, 7]).result("Doggett", [2, 0], [4, 0]);
  expect(won(close).at(-1)).toBe("Level with Scully on Secrets, and ahead on match points.");

  const level = twoTables().result("Mulder", [2, 0], [7, 0]).result("Doggett", [2, 0], [7, 0]);
  expect(won(level).slice(0, 5)).toEqual(["First place, shared", "Doggett", "Mulder", "7 Secrets", "3 Match points"]);
  expect(podiumView(at(level), null).steps.map(({ place, finishers }) => [place, finishers.length])).toEqual([
    [1, 2],
    [3, 2],
  ]);
  expect(caseOf(level, "p1").place).toEqual({ value: "1st", label: "Shared, of 4 players" });
});

test("a house player on top takes neither first place nor a step, and every picture says why", () => {
  const event = twoTables().result("Mulder", [2, 0], [9, 0]).result("Doggett", [2, 1], [4, 1]);
  event.send({ type: "edit-player", player: "p1", house: true });
  const podium = podiumView(at(event), null);

  expect([won(event)[1], won(event).at(-1)]).toEqual([
    "Doggett",
    "Mulder came 1st as a house player, who takes no prize.",
  ]);
  expect(podium.steps.map(({ finishers }) => finishers[0].name)).toEqual(["Doggett", "Reyes", "Scully"]);
  expect(podiumText(podium)).toContain("First place: Doggett\n\n1st, 9 Secrets, house player: Mulder\n");
  expect(caseOf(event, "p1").place).toEqual({ value: "1st", label: "House player, no prize" });
  expect(caseOf(event, "p3").place).toEqual({ value: "1st", label: "Of 3 players, house players aside" });
});

test("a case file counts a bye as no match, notes a drop, and claims no slam or deck for a paper table", () => {
  const event = aTournament(numbered(3)).pair().publish().finishRound();
  const { a: bye } = event.state.rounds[0].pairings.find(({ b }) => b === null);
  event.send({ type: "drop", player: bye });

  expect(caseOf(event, bye)).toMatchObject({
    final: false,
    heading: "After round 1 of 4, not final",
    place: { label: "Of 3 players, dropped" },
    record: { value: "0–0", label: "Matches, and 1 bye" },
    slam: { words: "Not on file", stack: 0 },
    deck: null,
  });
});

test.each([
  [24, 24, "24 players"],
  [25, 16, "The first 16 of 25 players"],
  [640, 16, "The first 16 of 640 players"],
])("the standings of %i players list %i, and say so", (players, listed, extent) => {
  const event = aTournament(numbered(players));
  expect(podiumView(at(event), null)).toBeNull();
  const view = podiumView(at(event.pair().publish()), null);

  expect([view.rows.length, view.extent]).toEqual([listed, extent]);
  expect(podiumText(view).split("\n")).toHaveLength(listed + 4);
});

test("places are worded as people say them", () => {
  expect([1, 2, 3, 4, 11, 12, 13, 21, 102, 111].map(ordinal).join(" ")).toBe(
    "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th",
  );
});
