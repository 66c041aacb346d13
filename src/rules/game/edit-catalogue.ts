import { z } from "zod";
import { accept, type Outcome, refuse } from "../../common/outcome.ts";
import {
  ABILITIES,
  ACTIONS,
  actionOf,
  type Catalogue,
  DEFAULT_CATALOGUE,
  type MysteryKind,
  setSize,
  UNIDENTIFIED,
  type XFilesCard,
} from "./catalogue.ts";
import { CARD_DRAWINGS, drawingOf, freeMonogram, MONOGRAMS, POG_DRAWINGS } from "./pictures.ts";
import { slug } from "./steps.ts";

export const MAX_KINDS = 60;
const MAX_SET = 200;
export const MAX_TOKENS = 9;
const LOCKED = "The set's make-up is locked once round 1 is paired. Names and texts can still change.";
const GONE = "That one is not in the list any more.";
const name = z.string().trim().min(1).max(60);
const text = z.string().trim().max(400).default("");
const figure = z.string().trim().max(5);
/** Null takes an upload away. */
const art = z
  .string()
  .regex(/^[0-9a-f]{24}$/)
  .nullable();

export const mysteryInput = z.object({
  name,
  effect: text,
  count: z.int().min(0).max(MAX_SET),
  hasChoices: z.boolean().default(false),
  /** Without it, a Mystery keeps its action, and a new one has none. */
  action: z
    .object({ does: z.enum(ACTIONS), amount: z.int().min(0).max(99).default(0) })
    .refine(({ does, amount }) => amount > 0 || (does !== "gain" && does !== "damage"), "say how much, from 1 to 99.")
    .optional(),
  /** One with no name means that it makes none. */
  token: z
    .object({
      name: z.string().trim().max(60),
      power: figure.default(""),
      toughness: figure.default(""),
      count: z.int().min(1).max(MAX_TOKENS).default(1),
    })
    .optional(),
  picture: z
    .string()
    .refine((picture) => [...POG_DRAWINGS, ...MONOGRAMS].includes(picture), `choose one of ${POG_DRAWINGS.join(", ")}.`)
    .optional(),
  guess: text,
});

export const cardInput = z.object({
  name,
  shortName: name,
  espionage: text,
  /** Without it, a card keeps its ability, and a new one gets "move". */
  ability: z.enum(ABILITIES).optional(),
  cost: z.string().trim().max(24).optional(),
  power: figure.optional(),
  toughness: figure.optional(),
  plotArmor: z.boolean().optional(),
  picture: z.enum(CARD_DRAWINGS).optional(),
  guess: text,
});

/** Without its `mystery` or `card`, a command adds a new one. Any other optional field that is left out stays as it is. */
export const catalogueCommand = z.discriminatedUnion("type", [
  z.object({ type: z.literal("set-mystery"), mystery: slug.optional(), ...mysteryInput.shape }),
  z.object({ type: z.literal("set-mystery-art"), mystery: slug, art }),
  z.object({ type: z.literal("remove-mystery"), mystery: slug }),
  z.object({ type: z.literal("set-card"), card: slug.optional(), ...cardInput.shape }),
  z.object({ type: z.literal("set-card-art"), card: slug, art }),
  z.object({ type: z.literal("remove-card"), card: slug }),
]);

export type CatalogueCommand = z.infer<typeof catalogueCommand>;

type CommandOf<Type> = Extract<CatalogueCommand, { type: Type }>;

export interface CatalogueUse {
  /** Round 1 has been paired. */
  readonly started: boolean;
  /** Whether any game of the event names this Mystery. */
  turnedUp(mystery: string): boolean;
}

