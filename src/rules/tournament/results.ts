import type { Actor } from "../../common/actor.ts";
import { accept, type Outcome, refuse } from "../../common/outcome.ts";
import { SEATS } from "../../common/seat.ts";
import { counted } from "../../common/words.ts";
import type { TournamentCommandOf } from "./commands.ts";
import type { GameResult } from "./ledger.ts";
import { hasResult, matchWinner, NO_PLAY, pairedAfter, scoreOf } from "./matches.ts";
import {
  impossibility,
  includesSeat,
  NO_SCORE,
  noShowScore,
  type Score,
  sameScore,
  scoreOfGames,
  scoreText,
  USUAL_DRAWS,
} from "./score.ts";
import type { Match, MatchProgress, Tournament, TournamentDecision, TournamentFact } from "./state.ts";

export function findMatch(state: Tournament, id: string): Outcome<Match> {
  const match = state.matches.get(id);
  if (!match) return refuse("There is no such match.");
  return match.withdrawn ? refuse("This pairing has been undone. Look for your new table.") : accept(match);
}

function played(match: Match, play: Partial<MatchProgress>): TournamentFact {
  return { type: "play-recorded", match: match.id, play };
}

/** Left in, an absent player would cost their next opponent a round of Secrets too, so a no-show's slip drops them. */
function slipPlay(state: Tournament, match: Match, slip: Score | null): Partial<MatchProgress> {
  const { players, round, drops = null } = match;
  const out = SEATS.filter((seat) => {
    if (!players || !includesSeat(slip?.noShow ?? null, seat)) return false;
    const already = includesSeat(match.slip?.noShow ?? null, seat);
    return already ? includesSeat(drops, seat) : !pairedAfter(state, players[seat], round ?? 0);
  });
  const now = out.length > 1 ? "both" : (out[0] ?? null);
  // A slip takes the place of whatever one device agreed to.
  return { slip, ...(now !== drops && { drops: now }), ...(slip && match.oneDevice && { oneDevice: false }) };
}

/**
 * Banks the table's game number `own` (from 0), replaces it on a correction, or with null takes the last back.
 * `reason` is a judge's, and allows more Secrets than a set has pogs.
 */
export function recordGame(
  state: Tournament,
  id: string,
  own: number,
  result: GameResult | null,
  reason = "",
): TournamentDecision {
  const found = findMatch(state, id);
  if (!found.ok) return found;
  const match = found.value;
  const { imported } = match;
  const index = imported + own;
  const old = match.games[index];
  if (!old && hasResult(match)) return refuse("This match is already decided.");
  if (!old && match.timeCalled) return refuse("Time has been called, so the Orb flips decide this match.");
  if (result ? own < 0 || index > match.games.length : !old || index !== match.games.length - 1) {
    return refuse("Games are confirmed in order, and only the last can be taken back.");
  }
  const same = (["winner", "secrets", "fullInvestigation"] as const).every((key) => old?.[key] === result?.[key]);
  if (same) return accept([]);
  if (match.slip) return refuse("A slip has settled this match. A judge can correct it under Results.");
  const query = result && scoreQuery(scoreOfGames([result]), match, state.hall.setSize);
  if (query && !reason) return refuse(query);
  const games = match.games.toSpliced(index, 1, ...(result ? [result] : []));
  if (matchWinner({ ...NO_PLAY, games: games.slice(0, -1) })) {
    return refuse("That would decide the match before its last game. Correct the match's slip under Results instead.");
  }
  return accept([played(match, result ? { games } : { ...NO_PLAY, games, imported })]);
}

export function stopAtTime(
  state: Tournament,
  command: TournamentCommandOf<"time-called" | "orb-flips">,
): TournamentDecision {
  const found = findMatch(state, command.match);
  if (!found.ok) return found;
  const match = found.value;
  if (command.type === "time-called") {
    return accept(match.timeCalled || hasResult(match) ? [] : [played(match, { timeCalled: true })]);
  }
  if (scoreOf(match).orbWinner === command.winner) return accept([]);
  if (hasResult(match)) return refuse("This match is already decided. A judge can correct it.");
  if (!match.timeCalled) return refuse("Orb flips decide a match only when it is level at time.");
  return accept([played(match, { orbWinner: command.winner })]);
}

