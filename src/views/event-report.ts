import { range } from "../common/range.ts";
import type { PhonesAt } from "../rules/phones/state.ts";
import { PRIZE_PLACES } from "../rules/tournament/ceremony.ts";
import { currentRound, isOver } from "../rules/tournament/matches.ts";
import { type PrizeLine, prizeLists } from "../rules/tournament/prizes.ts";
import { standingsOf } from "../rules/tournament/standings.ts";
import { type Match, PRIZE_LISTS, type PrizeList, type Tournament } from "../rules/tournament/state.ts";
import { PRIZE_TITLES } from "./ceremony.ts";
import { publicDeckName } from "./gallery.ts";
import { occasionOf, standingsHeading } from "./hall.ts";
import { type ChampionView, championView } from "./podium.ts";
import { type PlaceView, placeViews, roundSummary } from "./standings.ts";

export interface ReportedPlayer extends PlaceView {
  readonly deck: string | null;
  readonly penalty: number;
  readonly rounds: readonly { readonly round: number; readonly summary: string; readonly secrets: number }[];
  /** Their banked Secrets at the start and after each round. */
  readonly race: readonly number[];
}

/** What the event's public report says of the tournament. */
export interface EventReportView {
  readonly event: string;
  readonly occasion: string;
  readonly champion: ChampionView | null;
  readonly heading: string;
  readonly rounds: number;
  /** In order of finish. */
  readonly players: readonly ReportedPlayer[];
  /** Empty until the event is over. */
  readonly prizes: readonly { readonly title: string; readonly names: readonly string[] }[];
}

/** The matches whose games count in the report's figures. */
export function reportedMatches(state: Tournament): Match[] {
  return [...state.matches.values()].filter(({ round, withdrawn }) => round !== null && !withdrawn);
}

export function eventReportView(event: PhonesAt, day: string | null): EventReportView {
  const state = event.tournament;
  const rounds = currentRound(state)?.number ?? 0;
  const standings = standingsOf(state);
  const players = placeViews(state).map((place, at): ReportedPlayer => {
    const lines = standings[at]?.rounds.filter(({ round }) => round <= rounds) ?? [];
    return {
      ...place,
      deck: publicDeckName(event, place.id),
      penalty: standings[at]?.penalty ?? 0,
      rounds: lines.map((line) => ({ round: line.round, summary: roundSummary(line), secrets: line.secrets })),
      race: range(0, rounds + 1).map((last) =>
        lines.reduce((sum, { round, secrets }) => sum + (round <= last ? secrets : 0), 0),
      ),
    };
  });
  return {
    event: state.settings.name,
    occasion: occasionOf(state, day),
    champion: championView(event),
    heading: standingsHeading(state),
    rounds,
    players,
    prizes: isOver(state) ? prizesOf(prizeLists(state)) : [],
  };
}

function prizesOf(lists: Record<PrizeList, PrizeLine[]>): EventReportView["prizes"] {
  return PRIZE_LISTS.map((list) => {
    const lines = lists[list].filter(({ lapsed, place }) => !lapsed && (list !== "finish" || place <= PRIZE_PLACES));
    const names = lines.map(
      ({ name, place, collusion }) =>
        `${list === "finish" ? `${place}. ` : ""}${name}${collusion ? " (penalised for collusion)" : ""}`,
    );
    return { title: PRIZE_TITLES[list], names };
  }).filter(({ names }) => names.length > 0);
}
