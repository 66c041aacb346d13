// Works out what a browser, a program or a console is at this moment: its viewer for a page, and its actor for a command.
import { type Actor, hasRole } from "../common/actor.ts";
import { opponentOf, SEATS, type Seat } from "../common/seat.ts";
import { hasJoined, type Viewer } from "../common/viewer.ts";
import type { Command } from "../rules/commands.ts";
import { hasLent, seatIn, sharedSides } from "../rules/phones/seats.ts";
import { ownSeat, type PhonesAt, playerOn } from "../rules/phones/state.ts";
import type { Match, Player, Tournament } from "../rules/tournament/state.ts";
import { matchAt } from "../rules/tournament/tournament.ts";
import type { Topic } from "./changes.ts";
import { roleFor } from "./commands.ts";

/** Where the scan of a table's card has put a browser. */
export interface Place {
  /** The match that it joined. */
  readonly match?: string;
  /** The table was empty when the event had this many matches, so it joins the next one seated there. */
  readonly after?: number;
  /** Its answer to "Whose screen is this?". The table's own screen stays there, whoever sits down. */
  readonly whose?: Seat | "both" | "table";
}

/** What is known of whoever is asking. The role, name and table are those of its link or card. */
export interface Sender extends Pick<Actor, "role" | "name" | "table" | "device" | "phone" | "away"> {
  /** Programs and consoles have none, and act on whichever match sits at their table. */
  readonly place?: Place;
  /** Staff who play are players in their own match, except on the judges' pages. */
  readonly page?: "mine" | "judges";
}

/** A table's screen, and the match that its address names. */
export interface ScreenAddress {
  readonly table: number;
  readonly match?: string;
}

export const VIEWER_TOPICS: readonly Topic[] = ["devices", "phones", "seating"];

/** Where a scan of a table's card puts a browser. Scanning again keeps what it has said. */
export function placeAfterScan(tournament: Tournament, table: number, before: Place | undefined): Place {
  const match = matchAt(tournament, table)?.id;
  if (before?.whose === "table" || (match && before?.match === match)) return before;
  return match ? { match } : { after: tournament.matches.size };
}

function seatedAt(tournament: Tournament, table: number | undefined): Match | undefined {
  return tournament.matches.get(matchAt(tournament, table ?? 0)?.id ?? "");
}

/** As `Viewer.match`, for the sender's card alone. */
function joinedBy(tournament: Tournament, { table, place }: Sender): Viewer["match"] {
  if (!place || place.whose === "table") return undefined;
  if (place.match) return place.match;
  return [...tournament.matches.values()].slice(place.after).find((match) => match.table === table)?.id ?? null;
}

/** Whether the scan of a card has put a browser in this match. The table's own screen is in whichever sits there. */
function hasScanned(tournament: Tournament, sender: Sender, match: Match): boolean {
  if (!sender.place) return false;
  return sender.place.whose === "table" ? sender.table === match.table : joinedBy(tournament, sender) === match.id;
}

function cardViewer(state: PhonesAt, sender: Sender): Viewer {
  const { role, name, table, place } = sender;
  const [match, there] = [joinedBy(state.tournament, sender), seatedAt(state.tournament, table)];
  const seat = SEATS.find((side) => side === place?.whose);
  const shared = there && hasJoined({ match }, there.id) ? sharedSides(state, there) : [];
  const sides = shared.filter((side) => !seat || side === seat);
  return { role, name, table, match, seat, sides, asked: place && (place.whose ? "answered" : "not-yet") };
}

/** The opponent's side is on this phone if they lent it, or if they have no phone and this one scanned the card. */
function playerViewer(state: PhonesAt, sender: Sender, player: Player, match: Match | undefined): Viewer | undefined {
  const own = match && seatIn(state.tournament, match, player.id);
  if (!own) return undefined;
  const scanned = hasScanned(state.tournament, sender, match);
  const other = opponentOf(own);
  const isShared = sharedSides(state, match).includes(other);
  const mayShare = scanned ? isShared : hasLent(state, match, other);
  const whose = scanned ? sender.place?.whose : undefined;
  const shares = mayShare && whose !== own;
  return {
    role: "table",
    name: `${player.name}'s phone`,
    player: player.id,
    table: match.table,
    match: match.id,
    seat: shares ? undefined : own,
    sides: shares ? SEATS : [own],
    asked: mayShare && scanned ? (whose ? "answered" : "not-yet") : undefined,
    lent: hasLent(state, match, own),
    couldShare: isShared && !shares,
  };
}

/** On a table's screen, staff are only players in their own match. */
export function viewerOf(state: PhonesAt, sender: Sender, screen?: ScreenAddress): Viewer {
  const { tournament } = state;
  const { role, name } = sender;
  const player = playerOn(state, sender.phone);
  const playing = (match: Match | undefined): Viewer | undefined =>
    player && playerViewer(state, sender, player, match);
  const here = playing(seatedAt(tournament, tournament.matches.get(screen?.match ?? "")?.table ?? screen?.table));
  if (here) return here;
  if (hasRole(sender, "judge")) return { role, name, player: player?.id, sides: SEATS };
  if (!player) return role === "table" ? cardViewer(state, sender) : { role, name, sides: [] };
  // A card counts only for a match that the player sits in, such as a friendly.
  const scanned = seatedAt(tournament, sender.table);
  return (
    (scanned && hasScanned(tournament, sender, scanned) ? playing(scanned) : undefined) ??
    playing(tournament.matches.get(ownSeat(tournament, player.id)?.match.id ?? "")) ?? {
      role: "public",
      name: `${player.name}'s phone`,
      player: player.id,
      sides: [],
    }
  );
}

/** Whether the sender plays in the match, or has the screen at its table. A player's own phone counts afterwards too. */
export function takesPartIn(state: PhonesAt, sender: Sender, id: string): boolean {
  const match = state.tournament.matches.get(id);
  if (!match) return false;
  if (seatIn(state.tournament, match, playerOn(state, sender.phone)?.id)) return true;
  const viewer = viewerOf(state, sender, { table: match.table });
  return viewer.table === match.table && hasJoined(viewer, id) && seatedAt(state.tournament, match.table) === match;
}

/** Undefined if the sender may not send the command. */
export function actorFor(state: PhonesAt, sender: Sender, command: Command): Actor | undefined {
  const { role, name, phone, away, device = name, page } = sender;
  const needs = roleFor(command);
  const player = playerOn(state, phone);
  if (needs === "public") {
    const own = page === "mine" || "match" in command;
    return { role: needs, name: `${player?.name ?? "A player"}'s phone`, device, phone: own ? phone : undefined, away };
  }
  const match = "match" in command ? state.tournament.matches.get(command.match) : undefined;
  const ownMatch = Boolean(match && seatIn(state.tournament, match, player?.id));
  const onlyPlays = page === "mine" || (ownMatch && needs === "table" && page !== "judges");
  if (hasRole(sender, "judge") && !onlyPlays) {
    return hasRole(sender, needs) ? { role, name, device, sides: SEATS, plays: player?.id } : undefined;
  }
  if (needs !== "table" || !match || seatedAt(state.tournament, match.table) !== match) return undefined;
  const viewer = viewerOf(state, sender, { table: match.table });
  if (viewer.table !== match.table || !hasJoined(viewer, match.id)) return undefined;
  return { role: "table", name: viewer.name, table: match.table, seat: viewer.seat, sides: viewer.sides, device };
}
