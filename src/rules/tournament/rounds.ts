import type { Moment } from "../../common/actor.ts";
import { accept, type Outcome, refuse } from "../../common/outcome.ts";
import { counted, listed, someOf } from "../../common/words.ts";
import type { TournamentCommandOf } from "./commands.ts";
import { hasPlay, matchWinner, openMatches, scoreOf, waitingIn } from "./matches.ts";
import { type Entrant, entrantOf, pairEntrants, pairWithoutRepeats } from "./pairing.ts";
import { findPlayer, playersToPair } from "./players.ts";
import { scoreText } from "./score.ts";
import { standingsOf } from "./standings.ts";
import {
  type Match,
  type Pairing,
  type Player,
  playersIn,
  type Round,
  type Tournament,
  type TournamentDecision,
  type TournamentFact,
} from "./state.ts";
import { seatPairs } from "./tables.ts";

interface Seen {
  readonly round: number;
  readonly version?: number;
  readonly discard?: number;
}

/** The latest round, if it is still as the sender saw it. Earlier pairings have been played, and stay. */
export function roundAsSeen(state: Tournament, seen: Seen): Outcome<Round> {
  const round = state.rounds[seen.round - 1];
  if (!round) return refuse(`Round ${seen.round} has not been paired.`);
  if (round !== state.rounds.at(-1)) return refuse(`Round ${seen.round} has been played, so its pairings stay.`);
  if (seen.version === undefined) return refuse(`Round ${seen.round} is already paired.`);
  if (seen.version === round.version) return accept(round);
  return refuse(`Round ${seen.round} has changed since your screen showed it. Look at it again.`);
}

function matchesWithPlay(state: Tournament, pairings: readonly Pairing[]): Match[] {
  return pairings.flatMap(({ id }) => state.matches.get(id) ?? []).filter(hasPlay);
}

/** Replaces a round's pairings. What was banked in those that go is thrown away only by consent, and is audited. */
export function replacePairings(
  state: Tournament,
  seen: Seen,
  next: Omit<Round, "version"> | null,
  { actor }: Moment,
): TournamentDecision {
  const before = state.rounds[seen.round - 1];
  const kept = new Set(next?.pairings.map(({ id }) => id));
  const lost = matchesWithPlay(state, before?.pairings.filter(({ id }) => !kept.has(id)) ?? []);
  if (lost.length > 0 && lost.length !== seen.discard) {
    const tables = lost.map((match) => `table ${match.table} (${scoreText(scoreOf(match), match.names)})`);
    return refuse(
      `That would throw away what has been won at ${listed(tables)}. Unpair a table to discard its result.`,
    );
  }
  const facts = lost.map((match): TournamentFact => {
    const { round, table, names } = match;
    const reason = "The pairing was undone.";
    const correction = { round, table, names, before: scoreOf(match), after: null, by: actor.name, reason };
    return { type: "corrected", correction };
  });
  const waiting = before?.published && next?.published ? leftWaiting(state, before, next.pairings) : undefined;
  facts.push(
    next ? { type: "round-set", round: { ...next, waiting } } : { type: "round-cancelled", round: seen.round },
  );
  if (Boolean(before?.published) !== Boolean(next?.published)) facts.push({ type: "clock-set", clock: null });
  return accept(facts);
}

/** Who is still owed a seat once a published round has these pairings. */
export function leftWaiting(state: Tournament, before: Round, pairings: readonly Pairing[]): string[] {
  const seated = new Set(pairings.flatMap(playersIn));
  const owed = [...(before.waiting ?? []), ...before.pairings.flatMap(playersIn)];
  return owed.filter((id) => !seated.has(id) && !state.players.get(id)?.left);
}

export function noteAbsence(state: Tournament, { round, players }: TournamentCommandOf<"absent">): TournamentDecision {
  const found = state.rounds[round - 1];
  if (!found?.published) return refuse(`Round ${round} has not been published.`);
  const seated = new Set(found.pairings.flatMap(playersIn));
  for (const id of players) {
    const player = findPlayer(state, id);
    if (!player.ok) return player;
    if (seated.has(id)) return refuse(`${player.value.name} is paired in round ${round}. Record a no-show instead.`);
  }
  return accept([{ type: "absence-noted", round, players }]);
}

export function missingSeats(state: Tournament, rounds: readonly Round[] = state.rounds): string[] {
  return rounds.flatMap((round) => {
    const names = waitingIn(state, round).map(({ name }) => name);
    return names.length > 0 ? `Round ${round.number} has no seat, result or absence for ${someOf(names)}.` : [];
  });
}

/** What the rounds before this one still lack. */
function missingBefore(state: Tournament, number: number): string[] {
  return [
    ...missingResults(openMatches(state).filter((match) => Number(match.round) < number)),
    ...missingSeats(state, state.rounds.slice(0, number - 1)),
  ];
}

export function missingResults(matches: readonly Match[]): string[] {
  return [...new Set(matches.map((match) => match.round))].map((round) => {
    const tables = matches.filter((match) => match.round === round).map((match) => String(match.table));
    return `Round ${round} has no result from ${tables.length === 1 ? "table" : "tables"} ${listed(tables)}.`;
  });
}

