import type { Outcome } from "../../common/outcome.ts";
import type { BySeat, Seat } from "../../common/seat.ts";
import { DEFAULT_CATALOGUE, setSize } from "../game/catalogue.ts";
import { DEFAULT_LINE_MM } from "../sensing/reading.ts";
import type { GameResult } from "./ledger.ts";
import type { Score, Seats } from "./score.ts";

/** The rulebook prints both 15 cm and 6 inches. */
export const LINES_MM = [150, 152.4] as const;

export interface Settings {
  readonly name: string;
  /** A day of the calendar, as YYYY-MM-DD. It belongs to no time zone. */
  readonly date: string | null;
  /** Where the event is held. It may be empty. */
  readonly place: string;
  /** How many players there is room for, or null for no cap. */
  readonly places: number | null;
  /** Players are offered Circle of Truth. */
  readonly circle: boolean;
  readonly lineMm: number;
  readonly rounds: number;
  readonly roundMinutes: number;
  /** What a bye, or an opponent's no-show, earns: nothing, or the player's average for a played round. */
  readonly byeSecrets: "none" | "average";
}

/** Entries from earlier releases lack these. */
type LaterSetting = "date" | "place" | "places" | "circle";
type StoredSettings = Omit<Settings, LaterSetting> & Partial<Pick<Settings, LaterSetting>>;

/** What the service last knew of the equipment. */
interface Hall {
  readonly rigTables: readonly number[];
  readonly setSize: number;
}

/** Someone who is not here yet either has a place, or is on the waiting list for one. */
export type Ahead = "expected" | "waiting";

/** What is stored of a player. */
export interface PlayerEntry {
  readonly id: string;
  readonly name: string;
  /** May have someone else throw. For judges only, and the reason is never stored. */
  readonly substitute: boolean;
  /** Plays only to spare someone a bye, and takes no prize. */
  readonly house: boolean;
  /** They said that they leave. A no-show's drop is no part of this. */
  readonly dropped: boolean;
  /** The table at which they sit in every round. */
  readonly table?: number | null;
  /** Left out once they are here. */
  readonly ahead?: Ahead;
}

export interface Player extends PlayerEntry {
  readonly table: number | null;
  /** Not to be paired, because they left or because of a no-show. */
  readonly dropped: boolean;
  readonly left: boolean;
  /** The match that they did not come to. Their drop goes when that result does. */
  readonly noShowIn: string | null;
  /** How many rounds had been paired when they last came back from a drop. */
  readonly returnedIn: number | null;
  /** They were on the list before they were here. */
  readonly booked: boolean;
}

/** Two players, by id, at a table. A bye has neither a table nor a second player. */
export interface Pairing {
  readonly id: string;
  readonly table: number | null;
  readonly a: string;
  readonly b: string | null;
  readonly rig: boolean;
}

export interface Round {
  readonly number: number;
  /** Changes whenever the pairings do, and never repeats. */
  readonly version: number;
  /** Until then it is a preview, which only the organiser sees. */
  readonly published: boolean;
  readonly pairings: readonly Pairing[];
  /** Who is owed a seat. Anyone else without one, such as a late entry, misses the round. */
  readonly waiting?: readonly string[];
  /** The earlier results that a preview was paired on, as text to compare. */
  readonly basis?: { readonly winners: string; readonly secrets: string };
}

/** What has happened in a match. */
export interface MatchProgress {
  readonly games: readonly GameResult[];
  /** How many of the first games came from a file. The table never saw them, and numbers its own from 0. */
  readonly imported: number;
  readonly timeCalled: boolean;
  readonly orbWinner: Seat | null;
  /** Overrules all of the above. */
  readonly slip: Score | null;
  /** Whom the slip's no-show keeps out of later rounds. */
  readonly drops?: Seats;
  /** One device agreed to a game or to the result for both players. */
  readonly oneDevice?: boolean;
  /** One of its players ruled on it, or entered its result, as staff. */
  readonly ownStaff?: boolean;
}

export interface Match extends MatchProgress {
  readonly id: string;
  readonly table: number;
  readonly round: number | null;
  readonly names: BySeat<string>;
  /** Null for a friendly. */
  readonly players: BySeat<string> | null;
  /** Rises with each change of `Play`. */
  readonly version: number;
  readonly extraMinutes: number;
  /** Its pairing was undone, so it counts for nothing. */
  readonly withdrawn: boolean;
}

export interface RoundClock {
  /** The time left at event time `since`, which is null while the clock is paused. */
  readonly remainingMs: number;
  readonly since: number | null;
  /** It resumed after a power cut, and nobody has said yet that it is right. */
  readonly unconfirmed: boolean;
}

interface Finding {
  readonly id: number;
  readonly players: readonly string[];
  readonly reason: string;
  readonly by: string;
  readonly reversed: { readonly by: string; readonly reason: string } | null;
}

