import { accept, type Outcome } from "../../common/outcome.ts";
import type { DeskFact } from "../decks/desk.ts";
import type { TournamentFact } from "../tournament/state.ts";
import type { PhonesFact } from "./state.ts";

/** A phone's command may also register or drop its player, or give the deck desk a list. */
export type PhoneOutcome =
  | { readonly area: "phones"; readonly fact: PhonesFact }
  | { readonly area: "tournament"; readonly fact: TournamentFact }
  | { readonly area: "desk"; readonly fact: DeskFact };

export type PhonesDecision = Outcome<PhoneOutcome[]>;

export function inPhones(...facts: PhonesFact[]): PhoneOutcome[] {
  return facts.map((fact) => ({ area: "phones", fact }));
}

export function inTournament(...facts: TournamentFact[]): PhoneOutcome[] {
  return facts.map((fact) => ({ area: "tournament", fact }));
}

export function phonesFacts(...facts: PhonesFact[]): PhonesDecision {
  return accept(inPhones(...facts));
}
