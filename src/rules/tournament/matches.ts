import { oncePer } from "../../common/once-per.ts";
import type { Seat } from "../../common/seat.ts";
import type { SeatedMatch } from "./ledger.ts";
import { GAMES_TO_WIN, type Score, scoreOfGames, winnerOf } from "./score.ts";
import type { Match, MatchProgress, Player, Round, Tournament } from "./state.ts";

export const NO_PLAY: MatchProgress = { games: [], imported: 0, timeCalled: false, orbWinner: null, slip: null };

/** The ledger's line for a match, finished or not. */
export const scoreOf = oncePer((play: MatchProgress): Score => {
  if (play.slip) return play.slip;
  const score = scoreOfGames(play.games);
  return score.wins.a === score.wins.b ? { ...score, orbWinner: play.orbWinner } : score;
});

export function matchWinner(play: MatchProgress): Seat | null {
  const score = scoreOf(play);
  const ended = play.slip || play.timeCalled || Math.max(score.wins.a, score.wins.b) >= GAMES_TO_WIN;
  return ended ? winnerOf(score) : null;
}

export function hasResult(play: MatchProgress): boolean {
  return play.slip !== null || matchWinner(play) !== null;
}

export function hasPlay(play: MatchProgress): boolean {
  return play.games.length > 0 || hasResult(play);
}

const seated = oncePer((match: Match): SeatedMatch => {
  const { id, table, round, names, games } = match;
  const { wins, secrets } = scoreOf(match);
  const needsOrbFlips = match.timeCalled && !hasResult(match);
  return { id, table, round, names, games, wins, secrets, winner: matchWinner(match), needsOrbFlips };
});

export function matchById(state: Tournament, id: string): SeatedMatch | undefined {
  const match = state.matches.get(id);
  return match && seated(match);
}

export function matchAt(state: Tournament, table: number): SeatedMatch | undefined {
  const id = state.seating.get(table);
  // When neither player came there is no winner to show, and the table stands empty.
  return id === undefined || state.matches.get(id)?.slip?.noShow === "both" ? undefined : matchById(state, id);
}

/** The tables that have a match now, in order. */
export function seatedTables(state: Tournament): number[] {
  return [...state.seating]
    .filter(([, id]) => state.matches.get(id)?.slip?.noShow !== "both")
    .map(([table]) => table)
    .sort((x, y) => x - y);
}

/** Whether round 1 has been paired, which locks the line and the set's make-up. */
export function hasStarted(state: Tournament): boolean {
  return state.rounds.length > 0;
}

/** The latest round that players can see. */
export function currentRound(state: Tournament): Round | undefined {
  return state.rounds.findLast((round) => round.published);
}

/** The tournament matches that still owe a result, by round and table. */
export function openMatches(state: Tournament): Match[] {
  return [...state.open]
    .flatMap((id) => state.matches.get(id) ?? [])
    .sort((x, y) => Number(x.round) - Number(y.round) || x.table - y.table);
}

/** Those who have lost their seat in a published round, or whom an import left out, and are not marked absent. */
export function waitingIn(state: Tournament, round: Round): Player[] {
  return (round.waiting ?? []).flatMap((id) => state.players.get(id) ?? []).filter((one) => !one.dropped && !one.house);
}

/** How many rounds, counting from the first, have a result, a bye or an absence for every player. */
export function completeRounds(state: Tournament): number {
  const owing = new Set([...state.open].map((id) => state.matches.get(id)?.round));
  const first = state.rounds.findIndex(
    (round) => !round.published || owing.has(round.number) || waitingIn(state, round).length > 0,
  );
  return first < 0 ? state.rounds.length : first;
}

/** Whether the player has a seat or a bye in a published round after this one. */
export function pairedAfter(state: Tournament, player: string, round: number): boolean {
  return state.rounds
    .slice(round)
    .some(({ published, pairings }) => published && pairings.some(({ a, b }) => a === player || b === player));
}

export function isOver(state: Tournament): boolean {
  return completeRounds(state) >= state.settings.rounds;
}
