import { z } from "zod";
import type { Role } from "../../common/actor.ts";
import { accept, type Outcome } from "../../common/outcome.ts";
import { hasFewAccents, TOO_MANY_ACCENTS, tidyName } from "../tournament/names.ts";
import {
  DECK_SIZE_LIMIT,
  type Deck,
  isTooMuchText,
  MAX_CARD_NAME,
  MAX_DECK_LINES,
  MAX_DECK_NOTES,
  MAX_LINE_COUNT,
} from "./deck.ts";
import { type CardLists, DEFAULT_LISTS, type Report } from "./legality.ts";

export const TICKS = ["pac", "xFiles", "bans", "sideboard"] as const;
export type Tick = (typeof TICKS)[number];
export type Ticks = Readonly<Record<Tick, boolean>>;

export const MAX_SPICE = 500;
export const MAX_DECK_TITLE = 40;
const MAX_LISTED = 1000;

/** The name that a deck goes by. */
export interface DeckTitle {
  readonly text: string;
  /** It came from the phone that holds the player's name, and not from a judge. */
  readonly own: boolean;
}

interface DeckCheck {
  /** What the judges have ticked. Read it with `ticksOf`, which adds what the list settles. */
  readonly ticks: Ticks;
  /** The ticks that a judge has set or cleared since the list came. */
  readonly overruled: readonly Tick[];
  readonly spice: string;
  /** Kept as it was read, so that it is checked again when the lists or the pool change. */
  readonly deck: Deck | null;
  readonly title: DeckTitle | null;
}

/** What the deck desk has been told. Nothing here reaches pairing. */
export interface Desk {
  /** By player id. */
  readonly checks: ReadonlyMap<string, DeckCheck>;
  readonly lists: CardLists;
}

const player = z.string().max(80);
const name = z.string().trim().min(1).max(MAX_CARD_NAME);
const ticks = z.partialRecord(z.enum(TICKS), z.boolean());
const entry = z.object({ count: z.int().min(1).max(MAX_LINE_COUNT), name, zone: z.enum(["main", "sideboard"]) });
export const deckSchema = z.object({
  entries: z
    .array(entry)
    .max(MAX_DECK_LINES)
    .refine((all) => !isTooMuchText(all.map(({ name }) => name)), `the limit is ${DECK_SIZE_LIMIT}.`),
  // One more says how many were left out.
  notes: z.array(z.string().max(200)).max(MAX_DECK_NOTES + 1),
  unsure: z.boolean().optional(),
});
export const deckTitle = z.string().overwrite(tidyName).max(MAX_DECK_TITLE).refine(hasFewAccents, TOO_MANY_ACCENTS);
const names = z.array(name).max(MAX_LISTED);
export const cardListsInput = z.object({ banned: names, restricted: names });

export const deskCommand = z.discriminatedUnion("type", [
  z.object({ type: z.literal("tick-deck"), player, ticks }),
  z.object({ type: z.literal("list-deck"), player, deck: deckSchema.nullable(), ticks: ticks.optional() }),
  z.object({ type: z.literal("note-spice"), player, note: z.string().trim().max(MAX_SPICE) }),
  z.object({ type: z.literal("name-deck"), player, title: deckTitle }),
  z.object({ type: z.literal("set-card-lists"), ...cardListsInput.shape }),
]);

export type DeskCommand = z.infer<typeof deskCommand>;

export type DeskFact =
  | { readonly type: "deck-checked"; readonly player: string; readonly change: Partial<DeckCheck> }
  | { readonly type: "card-lists-set"; readonly lists: CardLists };

const UNCHECKED: DeckCheck = {
  ticks: { pac: false, xFiles: false, bans: false, sideboard: false },
  overruled: [],
  spice: "",
  deck: null,
  title: null,
};

export function newDesk(): Desk {
  return { checks: new Map(), lists: DEFAULT_LISTS };
}

export function deckCheckOf(desk: Desk, player: string): DeckCheck {
  return desk.checks.get(player) ?? UNCHECKED;
}

/** The ticks that a list settles. The reminder about sideboarding is always spoken. */
function ticksFrom({ problems, unsure }: Report): Omit<Ticks, "sideboard"> {
  const rules = problems.map(({ rule }) => rule);
  return {
    pac: !unsure && rules.every((rule) => rule === "banned" || rule === "x-files-minimum"),
    xFiles: !unsure && !rules.includes("x-files-minimum"),
    // An unknown name may be a banned card, misspelt.
    bans: !unsure && !rules.includes("banned") && !rules.includes("not-in-pool"),
  };
}

export function listsBannedCard(report: Report | null): boolean {
  return report?.problems.some(({ rule }) => rule === "banned") ?? false;
}

/** The ticks as they stand, given today's report on the list. A judge overrules the list, except on a banned card. */
export function ticksOf({ ticks, overruled }: DeckCheck, report: Report | null): Ticks {
  if (!report) return ticks;
  const now = { ...ticks, ...ticksFrom(report), ...Object.fromEntries(overruled.map((tick) => [tick, ticks[tick]])) };
  return { ...now, bans: now.bans && !listsBannedCard(report) };
}

export function deskRole(command: DeskCommand): Role {
  return command.type === "set-card-lists" ? "organiser" : "judge";
}

/** An empty text takes the name away. */
export function deckNamed(player: string, text: string, own: boolean): DeskFact {
  return { type: "deck-checked", player, change: { title: text === "" ? null : { text, own } } };
}

export function decideDesk(desk: Desk, command: DeskCommand): Outcome<DeskFact[]> {
  if (command.type === "set-card-lists") {
    return accept([{ type: "card-lists-set", lists: { banned: command.banned, restricted: command.restricted } }]);
  }
  const { player } = command;
  if (command.type === "note-spice") return accept([{ type: "deck-checked", player, change: { spice: command.note } }]);
  if (command.type === "name-deck") return accept([deckNamed(player, command.title, false)]);
  const before = deckCheckOf(desk, player);
  const fresh = command.type === "list-deck" && command.deck !== null;
  const kept = fresh ? [] : before.overruled;
  // A new list replaces the first three ticks, and those that came from a list go when it is removed.
  const cleared = command.type === "list-deck" && (fresh || before.deck) ? TICKS : [];
  const off = cleared.filter((tick) => tick !== "sideboard" && !kept.includes(tick)).map((tick) => [tick, false]);
  const change = {
    ticks: { ...before.ticks, ...Object.fromEntries(off), ...command.ticks },
    overruled: TICKS.filter((tick) => kept.includes(tick) || command.ticks?.[tick] !== undefined),
    ...(command.type === "list-deck" && { deck: command.deck }),
  };
  return accept([{ type: "deck-checked", player, change }]);
}

export function applyDesk(desk: Desk, fact: DeskFact): Desk {
  if (fact.type === "card-lists-set") return { ...desk, lists: fact.lists };
  const check = { ...deckCheckOf(desk, fact.player), ...fact.change };
  return { ...desk, checks: new Map(desk.checks).set(fact.player, check) };
}
