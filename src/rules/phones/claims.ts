// Which phone holds which name: one name a phone, and one phone a name.
import { accept, refuse } from "../../common/outcome.ts";
import { decideDesk, deckCheckOf, deckNamed } from "../decks/desk.ts";
import { currentRound } from "../tournament/matches.ts";
import { likenessKey } from "../tournament/names.ts";
import { placesLeft } from "../tournament/places.ts";
import { findListed, register } from "../tournament/players.ts";
import { everyoneListed, idMaker, listedPlayer, type Player } from "../tournament/state.ts";
import { arrivalOf } from "./arrival.ts";
import type { PhonesCommandOf } from "./commands.ts";
import { inPhones, inTournament, type PhoneOutcome, type PhonesDecision, phonesFacts } from "./decision.ts";
import {
  claimOf,
  hasOwnList,
  isTaken,
  type NameClaim,
  type PhonesAt,
  type PhonesFact,
  playerOn,
  playerWithTicket,
  registrationIsOpen,
} from "./state.ts";

/** Past this many players, only the organiser can add more. */
export const MAX_SIGN_UPS = 512;
/** A stranger who asks first must not keep the owner from asking, so the oldest request makes room. */
const ASKS_PER_NAME = 3;

/** Asking again for the name that a phone holds is accepted, since the first answer may have been lost. */
function holdsAlready(holder: Player, sameName: boolean): PhonesDecision {
  return sameName ? accept([]) : refuse(`This phone is already ${holder.name}'s. The organiser can reset that.`);
}

/**
 * A browser's secret belongs to one address, so a player who signed up ahead may arrive with a phone that has lost their
 * name. Until the phone that holds it has been at the venue, one that is there may claim it.
 */
export function mayClaim({ phones }: PhonesAt, { id, booked }: Player, away: boolean): boolean {
  const claim = claimOf(phones, id);
  return !isTaken(claim) || (booked && !away && claim.phone !== null && !phones.arrived.has(id));
}

/** Someone who signs up from away is expected. When the event is full they wait, wherever they are. */
export function signUp(state: PhonesAt, phone: string, name: string, now: number, away: boolean): PhonesDecision {
  const { tournament } = state;
  const listed = everyoneListed(tournament);
  const likeness = likenessKey(name);
  const holder = playerOn(state, phone);
  if (holder) return holdsAlready(holder, likenessKey(holder.name) === likeness);
  if (!registrationIsOpen(state)) return refuse("Registration is closed. Ask the organiser to add you.");
  if (listed.length >= MAX_SIGN_UPS) return refuse("The list is full. Ask the organiser to add you.");
  const namesake = listed.find((player) => likenessKey(player.name) === likeness);
  if (namesake) {
    const later = mayClaim(state, namesake, false) ? "scan the wall on the night and choose it" : "ask the organiser";
    const mine = mayClaim(state, namesake, away) ? "tap the name in the list" : later;
    const other = "If not, add an initial or a nickname, so that people can tell you apart.";
    return refuse(`${namesake.name} is already listed. If that is you, ${mine}. ${other}`);
  }
  const ahead = placesLeft(tournament) === 0 ? "waiting" : away ? "expected" : undefined;
  const registered = register(tournament, { type: "register", players: [{ name }] }, ahead);
  if (!registered.ok) return registered;
  const player = idMaker(tournament, "player")();
  return accept([
    ...inTournament(...registered.value),
    ...inPhones({ type: "signed-up", player, at: now }, { type: "claim-set", player, phone, ticket: null }),
    ...(ahead && !away ? inPhones({ type: "phone-arrived", player }) : []),
  ]);
}

/** Four digits that a waiting phone shows, so that the judge lets in the phone that is in front of them. */
export function askCode(phone: string): string {
  const sum = [...phone].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 10_000, 0);
  return String(sum).padStart(4, "0");
}

function phonesAskingFor({ phones }: PhonesAt, player: string): string[] {
  return [...phones.asks].filter(([, wanted]) => wanted === player).map(([phone]) => phone);
}

/**
 * Once round 1 is published, a player who is here can drop, vote and agree to results. And whoever takes a name from
 * another phone gets its place and its deck. A name that was only brought along is as free as one on a pasted list.
 */
function needsJudge(state: PhonesAt, { id, ahead }: Player): boolean {
  const taken = isTaken(claimOf(state.phones, id));
  if (!ahead) return taken || currentRound(state.tournament) !== undefined;
  if (taken && state.phones.signedUp.has(id)) return true;
  return hasOwnList(state, id) || Boolean(state.phones.photos.get(id)?.own || deckCheckOf(state.desk, id).title?.own);
}

