import { deckCheckOf } from "../rules/decks/desk.ts";
import { hasDeck, isCandidate, spiceVotes, votesOnPaper } from "../rules/phones/gallery.ts";
import type { Phones, PhonesAt } from "../rules/phones/state.ts";
import { isOver } from "../rules/tournament/matches.ts";
import { byName } from "../rules/tournament/names.ts";
import type { Player } from "../rules/tournament/state.ts";

export interface Onlooker {
  readonly judge: boolean;
  /** The id of the player whose phone this is. */
  readonly player: string | undefined;
}

export interface ExhibitView {
  readonly id: string;
  readonly name: string;
  /** The photo's id. */
  readonly photo: string | null;
  readonly mayGetMyVote: boolean;
  readonly hasMyVote: boolean;
  /** Only judges see the count. */
  readonly votes: number | null;
}

type Named = Pick<Player, "id" | "name">;

export interface GalleryView {
  readonly stage: Phones["gallery"];
  readonly decks: readonly ExhibitView[];
  /** For judges: the turnout, and the players whom they may have to help. */
  readonly desk: {
    readonly voted: number;
    readonly players: number;
    readonly noDeck: readonly Named[];
    readonly noPhone: readonly Named[];
  } | null;
}

export function maySeeDecks({ phones }: PhonesAt, judge: boolean): boolean {
  return judge || phones.gallery !== "hidden";
}

export function maySeePhoto(state: PhonesAt, owner: string, { judge, player }: Onlooker): boolean {
  return maySeeDecks(state, judge) || (owner === player && state.phones.photos.get(owner)?.own === true);
}

function byPlayerName({ tournament }: PhonesAt): Named[] {
  return [...tournament.players.values()].map(({ id, name }) => ({ id, name })).sort((x, y) => byName(x.name, y.name));
}

export function exhibitView(state: PhonesAt, { id, name }: Named, { player }: Onlooker): ExhibitView {
  const { phones } = state;
  return {
    id,
    name,
    photo: phones.photos.get(id)?.id ?? null,
    mayGetMyVote:
      phones.gallery === "voting" &&
      player !== undefined &&
      state.tournament.players.has(player) &&
      !votesOnPaper(state, player) &&
      player !== id &&
      isCandidate(state, id),
    hasMyVote: player !== undefined && phones.votes.get(player) === id,
    votes: null,
  };
}

export function galleryView(state: PhonesAt, onlooker: Onlooker): GalleryView {
  const { phones } = state;
  const { judge } = onlooker;
  if (!maySeeDecks(state, judge)) return { stage: phones.gallery, decks: [], desk: null };
  const players = byPlayerName(state);
  const decks = players.filter(({ id }) => hasDeck(state, id)).map((owner) => exhibitView(state, owner, onlooker));
  if (!judge) return { stage: phones.gallery, decks, desk: null };
  const votes = spiceVotes(state);
  return {
    stage: phones.gallery,
    decks: decks.map((deck) => ({ ...deck, votes: phones.gallery === "hidden" ? null : (votes.get(deck.id) ?? 0) })),
    desk: {
      voted: [...votes.values()].reduce((sum, count) => sum + count, 0),
      players: players.length,
      noDeck: players.filter(({ id }) => !hasDeck(state, id)),
      noPhone: players.filter(({ id }) => votesOnPaper(state, id)),
    },
  };
}

/** The report is public all evening, so it shows no deck while opponents could still gain by seeing it. */
function decksAreOut(state: PhonesAt): boolean {
  return maySeeDecks(state, false) || isOver(state.tournament);
}

/** A name gives a deck away, so it waits as long as a photo does. */
export function publicDeckName(state: PhonesAt, player: string): string | null {
  const { title } = deckCheckOf(state.desk, player);
  return title && decksAreOut(state) ? title.text : null;
}

/** Null for a name that a judge entered, since whoever claims a player first may be someone else. */
export function ownDeckName({ desk }: PhonesAt, player: string): string | null {
  const { title } = deckCheckOf(desk, player);
  return title?.own === false ? null : (title?.text ?? "");
}

export function sharingPlayers(state: PhonesAt): Named[] {
  if (!decksAreOut(state)) return [];
  return byPlayerName(state).filter(({ id }) => state.phones.photos.get(id)?.shared);
}

export interface SharedPhoto {
  readonly name: string;
  /** A data address, so that the report needs no other file. */
  readonly source: string;
}
