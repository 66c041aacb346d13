import type { Ability } from "./catalogue.ts";

/** The event's choices that rules quote. */
export interface HouseValues {
  readonly lineMm: number;
  readonly setSize: number;
  readonly rounds: number;
  readonly roundMinutes: number;
  readonly byeEarnsAverage: boolean;
  /** Names the cards that have this ability, as "Scully" or "Scully or Reyes". Empty if none has. */
  cardsThat(...abilities: Ability[]): string;
}

export interface Rule {
  readonly title: string;
  readonly text: string;
  /** A `ruling` is truthtable's answer where the published rulebook is silent or says two things. */
  readonly source: "rulebook" | "ruling";
  /** It can change a winner or a standing, so it goes on the house sheet. */
  readonly decisive: boolean;
  /** Its text quotes the event's settings. */
  readonly followsSettings: boolean;
}

export interface Chapter {
  readonly title: string;
  readonly rules: readonly Rule[];
}

export function printed(title: string, text: string): Rule {
  return { title, text, source: "rulebook", decisive: false, followsSettings: false };
}

export function ruling(title: string, text: string): Rule {
  return { ...printed(title, text), source: "ruling" };
}

export function decisive(title: string, text: string): Rule {
  return { ...ruling(title, text), decisive: true };
}

export function setting(rule: Rule): Rule {
  return { ...rule, followsSettings: true };
}

/** Rules on what `cards` do. An event with no such card has no need of them. */
export function about(cards: string, ...rules: Rule[]): Rule[] {
  return cards ? rules : [];
}
