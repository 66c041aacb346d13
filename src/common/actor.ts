import type { Seat } from "./seat.ts";

export type Role = "public" | "table" | "judge" | "organiser";

/** Who sent a command. Rigs and consoles act as their table; the service itself acts as an organiser. */
export interface Actor {
  readonly role: Role;
  readonly name: string;
  readonly table?: number;
  /** The player whose phone this is, once it has said so. */
  readonly seat?: Seat;
  /** The players that the sender may agree for in the command's match. Ask `speaksFor`. */
  readonly sides?: readonly Seat[];
  /** Tells one device from another. It proves nothing, so it is safe to store. */
  readonly device?: string;
  /** The player whose name a judge's or an organiser's device holds, so that what they do to their own match is marked. */
  readonly plays?: string;
  /** The hash of the secret with which a phone holds a name. It is never stored as part of the actor. */
  readonly phone?: string;
  /** The phone came over the internet, and has scanned nothing at the venue yet. It is never stored either. */
  readonly away?: boolean;
}

/** All that a rule may know beyond the state and the command. */
export interface Moment {
  /** The command's id. Whatever the command makes at a table is named after it. */
  readonly id: string;
  readonly actor: Actor;
  /** Event time in milliseconds: it never jumps or runs backwards, whatever the system clock does. */
  readonly now: number;
  readonly seed: number;
}

const RANK: Record<Role, number> = { public: 0, table: 1, judge: 2, organiser: 3 };

export function hasRole(actor: Pick<Actor, "role">, role: Role): boolean {
  return RANK[actor.role] >= RANK[role];
}

/** Whether the sender's tap counts as that player's agreement. A judge's counts for both. */
export function speaksFor(actor: Actor, seat: Seat): boolean {
  return hasRole(actor, "judge") || (actor.sides?.includes(seat) ?? false);
}

export function mayRunTable(actor: Actor, table: number): boolean {
  return hasRole(actor, "judge") || (actor.role === "table" && actor.table === table);
}

/** The names under which a table's sensors act. */
export const THE_RIG = "The rig";
export const THE_CAMERA = "The camera";

export function tableActor(table: number, name = `Table ${table}`): Actor {
  return { role: "table", name, table };
}
