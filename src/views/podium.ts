import { counted, ordinal, someOf } from "../common/words.ts";
import type { PhonesAt } from "../rules/phones/state.ts";
import { isOver } from "../rules/tournament/matches.ts";
import { prizeLists } from "../rules/tournament/prizes.ts";
import {
  type RoundLine,
  type Standing,
  standingsOf,
  TIEBREAK_NAMES,
  TIEBREAKS,
} from "../rules/tournament/standings.ts";
import { publicDeckName } from "./gallery.ts";
import { figureText } from "./standings.ts";

export interface Statistic {
  readonly value: string;
  readonly label: string;
}

/** Whoever has won the event, and with what. */
export interface ChampionView {
  readonly title: string;
  readonly winners: readonly { readonly name: string; readonly deck: string | null }[];
  readonly figures: readonly Statistic[];
  /** How close it was, and anything else that a reader of the standings would ask. */
  readonly notes: readonly string[];
}

/** Matches won and lost. A bye is neither, so the label names it. */
export function matchRecord(rounds: readonly RoundLine[]): Statistic {
  const count = (wanted: RoundLine["outcome"]): number => rounds.filter(({ outcome }) => outcome === wanted).length;
  const byes = count("bye") > 0 ? `, and ${counted(count("bye"), "bye")}` : "";
  return { value: `${count("won")}–${count("lost")}`, label: `Matches${byes}` };
}

function ownFigures({ rounds }: Standing): Statistic[] {
  const played = rounds.filter(({ outcome, settledBy }) => outcome !== "bye" && settledBy !== "no-show");
  const total = (key: "wins" | "losses"): number => played.reduce((sum, line) => sum + line[key], 0);
  return [matchRecord(rounds), { value: `${total("wins")}–${total("losses")}`, label: "Games" }];
}

function margin(first: Standing, next: readonly Standing[]): string[] {
  const [second] = next;
  if (!second) return [];
  const names = next.length > 2 ? counted(next.length, "player") : someOf(next.map(({ player }) => player));
  const key = TIEBREAKS.find((figure) => first[figure] !== second[figure]) ?? "gw";
  if (key === "secrets") return [`${counted(first.secrets - second.secrets, "Secret")} ahead of ${names}.`];
  return [`Level with ${names} on Secrets, and ahead on ${TIEBREAK_NAMES[key]}.`];
}

/** Null until the event is over. A house player takes no prize, so first place is the best of the others. */
export function championView(state: PhonesAt): ChampionView | null {
  const { tournament } = state;
  const standings = isOver(tournament) ? standingsOf(tournament) : [];
  const places = new Map(standings.length > 0 ? prizeLists(tournament).finish.map(({ id, place }) => [id, place]) : []);
  const inPlace = (place: number): Standing[] => standings.filter(({ id }) => places.get(id) === place);
  const winners = inPlace(1);
  const [first] = winners;
  if (!first) return null;
  const shared = winners.length > 1;
  const house = standings.filter(({ rank }) => rank < first.rank);
  return {
    title: shared ? "First place, shared" : "First place",
    winners: winners.map(({ id, player }) => ({ name: player, deck: publicDeckName(state, id) })),
    figures: [
      { value: figureText("secrets", first.secrets), label: first.secrets === 1 ? "Secret" : "Secrets" },
      ...(shared ? [{ value: figureText("points", first.points), label: "Match points" }] : ownFigures(first)),
    ],
    notes: [
      ...(shared ? ["Level on Secrets and every tiebreak."] : margin(first, inPlace(2))),
      ...house.map(({ player, rank }) => `${player} came ${ordinal(rank)} as a house player, who takes no prize.`),
    ],
  };
}
