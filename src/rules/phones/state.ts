import { type BySeat, SEATS, type Seat } from "../../common/seat.ts";
import type { Deck } from "../decks/deck.ts";
import { type Desk, deckCheckOf } from "../decks/desk.ts";
import { currentRound } from "../tournament/matches.ts";
import { listedPlayer, type Player, type Tournament } from "../tournament/state.ts";

export interface NameClaim {
  /** The hash of the secret that the phone keeps. */
  readonly phone: string | null;
  /** While the name is being moved or passed on: the code with which the new phone takes it. */
  readonly ticket: string | null;
  /** Rises with each change. */
  readonly version: number;
  /** The version at which the name last changed hands, so that a late tap cannot reset a newer claim. */
  readonly since: number;
  /** The version of its last reset. */
  readonly reset: number;
}

export interface DeckPhoto {
  /** Names the picture's files. */
  readonly id: string;
  /** It came from the phone that holds the name, and not from a judge or an earlier claim. */
  readonly own: boolean;
  /** Its owner agreed that it goes in the event's report. */
  readonly shared: boolean;
}

export const GALLERY_STAGES = ["hidden", "voting", "counted"] as const;

/** What players have done from their own phones. The fold changes the maps in place, and their keys are player ids. */
export interface Phones {
  /** How many rounds were paired when registration was opened. The next pairing closes it. */
  readonly openIn: number | null;
  readonly claims: Map<string, NameClaim>;
  /** The other way round: from a phone to its player. */
  readonly holders: Map<string, string>;
  /** From each phone that waits for a judge to the player that it asks to be, oldest first. */
  readonly asks: Map<string, string>;
  /** When each player registered from a phone, in event time. */
  readonly signedUp: Map<string, number>;
  /** Of the players who were booked, those whose phone has been at the venue. */
  readonly arrived: Set<string>;
  /** The list that each claim handed in. A judge may have replaced it since. */
  readonly lists: Map<string, Deck | null>;
  readonly photos: Map<string, DeckPhoto>;
  /** The match for which each player has lent their side to a shared screen. */
  readonly lent: Map<string, string>;
  readonly gallery: (typeof GALLERY_STAGES)[number];
  /** From the voter to their choice. */
  readonly votes: Map<string, string>;
  /** The voters whose vote a judge entered. */
  readonly paperVotes: Set<string>;
}

export type PhonesFact =
  | { readonly type: "registration-set"; readonly openIn: number | null }
  | {
      readonly type: "claim-set";
      readonly player: string;
      readonly phone: string | null;
      readonly ticket: string | null;
      /** Left out, it is the next one. */
      readonly version?: number;
    }
  | { readonly type: "claim-asked"; readonly phone: string; readonly player: string | null }
  | { readonly type: "signed-up"; readonly player: string; readonly at: number }
  | { readonly type: "phone-arrived"; readonly player: string }
  | { readonly type: "side-lent"; readonly player: string; readonly match: string | null }
  | { readonly type: "list-handed-in"; readonly player: string }
  | { readonly type: "photo-set"; readonly player: string; readonly photo: DeckPhoto | null }
  | { readonly type: "gallery-set"; readonly stage: Phones["gallery"] }
  | { readonly type: "voted"; readonly player: string; readonly choice: string | null };

/** The parts of an event that a player's phone has to do with. */
export interface PhonesAt {
  readonly tournament: Tournament;
  readonly desk: Desk;
  readonly phones: Phones;
}

export interface OwnSeat {
  readonly match: { readonly id: string; readonly table: number; readonly names: BySeat<string> };
  readonly seat: Seat;
  /** The opponent's id. */
  readonly opponent: string;
}

const UNCLAIMED: NameClaim = { phone: null, ticket: null, version: 0, since: 0, reset: 0 };

export function newPhones(): Phones {
  return {
    openIn: null,
    claims: new Map(),
    holders: new Map(),
    asks: new Map(),
    signedUp: new Map(),
    arrived: new Set(),
    lists: new Map(),
    photos: new Map(),
    lent: new Map(),
    gallery: "hidden",
    votes: new Map(),
    paperVotes: new Set(),
  };
}

