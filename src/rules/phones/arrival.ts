// What a player's own phone says about coming: that they are here, or that they can come after all.
import { accept, refuse } from "../../common/outcome.ts";
import { currentRound } from "../tournament/matches.ts";
import { placesLeft } from "../tournament/places.ts";
import { playerSet } from "../tournament/players.ts";
import { everPaired, type Player, type Tournament } from "../tournament/state.ts";
import { inPhones, inTournament, type PhoneOutcome, type PhonesDecision } from "./decision.ts";

/** Why a player who is not here yet cannot check themselves in. The organiser always can. */
export function checkInObjection(state: Tournament, { ahead, dropped }: Player, away: boolean): string | null {
  // They would stand in the final standings without having played.
  if (currentRound(state)?.number === state.settings.rounds) return "The last round is paired, so check-in has closed.";
  if (dropped) return "You have said that you are not coming.";
  if (ahead === "waiting") return "You are on the waiting list. Ask the organiser to let you in.";
  return away ? "On the night, scan the code on the wall to check in." : null;
}

/** A booked player's phone is at the venue, which checks them in if they are expected. */
export function arrivalOf(state: Tournament, player: Player): PhoneOutcome[] {
  if (!player.booked) return [];
  const checksIn = player.ahead && !checkInObjection(state, player, false);
  return [
    ...inPhones({ type: "phone-arrived", player: player.id }),
    ...(checksIn ? inTournament(playerSet(player, { ahead: undefined })) : []),
  ];
}

export function arrive(state: Tournament, player: Player, away: boolean): PhonesDecision {
  if (!player.ahead) return accept([]);
  const objection = checkInObjection(state, player, away);
  return objection ? refuse(objection) : accept(arrivalOf(state, player));
}

/** Their place may have gone to someone else meanwhile. */
export function comeBack(state: Tournament, player: Player): PhonesDecision {
  if (currentRound(state)) return refuse("Round 1 has begun. Ask the organiser to bring you back.");
  if (!player.dropped) return accept([]);
  const full = placesLeft(state) === 0 && !player.house;
  if (player.ahead) {
    return accept(inTournament(playerSet(player, { dropped: false, ahead: full ? "waiting" : "expected" })));
  }
  if (full && !everPaired(state).has(player.id)) return refuse("The event is full now. Ask the organiser.");
  return accept(inTournament({ type: "player-returned", player: player.id }));
}
