import { accept, refuse } from "../../common/outcome.ts";
import type { TournamentCommandOf } from "./commands.ts";
import { isOver } from "./matches.ts";
import { type PrizeLine, prizeLists } from "./prizes.ts";
import type { PrizeList, Tournament, TournamentDecision } from "./state.ts";

/** How many places the prize lists and the ceremony name. */
export const PRIZE_PLACES = 8;

export interface CeremonyStep {
  /** Names the step whatever comes before it, so a correction does not move the ceremony to another prize. */
  readonly id: string;
  /** Null for the opening, which gives nothing away. */
  readonly list: PrizeList | null;
  readonly winners: readonly PrizeLine[];
}

/** The opening, each list that has a winner, and then the places, with the first place last. */
export function ceremonySteps(state: Tournament): CeremonyStep[] {
  const lists = prizeLists(state);
  const special = (["spice", "full-investigation", "undefeated"] as const).map((list) => {
    return { id: list, list, winners: lists[list].filter(({ lapsed }) => !lapsed) };
  });
  const places = Array.from({ length: PRIZE_PLACES }, (_, at): CeremonyStep => {
    const place = PRIZE_PLACES - at;
    return { id: `place-${place}`, list: "finish", winners: lists.finish.filter((line) => line.place === place) };
  });
  const awards = [...special, ...places].filter(({ winners }) => winners.length > 0);
  return [{ id: "opening", list: null, winners: [] }, ...awards];
}

export function stepCeremony(state: Tournament, { show: step }: TournamentCommandOf<"ceremony">): TournamentDecision {
  // The opening may be chosen ahead. The wall then goes to it at the last result, and shows no winner.
  if (step !== null && step !== "opening" && !isOver(state)) {
    return refuse("The ceremony can start once the last round is complete.");
  }
  if (step !== null && !ceremonySteps(state).some(({ id }) => id === step)) return refuse("Nobody has won that prize.");
  return accept([{ type: "ceremony-stepped", step }]);
}