/** A reason is needed to replace a result, to contradict banked games, or for an unlikely score. The audit keeps it. */
export function settle(state: Tournament, match: Match, score: Score, actor: Actor, reason = ""): TournamentDecision {
  const cause = impossibility(score, match.names);
  if (cause) return refuse(cause);
  const before = scoreOf(match);
  if (hasResult(match) && sameScore(before, score)) return accept([]);
  const overrules = hasResult(match) || contradicts(score, before);
  if (overrules && !reason) {
    const holds = hasResult(match) ? "already has a result" : "has confirmed games that this contradicts";
    return refuse(`Table ${match.table} ${holds}: ${scoreText(before, match.names)}. Give a reason to overrule it.`);
  }
  const query = scoreQuery(score, match, state.hall.setSize);
  if (query && !reason) return refuse(query);
  const what = overrules ? undefined : "An unlikely score is confirmed.";
  return accept([
    played(match, slipPlay(state, match, score)),
    ...(overrules || query ? [corrected(match, score, actor, reason, what)] : []),
  ]);
}

/** Asks about a score that is possible, but more likely a slip of the finger. Drawn games that are banked are no slip. */
export function scoreQuery(
  { wins, draws, secrets }: Score,
  { names, games }: Pick<Match, "names" | "games">,
  setSize: number,
): string | null {
  if (draws > Math.max(USUAL_DRAWS, scoreOfGames(games).draws)) {
    return `${draws} drawn games? If it is right, a judge must give a reason.`;
  }
  const seat = SEATS.find((seat) => wins[seat] > 0 && secrets[seat] > wins[seat] * setSize);
  if (!seat) return null;
  const claim = `${secrets[seat]} Secrets for ${names[seat]} in ${counted(wins[seat], "won game")}?`;
  return `${claim} A set has ${setSize} pogs. If it is right, a judge must give a reason.`;
}

/** Whether a slip cannot be the banked games followed by more. */
export function contradicts(slip: Score, banked: Score): boolean {
  return (
    (slip.noShow !== null && banked.wins.a + banked.wins.b > 0) ||
    slip.draws < banked.draws ||
    SEATS.some((seat) => {
      const [moreWins, moreSecrets] = [slip.wins[seat] - banked.wins[seat], slip.secrets[seat] - banked.secrets[seat]];
      const lostPrize = banked.fullInvestigation[seat] && !slip.fullInvestigation[seat];
      return moreWins < 0 || moreSecrets < 0 || (moreWins === 0 && moreSecrets > 0) || lostPrize;
    })
  );
}

function corrected(match: Match, after: Score | null, actor: Actor, reason: string, what?: string): TournamentFact {
  const { round, table, names } = match;
  return {
    type: "corrected",
    correction: { round, table, names, before: scoreOf(match), after, ...(what && { what }), by: actor.name, reason },
  };
}

export function enterResult(
  state: Tournament,
  command: TournamentCommandOf<"result" | "no-show" | "clear-result">,
  actor: Actor,
): TournamentDecision {
  const found = findMatch(state, command.match);
  if (!found.ok) return found;
  const match = found.value;
  if (command.version !== match.version) {
    const now = scoreText(scoreOf(match), match.names);
    return refuse(`Table ${match.table} has changed since your screen showed it, and now stands at ${now}.`);
  }
  if (command.type === "clear-result") {
    if (!match.slip && !match.timeCalled) return refuse("There is no slip and no call of time to take back.");
    const play = match.slip ? slipPlay(state, match, null) : { timeCalled: false, orbWinner: null };
    return accept([played(match, play), corrected(match, null, actor, command.reason)]);
  }
  if (command.type === "result") {
    const { wins, draws = 0, secrets = NO_SCORE.secrets, fullInvestigation = NO_SCORE.fullInvestigation } = command;
    const score = { wins, draws, secrets, fullInvestigation, orbWinner: command.orbWinner ?? null, noShow: null };
    return settle(state, match, score, actor, command.reason);
  }
  return settle(state, match, noShowScore(command.absent), actor, command.reason);
}
