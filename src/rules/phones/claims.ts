// Which phone holds which name: one name a phone, and one phone a name.
import { accept, refuse } from "../../common/outcome.ts";
import { decideDesk, deckCheckOf, deckNamed } from "../decks/desk.ts";
import { currentRound } from "../tournament/matches.ts";
import { likenessKey } from "../tournament/names.ts";
import { findPlayer, register } from "../tournament/players.ts";
import { idMaker, type Player } from "../tournament/state.ts";
import type { PhonesCommandOf } from "./commands.ts";
import { inPhones, type PhoneOutcome, type PhonesDecision, phonesFacts } from "./decision.ts";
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

export function signUp(state: PhonesAt, phone: string, name: string, now: number): PhonesDecision {
  const { tournament, phones } = state;
  const likeness = likenessKey(name);
  const holder = playerOn(state, phone);
  if (holder) return holdsAlready(holder, likenessKey(holder.name) === likeness);
  if (!registrationIsOpen(state)) return refuse("Registration is closed. Ask the organiser to add you.");
  if (tournament.players.size >= MAX_SIGN_UPS) return refuse("The list is full. Ask the organiser to add you.");
  const namesake = [...tournament.players.values()].find((player) => likenessKey(player.name) === likeness);
  if (namesake) {
    const mine = isTaken(claimOf(phones, namesake.id)) ? "ask the organiser" : "tap the name in the list";
    const other = "If not, add an initial or a nickname, so that people can tell you apart.";
    return refuse(`${namesake.name} is already listed. If that is you, ${mine}. ${other}`);
  }
  const registered = register(tournament, { type: "register", players: [{ name }] });
  if (!registered.ok) return registered;
  const player = idMaker(tournament, "player")();
  return accept([
    ...registered.value.map((fact) => ({ area: "tournament", fact }) as const),
    ...inPhones({ type: "signed-up", player, at: now }, { type: "claim-set", player, phone, ticket: null }),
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

/** Once round 1 is published a name can drop, vote and agree to results, so a claim waits for a judge. */
export function claimName(state: PhonesAt, phone: string, player: string): PhonesDecision {
  const holder = playerOn(state, phone);
  if (holder) return holdsAlready(holder, holder.id === player);
  const found = findPlayer(state.tournament, player);
  if (!found.ok) return found;
  if (isTaken(claimOf(state.phones, player))) {
    return refuse(`${found.value.name} is on another phone. If that is you, ask the organiser to move it to this one.`);
  }
  if (!currentRound(state.tournament)) return phonesFacts({ type: "claim-set", player, phone, ticket: null });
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
  if (!phone) return refuse("That phone is not waiting for this name any more.");
  return phonesFacts(allow ? { type: "claim-set", player, phone, ticket: null } : stopAsking(phone));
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
  const found = findPlayer(state.tournament, player);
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
