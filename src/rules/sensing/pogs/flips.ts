import { type BySeat, SEATS, type Seat } from "../../../common/seat.ts";
import { counted } from "../../../common/words.ts";
import { type Catalogue, mysteryName, UNIDENTIFIED } from "../../game/catalogue.ts";
import type { Flips, Struck } from "../table-rigs.ts";
import { buildOf, countOf, type Pog, type Registry, setKey } from "./registry.ts";
import { type PogReads, type Reads, SWEEPS_TO_SETTLE } from "./settling.ts";

export type Sets = BySeat<string | null>;

interface PogTable {
  readonly registry: Registry;
  readonly catalogue: Catalogue;
  readonly sets: Sets;
  /** The pogs that earlier Probes of this game showed face up. */
  readonly seenLeaving: readonly Pog[];
}

function isOf(set: string | null, { pog }: PogReads): boolean {
  return set !== null && setKey(pog.set) === setKey(set);
}

/** A pog that only flew or slid past is nobody's business. */
function stayed({ sweeps }: PogReads): boolean {
  return sweeps >= SWEEPS_TO_SETTLE;
}

export function ownerOf(reads: Reads, sets: Sets): Seat | null {
  const present = [...reads.pogs.values()].filter(stayed);
  const [seat, other] = SEATS.filter((one) => present.some((read) => isOf(sets[one], read)));
  return seat && !other ? seat : null;
}

export function faceUpPogs(reads: Reads, set: string | null): Pog[] {
  return [...reads.pogs.values()].filter((read) => read.side === "up" && isOf(set, read)).map(({ pog }) => pog);
}

/** Nothing here depends on which pog a face-down one is: not even on whether it was seen before. */
export function flipsOf(reads: Reads, struck: Struck, table: PogTable): Flips {
  const set = table.sets[struck.seat];
  const all = [...reads.pogs.values()];
  const own = all.filter((read) => isOf(set, read));
  const { fresh, gone } = sortOutGone(faceUpPogs(reads, set), struck, table);
  const faceDown = own.filter(({ side }) => side === "down").length;
  const unread = own.length - faceDown - fresh.length - gone.length;
  const seen = fresh.length + faceDown + unread;
  const strangers = all.filter((read) => stayed(read) && !isOf(set, read)).length;
  const unknown = [...reads.unknown.values()].filter((sweeps) => sweeps >= SWEEPS_TO_SETTLE).length;
  const countFirst = table.registry.inSet(set ?? "").some((pog) => buildOf(pog) === "two-tag");
  const faceUpOnly = table.registry.inSet(set ?? "").length > 0 && !countFirst;
  const names = gone.map((mystery) => (countFirst ? "one pog" : mysteryName(table.catalogue, mystery)));
  const queries = [
    ...names.map((name) => `Not counted: ${name}, which was already Exposed, Resolved or Burned.`),
    reads.fallen.size > 0 &&
      `Not counted: ${counted(reads.fallen.size, "pog")} that lay on the spot right after the slam. Clear the spot, and add by hand any that landed face up.`,
    strangers > 0 && `Not counted: ${counted(strangers, "pog")} of another set.`,
    unknown > 0 && `Not counted: ${counted(unknown, "unknown tag")}.`,
    seen > struck.stack && `The readers heard ${counted(seen, "pog")}, but the stack held ${struck.stack}.`,
  ].filter((query) => query !== false);
  return {
    faceUp: countFirst ? fresh.toSorted() : fresh,
    countFirst,
    faceDown,
    unread,
    notSeen: Math.max(0, struck.stack - seen),
    queries,
    ...(faceUpOnly && { faceUpOnly }),
  };
}

/** What the players see before they have confirmed the count. */
export function shownFlips({ faceUp, countFirst }: Flips): readonly string[] {
  return countFirst ? faceUp.map(() => UNIDENTIFIED) : faceUp;
}

/** A tap that gives just the readers' count takes the readers' names. Any other tap stands as it is. */
export function confirmedFlips({ faceUp }: Flips, tapped: readonly string[]): string[] {
  const agrees = tapped.length === faceUp.length && tapped.every((id) => id === UNIDENTIFIED);
  return [...(agrees ? faceUp : tapped)];
}

/** The game's list is the truth: the latest pogs that it has no room for went back, after an illegal throw or an Undo. */
export function stillGone(seenLeaving: readonly Pog[], set: string | null, gone: readonly string[]): Pog[] {
  const unmatched = [...gone];
  return seenLeaving.filter((pog) => {
    if (set === null || setKey(pog.set) !== setKey(set)) return true;
    const at = unmatched.indexOf(pog.mystery);
    return at >= 0 && unmatched.splice(at, 1).length > 0;
  });
}

function sortOutGone(
  faceUp: readonly Pog[],
  struck: Struck,
  { registry, sets, seenLeaving }: PogTable,
): Record<"fresh" | "gone", string[]> {
  const fresh: string[] = [];
  const gone: string[] = [];
  const howMany = (list: readonly string[], mystery: string): number => list.filter((one) => one === mystery).length;
  const seen = stillGone(seenLeaving, sets[struck.seat], struck.gone);
  for (const { mystery, backTag, set } of faceUp) {
    const left = howMany(struck.gone, mystery);
    const remembered = seen.some((pog) => pog.backTag === backTag);
    const noneRemain = left + howMany(fresh, mystery) >= countOf(registry.inSet(set), mystery);
    (remembered || noneRemain ? gone : fresh).push(mystery);
  }
  return { fresh, gone: gone.sort() };
}
