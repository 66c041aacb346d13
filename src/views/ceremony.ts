import { counted } from "../common/words.ts";
import { type CeremonyStep, ceremonySteps } from "../rules/tournament/ceremony.ts";
import { isOver } from "../rules/tournament/matches.ts";
import type { PrizeLine } from "../rules/tournament/prizes.ts";
import type { PrizeList, Tournament } from "../rules/tournament/state.ts";

export const PRIZE_TITLES: Readonly<Record<PrizeList, string>> = {
  finish: "Finish",
  undefeated: "Undefeated",
  "full-investigation": "Full Investigation",
  spice: "Spice",
};

const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];
const CITATIONS = {
  undefeated: "For winning every round",
  "full-investigation": "For winning a game by Full Investigation",
  spice: "For the spiciest deck",
};

/** One step, as the wall shows it. */
export interface AwardView {
  readonly title: string;
  readonly citation: string;
  readonly names: readonly string[];
  /** First place, which has a picture of its own. */
  readonly first: boolean;
}

export interface CeremonyStepView extends AwardView {
  readonly id: string;
  readonly list: PrizeList | null;
  readonly winners: readonly PrizeLine[];
}

/** The organiser's controls. `current` is null until the ceremony starts. */
export interface CeremonyView {
  readonly back: CeremonyStepView | null;
  readonly current: CeremonyStepView | null;
  readonly next: CeremonyStepView | null;
}

function stepView({ id, list, winners }: CeremonyStep): CeremonyStepView {
  const step = { id, list, winners, names: winners.map(({ name }) => name), first: id === "place-1" };
  if (list === null) return { ...step, title: "The prizes", citation: "The truth is about to come out" };
  if (list !== "finish") return { ...step, title: PRIZE_TITLES[list], citation: CITATIONS[list] };
  const { place = 1, secrets = 0 } = winners[0] ?? {};
  const title = `${PLACES[place - 1]} place${winners.length > 1 ? ", shared" : ""}`;
  return { ...step, title, citation: `With ${counted(secrets, "Secret")}` };
}

/** Null until the event is over. If a correction has emptied the prize that is showing, the opening stands in. */
export function ceremonyView(state: Tournament): CeremonyView | null {
  if (!isOver(state)) return null;
  const steps = ceremonySteps(state).map(stepView);
  const at =
    state.ceremony === null
      ? -1
      : Math.max(
          0,
          steps.findIndex(({ id }) => id === state.ceremony),
        );
  return { back: steps[at - 1] ?? null, current: steps[at] ?? null, next: steps[at + 1] ?? null };
}

/** The wall is public, so it gets only the step that is showing. */
export function awardOnWall(state: Tournament): AwardView | null {
  const step = state.ceremony === null ? null : ceremonyView(state)?.current;
  return step ? { title: step.title, citation: step.citation, names: step.names, first: step.first } : null;
}