export function editCatalogue(catalogue: Catalogue, command: CatalogueCommand, use: CatalogueUse): Outcome<Catalogue> {
  switch (command.type) {
    case "set-card":
      return setCard(catalogue, command);
    case "set-card-art": {
      const cards = withArt(catalogue.cards, command.card, command.art);
      return cards.ok ? accept({ ...catalogue, cards: cards.value }) : cards;
    }
    case "set-mystery-art": {
      const mysteries = withArt(catalogue.mysteries, command.mystery, command.art);
      return mysteries.ok ? toldApart({ ...catalogue, mysteries: mysteries.value }, command.mystery) : mysteries;
    }
    case "remove-card":
      return accept({ ...catalogue, cards: catalogue.cards.filter(({ id }) => id !== command.card) });
    case "set-mystery":
      return setMystery(catalogue, command, use);
    case "remove-mystery":
      return removeMystery(catalogue, command.mystery, use);
  }
}

function sameName(one: string, other: string): boolean {
  const key = (name: string): string => name.normalize("NFKC").replace(/\s+/g, " ").toLowerCase();
  return key(one) === key(other);
}

/** Holds a whole catalogue to the rules that the commands keep one item at a time. */
export function checkCatalogue(catalogue: Catalogue): Outcome<Catalogue> {
  const { cards, mysteries } = catalogue;
  for (const list of [cards, mysteries]) {
    const taken = list.find(({ id }, at) => id === UNIDENTIFIED || list.findIndex((other) => other.id === id) < at);
    if (taken) return refuse(`${taken.name} needs another id: "${taken.id}" is in use.`);
  }
  const checks = [
    ...cards.map((card) => namedApart(catalogue, card.id, card)),
    ...mysteries.map((kind) => withItem(mysteries, kind.id, kind, kind.name)),
    ...mysteries.map(({ id }) => toldApart(catalogue, id)),
  ];
  return checks.find((check) => !check.ok) ?? sized(catalogue);
}

/** A deck list may give either of a card's names, so neither may belong to another card. */
function namedApart(
  catalogue: Catalogue,
  card: string | undefined,
  { name, shortName }: Pick<XFilesCard, "name" | "shortName">,
): Outcome<Catalogue> {
  for (const other of catalogue.cards.filter(({ id }) => id !== card)) {
    const shared = [shortName, name].find((one) => sameName(one, other.shortName) || sameName(one, other.name));
    if (shared) return refuse(`${other.name} is already called ${shared}. Two cards cannot share a name.`);
  }
  return accept(catalogue);
}

function setCard(catalogue: Catalogue, command: CommandOf<"set-card">): Outcome<Catalogue> {
  const { name, shortName } = command;
  const distinct = namedApart(catalogue, command.card, command);
  if (!distinct.ok) return distinct;
  const old = catalogue.cards.find(({ id }) => id === command.card);
  const ability = command.ability ?? old?.ability ?? "move";
  // A default text would describe the ability that was just replaced.
  const printed = DEFAULT_CATALOGUE.cards.find((card) => card.espionage === command.espionage);
  const outdated = old && ability !== old.ability && printed?.ability === old.ability;
  const espionage = outdated
    ? (DEFAULT_CATALOGUE.cards.find((card) => card.ability === ability)?.espionage ?? "")
    : command.espionage;
  const guess = outdated && command.guess === printed.guess ? "" : command.guess;
  const { cost = old?.cost, power = old?.power, toughness = old?.toughness, plotArmor = old?.plotArmor } = command;
  const picture = command.picture ?? old?.picture ?? "folder";
  const cards = withItem<Omit<XFilesCard, "id">>(
    catalogue.cards,
    command.card,
    { name, shortName, espionage, ability, cost, power, toughness, plotArmor, picture, art: old?.art, guess },
    shortName,
  );
  return cards.ok ? accept({ ...catalogue, cards: cards.value }) : cards;
}

/** Whether a default Mystery is being made into another one, which its drawing and its guess would not describe. */
function isRepurposed(old: MysteryKind, edited: MysteryKind): boolean {
  const differs = (one: string, other: string): boolean => !sameName(one.replace(/\d/g, ""), other.replace(/\d/g, ""));
  const { does } = actionOf(edited);
  return (
    differs(old.effect, edited.effect) &&
    (does !== actionOf(old).does || (does === "none" && differs(old.name, edited.name)))
  );
}

