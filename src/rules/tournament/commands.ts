import { z } from "zod";
import type { Role } from "../../common/actor.ts";
import { MAX_TABLE, SEATS } from "../../common/seat.ts";
import { MAX_PLAYER_NAME, MAX_PLAYERS, tidyName } from "./names.ts";
import { MAX_ROUNDS, MAX_SLIP_FIGURE } from "./score.ts";
import { LINES_MM, PRIZE_LISTS } from "./state.ts";

export const MAX_SLIPS_CHARACTERS = 16_000_000;

export const MAX_MINUTES = 240;
export const MAX_PLACE = 120;
export const MAX_ANNOUNCEMENT = 200;

const name = z.string().overwrite(tidyName).min(1).max(MAX_PLAYER_NAME);
const id = z.string().max(20);
const table = z.int().min(1).max(MAX_TABLE);
const fixedTable = table.nullish();
const round = z.int().min(1).max(MAX_ROUNDS);
const version = z.int().min(0);
const count = z.int().min(0).max(MAX_SLIP_FIGURE).default(0);
const flag = z.boolean().default(false);
const reason = z.string().trim().max(500);
const requiredReason = reason.min(1);
/** A form sends an empty choice as "". */
const orNone = <T extends z.ZodType>(schema: T): z.ZodPreprocess<z.ZodOptional<T>> =>
  z.preprocess((value) => value || undefined, schema.optional());
/** The sender agreed to throw away `discard` matches with banked games or results, and with `abandon` unbanked games. */
const seen = { round, version, discard: version.optional(), abandon: z.boolean().optional() };

function command<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

const day = z.iso.date("give the date as year, month and day, such as 2027-03-14.");

export const settingsInput = z.object({
  name,
  /** A form sends no date as "". */
  date: z.preprocess((value) => (value === "" ? null : value), day.nullable()),
  place: z.string().overwrite(tidyName).max(MAX_PLACE),
  places: z.int().min(2).max(MAX_PLAYERS).nullable(),
  circle: z.boolean(),
  lineMm: z.literal(LINES_MM),
  rounds: round,
  roundMinutes: z.int().min(1).max(MAX_MINUTES),
  byeSecrets: z.enum(["none", "average"]),
});

export const tournamentCommand = z.discriminatedUnion("type", [
  command("settings", settingsInput.partial().shape),
  command("register", {
    players: z
      .array(z.object({ name, substitute: z.boolean().optional(), house: z.boolean().optional(), table: fixedTable }))
      .min(1)
      .max(MAX_PLAYERS),
  }),
  command("edit-player", {
    player: id,
    name: name.optional(),
    substitute: z.boolean().optional(),
    house: z.boolean().optional(),
    table: fixedTable,
  }),
  command("remove-player", { player: id }),
  command("drop", { player: id }),
  command("return", { player: id }),
  command("check-in", { player: id }),
  command("expect", { player: id }),
  command("pair", {
    ...seen,
    version: version.optional(),
    rigTables: z.array(table).max(MAX_TABLE).optional(),
    allowRepeats: z.boolean().optional(),
    byHand: z.boolean().optional(),
  }),
  command("publish", { round, version, anyway: z.boolean().optional() }),
  command("absent", { round, players: z.array(id).min(1).max(MAX_PLAYERS) }),
  command("cancel-round", seen),
  command("swap", { ...seen, a: id, b: id }),
  command("pair-by-hand", { round, version, a: id, b: orNone(id) }),
  command("unpair", { ...seen, player: id }),
  command("move-match", { round, version, from: table, to: table, exchange: z.boolean().optional() }),
  command("seat", { table, a: name, b: name }),
  command("clock", { round, action: z.enum(["start", "pause", "confirm"]) }),
  command("set-clock", { round, minutes: z.number().min(0).max(MAX_MINUTES) }),
  command("extend-clock", {
    match: id,
    minutes: z.int().min(-MAX_MINUTES).max(MAX_MINUTES),
    /** The extra minutes that the sender saw, so that what two judges give at once counts once. */
    from: z.int().min(0).optional(),
  }),
  command("time-called", { match: id, by: z.enum(SEATS).optional() }),
  command("orb-flips", { match: id, winner: z.enum(SEATS), by: z.enum(SEATS).optional() }),
  command("result", {
    match: id,
    version,
    wins: z.object({ a: count, b: count }),
    draws: count.optional(),
    secrets: z.object({ a: count, b: count }).optional(),
    fullInvestigation: z.object({ a: flag, b: flag }).optional(),
    orbWinner: orNone(z.enum(SEATS)),
    reason: reason.optional(),
  }),
  command("no-show", { match: id, version, absent: z.enum([...SEATS, "both"]), reason: reason.optional() }),
  command("clear-result", { match: id, version, reason: requiredReason }),
  command("import-slips", { text: z.string().max(MAX_SLIPS_CHARACTERS), reason: reason.optional() }),
  command("collusion", { a: id, b: id, findings: version, reason: requiredReason }),
  command("reverse-collusion", { finding: z.int().min(1), reason: requiredReason }),
  command("announce", {
    text: z.string().overwrite(tidyName).min(1).max(MAX_ANNOUNCEMENT),
    minutes: z.int().min(1).max(MAX_MINUTES).default(10),
  }),
  command("end-announcement", {}),
  command("ceremony", { show: z.string().max(40).nullable() }),
  command("pick-spice", { player: id, picked: z.boolean() }),
  command("give-prize", { list: z.enum(PRIZE_LISTS), player: id, given: z.boolean() }),
]);

export type TournamentCommand = z.infer<typeof tournamentCommand>;
export type TournamentCommandOf<Type extends TournamentCommand["type"]> = Extract<TournamentCommand, { type: Type }>;

const BELOW_ORGANISER: Partial<Record<TournamentCommand["type"], Role>> = {
  "time-called": "table",
  "orb-flips": "table",
  seat: "judge",
  "extend-clock": "judge",
  result: "judge",
  "no-show": "judge",
  "clear-result": "judge",
  "import-slips": "judge",
};

/** The least role that may send the command. A table may send only those that name its own `match`. */
export function tournamentRole(command: TournamentCommand): Role {
  return BELOW_ORGANISER[command.type] ?? "organiser";
}
