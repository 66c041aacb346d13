import { type BySeat, bySeat, type Seat } from "../common/seat.ts";
import { type Catalogue, mysteryName } from "../rules/game/catalogue.ts";
import { settled } from "../rules/game/engine.ts";
import { permanentOf } from "../rules/game/espionage.ts";
import { type Exposure, type Game, stackFor } from "../rules/game/game.ts";
import { resolutionOrder } from "../rules/game/probes.ts";
import { shownFlips } from "../rules/sensing/pogs/flips.ts";
import type { Verdict } from "../rules/sensing/reading.ts";
import type { Flips, RigHealth } from "../rules/sensing/table-rigs.ts";
import { flipsIn } from "../rules/table/flips.ts";
import { hangsOnXFilesCard, withFlips } from "../rules/table/lenient.ts";
import { type Play, type Throw, verdictOf } from "../rules/table/match-log.ts";
import { sayEspionage } from "../rules/table/sentences.ts";
import { mayDismissThrow, mayReplaceThrow } from "../rules/table/slams.ts";
import {
  believeIndex,
  currentThrow,
  gameOf,
  heldThrow,
  playOf,
  strikeIndex,
  type Table,
} from "../rules/table/table.ts";
import { mayChallenge } from "../rules/table/throws.ts";

export interface ThrowView {
  readonly id: string;
  readonly stack: number;
  readonly verdict: Verdict;
  readonly reason: string;
  readonly challenged: boolean;
  readonly ruled: Throw["ruled"] | null;
}

export interface ExposedView {
  readonly pog: number;
  readonly pogId: string;
  readonly mystery: string;
  readonly name: string;
  readonly effect: string;
  readonly owner: Seat;
  readonly chooser: Seat;
  readonly hasChoices: boolean;
}

/** Why a card may not simply be tapped: its Espionage was used in an earlier Probe of this turn, or in this one. */
export type Spent = "no" | "earlier" | "now";

export interface ProbeView {
  readonly id: string;
  /** 1 for a plain Probe, 2 for one inside it. */
  readonly depth: number;
  readonly player: Seat;
  readonly stack: number;
  /** The most that can be face up, if every Add 3 was forgotten. */
  readonly mostFlips: number;
  /** Whether the throw has been made, as far as anyone has said. */
  readonly thrown: boolean;
  readonly throw: ThrowView | null;
  readonly held: boolean;
  readonly illegal: boolean;
  readonly mayChallenge: boolean;
  /** A sensor opened this Probe, and it can still be given to the other player. */
  readonly mayHandOver: boolean;
  /** The sensor's throw may have been no throw at all, and can still be dismissed. */
  readonly mayDismiss: boolean;
  /** The table's waiting slam can be taken as this Probe's throw. */
  readonly takesSlam: boolean;
  /** What landed face up, whether proposed, entered or confirmed. */
  readonly faceUp: readonly string[];
  /** Which of those were exiled before they could resolve, by place. */
  readonly gone: readonly boolean[];
  /** The same pogs, each with the id by which a tap names it. */
  readonly pogs: readonly { readonly pogId: string; readonly mystery: string; readonly gone: boolean }[];
  /** What the readers propose, until anyone enters flips. An intent carries it, as what its sender saw. */
  readonly proposed: readonly string[] | null;
  /** The flips that a program's next step must carry; null once they are confirmed, or before the throw. */
  readonly flips: readonly string[] | null;
  readonly entered: boolean;
  /** No reader is working for this throw. */
  readonly byHand: boolean;
  readonly reader: Omit<Flips, "countFirst"> | null;
  /** Only the count of the flips is shown. A tap that confirms it brings their names. */
  readonly namesHidden: boolean;
  /** The readers have not accounted for every pog, or they see more face up than `faceUp` holds. */
  readonly unfinished: boolean;
  /** Each open Probe's Exposed Mysteries in the order of resolution, innermost Probe first. */
  readonly batches: readonly (readonly ExposedView[])[];
  readonly burned: number;
  readonly shuffle: number;
  /** The mini-stack, top first. */
  readonly waiting: readonly string[];
  readonly mayRespond: boolean;
  /** Players whose Smoking Man has seen a face-down pog, and whose pog it was. */
  readonly looks: readonly { readonly by: Seat; readonly owner: Seat }[];
  /** Whose chance it is to act; null unless the table tracks turns. */
  readonly priority: Seat | null;
  readonly asksXFilesCard: boolean;
  /** The thrower's Field is empty, or Scully could empty it, so Full Investigation is in reach. */
  readonly couldWin: boolean;
  readonly spent: BySeat<readonly { readonly card: string; readonly spent: Spent }[]>;
}

export function throwView(one: Throw): ThrowView {
  return {
    id: one.id,
    stack: one.stack,
    verdict: verdictOf(one),
    reason: one.measured?.reading.reason ?? "The throw is judged by eye.",
    challenged: one.challenged ?? false,
    ruled: one.ruled ?? null,
  };
}