function setMystery(catalogue: Catalogue, command: CommandOf<"set-mystery">, use: CatalogueUse): Outcome<Catalogue> {
  const { name, effect, count, hasChoices, guess } = command;
  const old = catalogue.mysteries.find(({ id }) => id === command.mystery);
  if (use.started && count !== (old?.count ?? 0)) return refuse(LOCKED);
  const { action = old?.action, token = old?.token } = command;
  const typed = { name, effect, count, hasChoices, action, token: token?.name ? token : undefined, guess };
  const monogram = freeMonogram(catalogue.mysteries);
  const picture = command.picture ?? (old ? drawingOf(old) : monogram);
  const printed = DEFAULT_CATALOGUE.mysteries.find(({ id }) => id === old?.id);
  const outdated = old && printed && isRepurposed(old, { id: old.id, ...typed });
  const edited = {
    ...typed,
    picture: outdated && picture === printed.id ? monogram : picture,
    art: old?.art,
    guess: outdated && guess === printed.guess ? "" : guess,
  };
  const mysteries = withItem<Omit<MysteryKind, "id">>(catalogue.mysteries, command.mystery, edited, name);
  if (!mysteries.ok) return mysteries;
  const distinct = toldApart({ ...catalogue, mysteries: mysteries.value }, old?.id ?? mysteries.value.at(-1)?.id);
  return distinct.ok ? sized(distinct.value) : distinct;
}

/** Our drawing shows wherever an upload cannot be loaded, so two Mysteries may share neither. */
function toldApart(catalogue: Catalogue, id: string | undefined): Outcome<Catalogue> {
  const one = catalogue.mysteries.find((kind) => kind.id === id);
  const twin = catalogue.mysteries.find(
    (other) => one && other !== one && (drawingOf(other) === drawingOf(one) || (one.art && other.art === one.art)),
  );
  return twin ? refuse(`${twin.name} already has that picture. Two Mysteries cannot look alike.`) : accept(catalogue);
}

function withArt<T>(list: readonly Listed<T>[], id: string, art: string | null): Outcome<Listed<T>[]> {
  if (!list.some((item) => item.id === id)) return refuse(GONE);
  return accept(list.map((item) => (item.id === id ? { ...item, art: art ?? undefined } : item)));
}

function removeMystery(catalogue: Catalogue, id: string, use: CatalogueUse): Outcome<Catalogue> {
  const mystery = catalogue.mysteries.find((kind) => kind.id === id);
  if (!mystery) return refuse(GONE);
  if (use.started && mystery.count > 0) return refuse(LOCKED);
  if (use.turnedUp(id)) return refuse(`${mystery.name} has turned up in a game, so it stays in the list.`);
  return sized({ ...catalogue, mysteries: catalogue.mysteries.filter((kind) => kind !== mystery) });
}

function sized(catalogue: Catalogue): Outcome<Catalogue> {
  const size = setSize(catalogue);
  return size < 1 || size > MAX_SET ? refuse(`A set holds from 1 to ${MAX_SET} pogs.`) : accept(catalogue);
}

type Listed<T> = T & { readonly id: string };

function withItem<T extends { name: string }>(
  list: readonly Listed<T>[],
  id: string | undefined,
  item: T,
  label: string,
): Outcome<Listed<T>[]> {
  if (list.some((other) => other.id !== id && sameName(other.name, item.name))) {
    return refuse(`There is already one called ${item.name}.`);
  }
  if (id === undefined) {
    if (list.length >= MAX_KINDS) return refuse(`The list holds at most ${MAX_KINDS}.`);
    return accept([...list, { id: freshId(label, [UNIDENTIFIED, ...list.map((other) => other.id)]), ...item }]);
  }
  if (!list.some((other) => other.id === id)) return refuse(GONE);
  return accept(list.map((other) => (other.id === id ? { id, ...item } : other)));
}

/** Records and the tag registry go by id, so it is made once from the first name and then stays. */
function freshId(label: string, taken: readonly string[]): string {
  const words = label
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-").slice(0, 32) ?? "added";
  let id = stem;
  for (let copy = 2; taken.includes(id); copy++) id = `${stem}-${copy}`;
  return id;
}
