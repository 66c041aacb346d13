import type { Seat } from "../common/seat.ts";
import type { Format } from "../rules/decks/legality.ts";
import { checkInObjection } from "../rules/phones/arrival.ts";
import { mayClaim } from "../rules/phones/claims.ts";
import { decksAreFinal, handInObjection } from "../rules/phones/gallery.ts";
import {
  claimOf,
  type DeckPhoto,
  hasOwnList,
  isTaken,
  ownSeat,
  type Phones,
  type PhonesAt,
  registrationIsOpen,
} from "../rules/phones/state.ts";
import { clockAt } from "../rules/tournament/clock.ts";
import type { ClockFace } from "../rules/tournament/ledger.ts";
import { currentRound, hasResult, matchAt } from "../rules/tournament/matches.ts";
import { byName } from "../rules/tournament/names.ts";
import { placesLeft, playersWhoAre } from "../rules/tournament/places.ts";
import { everyoneListed, type Player, type Tournament } from "../rules/tournament/state.ts";
import { type DeckView, deckView } from "./decks.ts";
import { ownDeckName } from "./gallery.ts";
import { type HallView, hallView, type SeatView, stageOf } from "./hall.ts";
import { type TotalView, totalView } from "./standings.ts";

export interface NameView extends Pick<SeatView, "id" | "name" | "table"> {
  /** It is on another phone, and this one cannot claim it. */
  readonly taken: boolean;
}

export interface SignUpView {
  readonly open: boolean;
  /** Null when there is no cap. */
  readonly placesLeft: number | null;
  readonly waitingList: number;
}

/** For a phone that holds no name yet. */
export interface WelcomeView extends SignUpView {
  readonly event: string;
  readonly names: readonly NameView[];
}

export interface MyMatchView {
  readonly id: string;
  readonly table: number;
  readonly seat: Seat;
  readonly opponent: string;
  readonly opponentHasPhone: boolean;
  readonly finished: boolean;
  /** False once its table has been given to a friendly. */
  readonly seated: boolean;
  readonly clock: ClockFace | null;
  /** Whether they have lent their side to a shared screen. */
  readonly lent: boolean;
}

/** Only what this claim handed in. An objection says why it cannot be handed in, or changed, now. */
export interface MyDeckView {
  readonly list: Pick<DeckView, "entries" | "report"> | null;
  readonly listObjection: string | null;
  readonly photo: DeckPhoto | null;
  readonly photoObjection: string | null;
  /** Its name, which may be empty. Null if a judge entered it. */
  readonly title: string | null;
  /** What is handed in now cannot be replaced. */
  readonly final: boolean;
}

/** For a player who is not here yet. */
export interface AheadView extends Pick<Tournament["settings"], "date" | "place"> {
  /** Someone who was brought along has not been told which event they have a place in. */
  readonly event: string;
  /** Their turn on the waiting list, from 1. Null for someone who is not on it. */
  readonly turn: number | null;
  /** Why they cannot check in now. */
  readonly objection: string | null;
}

export interface MyView extends Pick<HallView, "phase" | "heading"> {
  readonly id: string;
  readonly name: string;
  readonly dropped: boolean;
  readonly ahead: AheadView | null;
  readonly round: number | null;
  readonly match: MyMatchView | null;
  readonly bye: boolean;
  readonly total: TotalView | null;
  readonly deck: MyDeckView;
  readonly gallery: Phones["gallery"];
  /** The id of the player whose deck they voted for. */
  readonly vote: string | null;
}

export function signUpView(state: PhonesAt): SignUpView {
  return {
    open: registrationIsOpen(state),
    placesLeft: placesLeft(state.tournament),
    waitingList: playersWhoAre(state.tournament, "waiting").length,
  };
}

export function aheadView(state: Tournament, player: Player, away: boolean): AheadView | null {
  if (!player.ahead) return null;
  const { name: event, date, place } = state.settings;
  const turn = playersWhoAre(state, "waiting").indexOf(player) + 1 || null;
  return { event, date, place, turn, objection: checkInObjection(state, player, away) };
}

export function welcomeView(state: PhonesAt, now: number, away: boolean): WelcomeView {
  const { event, phase, seats } = hallView(state.tournament, now);
  const tables = new Map(phase === "playing" ? seats.map(({ id, table }) => [id, table]) : []);
  return {
    event,
    ...signUpView(state),
    names: everyoneListed(state.tournament)
      .map((player) => {
        const { id, name } = player;
        return { id, name, table: tables.get(id) ?? null, taken: !mayClaim(state, player, away) };
      })
      .sort((x, y) => byName(x.name, y.name)),
  };
}

export function myView(state: PhonesAt, player: Player, format: Format, now: number, away: boolean): MyView {
  const { tournament, phones } = state;
  const { id, name, dropped } = player;
  const round = currentRound(tournament);
  const { entries, report } = deckView(player, state.desk, format);
  const photo = phones.photos.get(id);
  return {
    id,
    name,
    dropped,
    ahead: aheadView(tournament, player, away),
    ...stageOf(tournament),
    round: round?.number ?? null,
    match: myMatch(state, id, now),
    bye: round?.pairings.some(({ a, b }) => a === id && b === null) ?? false,
    total: (round && totalView(tournament, id, false)) ?? null,
    deck: {
      list: hasOwnList(state, id) ? { entries, report } : null,
      listObjection: handInObjection(state, id, "list"),
      photo: photo?.own ? photo : null,
      photoObjection: handInObjection(state, id, "photo"),
      title: ownDeckName(state, id),
      final: decksAreFinal(state),
    },
    gallery: phones.gallery,
    vote: phones.votes.get(id) ?? null,
  };
}

function myMatch({ tournament, phones }: PhonesAt, player: string, now: number): MyMatchView | null {
  const own = ownSeat(tournament, player);
  const match = own && tournament.matches.get(own.match.id);
  if (!match) return null;
  const finished = hasResult(match);
  return {
    id: match.id,
    table: match.table,
    seat: own.seat,
    opponent: match.names[own.seat === "a" ? "b" : "a"],
    opponentHasPhone: isTaken(claimOf(phones, own.opponent)),
    finished,
    seated: matchAt(tournament, match.table)?.id === match.id,
    clock: finished ? null : clockAt(tournament, match.table, now),
    lent: phones.lent.get(player) === match.id,
  };
}