export function exposedView(catalogue: Catalogue, { pog, pogId, mystery, owner, chooser }: Exposure): ExposedView {
  const { effect = "", hasChoices = true } = catalogue.mysteries.find(({ id }) => id === mystery) ?? {};
  return { pog, pogId, mystery, name: mysteryName(catalogue, mystery), effect, owner, chooser, hasChoices };
}

export function probeView(
  table: Table,
  rig: RigHealth | null,
  heard: Flips | null,
  play = playOf(table),
): ProbeView | null {
  const noReader = rig === null || rig.readers === "absent";
  const proposal = noReader ? null : heard;
  const game = settled(gameOf(play));
  const probe = game.probes.at(-1);
  if (!probe) return null;

  const held = heldThrow(play) !== null;
  const strike = play.steps[strikeIndex(play)]?.step;
  const open = probe.window !== "after" && (play.pending !== null || play.draft !== null);
  const reader = proposal && readerView(proposal);
  const proposed = open && !held && !play.draft ? (reader?.faceUp ?? []) : null;
  const landed = held ? [] : flipsIn(play, proposed ?? []);
  const faceUp = landed.map(({ mystery }) => mystery);
  const flips = open && !held ? faceUp : null;
  // Espionage aims at the flips on screen, so it is offered on the game as it would be with them confirmed.
  const struck = withFlips(table, play, flips);
  const raw = gameOf(struck.ok ? struck.value : play);
  const ahead = settled(raw);
  const inner = ahead.probes.at(-1) ?? probe;
  const one = currentThrow(play);
  const turn = raw.probes.at(-1);
  const pogs = landed.map(({ pogId, mystery }) => {
    return { pogId, mystery, gone: strike !== undefined && !inner.exposed.some((one) => one.pogId === pogId) };
  });
  const entered = play.draft !== null || probe.window === "after";
  const emptyField = game[probe.player].field === 0;
  return {
    id: probe.opener,
    depth: game.probes.length,
    player: probe.player,
    stack: stackFor(game, probe),
    mostFlips: stackFor(game, probe) + game[probe.player].field,
    thrown: open || probe.window === "after",
    throw: one && throwView(one),
    held,
    illegal: strike?.do === "strike" && strike.illegal !== undefined,
    mayChallenge: mayChallenge(play),
    mayHandOver: play.pending?.measured != null && play.steps.at(-1)?.step.do === "probe",
    mayDismiss: mayDismissThrow(play),
    takesSlam: mayReplaceThrow(play, table.matchLog.slam),
    faceUp,
    gone: strike ? pogs.map(({ gone }) => gone) : [],
    pogs,
    proposed,
    flips,
    entered,
    byHand: noReader || rig.readers === "offline" || (open && !held && proposal === null),
    reader,
    namesHidden: Boolean(proposal?.countFirst) && !entered && faceUp.length > 0,
    unfinished: proposal !== null && isUnfinished(proposal, faceUp.length, rig?.readers !== "offline"),
    batches: ahead.probes
      .toReversed()
      .map((each) => resolutionOrder(ahead, each).map((exposure) => exposedView(table.catalogue, exposure))),
    burned: inner.burned,
    shuffle: inner.scattered,
    waiting: raw.probes.flatMap((each) => each.waiting.map((step) => sayEspionage(table, step))).reverse(),
    mayRespond: Boolean(turn?.waiting.length),
    looks: ahead.probes.flatMap((each) => each.looks.map(({ by, owner }) => ({ by, owner }))),
    priority: table.matchLog.tracksTurns && !held && turn && turn.window !== "strike" ? turn.priority : null,
    asksXFilesCard: emptyField && !held && hangsOnXFilesCard(table, play, flips ?? undefined),
    couldWin: game[probe.player].field <= 1,
    spent: bySeat((seat) =>
      table.catalogue.cards.map(({ id }) => ({ card: id, spent: spentOf(play, game, seat, id) })),
    ),
  };
}

function readerView(proposal: Flips): NonNullable<ProbeView["reader"]> {
  const { faceDown, unread, notSeen, queries, faceUpOnly } = proposal;
  return { faceUp: shownFlips(proposal), faceDown, unread, notSeen, queries, faceUpOnly };
}

/** Players who have entered more than the readers see have counted by eye. */
function isUnfinished({ faceUp, unread, notSeen }: Flips, counted: number, stillReading: boolean): boolean {
  return faceUp.length > counted || (stillReading && faceUp.length === counted && unread + notSeen > 0);
}

function spentOf(play: Play, game: Game, player: Seat, card: string): Spent {
  const permanent = permanentOf({ do: "espionage", player, card });
  if (!game.spent.includes(permanent)) return "no";
  return play.steps[believeIndex(play)]?.after.spent.includes(permanent) ? "earlier" : "now";
}
