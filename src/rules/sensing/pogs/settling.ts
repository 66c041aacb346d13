import type { Pog, Registry } from "./registry.ts";

/** The tags that each tile heard in one sweep. A full rig's tile that was not read in full is left out. */
export type Sweep = ReadonlyMap<number, readonly string[]>;

type Side = "up" | "down";
/** What one sweep says of a pog. Both tags answering says nothing of its side. */
type Heard = Side | "both";

export const SWEEPS_TO_SETTLE = 3;
/** Where upper tags wake, a face-down pog reads as face up each time its lower tag is missed. So many in a row are not. */
const SWEEPS_IF_WARY = 8;
/** A second or more: long enough for pogs to come to rest, and too short for a player to bring one to the tray. */
export const LANDING_SWEEPS = 5;
/** Far more than fits on the readers; it bounds what a faulty board can make us hold. */
const MAX_TAGS = 500;

export interface PogReads {
  readonly pog: Pog;
  readonly sweeps: number;
  /** Sweeps in which the tag under its face answered. */
  readonly faceSweeps: number;
  readonly last: Heard;
  /** How many of the latest sweeps agree. A sweep that missed it says nothing, and breaks no run. */
  readonly run: number;
  /** A pog that settled and then changed sides is `spoilt` for good: somebody has handled it. */
  readonly side: Side | "spoilt" | null;
}

/** Everything heard since a slam. It lives in memory only. */
export interface Reads {
  /** By back tag. One-tag pogs that have settled are in the order in which they did. */
  readonly pogs: ReadonlyMap<string, PogReads>;
  /** How many sweeps heard each tag that is not in the registry. */
  readonly unknown: ReadonlyMap<string, number>;
  /** How many sweeps have read the tray. */
  readonly traySweeps: number;
  /** The tags of one-tag pogs that fell on the tray. Nobody chose them, so they may be face down, and they never count. */
  readonly fallen: ReadonlySet<string>;
  /** The readers are known to wake upper tags too. Unlike the rest, this should outlast the Probe. */
  readonly tooStrong: boolean;
  /** Calibration has not shown that they wake one tag only. */
  readonly untuned: boolean;
}

export const NO_READS: Reads = {
  pogs: new Map(),
  unknown: new Map(),
  traySweeps: 0,
  fallen: new Set(),
  tooStrong: false,
  untuned: false,
};

export function tagsIn(sweep: Sweep): Set<string> {
  return new Set([...sweep.values()].flat());
}

export function withSweep(reads: Reads, sweep: Sweep, registry: Registry, tray: number | null): Reads {
  const tags = tagsIn(sweep);
  const onTray = tray === null ? undefined : sweep.get(tray);
  const traySweeps = reads.traySweeps + Number(onTray !== undefined);
  const landing = traySweeps <= LANDING_SWEEPS ? onTray?.filter((tag) => registry.find(tag)?.faceTag === null) : [];
  const fallen = new Set([...reads.fallen, ...(landing ?? [])]);
  const pogs = new Map(reads.pogs);
  const unknown = new Map(reads.unknown);
  // One sweep of both tags may be a pog in mid-bounce.
  const tooStrong =
    reads.tooStrong ||
    [...reads.pogs.values()].some(({ pog, last }) => last === "both" && heardAs(pog, tags) === "both");
  for (const tag of tags) {
    const pog = registry.find(tag);
    if (!pog) {
      if (unknown.has(tag) || unknown.size < MAX_TAGS) unknown.set(tag, (unknown.get(tag) ?? 0) + 1);
    } else if (pog.faceTag !== null || (onTray?.includes(tag) && !fallen.has(tag))) {
      const wary = pog.faceTag !== null && (tooStrong || reads.untuned);
      const before = reads.pogs.get(pog.backTag);
      if (pog.faceTag === null && !before?.side) pogs.delete(pog.backTag);
      pogs.set(pog.backTag, afterHearing(pog, before, heardAs(pog, tags), wary));
    }
  }
  return { ...reads, pogs, unknown, traySweeps, fallen, tooStrong };
}

/** Stays the same for as long as further sweeps only repeat what has settled. */
export function outline({ pogs, unknown, fallen }: Reads): string {
  const settled = (sweeps: number): boolean => sweeps >= SWEEPS_TO_SETTLE;
  const sides = [...pogs.values()].map(({ side, sweeps }) => [side, settled(sweeps)]);
  return `${sides} ${[...unknown.values()].map(settled)} ${fallen.size}`;
}

function heardAs({ backTag, faceTag }: Pog, tags: ReadonlySet<string>): Heard {
  if (faceTag === null || !tags.has(faceTag)) return "up";
  return tags.has(backTag) ? "both" : "down";
}

function afterHearing(pog: Pog, before: PogReads | undefined, heard: Heard, wary: boolean): PogReads {
  const next = {
    pog,
    sweeps: (before?.sweeps ?? 0) + 1,
    faceSweeps: (before?.faceSweeps ?? 0) + Number(heard !== "up"),
    last: heard,
    run: before?.last === heard ? before.run + 1 : 1,
    side: before?.side ?? null,
  };
  return { ...next, side: sideOf(next, wary) };
}

function sideOf({ side, last, run, faceSweeps }: PogReads, wary: boolean): PogReads["side"] {
  if (run < SWEEPS_TO_SETTLE) return side;
  if (side !== null) return side === last ? side : "spoilt";
  if (last !== "up") return last === "down" ? "down" : null;
  // Naming a face-down pog cannot be taken back, so each read of its face tag costs three more of its back.
  const needed = (wary ? SWEEPS_IF_WARY : SWEEPS_TO_SETTLE) + SWEEPS_TO_SETTLE * faceSweeps;
  return faceSweeps < SWEEPS_TO_SETTLE && run >= needed ? "up" : null;
}
