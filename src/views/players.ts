import { hasStarted } from "../rules/tournament/matches.ts";
import { byName, likenessKey } from "../rules/tournament/names.ts";
import { placesTaken, playersWhoAre } from "../rules/tournament/places.ts";
import { playersToPair } from "../rules/tournament/players.ts";
import {
  type Ahead,
  everPaired,
  everyoneListed,
  type Player,
  playersIn,
  type Tournament,
} from "../rules/tournament/state.ts";
import { sharedFixedTables } from "../rules/tournament/tables.ts";

export interface PlayerRow {
  readonly id: string;
  readonly name: string;
  readonly substitute: boolean;
  readonly house: boolean;
  readonly dropped: boolean;
  /** Null once they are here. */
  readonly ahead: Ahead | null;
  /** They were on the list before they were here. */
  readonly booked: boolean;
  /** Where they sit in every round. */
  readonly table: number | null;
  /** Never paired, so they can be removed outright. */
  readonly removable: boolean;
  /** In the event, but not in its latest round. */
  readonly waiting: boolean;
  /** Another player whose name differs only in accents or punctuation. */
  readonly looksLike: string | null;
}

/** The next round will have a bye. */
export interface ByeWarning {
  readonly players: number;
  readonly earnsSecrets: boolean;
  /** A house player who has dropped, and could return. */
  readonly houseId: string | null;
}

export interface PlayersView {
  /** Everyone but the waiting list, by name. */
  readonly rows: readonly PlayerRow[];
  readonly waitingList: readonly PlayerRow[];
  /** Null when there is no cap. */
  readonly places: { readonly taken: number; readonly cap: number } | null;
  readonly started: boolean;
  readonly clashes: readonly string[];
  readonly bye: ByeWarning | null;
}

/** What the organiser can edit of a player. */
export type PlayerDetails = Pick<PlayerRow, "id" | "name" | "substitute" | "house" | "table">;

export function detailsOf({ id, name, substitute, house, table }: PlayerDetails): PlayerDetails {
  return { id, name, substitute, house, table };
}

export type PlayerOption = Pick<PlayerRow, "id" | "name">;

export function choicesOf(players: Iterable<PlayerOption>): PlayerOption[] {
  return [...players].map(({ id, name }) => ({ id, name })).sort((x, y) => byName(x.name, y.name));
}

export function byeWarning(state: Tournament): ByeWarning | null {
  const players = playersToPair(state).length;
  const lastRoundIsOut = state.rounds[state.settings.rounds - 1]?.published;
  if (players % 2 === 0 || players === 1 || lastRoundIsOut) return null;
  const houseId = [...state.players.values()].find((player) => player.house)?.id ?? null;
  return { players, earnsSecrets: state.settings.byeSecrets === "average", houseId };
}

export function playersView(state: Tournament): PlayersView {
  const players = everyoneListed(state).sort((x, y) => byName(x.name, y.name));
  const paired = everPaired(state);
  const pairedNow = new Set(state.rounds.at(-1)?.pairings.flatMap(playersIn));
  const firstLike = new Map(players.toReversed().map(({ name }) => [likenessKey(name), name]));
  function rowOf(player: Player): PlayerRow {
    const { id, name, dropped, ahead = null, booked } = player;
    const like = firstLike.get(likenessKey(name)) ?? name;
    const waiting = hasStarted(state) && !dropped && !ahead && !pairedNow.has(id);
    const looksLike = like === name ? null : like;
    return { ...detailsOf(player), dropped, ahead, booked, removable: !paired.has(id), waiting, looksLike };
  }
  const cap = state.settings.places;
  return {
    rows: players.filter(({ ahead, dropped }) => ahead !== "waiting" || dropped).map(rowOf),
    waitingList: playersWhoAre(state, "waiting").map(rowOf),
    places: cap === null ? null : { taken: placesTaken(state), cap },
    started: hasStarted(state),
    clashes: sharedFixedTables(state),
    bye: byeWarning(state),
  };
}
