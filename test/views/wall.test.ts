import { expect, test } from "vitest";
import { awardOnWall, ceremonyView } from "../../src/views/ceremony.ts";
import { followNews } from "../../src/views/wall-news.ts";
import { aTournament } from "../rules/tournament/a-tournament.ts";

const twoTables = () =>
  aTournament(["Mulder", "Scully", "Doggett", "Reyes"])
    .send({ type: "settings", rounds: 1 })
    .seat(["Mulder", "Scully"], ["Doggett", "Reyes"]);

test("the wall tells of banked Secrets, a new leader and a Full Investigation, but not of the past or a correction", () => {
  const event = twoTables().game("Mulder", "a", 5);
  let [news, now] = [null, 0];
  const told = () => {
    now += 60_000;
    news = followNews(news, event.state, now);
    return news.items.map(({ text }) => text);
  };
  expect(told()).toEqual([]);

  event.game("Reyes", "b", 5);
  expect(told()).toEqual(["Reyes wins 5 Secrets"]);
  event.game("Reyes", "a", 9, true);
  expect(told()).toEqual(["Full Investigation by Doggett", "Doggett takes the lead with 9 Secrets"]);
  event.result("Mulder", [2, 0], [6, 0]);
  expect(told()).toEqual(["Mulder wins 1 Secret"]);
  event.result("Mulder", [2, 0], [8, 0], { reason: "Miscounted" });
  expect(told()).toEqual([]);
});

test("the ceremony waits for the last result, skips empty lists, shares a tied place and ends with first", () => {
  const event = twoTables().result("Mulder", [2, 0], [7, 0]);
  expect(event.decide({ type: "ceremony", show: "place-1" }).reason).toContain("once the last round is complete");
  event.result("Reyes", [2, 0], [4, 0]).send({ type: "pick-spice", player: "p4", picked: true });
  const shown = [];
  while (ceremonyView(event.state).next) {
    const { title, names } = awardOnWall(
      event.send({ type: "ceremony", show: ceremonyView(event.state).next.id }).state,
    );
    shown.push([title, ...names].join());
  }

  expect(shown).toEqual([
    "The prizes",
    "Spice,Reyes",
    "Undefeated,Mulder,Doggett",
    "Third place, shared,Reyes,Scully",
    "Second place,Doggett",
    "First place,Mulder",
  ]);
  expect(awardOnWall(event.send({ type: "settings", rounds: 2 }).pair().publish().finishRound().state)).toBeNull();
});
