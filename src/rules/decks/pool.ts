import { InputError, parseJson } from "../../common/input.ts";
import { type Column, readSheet } from "../../common/sheet.ts";
import { MAX_CARD_NAME } from "./deck.ts";
import { withoutMarks, withoutTags } from "./markup.ts";
import { bareName, cardKey, namesOf } from "./names.ts";

export const MAX_POOL = 100_000;
const NONE_KNOWN = (): boolean => false;
export const NAME_COLUMN: Column = { headings: ["Name", "Card", "Card name"] };

/** The file, its `data`, a set, its `cards` and a card. */
const JSON_DEPTH = 4;

/** Whether one of the first lines is a header row with this column and others. */
export function hasColumn(text: string, { headings }: Column): boolean {
  return text.split(/\r\n|\r|\n/, 30).some((line) => {
    const cells = line.slice(0, 2000).split(/[,;\t|]/);
    return cells.length > 1 && cells.some((cell) => headings.some((heading) => cardKey(heading) === cardKey(cell)));
  });
}

/** The card names in a list of names, a sheet with a Name column, or an MTGJSON file of any version. */
export function readPool(text: string): string[] {
  const json = /^\s*(\{|\[\s*["{\]])/.test(text);
  const names = json
    ? namesInJson(parseJson(text), 0).map((name) => bareName(name.slice(0, MAX_CARD_NAME)))
    : readNames(text);
  if (names.length === 0) {
    throw new InputError("no card names were found. Give one name a line, or an MTGJSON set file.", 1);
  }
  return mergeNames(names);
}

/** Each name once, in alphabetical order. */
export function mergeNames(names: readonly string[]): string[] {
  const merged = [...namesOf(names).values()];
  if (merged.length > MAX_POOL) throw new InputError(`there are more than ${MAX_POOL} card names.`);
  return merged.sort(new Intl.Collator("en").compare);
}

/** One name a line; markup, a count before it and a set code after it are dropped. */
export function readNames(given: string): string[] {
  const text = withoutTags(given, NONE_KNOWN);
  const rows = hasColumn(text, NAME_COLUMN)
    ? readSheet(text, { name: NAME_COLUMN }).map(({ line, value }) => ({ line, source: value.name }))
    : text.split(/\r\n|\r|\n/).map((source, index) => ({ line: index + 1, source }));
  return rows.flatMap(({ line, source }) => {
    if (/"\s*:/.test(source)) throw new InputError("this looks like JSON, with other text above it.", line);
    const name = bareName(withoutMarks(source.slice(0, 2000), NONE_KNOWN).replace(/^\s*\d{1,3}[x.)]?\s+/, ""));
    if (name.length > MAX_CARD_NAME || /\p{Cc}/u.test(name)) throw new InputError("this is not a card name.", line);
    return /\p{L}/u.test(name) && !/^(name|card|card name)$/i.test(name) ? [name] : [];
  });
}

/**
 * Versions 3 and 4 put a set's `cards` at the top, and version 5 puts them under `data`. Files of many sets key them by
 * code, and files of single cards key them by name.
 */
function namesInJson(value: unknown, depth: number): string[] {
  if (typeof value !== "object" || value === null || depth > JSON_DEPTH) return [];
  if (depth === 0 && Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
  const { cards, data, name, layout, code } = value as Record<string, unknown>;
  if (cards ?? data) return namesInJson(cards ?? data, depth + 1);
  if (typeof name !== "string") return Object.values(value).flatMap((item) => namesInJson(item, depth + 1));
  // Sets, which have a code, and tokens have names too.
  return depth === 0 || code || layout === "token" ? [] : [name];
}
