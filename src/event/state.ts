import { applyDesk, type Desk, type DeskFact, newDesk } from "../rules/decks/desk.ts";
import { type Catalogue, DEFAULT_CATALOGUE } from "../rules/game/catalogue.ts";
import { mysteriesIn } from "../rules/game/names.ts";
import { applyPhones, newPhones, type Phones, type PhonesFact } from "../rules/phones/state.ts";
import type { FactSource } from "../rules/table/fold.ts";
import {
  applyTournament,
  matchById,
  matchTouched,
  newTournament,
  type Tournament,
  type TournamentFact,
} from "../rules/tournament/tournament.ts";
import type { Topic } from "./changes.ts";
import type { MatchLogs, TableFact } from "./match-logs.ts";

/** Everything that the log says about one event. */
export interface EventState {
  tournament: Tournament;
  desk: Desk;
  phones: Phones;
  catalogue: Catalogue;
  readonly matchLogs: MatchLogs;
  /** When round 1 was published, by the machine's date. Null for an event whose first round was imported. */
  began: number | null;
}

export type Fact =
  | { readonly area: "tournament"; readonly fact: TournamentFact }
  | TableFact
  | { readonly area: "catalogue"; readonly fact: Catalogue }
  | { readonly area: "desk"; readonly fact: DeskFact }
  | { readonly area: "phones"; readonly fact: PhonesFact };

export function newEventState(matchLogs: MatchLogs): EventState {
  return {
    tournament: newTournament(),
    desk: newDesk(),
    phones: newPhones(),
    catalogue: DEFAULT_CATALOGUE,
    matchLogs,
    began: null,
  };
}

function publishesRoundOne({ rounds }: Tournament, fact: TournamentFact): boolean {
  return fact.type === "round-set" && fact.round.published && rounds[0]?.published === false;
}

export function applyFact(state: EventState, item: Fact, source: FactSource & { readonly wall: number }): void {
  switch (item.area) {
    case "tournament":
      if (publishesRoundOne(state.tournament, item.fact)) state.began = source.wall;
      state.tournament = applyTournament(state.tournament, item.fact);
      if (state.tournament.rounds.length === 0) state.began = null;
      break;
    case "table":
      state.matchLogs.apply(item, source);
      break;
    case "catalogue":
      state.catalogue = item.fact;
      break;
    case "phones":
      state.phones = applyPhones(state, item.fact);
      break;
    case "desk":
      state.desk = applyDesk(state.desk, item.fact);
      break;
  }
}

/** Whether any game of the event names this Mystery. */
export function hasTurnedUp({ tournament, matchLogs }: EventState, mystery: string): boolean {
  return [...tournament.matches.keys()].some((match) => {
    const { banked, play } = matchLogs.of(match);
    return [...banked, play].some(
      ({ steps, draft }) =>
        draft?.some((flip) => flip.mystery === mystery) ||
        steps.some(({ step }) => mysteriesIn(step).includes(mystery)),
    );
  });
}

export function topicsOf(state: EventState, item: Fact): Topic[] {
  if (item.area === "desk") return ["decks"];
  if (item.area === "phones") return item.fact.type === "voted" ? ["votes", `vote:${item.fact.player}`] : ["phones"];
  if (item.area === "catalogue") return ["catalogue", "seating"];
  if (item.area === "table") {
    const table: Topic = `table:${matchById(state.tournament, item.match)?.table ?? 0}`;
    return item.fact.type === "called" || state.matchLogs.of(item.match).call ? [table, "calls"] : [table];
  }
  const { matches, open } = state.tournament;
  const match = matches.get(matchTouched(item.fact) ?? "");
  if (!match) return ["tournament", "seating"];
  const topics: Topic[] = ["tournament", `table:${match.table}`];
  const othersPlay = [...open].some((id) => id !== match.id && matches.get(id)?.round === match.round);
  return othersPlay && item.fact.type !== "clock-extended" ? topics : [...topics, "round"];
}
