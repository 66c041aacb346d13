import { z } from "zod";
import { storedEnding } from "./game.ts";
import { fact, flag, list, number, perSeat, storedSeat, text } from "./parts.ts";

export const storedScore = z.object({
  wins: perSeat(number),
  draws: number,
  secrets: perSeat(number),
  fullInvestigation: perSeat(flag),
  orbWinner: storedSeat.nullable(),
  noShow: z.enum(["a", "b", "both"]).nullable(),
});

const settings = z.object({
  name: text,
  date: text.nullable().optional(),
  place: text.optional(),
  places: number.nullable().optional(),
  circle: flag.optional(),
  lineMm: number,
  rounds: number,
  roundMinutes: number,
  byeSecrets: z.enum(["none", "average"]),
});

const pairing = z.object({ id: text, table: number.nullable(), a: text, b: text.nullable(), rig: flag });

const player = z.object({
  id: text,
  name: text,
  substitute: flag,
  house: flag,
  dropped: flag,
  table: number.nullable().optional(),
  ahead: z.enum(["expected", "waiting"]).optional(),
});

const round = z.object({
  number,
  published: flag,
  pairings: list(pairing),
  waiting: list(text).optional(),
  basis: z.object({ winners: text, secrets: text }).optional(),
});

const progress = z.object({
  games: list(storedEnding),
  imported: number,
  timeCalled: flag,
  orbWinner: storedSeat.nullable(),
  slip: storedScore.nullable(),
  drops: z.enum(["a", "b", "both"]).nullable(),
  oneDevice: flag,
  ownStaff: flag,
});

const correction = z.object({
  ownMatch: flag.optional(),
  round: number.nullable(),
  table: number,
  names: perSeat(text),
  before: storedScore,
  after: storedScore.nullable(),
  what: text.optional(),
  undone: flag.optional(),
  by: text,
  reason: text,
});

const finding = z.object({
  id: number,
  players: list(text),
  reason: text,
  by: text,
  reversed: z.object({ by: text, reason: text }).nullable(),
});

export const storedTournamentFact = z.discriminatedUnion("type", [
  fact("settings-changed", { settings }),
  fact("hall-noted", { hall: z.object({ rigTables: list(number), setSize: number }) }),
  fact("player-set", { player }),
  fact("player-returned", { player: text }),
  fact("absence-noted", { round: number, players: list(text) }),
  fact("player-removed", { player: text }),
  fact("round-set", { round }),
  fact("round-cancelled", { round: number }),
  fact("seated", { match: z.object({ id: text, table: number, names: perSeat(text) }) }),
  fact("play-recorded", { match: text, play: progress.partial() }),
  fact("corrected", { correction }),
  fact("clock-set", {
    clock: z.object({ remainingMs: number, since: number.nullable(), unconfirmed: flag }).nullable(),
  }),
  fact("clock-extended", { match: text, extraMinutes: number }),
  fact("finding-set", { finding }),
  fact("announced", { message: z.object({ text, until: number }).nullable() }),
  fact("ceremony-stepped", { step: text.nullable() }),
  fact("spice-picked", { player: text, picked: flag }),
  fact("prize-given", {
    list: z.enum(["finish", "undefeated", "full-investigation", "spice"]),
    player: text,
    given: flag,
  }),
]);
