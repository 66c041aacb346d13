import { type Catalogue, faceOf, UNIDENTIFIED } from "../rules/game/catalogue.ts";
import type { Pictured } from "../rules/game/pictures.ts";
import type { MatchLog, PlayedStep } from "../rules/table/match-log.ts";
import type { Match } from "../rules/tournament/state.ts";

export interface EveningFigures {
  /** Games that a table recorded step by step. A paper slip tells nothing of slams. */
  readonly games: number;
  readonly slams: number;
  readonly illegal: number;
  /** Slams that a rig or a camera measured. */
  readonly measured: number;
  readonly flipped: number;
  readonly espionage: number;
  readonly bestSlam: { readonly player: string; readonly flipped: number } | null;
  /** What legal slams turned face up, commonest first. */
  readonly mysteries: readonly (Pictured & { readonly count: number })[];
}

interface Slammed {
  readonly id: string | undefined;
  readonly player: string;
  readonly stack: number;
  readonly legal: boolean;
  readonly measured: boolean;
  readonly faceUp: readonly string[];
}

function slamsIn(steps: readonly PlayedStep[], { names, players }: Match): Slammed[] {
  return steps.flatMap(({ step, after, throw: thrown }, at) => {
    if (step.do !== "strike") return [];
    const { player: seat, struck = 0 } = after.probes.at(-1) ?? steps[at - 1]?.after.probes.at(-1) ?? {};
    // The pogs of an illegal slam go back face down.
    const faceUp = step.illegal ? [] : step.faceUp;
    return {
      id: seat && players?.[seat],
      player: seat ? names[seat] : "",
      stack: struck,
      legal: !step.illegal,
      measured: Boolean(thrown?.measured),
      faceUp,
    };
  });
}

/** The most flips, and among equals the smallest stack. A slam that flipped nothing is nobody's best. */
export function bestSlamOf(slams: readonly Slammed[]): Slammed | undefined {
  return slams
    .filter(({ faceUp }) => faceUp.length > 0)
    .sort((x, y) => y.faceUp.length - x.faceUp.length || x.stack - y.stack)[0];
}

/** What one match adds to the figures. */
export interface MatchFigures {
  readonly games: number;
  readonly slams: readonly Slammed[];
  readonly espionage: number;
}

/** Counts only banked games, and in them only the pogs that both players saw face up. */
export function matchFigures(match: Match, { banked }: MatchLog): MatchFigures {
  return {
    games: banked.length,
    slams: banked.flatMap(({ steps }) => slamsIn(steps, match)),
    espionage: banked.flatMap(({ steps }) => steps.filter(({ step }) => step.do === "espionage")).length,
  };
}

export function eveningFigures(matches: readonly MatchFigures[], catalogue: Catalogue): EveningFigures {
  const slams = matches.flatMap((match) => match.slams);
  const flips = slams.flatMap(({ faceUp }) => faceUp);
  const best = bestSlamOf(slams);
  const named = catalogue.mysteries.map(({ id }) => ({
    ...faceOf(catalogue, id),
    count: flips.filter((one) => one === id).length,
  }));
  const unnamed = flips.length - named.reduce((sum, { count }) => sum + count, 0);
  return {
    games: matches.reduce((sum, { games }) => sum + games, 0),
    slams: slams.length,
    illegal: slams.filter(({ legal }) => !legal).length,
    measured: slams.filter(({ measured }) => measured).length,
    flipped: flips.length,
    espionage: matches.reduce((sum, { espionage }) => sum + espionage, 0),
    bestSlam: best ? { player: best.player, flipped: best.faceUp.length } : null,
    mysteries: [
      ...named.sort((x, y) => y.count - x.count),
      { id: UNIDENTIFIED, name: "Counted, not named", count: unnamed },
    ].filter(({ count }) => count > 0),
  };
}
