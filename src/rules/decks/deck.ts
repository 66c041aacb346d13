import { InputError } from "../../common/input.ts";

export const MIN_DECK = 60;
export const MAX_SIDEBOARD = 15;
export const MAX_COPIES = 4;
export const MIN_X_FILES = 4;

/** Limits on what is read at all, far above any real list. */
export const MAX_LINE_COUNT = 999;
export const MAX_CARD_NAME = 150;
/** Any player may send a list, and the service does nothing else while it reads or checks one. A real one has about 50 lines. */
export const MAX_DECK_LINES = 400;
export const MAX_DECK_NOTES = 20;
const MAX_CHARACTERS = 25_000;
export const DECK_SIZE_LIMIT = `${MAX_CHARACTERS / 1000} kB`;

/** Names are compared with their ligatures spelt out, which can make one character into 18. */
export function isTooMuchText(lines: readonly string[]): boolean {
  return lines.join("\n").normalize("NFKD").length > MAX_CHARACTERS;
}

export type Zone = "main" | "sideboard";

export interface DeckEntry {
  readonly count: number;
  readonly name: string;
  readonly zone: Zone;
}

export interface Deck {
  readonly entries: readonly DeckEntry[];
  /** Where reading the list took a judgement, so that a person can check it. */
  readonly notes: readonly string[];
  /** Another reading is possible, under which the deck may be illegal. A note says which. */
  readonly unsure?: boolean;
}

export function sizeOf(entries: readonly Pick<DeckEntry, "count">[]): number {
  return entries.reduce((sum, { count }) => sum + count, 0);
}

export function entryOf(count: string, name: string, zone: Zone, line?: number): DeckEntry {
  if (!/[\p{L}]/u.test(name)) throw new InputError("a count has no card name beside it.", line);
  if (name.length > MAX_CARD_NAME)
    throw new InputError(`a card name is longer than ${MAX_CARD_NAME} characters.`, line);
  if (!/^\d+([.,]0+)?$/.test(count) || Number.parseInt(count, 10) > MAX_LINE_COUNT) {
    const cause = `the count of ${name} is "${count.slice(0, 20)}". Give a whole number up to ${MAX_LINE_COUNT}.`;
    throw new InputError(cause, line);
  }
  return { count: Number.parseInt(count, 10), name, zone };
}
