import type { Moment } from "../../common/actor.ts";
import { accept, refuse } from "../../common/outcome.ts";
// biome-ignore lint/style/noRestrictedImports: an import is one of the tournament's commands.
import { importSlips } from "../sheets/import-slips.ts";
import { announce } from "./announcements.ts";
import { stepCeremony } from "./ceremony.ts";
import { extendClock, runClock } from "./clock.ts";
import { findCollusion, reverseCollusion } from "./collusion.ts";
import type { TournamentCommand, TournamentCommandOf } from "./commands.ts";
import { hasStarted } from "./matches.ts";
import { changePlayer, register } from "./players.ts";
import { markPrize } from "./prizes.ts";
import { enterResult, stopAtTime } from "./results.ts";
import { cancelRound, noteAbsence, pair, publish } from "./rounds.ts";
import { editSeating, seatFriendly } from "./seating.ts";
import type { Tournament, TournamentDecision } from "./state.ts";

export { applyTournament, matchTouched } from "./apply.ts";
export { clockAt } from "./clock.ts";
export { type TournamentCommand, tournamentCommand, tournamentRole } from "./commands.ts";
export { completeRounds, hasStarted, matchAt, matchById, seatedTables } from "./matches.ts";
export { recordGame } from "./results.ts";
export { newTournament, type Tournament, type TournamentFact } from "./state.ts";

export function decideTournament(state: Tournament, command: TournamentCommand, moment: Moment): TournamentDecision {
  switch (command.type) {
    case "settings":
      return changeSettings(state, command);
    case "register":
      return register(state, command);
    case "edit-player":
    case "remove-player":
    case "drop":
    case "return":
    case "check-in":
    case "expect":
      return changePlayer(state, command);
    case "pair":
      return pair(state, command, moment);
    case "publish":
      return publish(state, command, moment);
    case "absent":
      return noteAbsence(state, command);
    case "cancel-round":
      return cancelRound(state, command, moment);
    case "swap":
    case "pair-by-hand":
    case "unpair":
    case "move-match":
      return editSeating(state, command, moment);
    case "seat":
      return seatFriendly(state, command);
    case "clock":
    case "set-clock":
      return runClock(state, command, moment.now);
    case "extend-clock":
      return extendClock(state, command);
    case "time-called":
    case "orb-flips":
      return stopAtTime(state, command);
    case "result":
    case "no-show":
    case "clear-result":
      return enterResult(state, command, moment.actor);
    case "import-slips":
      return importSlips(state, command, moment.actor);
    case "collusion":
      return findCollusion(state, command, moment.actor);
    case "reverse-collusion":
      return reverseCollusion(state, command, moment.actor);
    case "announce":
    case "end-announcement":
      return announce(command, moment.now);
    case "ceremony":
      return stepCeremony(state, command);
    case "pick-spice":
    case "give-prize":
      return markPrize(state, command);
  }
}

function changeSettings(state: Tournament, command: TournamentCommandOf<"settings">): TournamentDecision {
  const old = state.settings;
  const { name = old.name, rounds = old.rounds, roundMinutes = old.roundMinutes } = command;
  const { lineMm = old.lineMm, byeSecrets = old.byeSecrets } = command;
  const { date = old.date, place = old.place, places = old.places, circle = old.circle } = command;
  if (hasStarted(state) && (lineMm !== old.lineMm || byeSecrets !== old.byeSecrets)) {
    return refuse("The line and what a bye earns are locked once round 1 is paired.");
  }
  if (rounds < state.rounds.length) return refuse(`Round ${state.rounds.length} is already paired.`);
  const settings = { name, date, place, places, circle, lineMm, rounds, roundMinutes, byeSecrets };
  return accept([{ type: "settings-changed", settings }]);
}