/** Every reason why this round cannot be paired yet. */
export function pairingObstacles(state: Tournament, number: number): string[] {
  const before = state.rounds[number - 2];
  const { rounds } = state.settings;
  return [
    ...(playersToPair(state).length < 2 ? ["A round needs at least 2 players."] : []),
    ...(number > 1 && !before?.published ? [`Round ${number - 1} has not been published.`] : []),
    ...missingBefore(state, number),
    ...(number > rounds ? [`The event has ${counted(rounds, "round")}. Add a round first.`] : []),
  ];
}

/** Each player's record going into a round, by id. */
export function entrantsBefore(state: Tournament, number: number): Map<string, Entrant> {
  const earlier = state.rounds.length < number ? state : { ...state, rounds: state.rounds.slice(0, number - 1) };
  return new Map(standingsOf(earlier).map((standing) => [standing.id, entrantOf(standing)]));
}

export function pair(state: Tournament, command: TournamentCommandOf<"pair">, moment: Moment): TournamentDecision {
  const number = command.round;
  if (number <= state.rounds.length || command.version !== undefined) {
    const seen = roundAsSeen(state, command);
    if (!seen.ok) return seen;
  }
  const obstacles = pairingObstacles(state, number);
  if (obstacles.length > 0) return refuse(obstacles.join(" "));
  const records = entrantsBefore(state, number);
  const players = command.byHand ? [] : playersToPair(state);
  const entrants = players.flatMap((player) => records.get(player.id) ?? []);
  const pairs = command.allowRepeats
    ? accept(pairEntrants(entrants, moment.seed))
    : pairWithoutRepeats(entrants, moment.seed);
  if (!pairs.ok) return refuse(`${pairs.reason} Allow repeats, pair by hand, or end the event here.`);
  const pairings = seatPairs(state, number, pairs.value, command.rigTables ?? state.hall.rigTables);
  const basis = command.byHand ? undefined : basisOf(state, number);
  return replacePairings(state, command, { number, published: false, pairings, basis }, moment);
}

function basisOf(state: Tournament, number: number): NonNullable<Round["basis"]> {
  const earlier = state.rounds.slice(0, number - 1).flatMap((round) => round.pairings);
  const matches = earlier.flatMap(({ id }) => state.matches.get(id) ?? []);
  return {
    winners: matches.map((match) => matchWinner(match) ?? "-").join(""),
    secrets: matches.map((match) => Object.values(scoreOf(match).secrets)).join(),
  };
}

/** Whether a result that a preview was paired on has changed since. Secrets matter only to who gets the bye. */
export function isOutdated(state: Tournament, { number, basis, pairings }: Round): boolean {
  if (!basis) return false;
  const now = basisOf(state, number);
  return now.winners !== basis.winners || (now.secrets !== basis.secrets && pairings.some(({ b }) => b === null));
}

export const OUTDATED = "A result has been corrected since this preview was paired.";

/** Players who are in the event but not in the round. */
export function unseatedIn(state: Tournament, round: Round): Player[] {
  const seated = new Set(round.pairings.flatMap(playersIn));
  return [...state.players.values()].filter((player) => !player.dropped && !seated.has(player.id));
}

/** Every reason why a preview cannot be published. */
export function publishingObstacles(state: Tournament, round: Round): string[] {
  const seated = round.pairings.flatMap(playersIn).flatMap((id) => state.players.get(id) ?? []);
  const left = unseatedIn(state, round).filter((player) => !player.house);
  const gone = seated.filter((player) => player.dropped);
  const names = (players: readonly Player[]): string => someOf(players.map((player) => player.name));
  return [
    ...missingBefore(state, round.number),
    ...(seated.length === 0 ? ["Nobody is paired yet."] : []),
    ...(left.length > 0 ? [`No seat yet for ${names(left)}. Pair again, seat them by hand or drop them.`] : []),
    ...(gone.length > 0 ? [`${names(gone)} dropped after pairing. Pair again, or unpair them.`] : []),
  ];
}

export function publish(
  state: Tournament,
  command: TournamentCommandOf<"publish">,
  moment: Moment,
): TournamentDecision {
  if (state.rounds[command.round - 1]?.published) return refuse(`Round ${command.round} is already published.`);
  const round = roundAsSeen(state, command);
  if (!round.ok) return round;
  const obstacles = publishingObstacles(state, round.value);
  if (obstacles.length > 0) return refuse(obstacles.join(" "));
  if (isOutdated(state, round.value) && !command.anyway) return refuse(`${OUTDATED} Pair again, or publish it anyway.`);
  const { number, pairings } = round.value;
  return replacePairings(state, command, { number, published: true, pairings }, moment);
}

export function cancelRound(
  state: Tournament,
  command: TournamentCommandOf<"cancel-round">,
  moment: Moment,
): TournamentDecision {
  const round = roundAsSeen(state, command);
  return round.ok ? replacePairings(state, command, null, moment) : round;
}
