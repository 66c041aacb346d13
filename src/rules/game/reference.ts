import { espionageRules } from "./reference-espionage.ts";
import { ACCIDENTS, BELIEVE, fullInvestigationRules, PROBE, throwing, zones } from "./reference-play.ts";
import type { Chapter, HouseValues } from "./reference-rule.ts";
import { DECKS, rounds, SECRETS } from "./reference-tournament.ts";

/** Every rule and ruling. The rules page, the house sheet and docs/rulings.md are all drawn from this. */
export function reference(values: HouseValues): Chapter[] {
  return [
    zones(values),
    BELIEVE,
    throwing(values),
    PROBE,
    espionageRules(values),
    fullInvestigationRules(values),
    ACCIDENTS,
    SECRETS,
    rounds(values),
    DECKS,
  ];
}

/** The rulings that can change a winner or a standing. */
export function houseSheet(values: HouseValues): Chapter[] {
  return reference(values)
    .map(({ title, rules }) => ({ title, rules: rules.filter((rule) => rule.decisive) }))
    .filter(({ rules }) => rules.length > 0);
}
