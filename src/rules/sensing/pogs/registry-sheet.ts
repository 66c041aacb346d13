import { InputError } from "../../../common/input.ts";
import { type Column, readSheet, writeSheet } from "../../../common/sheet.ts";
import { type Catalogue, mysteryName } from "../../game/catalogue.ts";
import {
  buildOf,
  FAMILY_NAMES,
  familyOf,
  MAX_SET_NAME,
  MAX_TAGGED_POGS,
  type Pog,
  setKey,
  tagsOf,
} from "./registry.ts";

const MAX_SHEET_LENGTH = 4 * 2 ** 20;

const COLUMNS = {
  set: { headings: ["Set", "Pog set", "Set name"] },
  mystery: { headings: ["Mystery", "Type"] },
  back: { headings: ["Back tag", "Tag", "UID", "Tag id", "Back", "Back UID"] },
  face: { headings: ["Face tag", "Face", "Face UID", "Front tag"], optional: true },
} satisfies Record<string, Column>;

/** Any cell may hold a tag id, when columns have slipped, so no error quotes one. `known` names the sets that exist. */
export function readRegistry(text: string, catalogue: Catalogue, known: readonly string[] = []): Pog[] {
  if (text.length > MAX_SHEET_LENGTH) throw new InputError("the file is larger than 4 MB.");
  const rows = readSheet(text, COLUMNS);
  if (rows.length === 0) throw new InputError("the file lists no pogs.");
  if (rows.length > MAX_TAGGED_POGS) throw new InputError(`the file lists more than ${MAX_TAGGED_POGS} pogs.`);
  const lineOfTag = new Map<string, number>();
  const firstOfSet = new Map<string, { pog: Pog; line: number }>();
  const pogs = rows.map(({ line, value }) => {
    const first = firstOfSet.get(setKey(value.set));
    const pog: Pog = {
      set: first?.pog.set ?? setNameOf(value.set, line),
      mystery: mysteryOf(value.mystery, catalogue, line),
      backTag: tagOf(value.back, "Back tag", line),
      faceTag: value.face === "" ? null : tagOf(value.face, "Face tag", line),
    };
    if (pog.backTag === pog.faceTag) throw new InputError("the Back tag and the Face tag are the same.", line);
    if (pog.faceTag !== null && tagsOf(pog).some((backTag) => familyOf({ backTag }) !== "15693")) {
      throw new InputError("only a pog with ISO 15693 tags can have two. Leave the Face tag empty.", line);
    }
    for (const tag of tagsOf(pog)) {
      if (lineOfTag.has(tag)) throw new InputError(`a tag here is also on line ${lineOfTag.get(tag)}.`, line);
      lineOfTag.set(tag, line);
    }
    if (!first) firstOfSet.set(setKey(pog.set), { pog, line });
    else if (familyOf(first.pog) !== familyOf(pog)) {
      const has = `its set has ${FAMILY_NAMES[familyOf(first.pog)]} on line ${first.line}`;
      throw new InputError(`this tag is of another kind: ${has}, and no reader reads both.`, line);
    } else if (buildOf(first.pog) !== buildOf(pog)) {
      const builds = `this is a ${buildOf(pog)} pog, but its set has a ${buildOf(first.pog)} pog on line ${first.line}`;
      throw new InputError(`${builds}. Give every pog of a set a Face tag, or none.`, line);
    }
    return pog;
  });
  refuseLookalikes([...firstOfSet.values()], known);
  return pogs;
}

/** "Red." beside "Red" is most likely a slip, which would split the set, but it may be meant. */
function refuseLookalikes(sets: readonly { pog: Pog; line: number }[], known: readonly string[]): void {
  // Between digits a mark matters: 1-1 is not 11.
  const bare = (name: string): string => setKey(name).replace(/(?<=\d)([\p{P}\s]+)(?=\d)|[\p{P}\p{Cf}\s`]/gu, "$1");
  const exists = new Set(known.map(setKey));
  const taken = new Map(known.map((name) => [bare(name), `the set ${name}`]));
  for (const { pog, line } of sets.filter((one) => !exists.has(setKey(one.pog.set)))) {
    const other = taken.get(bare(pog.set));
    if (other) {
      const fix = "Spell them alike if they are one set, or else rename one.";
      throw new InputError(`the set's name differs from ${other} only in punctuation or spaces. ${fix}`, line);
    }
    taken.set(bare(pog.set), `the one on line ${line}`);
  }
}

/** The colons keep a spreadsheet from taking a tag for a number. */
export function writeRegistry(pogs: readonly Pog[], catalogue: Catalogue): string {
  const spelt = (tag: string | null): string => tag?.replace(/..(?!$)/g, "$&:") ?? "";
  return writeSheet([
    Object.values(COLUMNS).map(({ headings }) => headings[0]),
    ...pogs.map((pog) => [pog.set, mysteryName(catalogue, pog.mystery), spelt(pog.backTag), spelt(pog.faceTag)]),
  ]);
}

/** A set's name shows on pages, so it may not be a tag id. */
export function setNameOf(text: string, line?: number): string {
  const name = text.trim().replace(/\s+/g, " ");
  if (name === "") throw new InputError("the set has no name.", line);
  if (name.length > MAX_SET_NAME) throw new InputError(`a set's name has at most ${MAX_SET_NAME} characters.`, line);
  if (/[\dA-F]{14}/.test(digitsOf(name))) throw new InputError("the set's name looks like a tag id.", line);
  return name;
}

function mysteryOf(cell: string, { mysteries }: Catalogue, line: number): string {
  const folded = (text: string): string => setKey(text).replace(/[\s_-]/g, "");
  const kind =
    mysteries.find(({ name }) => name === cell) ??
    mysteries.find(({ id, name }) => [id, name].map(folded).includes(folded(cell)));
  if (kind) return kind.id;
  throw new InputError(`the Mystery is not one of: ${mysteries.map(({ name }) => name).join(", ")}.`, line);
}

function digitsOf(cell: string): string {
  return cell.toUpperCase().replace(/0X|[\s:-]/g, "");
}

/** Every ISO 15693 id starts with E0. Android gives the bytes in the order of the air, with the E0 last. */
function tagOf(cell: string, column: string, line: number): string {
  const digits = digitsOf(cell);
  if (digits === "") throw new InputError(`the ${column} is empty.`, line);
  // An NTAG's id has 7 bytes, and an older tag's 4. Seven with E0 at the front are an ISO 15693 id that was cut short.
  if (/^((?!E0)[\dA-F]{14}|[\dA-F]{8})$/.test(digits)) return digits;
  const reversed = digits.match(/../g)?.reverse().join("") ?? "";
  const readings = digits.length === 16 ? [digits, reversed].filter((id) => /^E0[\dA-F]{14}$/.test(id)) : [];
  // One id in 256 has an E0 at both ends; NXP's maker code then tells the front.
  const tag = readings.find((id) => id.startsWith("E004")) ?? readings[0];
  if (tag) return tag;
  throw new InputError(
    `the ${column} is not a tag's id: 14 or 8 hex digits for a sticker, or 16 with E0 at one end for ISO 15693.`,
    line,
  );
}