export function claimOf(phones: Phones, player: string): NameClaim {
  return phones.claims.get(player) ?? UNCLAIMED;
}

export function isTaken({ phone, ticket }: NameClaim): boolean {
  return phone !== null || ticket !== null;
}

/** A phone whose player has been removed holds nobody. */
export function playerOn({ tournament, phones }: PhonesAt, phone: string | undefined): Player | undefined {
  return listedPlayer(tournament, phones.holders.get(phone ?? ""));
}

export function playerWithTicket({ tournament, phones }: PhonesAt, ticket: string): Player | undefined {
  const [player = ""] = [...phones.claims].find(([, claim]) => claim.ticket === ticket) ?? [];
  return listedPlayer(tournament, player);
}

export function registrationIsOpen({ tournament, phones }: PhonesAt): boolean {
  return phones.openIn === tournament.rounds.length;
}

export function hasOwnList({ desk, phones }: PhonesAt, player: string): boolean {
  const { deck } = deckCheckOf(desk, player);
  return deck !== null && phones.lists.get(player) === deck;
}

/** The player's match in the latest round that players can see. */
export function ownSeat(tournament: Tournament, player: string): OwnSeat | undefined {
  const pairing = currentRound(tournament)?.pairings.find(({ a, b }) => a === player || b === player);
  const match = pairing && tournament.matches.get(pairing.id);
  const seat = SEATS.find((side) => pairing?.[side] === player);
  return match && seat && pairing.b ? { match, seat, opponent: seat === "a" ? pairing.b : pairing.a } : undefined;
}

function setClaim(phones: Phones, fact: Extract<PhonesFact, { type: "claim-set" }>): void {
  const { player, phone, ticket } = fact;
  const before = claimOf(phones, player);
  const version = fact.version ?? before.version + 1;
  const since = phone && before.phone ? before.since : version;
  phones.claims.set(player, { phone, ticket, version, since, reset: phone || ticket ? before.reset : version });
  if (before.phone && phones.holders.get(before.phone) === player) phones.holders.delete(before.phone);
  if (phone) phones.holders.set(phone, player);
  if (!phone) phones.lent.delete(player);
  if (!phone && !ticket) phones.lists.delete(player);
  for (const [asker, wanted] of phones.asks) if (asker === phone || wanted === player) phones.asks.delete(asker);
}

export function applyPhones({ phones, desk }: PhonesAt, fact: PhonesFact): Phones {
  switch (fact.type) {
    case "registration-set":
      return { ...phones, openIn: fact.openIn };
    case "gallery-set":
      return { ...phones, gallery: fact.stage };
    case "claim-set":
      setClaim(phones, fact);
      break;
    case "claim-asked":
      phones.asks.delete(fact.phone);
      if (fact.player) phones.asks.set(fact.phone, fact.player);
      break;
    case "signed-up":
      phones.signedUp.set(fact.player, fact.at);
      break;
    case "phone-arrived":
      phones.arrived.add(fact.player);
      break;
    case "side-lent":
      if (fact.match) phones.lent.set(fact.player, fact.match);
      else phones.lent.delete(fact.player);
      break;
    case "list-handed-in":
      phones.lists.set(fact.player, deckCheckOf(desk, fact.player).deck);
      break;
    case "photo-set":
      if (fact.photo) phones.photos.set(fact.player, fact.photo);
      else phones.photos.delete(fact.player);
      break;
    case "voted":
      if (fact.choice) phones.votes.set(fact.player, fact.choice);
      else phones.votes.delete(fact.player);
      // Only a judge can enter the vote of a name that no phone holds.
      if (!fact.choice) phones.paperVotes.delete(fact.player);
      else if (!claimOf(phones, fact.player).phone) phones.paperVotes.add(fact.player);
      break;
  }
  return { ...phones };
}
