import type { Actor } from "../common/actor.ts";
import { counted, listed } from "../common/words.ts";
import { completeRounds, currentRound, hasResult } from "../rules/tournament/matches.ts";
import type { Tournament, TournamentFact } from "../rules/tournament/state.ts";

export interface EventSummary {
  readonly id: number;
  /** As people count it. */
  readonly number: number;
  readonly name: string;
  readonly date: string | null;
  readonly place: string;
  readonly running: boolean;
  readonly players: number;
  /** The latest published round, or 0. */
  readonly round: number;
  readonly completeRounds: number;
  readonly results: number;
  /** The date of its last entry, as the machine then had it. */
  readonly changed: number | null;
}

export interface BackupContents {
  readonly events: readonly EventSummary[];
  readonly entries: number;
  readonly pogs: number;
  readonly links: number;
  readonly circleGames: number;
  readonly certificates: boolean;
  /** Large files that it names, but that are neither in it nor beside it. */
  readonly missingFiles: number;
}

/** What going on from an earlier state gives up. Results, rounds and players are counted where they can be read. */
export interface Loss {
  readonly entries: number;
  readonly results: number;
  readonly rounds: readonly number[];
  readonly players: number;
  readonly records: boolean;
}

export interface Offer {
  readonly name: string;
  readonly contents: BackupContents;
  readonly loss: Loss;
}

export interface LinkBack extends Pick<Actor, "role" | "name"> {
  readonly id: number;
}

interface LostFact {
  readonly area: string;
  readonly fact: object;
}

export interface BackupRow {
  readonly name: string;
  readonly bytes: number;
  readonly made: number;
}

export function eventSummary(
  state: Tournament,
  known: Pick<EventSummary, "id" | "number" | "running" | "changed">,
): EventSummary {
  return {
    ...known,
    name: state.settings.name,
    date: state.settings.date,
    place: state.settings.place,
    players: state.players.size + state.ahead.size,
    round: currentRound(state)?.number ?? 0,
    completeRounds: completeRounds(state),
    results: [...state.matches.values()].filter((match) => !match.withdrawn && hasResult(match)).length,
  };
}

export function dateOf(wall: number): string {
  return new Date(wall).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export function progressOf({ players, round, completeRounds, results, changed }: EventSummary): string {
  const stage = round === 0 ? "before round 1" : `round ${round} ${completeRounds < round ? "in play" : "complete"}`;
  const when = changed === null ? "" : ` Last changed ${dateOf(changed)}.`;
  return `${counted(players, "player")}, ${stage}, ${counted(results, "result")}.${when}`;
}

export function alsoHeld({ pogs, links, circleGames, certificates, missingFiles }: BackupContents): string {
  const held = [
    "its rigs",
    "its card pool",
    counted(pogs, "tagged pog"),
    links > 0 && counted(links, "sign-in link"),
    circleGames > 0 && counted(circleGames, "Circle of Truth game"),
    certificates && "its certificates",
  ];
  const lacks = missingFiles > 0 ? ` It lacks ${counted(missingFiles, "large file")}, such as photos.` : "";
  return `With ${listed(held.filter((part) => part !== false))}.${lacks}`;
}

export function linkBack({ id, actor }: { readonly id: number; readonly actor: Actor }): LinkBack {
  return { id, role: actor.role, name: actor.name };
}

export function lossOf(entries: number, lost: readonly LostFact[], records: boolean): Loss {
  const facts = lost.flatMap(({ area, fact }) => (area === "tournament" ? [fact as TournamentFact] : []));
  const distinct = <T>(pick: (fact: TournamentFact) => T | false): T[] =>
    [...new Set(facts.map(pick))].filter((picked): picked is T => picked !== false);
  return {
    entries,
    results: distinct((fact) => fact.type === "play-recorded" && fact.match).length,
    rounds: distinct((fact) => fact.type === "round-set" && fact.round.published && fact.round.number),
    players: distinct((fact) => fact.type === "player-set" && fact.player.id).length,
    records,
  };
}

export function lossSentence({ entries, results, rounds, players, records }: Loss): string {
  const among = [
    results > 0 && `results of ${counted(results, "match", "matches")}`,
    rounds.length > 0 && `the pairings of ${rounds.length > 1 ? "rounds" : "round"} ${listed(rounds.map(String))}`,
    players > 0 && `the details of ${counted(players, "player")}`,
  ].filter((part) => part !== false);
  const last = `It loses ${counted(entries, "saved change")}${among.length > 0 ? `, with ${listed(among)}` : ""}.`;
  const equipment = records ? " Something saved about rigs, pogs or throws is lost: check the rigs and pogs." : "";
  return (entries > 0 ? last : "No result or move is known to be lost.") + equipment;
}
