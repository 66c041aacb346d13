import { InputError } from "../../common/input.ts";
import { counted } from "../../common/words.ts";
import {
  DECK_SIZE_LIMIT,
  type Deck,
  type DeckEntry,
  entryOf,
  isTooMuchText,
  MAX_CARD_NAME,
  MAX_DECK_LINES,
  MAX_DECK_NOTES,
  sizeOf,
} from "./deck.ts";
import type { Heading } from "./headings.ts";
import { linesOfSheet } from "./sheet-list.ts";
import { linesSideBySide } from "./side-by-side.ts";
import { type IsCard, type Line, readTextLine } from "./text-line.ts";
import { sortOutTitles } from "./titles.ts";
import { type Gap, withUnheadedSideboard } from "./unheaded-sideboard.ts";
import { readXmlList } from "./xml-list.ts";

const MAX_WITH_EMPTY_ROWS = 100_000;
const MAX_CELLS = 4000;
const MAX_LOOKUPS = 2000;
const TOO_MANY = `the list has more than ${MAX_DECK_LINES} lines of cards.`;

/** Reads a deck list in whichever form it was saved. `isCard` tells cards from titles and headings. */
export function readDeck(text: string, isCard: IsCard): Deck {
  const deck = readAnyForm(filledLines(text), askingOnce(isCard));
  const entries = deck.entries.filter(({ count }) => count > 0);
  if (entries.length === 0) throw new InputError('no cards were found. Write one a line, as "4 Lightning Bolt".', 1);
  if (entries.length > MAX_DECK_LINES) throw new InputError(TOO_MANY);
  const more =
    deck.notes.length > MAX_DECK_NOTES ? [`${counted(deck.notes.length - MAX_DECK_NOTES, "more note")} left out.`] : [];
  return { entries, notes: [...deck.notes.slice(0, MAX_DECK_NOTES), ...more], unsure: deck.unsure || undefined };
}

function tooLong(limit: string): InputError {
  return new InputError(`this is too long for a deck list: the limit is ${limit}. Give only the counts and names.`);
}

function askingOnce(isCard: IsCard): IsCard {
  const answers = new Map<string, boolean>();
  return (name) => {
    const answer = name.length <= MAX_CARD_NAME && (answers.get(name) ?? isCard(name));
    if (answers.set(name, answer).size > MAX_LOOKUPS) throw tooLong(`${MAX_LOOKUPS} different names`);
    return answer;
  };
}

function filledLines(text: string): string[] {
  if (text.length > MAX_WITH_EMPTY_ROWS) throw tooLong(DECK_SIZE_LIMIT);
  const all = text.replace(/[０-９]/g, (digit) => digit.normalize("NFKC")).split(/\r\n|\r|\n/);
  // A spreadsheet may save thousands of empty rows under the list.
  const sources = all.slice(0, all.findLastIndex((source) => /[\p{L}\p{N}]/u.test(source)) + 1);
  if (isTooMuchText(sources)) throw tooLong(DECK_SIZE_LIMIT);
  if (sources.length > MAX_DECK_LINES) throw tooLong(`${MAX_DECK_LINES} lines`);
  return sources;
}

function readAnyForm(sources: readonly string[], isCard: IsCard): Deck {
  const text = sources.join("\n");
  if (/^\s*</.test(text)) return { entries: readXmlList(text.trimStart()), notes: [] };
  if (/^\s*\{/.test(text)) throw new InputError("this is JSON or rich text. Save the list as plain text.", 1);
  if (text.split(/[,;\t|]/).length > MAX_CELLS) throw tooLong(`${MAX_CELLS} cells`);
  const { lines, notes, unsure } = sortOutTitles(
    linesSideBySide(text, isCard) ??
      linesOfSheet(text, isCard) ??
      sources.flatMap((source, at) => readTextLine(source, at + 1, isCard)),
    isCard,
  );
  const deck = intoZones(lines, isCard);
  return { entries: deck.entries, notes: [...notes, ...deck.notes], unsure: unsure || deck.unsure };
}

/** Follows the headings of Arena, MTGO, Moxfield, Deckstats, Forge, XMage and people. */
function intoZones(lines: readonly Line[], isCard: IsCard): Deck {
  const entries: DeckEntry[] = [];
  const aside: { count: number; line: number }[] = [];
  const gaps: Gap[] = [];
  let section: Exclude<Heading, "group"> = "main";
  let saysSideboard = false;
  let above: "card" | "gap" | "heading" = "heading";
  for (const line of lines) {
    if (line.kind === "heading") {
      if (line.heading !== "group") section = line.heading;
      else if (section !== "sideboard" && above !== "heading") section = "main";
      saysSideboard ||= section === "sideboard";
      above = "heading";
    } else if (line.kind === "blank" || line.kind === "column") {
      if (above === "card") above = "gap";
      if (section === "about" || line.kind === "column") section = "main";
    } else if ("name" in line) {
      section = line.opens ?? section;
      const [zone, count] = [line.zone ?? section, line.count ?? "1"];
      if (zone === "about" && line.kind === "loose" && !isCard(line.name)) continue;
      saysSideboard ||= zone === "sideboard";
      if (above === "gap" && zone === "main") gaps.push({ at: entries.length, line: line.number });
      if (zone === "aside" || zone === "about") aside.push({ count: Number(count) || 1, line: line.number });
      else entries.push(entryOf(count, knownName(line.name, isCard), zone, line.number));
      if (entries.length > MAX_DECK_LINES) throw new InputError(TOO_MANY);
      above = "card";
    }
  }
  const deck = saysSideboard ? { entries, notes: [] } : withUnheadedSideboard(entries, gaps);
  if (!aside[0]) return deck;
  const note = `The list sets ${counted(sizeOf(aside), "card")} aside, from line ${aside[0].line}: not counted or checked.`;
  return { ...deck, notes: [...deck.notes, note] };
}

/** Finds a known card under "Karakas - Legends", "Karakas LEG" or "Abyss, The", so that its ban is not missed. */
function knownName(name: string, isCard: IsCard): string {
  const bare = name.replace(/ [-–—] [^-–—]*$|(?<=\p{Ll}) [A-Z\d]{2,4}( \d+)?$|, [Tt]he$/u, "");
  return !isCard(name) && isCard(bare) ? bare : name;
}
