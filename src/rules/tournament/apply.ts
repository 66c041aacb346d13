import { bySeat, SEATS } from "../../common/seat.ts";
import { nextMatchVersion } from "./ids.ts";
import { hasResult, NO_PLAY } from "./matches.ts";
import { includesSeat } from "./score.ts";
import {
  listedPlayer,
  type Match,
  type Player,
  type PlayerEntry,
  playerName,
  type Round,
  type Tournament,
  type TournamentFact,
} from "./state.ts";

const FRESH = { ...NO_PLAY, version: 0, extraMinutes: 0, withdrawn: false };

export function applyTournament(state: Tournament, fact: TournamentFact): Tournament {
  switch (fact.type) {
    case "settings-changed":
      return { ...state, settings: { ...state.settings, ...fact.settings } };
    case "hall-noted":
      return { ...state, hall: fact.hall };
    case "player-set":
      setPlayer(state, fact.player);
      return issue(state, "player", [fact.player]);
    case "player-returned":
      returnPlayer(state, fact.player);
      return { ...state };
    case "absence-noted": {
      const absent = new Set(fact.players);
      const rounds = state.rounds.map((round) =>
        round.number === fact.round ? { ...round, waiting: round.waiting?.filter((id) => !absent.has(id)) } : round,
      );
      return { ...state, rounds };
    }
    case "player-removed":
      state.players.delete(fact.player);
      state.ahead.delete(fact.player);
      return { ...state };
    case "round-set": {
      const version = state.issued.version + 1;
      const next = setRound(state, fact.round.number, { ...fact.round, version });
      return issue({ ...next, ceremony: null, issued: { ...next.issued, version } }, "match", fact.round.pairings);
    }
    case "round-cancelled":
      return setRound(state, fact.round, null);
    case "seated":
      putMatch(state, { ...FRESH, ...fact.match, round: null, players: null });
      state.seating.set(fact.match.table, fact.match.id);
      return issue(state, "match", [fact.match]);
    case "play-recorded":
      return changeMatch(state, fact.match, (match) => ({ ...fact.play, version: nextMatchVersion(state, match) }));
    case "corrected":
      return { ...state, corrections: [...state.corrections, fact.correction] };
    case "clock-set":
      return { ...state, clock: fact.clock };
    case "clock-extended":
      return changeMatch(state, fact.match, () => ({ extraMinutes: fact.extraMinutes }));
    case "finding-set": {
      const byId = new Map([...state.findings, fact.finding].map((finding) => [finding.id, finding]));
      return { ...state, findings: [...byId.values()] };
    }
    case "announced":
      return { ...state, message: fact.message };
    case "ceremony-stepped":
      return { ...state, ceremony: fact.step };
    case "spice-picked":
      state.spicePicks[fact.picked ? "add" : "delete"](fact.player);
      return { ...state };
    case "prize-given":
      state.prizesGiven[fact.given ? "add" : "delete"](`${fact.list} ${fact.player}`);
      return { ...state };
  }
}

/** The one match that a fact touches, if it leaves the seating as it is: then other tables are not redrawn. */
export function matchTouched(fact: TournamentFact): string | null {
  if (fact.type === "clock-extended") return fact.match;
  if (fact.type !== "play-recorded") return null;
  return fact.play.slip?.noShow === "both" || fact.play.drops !== undefined ? null : fact.match;
}

function issue(state: Tournament, kind: "player" | "match", items: readonly { id: string }[]): Tournament {
  const highest = items.reduce((most, { id }) => Math.max(most, Number(id.slice(1))), state.issued[kind]);
  return { ...state, issued: { ...state.issued, [kind]: highest } };
}

function putMatch(state: Tournament, match: Match): void {
  state.matches.set(match.id, match);
  state.open[match.round === null || match.withdrawn || hasResult(match) ? "delete" : "add"](match.id);
  for (const seat of SEATS) {
    const player = state.players.get(match.players?.[seat] ?? "");
    const drops = !match.withdrawn && includesSeat(match.drops ?? null, seat);
    if (player && drops !== (player.noShowIn === match.id)) {
      putPlayer(state, { ...player, noShowIn: drops ? match.id : null });
    }
  }
}

function putPlayer(state: Tournament, player: Omit<Player, "dropped">): void {
  const [into, outOf] = player.ahead ? [state.ahead, state.players] : [state.players, state.ahead];
  outOf.delete(player.id);
  // Someone who has said that they are not coming loses their turn on the waiting list.
  if (state.ahead.get(player.id)?.left) state.ahead.delete(player.id);
  into.set(player.id, { ...player, dropped: player.left || player.noShowIn !== null });
}

function returnPlayer(state: Tournament, id: string): void {
  const player = listedPlayer(state, id);
  if (!player) return;
  putPlayer(state, { ...player, left: false, noShowIn: null, returnedIn: state.rounds.length });
  changeMatch(state, player.noShowIn ?? "", ({ drops, players }) => ({
    drops: drops !== "both" ? null : players?.a === id ? "b" : "a",
  }));
}

function changeMatch(state: Tournament, id: string, change: (match: Match) => Partial<Match>): Tournament {
  const match = state.matches.get(id);
  if (match) putMatch(state, { ...match, ...change(match) });
  return { ...state };
}

function setPlayer(state: Tournament, { dropped: left, table = null, ahead, ...player }: PlayerEntry): void {
  const before = listedPlayer(state, player.id);
  const booked = Boolean(ahead || before?.booked);
  putPlayer(state, { noShowIn: null, returnedIn: null, ...before, ...player, table, left, ahead, booked });
  if (!before || before.name === player.name) return;
  for (const match of state.matches.values()) {
    const names = bySeat((seat) => (match.players?.[seat] === player.id ? player.name : match.names[seat]));
    state.matches.set(match.id, { ...match, names });
  }
}

function setRound(state: Tournament, number: number, round: Round | null): Tournament {
  const before = state.rounds[number - 1];
  for (const { id } of before?.pairings ?? []) changeMatch(state, id, () => ({ withdrawn: true }));
  const rounds = state.rounds.toSpliced(number - 1, 1, ...(round ? [round] : []));
  if (!before?.published && !round?.published) return { ...state, rounds };
  for (const { id, table, a, b } of round?.published ? round.pairings : []) {
    if (table === null || b === null) continue;
    const names = { a: playerName(state, a), b: playerName(state, b) };
    const match = state.matches.get(id) ?? FRESH;
    putMatch(state, { ...match, id, table, round: number, names, players: { a, b }, withdrawn: false });
  }
  // An import may add a table to an earlier round, whose players no longer sit there.
  if (rounds[number]?.published) return { ...state, rounds };
  const friendlies = new Map([...state.seating].filter(([, id]) => state.matches.get(id)?.round === null));
  state.seating.clear();
  for (const [table, id] of friendlies) state.seating.set(table, id);
  for (const { id, table } of round?.published ? round.pairings : []) {
    // A friendly that began after a table's result keeps the table.
    if (table !== null && (state.open.has(id) || !friendlies.has(table))) state.seating.set(table, id);
  }
  return { ...state, rounds };
}

/** A copy that facts can be tried on. */
export function draftOf(state: Tournament): Tournament {
  const entries = Object.entries(state).map(([key, held]) => {
    return [key, held instanceof Map ? new Map(held) : held instanceof Set ? new Set(held) : held];
  });
  return Object.fromEntries(entries);
}
