// Decks that players hand in, who may see them, and the spice vote.
import { accept, refuse } from "../../common/outcome.ts";
import type { Deck } from "../decks/deck.ts";
import { decideDesk, deckCheckOf, deckNamed } from "../decks/desk.ts";
import { currentRound } from "../tournament/matches.ts";
import { type PhonesDecision, phonesFacts } from "./decision.ts";
import { claimOf, hasOwnList, type PhonesAt } from "./state.ts";

export type DeckForm = "list" | "photo";

export function hasDeck({ tournament, desk, phones }: PhonesAt, player: string): boolean {
  return tournament.players.has(player) && (phones.photos.has(player) || deckCheckOf(desk, player).deck !== null);
}

/** A house player takes no prize, so takes no votes. */
export function isCandidate(state: PhonesAt, player: string): boolean {
  return hasDeck(state, player) && !state.tournament.players.get(player)?.house;
}

/** From now on a player may still hand in what they have not, but can no longer change it. */
export function decksAreFinal({ tournament, phones }: PhonesAt): boolean {
  return Boolean(currentRound(tournament)) || phones.gallery !== "hidden";
}

/** Why a player cannot hand in a list or a photo now, or change the one that they gave. */
export function handInObjection(state: PhonesAt, player: string, form: DeckForm): string | null {
  const photo = state.phones.photos.get(player);
  const [held, own] =
    form === "photo" ? [photo, photo?.own] : [deckCheckOf(state.desk, player).deck, hasOwnList(state, player)];
  if (!held) return null;
  if (!own) return `The judges already have a ${form} of your deck. Ask one of them to change it.`;
  return decksAreFinal(state) ? `Your ${form} is final now. A judge can still change it.` : null;
}

export function handInList(state: PhonesAt, player: string, deck: Deck): PhonesDecision {
  const same = JSON.stringify(deck.entries) === JSON.stringify(deckCheckOf(state.desk, player).deck?.entries);
  // Sending one list twice must not clear the ticks that a judge gave it meanwhile.
  if (same && hasOwnList(state, player)) return accept([]);
  const objection = handInObjection(state, player, "list");
  if (objection) return refuse(objection);
  const copy = { ...deck, entries: [...deck.entries], notes: [...deck.notes] };
  const listed = decideDesk(state.desk, { type: "list-deck", player, deck: copy });
  if (!listed.ok) return listed;
  return accept([
    ...listed.value.map((fact) => ({ area: "desk", fact }) as const),
    { area: "phones", fact: { type: "list-handed-in", player } },
  ]);
}

/** Null takes the photo back. A new photo is not shared until its owner says so. */
export function handInPhoto(state: PhonesAt, player: string, id: string | null): PhonesDecision {
  if (id === (state.phones.photos.get(player)?.id ?? null)) return accept([]);
  const objection = handInObjection(state, player, "photo");
  if (objection) return refuse(objection);
  return phonesFacts({ type: "photo-set", player, photo: id === null ? null : { id, own: true, shared: false } });
}

export const NAMED_BY_JUDGE = "A judge has entered your deck's name. Ask one of them to change it.";

/** A name decides nothing, so unlike a list it is never final. */
export function nameOwnDeck({ desk }: PhonesAt, player: string, text: string): PhonesDecision {
  if (deckCheckOf(desk, player).title?.own === false) return refuse(NAMED_BY_JUDGE);
  return accept([{ area: "desk", fact: deckNamed(player, text, true) }]);
}

export function sharePhoto({ phones }: PhonesAt, player: string, shared: boolean, byJudge: boolean): PhonesDecision {
  const photo = phones.photos.get(player);
  if (!photo) return refuse("There is no photo to share.");
  if (shared && photo.own === byJudge) {
    return refuse(byJudge ? "The player sent this photo, and decides on their own page." : "Ask a judge to share it.");
  }
  return phonesFacts({ type: "photo-set", player, photo: { ...photo, shared } });
}

/** A vote that a judge entered stays the judge's to change, even if a phone claims the name afterwards. */
export function votesOnPaper({ phones }: PhonesAt, player: string): boolean {
  return !claimOf(phones, player).phone || phones.paperVotes.has(player);
}

/** A second vote replaces the first. */
export function castVote(state: PhonesAt, player: string, choice: string | null): PhonesDecision {
  if (state.phones.gallery !== "voting") return refuse("The spice vote is not open.");
  if (!state.tournament.players.has(player)) return refuse("Only players who have checked in can vote.");
  if (choice === player) return refuse("Nobody can vote for their own deck.");
  if (choice !== null && !isCandidate(state, choice)) return refuse("That deck is not in the vote.");
  return phonesFacts({ type: "voted", player, choice });
}

/** Votes by the deck's owner. A vote goes when its voter or its deck does. */
export function spiceVotes(state: PhonesAt): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [voter, choice] of state.phones.votes) {
    if (state.tournament.players.has(voter) && isCandidate(state, choice)) {
      counts.set(choice, (counts.get(choice) ?? 0) + 1);
    }
  }
  return counts;
}
