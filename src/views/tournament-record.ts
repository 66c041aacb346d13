import { type Actor, hasRole } from "../common/actor.ts";
import { clockAt } from "../rules/tournament/clock.ts";
import { completeRounds, waitingIn } from "../rules/tournament/matches.ts";
import { isOutdated } from "../rules/tournament/rounds.ts";
import type { Tournament } from "../rules/tournament/state.ts";
import { auditRows, collusionView, matchRow } from "./results.ts";

/** All that a program needs to send the tournament's commands. Previews and findings are the organiser's. */
export function tournamentRecord(state: Tournament, actor: Actor, now: number): object {
  const organiser = hasRole(actor, "organiser");
  const face = clockAt(state, null, now);
  const rounds = state.rounds
    .filter((round) => round.published || organiser)
    .map((round) => {
      const { number, version, published, pairings } = round;
      const waiting = waitingIn(state, round).map(({ id }) => id);
      return { number, version, published, pairings, waiting, outdated: isOutdated(state, round) };
    });
  return {
    settings: state.settings,
    players: [...state.players.values()].map(({ id, name, substitute, house, dropped, table }) => {
      return { id, name, substitute, house, dropped, table };
    }),
    ahead: [...state.ahead.values()].map(({ id, name, ahead, dropped }) => ({ id, name, ahead, dropped })),
    completeRounds: completeRounds(state),
    clock: face && { ...face, unconfirmed: state.clock?.unconfirmed },
    rounds,
    matches: [...state.matches.values()].filter((match) => !match.withdrawn).map(matchRow),
    corrections: auditRows(state),
    findings: organiser ? collusionView(state).findings : undefined,
  };
}
