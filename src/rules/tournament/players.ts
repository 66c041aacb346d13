import { accept, type Outcome, refuse } from "../../common/outcome.ts";
import type { TournamentCommandOf } from "./commands.ts";
import { byName, MAX_PLAYERS, meansNobody, nameKey } from "./names.ts";
import {
  type Ahead,
  everyoneListed,
  idMaker,
  listedPlayer,
  type Player,
  type PlayerEntry,
  playersIn,
  type Tournament,
  type TournamentDecision,
  type TournamentFact,
} from "./state.ts";
import { atFixedTables, inTableOrder } from "./tables.ts";

export function playersByKey(state: Tournament): Map<string, Player> {
  return new Map(everyoneListed(state).map((player) => [nameKey(player.name), player]));
}

export function findListed(state: Tournament, id: string): Outcome<Player> {
  const player = listedPlayer(state, id);
  return player ? accept(player) : refuse("There is no such player.");
}

/** Refuses someone who is not here yet. */
export function findPlayer(state: Tournament, id: string): Outcome<Player> {
  const found = findListed(state, id);
  return found.ok && found.value.ahead ? refuse(`${found.value.name} has not checked in.`) : found;
}

/** A house player joins only to make the number even. */
export function evenedByHouse<T extends Pick<Player, "name" | "house">>(active: readonly T[]): T[] {
  const entrants = active.filter((player) => !player.house);
  const house = active.filter((player) => player.house).sort((x, y) => byName(x.name, y.name));
  return [...entrants, ...house.slice(0, entrants.length % 2)];
}

/** Who the next round seats. */
export function playersToPair(state: Tournament): Player[] {
  return evenedByHouse([...state.players.values()].filter((player) => !player.dropped));
}

/** The fact that changes a player's entry. A drop that follows from a no-show is no part of the entry. */
export function playerSet(player: Player, change: Partial<PlayerEntry>): TournamentFact {
  const { id, name, substitute, house, left, table, ahead } = player;
  return { type: "player-set", player: { id, name, substitute, house, dropped: left, table, ahead, ...change } };
}

/** Dropping also says why a player has no seat in a round that waits for them. */
export function dropPlayers(state: Tournament, players: readonly Player[]): TournamentFact[] {
  const ids = new Set(players.map(({ id }) => id));
  const absences = state.rounds.flatMap(({ number, waiting = [] }): TournamentFact[] => {
    const absent = waiting.filter((id) => ids.has(id));
    return absent.length > 0 ? [{ type: "absence-noted", round: number, players: absent }] : [];
  });
  return [...players.map((player) => playerSet(player, { dropped: true })), ...absences];
}

/** Slips know players by name alone, so no two share one, and none reads as another word of the slips. */
function nameFault(name: string, holder: PlayerEntry | undefined): string | null {
  if (meansNobody(name) || nameKey(name) === "both") return `"${name}" has a meaning on slips. Choose another name.`;
  return holder ? `${holder.name} is already registered. If this is someone else, add an initial or a nickname.` : null;
}

/** Without `ahead` the players are here, so naming someone who was not here yet checks them in. */
export function register(
  state: Tournament,
  { players }: TournamentCommandOf<"register">,
  ahead?: Ahead,
): TournamentDecision {
  const taken = new Map<string, PlayerEntry>(playersByKey(state));
  const newId = idMaker(state, "player");
  const facts: TournamentFact[] = [];
  for (const { name, substitute = false, house = false, table = null } of players) {
    const holder = taken.get(nameKey(name));
    const arrives = holder?.ahead && !ahead ? holder : undefined;
    const fault = nameFault(name, arrives ? undefined : holder);
    if (fault) return refuse(fault);
    const player = {
      id: arrives?.id ?? newId(),
      name: arrives?.name ?? name,
      substitute: arrives?.substitute || substitute,
      house: arrives?.house || house,
      dropped: false,
      table: table ?? arrives?.table ?? null,
      ahead,
    };
    taken.set(nameKey(name), player);
    facts.push({ type: "player-set", player });
  }
  return taken.size > MAX_PLAYERS ? refuse(`An event holds up to ${MAX_PLAYERS} players.`) : accept(facts);
}

export function changePlayer(
  state: Tournament,
  command: TournamentCommandOf<"edit-player" | "remove-player" | "drop" | "return" | "check-in" | "expect">,
): TournamentDecision {
  const found = findListed(state, command.player);
  if (!found.ok) return found;
  const player = found.value;
  switch (command.type) {
    case "drop":
      return accept(dropPlayers(state, [player]));
    case "return":
      return accept(player.dropped ? [{ type: "player-returned", player: player.id }] : []);
    case "check-in":
      return accept(player.ahead ? [playerSet(player, { ahead: undefined, dropped: false })] : []);
    case "expect":
      if (isOnRecord(state, player.id))
        return refuse(`${player.name} has been paired or penalised, so counts as here.`);
      return accept([playerSet(player, { ahead: "expected", dropped: false })]);
    case "remove-player":
      if (isOnRecord(state, player.id))
        return refuse(`${player.name} has been paired or penalised. Drop them instead.`);
      return accept([{ type: "player-removed", player: player.id }]);
    case "edit-player": {
      const {
        name = player.name,
        substitute = player.substitute,
        house = player.house,
        table = player.table,
      } = command;
      const holder = playersByKey(state).get(nameKey(name));
      const fault = nameFault(name, holder === player ? undefined : holder);
      if (fault) return refuse(fault);
      const reseated = table === player.table ? [] : reseatPreview(state, { ...player, table });
      return accept([playerSet(player, { name, substitute, house, table }), ...reseated]);
    }
  }
}

/** Nobody has sat down for a preview, so it follows a new fixed table at once. */
function reseatPreview(state: Tournament, player: Player): TournamentFact[] {
  const preview = state.rounds.at(-1);
  if (!preview || preview.published || player.ahead || player.table === null) return [];
  const players = new Map(state.players).set(player.id, player);
  const pairings = inTableOrder(atFixedTables({ ...state, players }, preview.pairings, () => true));
  return [{ type: "round-set", round: { number: preview.number, published: false, pairings, basis: preview.basis } }];
}

function isOnRecord(state: Tournament, id: string): boolean {
  const paired = state.rounds.some((round) => round.pairings.some((pairing) => playersIn(pairing).includes(id)));
  return paired || state.findings.some((finding) => finding.players.includes(id));
}
