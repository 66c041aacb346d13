// A format as one JSON file, which organisers pass to each other.
import { z } from "zod";
import { checked, decodeText, FieldError, InputError, parseJson } from "../common/input.ts";
import { keyInWords } from "../common/plain-faults.ts";
import { MAX_CARD_NAME } from "../rules/decks/deck.ts";
import { cardListsInput } from "../rules/decks/desk.ts";
import { MAX_POOL, mergeNames } from "../rules/decks/pool.ts";
import type { EventFormat } from "../rules/event-format.ts";
import { actionOf } from "../rules/game/catalogue.ts";
import { cardInput, checkCatalogue, MAX_KINDS, mysteryInput } from "../rules/game/edit-catalogue.ts";
import { drawingOf, type Pictured } from "../rules/game/pictures.ts";
import { slug } from "../rules/game/steps.ts";
import { settingsInput } from "../rules/tournament/commands.ts";
import { type CheckedPicture, pictureFrom } from "./pictures.ts";

const VERSION = 1;
// With 60 cards, 60 Mysteries and every picture at its limit, a file is about 68 MB.
const MAX_FORMAT_MB = 80;
const MAX_VALUES = 200_000;
const MAX_DEPTH = 8;
const NOT_A_FORMAT = 'this is not a format file, which starts with { "truthtable": "format". Settings downloads one.';

const jpeg = z.string().transform((text) => Buffer.from(text, "base64"));
const listed = { id: slug, art: z.strictObject({ photo: jpeg, preview: jpeg }).optional() };
const heading = z.object({ truthtable: z.literal("format"), version: z.unknown().optional() });
const { action, token } = mysteryInput.shape;
const strictInside = { action: action.unwrap().strict().optional(), token: token.unwrap().strict().optional() };
const formatFile = z.strictObject({
  ...heading.shape,
  version: z.literal(VERSION),
  settings: settingsInput.omit({ name: true, date: true, place: true }).strict(),
  cards: z.array(cardInput.required({ ability: true, picture: true }).extend(listed).strict()).max(MAX_KINDS),
  mysteries: z
    .array(
      mysteryInput
        .required({ picture: true })
        .extend({ ...listed, ...strictInside })
        .strict(),
    )
    .max(MAX_KINDS),
  ...cardListsInput.shape,
  pool: z.array(z.string().trim().max(MAX_CARD_NAME)).min(1).max(MAX_POOL).optional(),
});

export function writeFormat({ settings, catalogue, pictures, lists, pool }: EventFormat): string {
  const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  const written = <T extends Pictured>(item: T): object => {
    const files = pictures.get(item.art ?? "");
    const inside = files && { photo: base64(files.photo), preview: base64(files.preview) };
    return { ...item, picture: drawingOf(item), art: inside };
  };
  const cards = catalogue.cards.map(written);
  // The action is spelt out, so that it does not depend on what the reader's release takes an effect to mean.
  const mysteries = catalogue.mysteries.map((kind) => written({ ...kind, action: actionOf(kind) }));
  const file = { truthtable: "format", version: VERSION, settings, cards, mysteries, ...lists, pool };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function readFormat(bytes: Uint8Array): EventFormat {
  const file = fieldsOf(jsonOf(bytes));
  const pictures = new Map<string, CheckedPicture>();
  function artOf({ name, art }: Pick<(typeof file.cards)[number], "name" | "art">): string | undefined {
    try {
      const picture = art && pictureFrom(art);
      if (picture) pictures.set(picture.id, picture);
      return picture?.id;
    } catch (error) {
      throw error instanceof InputError ? new InputError(`the art of ${name}: ${error.message}`) : error;
    }
  }
  const catalogue = checkCatalogue({
    cards: file.cards.map((card) => ({ ...card, art: artOf(card) })),
    mysteries: file.mysteries.map((kind) => ({
      ...kind,
      token: kind.token?.name ? kind.token : undefined,
      art: artOf(kind),
    })),
  });
  if (!catalogue.ok) throw new InputError(catalogue.reason);
  const { settings, banned, restricted, pool } = file;
  return {
    settings,
    catalogue: catalogue.value,
    pictures,
    lists: { banned, restricted },
    pool: pool && mergeNames(pool),
  };
}

function jsonOf(bytes: Uint8Array): unknown {
  if (Buffer.from(bytes.subarray(0, 15)).toString() === "SQLite format 3") {
    throw new InputError("this is a backup, not a format. Restore it on the Backups page.");
  }
  if (bytes.length > MAX_FORMAT_MB * 2 ** 20) throw new InputError(`a format file can be ${MAX_FORMAT_MB} MB at most.`);
  const text = decodeText(bytes);
  if (text.trim() === "") throw new InputError("the file is empty.");
  if (!/truthtable\W+format/.test(text)) throw new InputError(NOT_A_FORMAT);
  const json = withoutSurroundings(text);
  measure(json);
  return parseJson(json);
}

/** A pasted file gains a title, a code fence or a signature. The lines keep their numbers, for messages. */
function withoutSurroundings(text: string): string {
  return text.slice(0, text.lastIndexOf("}") + 1 || undefined).replace(/^[^{]+/, (above) => above.replace(/.+/g, ""));
}

/** Comes before parsing, because a file of tiny values would take many times its size in memory. */
function measure(json: string): void {
  let [depth, values, inText] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') inText = !inText;
    else if (mark === "\\") at++;
    else if (inText) continue;
    else if (mark === "{" || mark === "[") depth++;
    else if (mark === "}" || mark === "]") depth--;
    else if (mark === ",") values++;
    if (depth > MAX_DEPTH || values > MAX_VALUES) {
      throw new InputError(`a format file holds at most ${MAX_VALUES} values, nested ${MAX_DEPTH} deep.`);
    }
  }
  if (depth > 0) throw new InputError("the file is cut short, or lacks a closing quote or bracket. Get a whole copy.");
}

function fieldsOf(json: unknown): z.infer<typeof formatFile> {
  const { data } = heading.safeParse(json);
  if (!data) throw new InputError(NOT_A_FORMAT);
  if (Number(data.version) > VERSION)
    throw new InputError("a later release wrote this format. Upgrade truthtable to import it.");
  try {
    return checked(formatFile, json);
  } catch (error) {
    // A page has no label for a key of the file, so the message names it.
    if (!(error instanceof FieldError)) throw error;
    const path = error.key.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));
    throw new InputError(`${error.key ? keyInWords(path) : "the file"}: ${error.plain.replace(/^this value /, "it ")}`);
  }
}
