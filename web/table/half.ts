import type { Seat } from "../../src/common/seat.ts";
import type { CommandInput } from "../../src/rules/commands.ts";
import type { Catalogue } from "../../src/rules/game/catalogue.ts";
import type { TableCommand } from "../../src/rules/table/commands.ts";
import type { TableView } from "../../src/views/table.ts";
import { facesFor, type WithFaces } from "../parts/with-faces.tsx";

/** What every piece of one player's half is drawn from. */
export interface Half {
  readonly view: TableView;
  readonly catalogue: Catalogue;
  readonly seat: Seat;
}

type TableInput = Extract<CommandInput, { type: TableCommand["type"] }>;
type Unaddressed<Command> = Command extends unknown ? Omit<Command, "match" | "version"> : never;
export type PlayInput = Extract<TableInput, { type: "play" }>;
/** What a `play` command carries beside its step. */
export type PlayDetails = Omit<PlayInput, "type" | "match" | "version" | "step">;

/** The match and the version that are on screen. */
export function onScreen({ match, version }: Pick<TableView, "match" | "version">): { match: string; version: number } {
  return { match, version };
}

export function command(view: Pick<TableView, "match" | "version">, input: Unaddressed<TableInput>): TableInput {
  return Object.assign({}, input, onScreen(view));
}

export function playCommand(view: TableView, step: PlayInput["step"], details: PlayDetails = {}): PlayInput {
  return { type: "play", ...onScreen(view), step, ...details };
}

export function facesAt({ catalogue, view: { players } }: Half): WithFaces {
  return facesFor(catalogue, players.a.name, players.b.name);
}
