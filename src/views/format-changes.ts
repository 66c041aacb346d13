import { counted, listed, someOf } from "../common/words.ts";
import { DEFAULT_POOL } from "../rules/decks/default-pool.ts";
import type { EventFormat } from "../rules/event-format.ts";
import { actionOf, type MysteryKind, setSize, type XFilesCard } from "../rules/game/catalogue.ts";
import { drawingOf, type Pictured } from "../rules/game/pictures.ts";

/** What an import would change, in sentences. */
export type FormatChanges = Readonly<Record<"settings" | "cards" | "mysteries" | "lists", readonly string[]>>;

/** Each thing that can change, by its label. */
type Details = Readonly<Record<string, string | number | undefined>>;

const yesOrNo = (flag: boolean | undefined): string => (flag ? "yes" : "no");
const quoted = (text: string | undefined): string | undefined => (text ? `"${text}"` : undefined);

function settingsDetails({ settings, catalogue }: EventFormat): Details {
  return {
    Rounds: settings.rounds,
    "Minutes a round": settings.roundMinutes,
    "Least height of a throw": `${settings.lineMm} mm`,
    "Secrets for a bye": settings.byeSecrets,
    "Most players": settings.places ?? "no cap",
    "Circle of Truth": settings.circle ? "on" : "off",
    "Pogs in a set": setSize(catalogue),
  };
}

function cardDetails(card: XFilesCard): Details {
  return {
    "short name": quoted(card.shortName),
    Espionage: quoted(card.espionage),
    "at the table": card.ability,
    cost: card.cost,
    power: card.power,
    toughness: card.toughness,
    "Plot Armor": yesOrNo(card.plotArmor),
    guess: quoted(card.guess),
  };
}

function mysteryDetails(kind: MysteryKind): Details {
  const [{ does, amount }, { token }] = [actionOf(kind), kind];
  return {
    "number in a set": kind.count,
    effect: quoted(kind.effect),
    "at the table": amount > 0 ? `${does} ${amount}` : does,
    "has choices": yesOrNo(kind.hasChoices),
    token: token && `${token.count} × ${token.name} ${token.power}/${token.toughness}`.replace(/ \/$/, ""),
    guess: quoted(kind.guess),
  };
}

function changedDetails(before: Details, after: Details): string[] {
  return Object.keys(after).flatMap((label) => {
    const [old, fresh] = [before, after].map((details) => String(details[label] ?? "") || "none");
    return old === fresh ? [] : `${label}: from ${old} to ${fresh}.`;
  });
}

function changedItems<T extends Pictured>(
  before: readonly T[],
  after: readonly T[],
  detailsOf: (item: T) => Details,
): string[] {
  const details = (item: T): Details => ({ name: quoted(item.name), ...detailsOf(item), drawing: drawingOf(item) });
  const shared = (list: readonly T[], other: readonly T[]): T[] =>
    list.filter(({ id }) => other.some((one) => one.id === id));
  const [was, is] = [shared(before, after), shared(after, before)];
  return [
    ...before.filter((item) => !was.includes(item)).map(({ name }) => `${name} is removed.`),
    ...after.flatMap((item) => {
      const old = was.find(({ id }) => id === item.id);
      if (!old) return `${item.name} is added${item.art ? ", with its picture" : ""}.`;
      const art = !item.art ? "loses your picture" : old.art ? "gets another picture" : "gets a picture";
      const lines = changedDetails(details(old), details(item)).map((line) => `${old.name}, ${line}`);
      return old.art === item.art ? lines : [...lines, `${old.name} ${art}.`];
    }),
    ...(was.some(({ id }, at) => id !== is[at]?.id) ? ["Their order changes."] : []),
  ];
}

function changedNames(list: string, before: readonly string[], after: readonly string[], words = listed): string[] {
  const without = (names: readonly string[], others: ReadonlySet<string>): string[] =>
    names.filter((name) => !others.has(name));
  const [gained, lost] = [without(after, new Set(before)), without(before, new Set(after))];
  return [
    ...(gained.length > 0 ? [`${list} gains ${counted(gained.length, "card")}: ${words(gained)}.`] : []),
    ...(lost.length > 0 ? [`${list} loses ${counted(lost.length, "card")}: ${words(lost)}.`] : []),
  ];
}

export function formatChanges(before: EventFormat, after: EventFormat): FormatChanges {
  const pool = before.pool ?? DEFAULT_POOL;
  return {
    settings: changedDetails(settingsDetails(before), settingsDetails(after)),
    cards: changedItems(before.catalogue.cards, after.catalogue.cards, cardDetails),
    mysteries: changedItems(before.catalogue.mysteries, after.catalogue.mysteries, mysteryDetails),
    lists: [
      ...changedNames("The banned list", before.lists.banned, after.lists.banned),
      ...changedNames("The restricted list", before.lists.restricted, after.lists.restricted),
      ...changedNames("The card pool, which all your events share,", pool, after.pool ?? pool, someOf),
    ],
  };
}
