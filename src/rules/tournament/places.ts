// The cap on places, and the waiting list. A place that has been given is stored, so a lower cap takes none away.
import { applyTournament, draftOf } from "./apply.ts";
import { playerSet } from "./players.ts";
import { type Ahead, everPaired, everyoneListed, type Player, type Tournament, type TournamentFact } from "./state.ts";

/** In order of sign-up, without those who have said that they are not coming. */
export function playersWhoAre(state: Tournament, ahead: Ahead): Player[] {
  return [...state.ahead.values()].filter((player) => player.ahead === ahead && !player.dropped);
}

/** A house player needs no place. Whoever drops after playing keeps theirs, so that nobody is called in for round 3. */
export function placesTaken(state: Tournament): number {
  const paired = everPaired(state);
  return everyoneListed(state).filter(
    ({ id, ahead, house, dropped }) => ahead !== "waiting" && !house && (!dropped || paired.has(id)),
  ).length;
}

/** Null when there is no cap. */
export function placesLeft(state: Tournament): number | null {
  const { places } = state.settings;
  return places === null ? null : Math.max(0, places - placesTaken(state));
}

/** Gives each place that is free after these facts to the first in line. */
export function placesFilled(state: Tournament, facts: readonly TournamentFact[]): TournamentFact[] {
  if (facts.length === 0 || ![...state.ahead.values()].some(({ ahead }) => ahead === "waiting")) return [];
  const after = facts.reduce(applyTournament, draftOf(state));
  const admitted = playersWhoAre(after, "waiting").slice(0, placesLeft(after) ?? undefined);
  return admitted.map((player) => playerSet(player, { ahead: "expected" }));
}
