import type { BySeat, Seat } from "../../common/seat.ts";
import type { Trace } from "./trace.ts";

/** `absent` is no fault: the rig was built without that half. */
export type SensorState = "ok" | "faulty" | "offline" | "absent";

export interface RigHealth {
  readonly name: string;
  /** The pog set that each seat must play with, since the set tells whose Probe it was. */
  readonly sets: BySeat<string | null>;
  readonly curtain: SensorState;
  readonly readers: SensorState;
  /** Each a sentence that names a fault and its fix. */
  readonly problems: readonly string[];
  /** It is in practice or being set up, so its table's throws do not count. */
  readonly busy?: boolean;
}

/** Whether a slam at this table is the rig's to judge, or to ignore. Otherwise a camera's counts. */
export function rigJudges(rig: RigHealth | null): boolean {
  return Boolean(rig?.busy) || rig?.curtain === "ok" || rig?.curtain === "faulty";
}

/** Whether every sensor that the rig has is working. */
export function rigWorks({ curtain, readers }: RigHealth): boolean {
  const fitted = [curtain, readers].filter((state) => state !== "absent");
  return fitted.length > 0 && fitted.every((state) => state === "ok");
}

/** An impact. Only the game knows how tall the stack was, so it completes the trace. */
export interface RigSlam {
  readonly trace: Omit<Trace, "id" | "stackTopMm">;
  readonly pogMm: number;
}

/** What the game knows of the stack that was struck. */
export interface Struck {
  /** Changes with each new game, when exiled pogs return to their set. */
  readonly game: string;
  readonly seat: Seat;
  readonly stack: number;
  /** The Mysteries of this player that are already Exposed or exiled in this game, one item a pog. */
  readonly gone: readonly string[];
}

/** What the readers propose. It holds nothing of a face-down pog but the count. */
export interface Flips {
  /** One-tag pogs are in the order in which they were read. */
  readonly faceUp: readonly string[];
  /** The wrong tag of a two-tag pog can answer, so these names are secret until the players confirm their count. */
  readonly countFirst: boolean;
  /** The set has one tag a pog, so whatever is put on the reader counts as face up. */
  readonly faceUpOnly?: boolean;
  readonly faceDown: number;
  /** Heard, but with no settled side. */
  readonly unread: number;
  readonly notSeen: number;
  /** Sentences about pogs that were not counted: unknown, of another set, or already exiled. */
  readonly queries: readonly string[];
}

export function nothingRead({ stack }: Struck): Flips {
  return { faceUp: [], countFirst: false, faceDown: 0, unread: 0, notSeen: stack, queries: [] };
}

/** All that a game needs of the rigs. No tag id crosses this line. */
export interface TableRigs {
  /** The tables that have a rig assigned, connected or not. */
  tables(): readonly number[];
  healthAt(table: number): RigHealth | null;
  /** Not called while a rig is practising or being calibrated. */
  onSlam(listener: (table: number, slam: RigSlam) => void): void;
  /** Called when a table's health, or the result of `flipsAt` or `ownerAt`, may have changed. */
  onChange(listener: (table: number) => void): void;
  /** Forgets earlier reads and takes new ones. A rig that drops out keeps what had settled, and adds no more. */
  startReading(table: number): void;
  /** Forgets the reads. With `confirmed`, it remembers in memory which face-up pogs are leaving play. */
  stopReading(table: number, confirmed?: Struck): void;
  flipsAt(table: number, struck: Struck): Flips;
  /** The seat whose set is being read, once the reads agree on one. */
  ownerAt(table: number): Seat | null;
}