/** A line of the audit: a result that was replaced or thrown away, or anything else that a judge did to a match. */
export interface Correction {
  readonly round: number | null;
  readonly table: number;
  readonly names: BySeat<string>;
  readonly before: Score;
  readonly after: Score | null;
  /** What was done, where the two scores do not say it. */
  readonly what?: string;
  /** It takes back the latest line of this match that says the same `what`. */
  readonly undone?: boolean;
  /** Done by staff who play in the match. */
  readonly ownMatch?: boolean;
  readonly by: string;
  readonly reason: string;
}

export const PRIZE_LISTS = ["finish", "undefeated", "full-investigation", "spice"] as const;
export type PrizeList = (typeof PRIZE_LISTS)[number];

/** The fold changes the maps and sets in place, and returns a new object around them. */
export interface Tournament {
  readonly settings: Settings;
  readonly hall: Hall;
  /** The players who are here, by id, in order of arrival. Only they are paired and counted. */
  readonly players: Map<string, Player>;
  /** Those who signed up ahead or were brought along, until they check in. The waiting list is in this order. */
  readonly ahead: Map<string, Player>;
  readonly rounds: readonly Round[];
  /** Every match that was ever published or seated, by id. */
  readonly matches: Map<string, Match>;
  /** Table to match id. */
  readonly seating: Map<number, string>;
  /** The ids of the tournament matches that have no result yet. */
  readonly open: Set<string>;
  readonly clock: RoundClock | null;
  readonly findings: readonly Finding[];
  readonly corrections: readonly Correction[];
  readonly spicePicks: Set<string>;
  readonly prizesGiven: Set<`${PrizeList} ${string}`>;
  /** What the organiser is telling the hall, until that event time. */
  readonly message: { readonly text: string; readonly until: number } | null;
  /** The step of the prize ceremony that the wall shows. */
  readonly ceremony: string | null;
  /** The highest numbers used so far in ids and versions. */
  readonly issued: { readonly player: number; readonly match: number; readonly version: number };
}

export type TournamentFact =
  | { readonly type: "settings-changed"; readonly settings: StoredSettings }
  | { readonly type: "hall-noted"; readonly hall: Hall }
  | { readonly type: "player-set"; readonly player: PlayerEntry }
  | { readonly type: "player-returned"; readonly player: string }
  | { readonly type: "absence-noted"; readonly round: number; readonly players: readonly string[] }
  | { readonly type: "player-removed"; readonly player: string }
  | { readonly type: "round-set"; readonly round: Omit<Round, "version"> }
  | { readonly type: "round-cancelled"; readonly round: number }
  | { readonly type: "seated"; readonly match: Pick<Match, "id" | "table" | "names"> }
  | { readonly type: "play-recorded"; readonly match: string; readonly play: Partial<MatchProgress> }
  | { readonly type: "corrected"; readonly correction: Correction }
  | { readonly type: "clock-set"; readonly clock: RoundClock | null }
  | { readonly type: "clock-extended"; readonly match: string; readonly extraMinutes: number }
  | { readonly type: "finding-set"; readonly finding: Finding }
  | { readonly type: "announced"; readonly message: Tournament["message"] }
  | { readonly type: "ceremony-stepped"; readonly step: string | null }
  | { readonly type: "spice-picked"; readonly player: string; readonly picked: boolean }
  | { readonly type: "prize-given"; readonly list: PrizeList; readonly player: string; readonly given: boolean };

export type TournamentDecision = Outcome<TournamentFact[]>;

export function newTournament(): Tournament {
  return {
    settings: {
      name: "I Want To Believe",
      date: null,
      place: "",
      places: null,
      circle: true,
      lineMm: DEFAULT_LINE_MM,
      rounds: 4,
      roundMinutes: 50,
      byeSecrets: "none",
    },
    hall: { rigTables: [], setSize: setSize(DEFAULT_CATALOGUE) },
    players: new Map(),
    ahead: new Map(),
    rounds: [],
    matches: new Map(),
    seating: new Map(),
    open: new Set(),
    clock: null,
    findings: [],
    corrections: [],
    spicePicks: new Set(),
    prizesGiven: new Set(),
    message: null,
    ceremony: null,
    issued: { player: 0, match: 0, version: 0 },
  };
}

/** Finds a player whether or not they are here yet. */
export function listedPlayer(state: Tournament, id: string | undefined): Player | undefined {
  return state.players.get(id ?? "") ?? state.ahead.get(id ?? "");
}

/** Those who are here, then those who are not here yet. */
export function everyoneListed(state: Tournament): Player[] {
  return [...state.players.values(), ...state.ahead.values()];
}

export function playerName(state: Tournament, id: string | null): string {
  return state.players.get(id ?? "")?.name ?? "";
}

export function playersIn(pairing: Pairing): string[] {
  return pairing.b === null ? [pairing.a] : [pairing.a, pairing.b];
}

/** The ids of all who have had a seat or a bye, also in a preview. */
export function everPaired(state: Tournament): Set<string> {
  return new Set(state.rounds.flatMap((round) => round.pairings.flatMap(playersIn)));
}

/** Hands out the ids that follow those in use. */
export function idMaker(state: Tournament, kind: "player" | "match"): () => string {
  let last = state.issued[kind];
  return () => `${kind.charAt(0)}${++last}`;
}