function giveName({ tournament }: PhonesAt, phone: string, player: Player, away: boolean): PhonesDecision {
  const claim = inPhones({ type: "claim-set", player: player.id, phone, ticket: null });
  return accept(away ? claim : [...claim, ...arrivalOf(tournament, player)]);
}

export function claimName(state: PhonesAt, phone: string, player: string, away: boolean): PhonesDecision {
  const holder = playerOn(state, phone);
  if (holder) return holdsAlready(holder, holder.id === player);
  const found = findListed(state.tournament, player);
  if (!found.ok) return found;
  if (!mayClaim(state, found.value, away)) {
    return refuse(`${found.value.name} is on another phone. If that is you, ask the organiser to move it to this one.`);
  }
  if (!needsJudge(state, found.value)) return giveName(state, phone, found.value, away);
  const others = phonesAskingFor(state, player);
  if (others.includes(phone)) return accept([]);
  const stale = others.slice(0, 1 - ASKS_PER_NAME);
  return phonesFacts(...stale.map(stopAsking), { type: "claim-asked", phone, player });
}

export function stopAsking(phone: string): PhonesFact {
  return { type: "claim-asked", phone, player: null };
}

export function answerClaim(state: PhonesAt, { player, code, allow }: PhonesCommandOf<"answer-claim">): PhonesDecision {
  const phone = phonesAskingFor(state, player).find((one) => askCode(one) === code);
  const wanted = listedPlayer(state.tournament, player);
  if (!phone || !wanted) return refuse("That phone is not waiting for this name any more.");
  // The judge has seen the phone, so it is at the venue.
  return allow ? giveName(state, phone, wanted, false) : phonesFacts(stopAsking(phone));
}

export function takeOver(state: PhonesAt, phone: string, ticket: string): PhonesDecision {
  const [holder, player] = [playerOn(state, phone), playerWithTicket(state, ticket)];
  if (holder) return holdsAlready(holder, player === undefined || player === holder);
  if (!player) return refuse("This code has been used or replaced. Ask the organiser for a new one.");
  return phonesFacts({ type: "claim-set", player: player.id, phone, ticket: null });
}

/** A move keeps the player's deck and vote. A reset does not, since they may be someone else's. */
export function releaseClaim(state: PhonesAt, command: PhonesCommandOf<"reset-claim" | "move-claim">): PhonesDecision {
  const { player, version } = command;
  const found = findListed(state.tournament, player);
  if (!found.ok) return found;
  const claim = claimOf(state.phones, player);
  if (version < claim.since || version > claim.version) {
    return refuse(`${found.value.name}'s phone has just changed. Check the list, then try again.`);
  }
  if (command.type === "reset-claim") return accept(resetFacts(state, player));
  return phonesFacts({ type: "claim-set", player, phone: null, ticket: command.ticket });
}

/** Takes away all that the phone handed in, and the votes that its deck won. What a judge entered stays. */
function resetFacts(state: PhonesAt, player: string, version?: number): PhoneOutcome[] {
  const { photos, votes, paperVotes } = state.phones;
  const [ownPhoto, ownList] = [photos.get(player)?.own, hasOwnList(state, player)];
  const unlisted = decideDesk(state.desk, { type: "list-deck", player, deck: null });
  const voters = [...votes]
    .filter(([voter, choice]) =>
      voter === player ? !paperVotes.has(player) : choice === player && (ownPhoto || ownList),
    )
    .map(([voter]): PhonesFact => ({ type: "voted", player: voter, choice: null }));
  return [
    ...inPhones({ type: "claim-set", player, phone: null, ticket: null, version }, ...voters),
    ...(ownPhoto ? inPhones({ type: "photo-set", player, photo: null }) : []),
    ...(ownList && unlisted.ok ? unlisted.value.map((fact) => ({ area: "desk", fact }) as const) : []),
    ...(deckCheckOf(state.desk, player).title?.own
      ? [{ area: "desk", fact: deckNamed(player, "", true) } as const]
      : []),
  ];
}

/** Brings a restored event's claim up to the latest that is known, with any reset that came between. */
export function catchUpClaim(state: PhonesAt, player: string, latest: Omit<NameClaim, "since">): PhoneOutcome[] {
  const { phone, ticket, version, reset } = latest;
  return [
    ...(reset > claimOf(state.phones, player).version ? resetFacts(state, player, reset) : []),
    ...(version > reset ? inPhones({ type: "claim-set", player, phone, ticket, version }) : []),
  ];
}
