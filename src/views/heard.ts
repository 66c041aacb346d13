// What a table screen is sent. It runs the rules and `tableView` on this, so nothing here may be kept from the players.
import { SEATS } from "../common/seat.ts";
import type { Viewer } from "../common/viewer.ts";
import type { Catalogue } from "../rules/game/catalogue.ts";
import { settled } from "../rules/game/engine.ts";
import { stackOf } from "../rules/game/game.ts";
import type { CameraHealth } from "../rules/sensing/filming.ts";
import { shownFlips } from "../rules/sensing/pogs/flips.ts";
import type { Flips, RigHealth } from "../rules/sensing/table-rigs.ts";
import { type PackedMatchLog, packMatchLog, unpackMatchLog } from "../rules/table/copy.ts";
import type { MeasuredThrow } from "../rules/table/match-log.ts";
import { currentThrow, gameOf, playOf, type Table } from "../rules/table/table.ts";
import type { Announcement } from "../rules/tournament/announcements.ts";
import type { ClockFace, SeatedMatch } from "../rules/tournament/ledger.ts";
import type { Sensed, Surroundings } from "./table.ts";

export interface HeardMatch {
  readonly match: SeatedMatch;
  readonly log: PackedMatchLog;
  readonly catalogue: Catalogue;
  /** As it would have read at event time 0, so that it stays the same while it runs. */
  readonly clock: ClockFace | null;
  readonly rig: RigHealth | null;
  readonly camera: CameraHealth | null;
  readonly replays: readonly string[];
  readonly sensed: Sensed;
  /** The throw that the readers' proposal is about. */
  readonly reading: string | null;
  /** The throws that a tap may have judged again. Their evidence stays on the service. */
  readonly judged: readonly { readonly id: string; readonly stack: number; readonly measured: MeasuredThrow | null }[];
}

export interface Heard {
  /** Names the event, and changes with each switch or restore. */
  readonly event: string;
  /** The length of the log. */
  readonly entries: number;
  /** Event time. */
  readonly now: number;
  /** The last stored tap of each page that has lately tapped in this match. */
  readonly taps: readonly string[];
  readonly table: number;
  readonly viewer: Viewer;
  readonly announcements: readonly Announcement[];
  /** The match, or why this screen has none. */
  readonly seated: HeardMatch | "nobody" | "only-a-rig" | "scan-again" | "moved-on";
}

/** The clock as it reads `ms` later. */
export function clockAfter(clock: ClockFace | null, ms: number): ClockFace | null {
  return clock?.running ? { remainingMs: Math.round(clock.remainingMs - ms), running: true } : clock;
}

function shownProposal(proposal: Flips): Flips {
  const { countFirst, faceUpOnly, faceDown, unread, notSeen, queries } = proposal;
  return { faceUp: shownFlips(proposal), countFirst, faceUpOnly, faceDown, unread, notSeen, queries };
}

export function heardMatch(
  table: Table,
  { now, clock, rig, camera, replays }: Surroundings,
  sensed: Sensed,
  byJudge: boolean,
): HeardMatch {
  const { match, matchLog, catalogue } = table;
  const play = playOf(table);
  const thrown = currentThrow(play);
  const { slam } = matchLog;
  const stacks = slam ? SEATS.map((seat) => stackOf(settled(gameOf(play)), seat)) : [];
  return {
    match,
    log: packMatchLog(matchLog, byJudge),
    catalogue,
    clock: clockAfter(clock, -now),
    rig,
    camera,
    replays,
    sensed: { proposal: sensed.proposal && shownProposal(sensed.proposal), unsavedSlam: sensed.unsavedSlam },
    reading: thrown?.id ?? null,
    judged: [
      ...(slam ? stacks.map((stack) => ({ id: slam.id, stack, measured: table.measure(slam.id, stack) })) : []),
      ...(thrown ? [{ id: thrown.id, stack: thrown.stack, measured: thrown.measured }] : []),
    ],
  };
}

/** Against any other stack, a throw keeps the verdict that it has until the service has judged it again. */
export function tableAsHeard({ match, log, catalogue, judged }: HeardMatch): Table {
  return {
    match,
    matchLog: unpackMatchLog(log),
    catalogue,
    measure(id, stack) {
      const known = judged.filter((one) => one.id === id);
      return (known.find((one) => one.stack === stack) ?? known[0])?.measured ?? null;
    },
  };
}
