import { oncePer } from "../common/once-per.ts";
import { counted, dateInWords } from "../common/words.ts";
import { clockAt } from "../rules/tournament/clock.ts";
import type { ClockFace } from "../rules/tournament/ledger.ts";
import { completeRounds, currentRound, isOver } from "../rules/tournament/matches.ts";
import { byName, tidyName } from "../rules/tournament/names.ts";
import { playerName, playersIn, type Round, type Tournament } from "../rules/tournament/state.ts";

/** Where one player sits. Without a table they have the bye, or are not paired. */
export interface SeatView {
  readonly id: string;
  readonly name: string;
  readonly table: number | null;
  readonly opponent: string | null;
  readonly bye: boolean;
  readonly extraMinutes: number;
}

/** What anyone in the hall may know of the round. A previewed round is no part of it. */
export interface HallView {
  readonly event: string;
  readonly phase: "registering" | "playing" | "between" | "over";
  readonly heading: string;
  readonly clock: ClockFace | null;
  /** By name. */
  readonly seats: readonly SeatView[];
  readonly openTables: readonly number[];
}

export function seatsIn(state: Tournament, round: Round | undefined): SeatView[] {
  const pairings = new Map(
    round?.pairings.flatMap((pairing) => playersIn(pairing).map((id) => [id, pairing] as const)),
  );
  return [...state.players.values()]
    .filter(({ id, dropped }) => pairings.has(id) || !dropped)
    .map(({ id, name }) => {
      const pairing = pairings.get(id);
      const opponent = (pairing?.a === id ? pairing.b : pairing?.a) ?? null;
      return {
        id,
        name,
        table: pairing?.table ?? null,
        opponent: opponent && playerName(state, opponent),
        bye: pairing?.b === null,
        extraMinutes: state.matches.get(pairing?.id ?? "")?.extraMinutes ?? 0,
      };
    })
    .sort((x, y) => byName(x.name, y.name));
}

const currentSeats = oncePer((state: Tournament) => seatsIn(state, currentRound(state)));

export function stageOf(state: Tournament): Pick<HallView, "phase" | "heading"> {
  const round = currentRound(state)?.number;
  if (round === undefined) return { phase: "registering", heading: "Before round 1" };
  if (isOver(state)) return { phase: "over", heading: "Final standings" };
  const of = `${round} of ${state.settings.rounds}`;
  if (completeRounds(state) === round) return { phase: "between", heading: `After round ${of}` };
  return { phase: "playing", heading: `Round ${of}` };
}

/** In mid-round some tables have counted and others have not, and the heading says so. */
export function standingsHeading(state: Tournament): string {
  const { phase, heading } = stageOf(state);
  if (phase !== "playing") return heading;
  const owed = state.open.size > 0 ? `, with ${counted(state.open.size, "result")} to come` : "";
  return `${heading} in play${owed}: not final`;
}

/** The date and the place, as far as they are known. `day` is the day of play, for an event that was given no date. */
export function occasionOf({ settings }: Tournament, day: string | null): string {
  const date = settings.date ?? day;
  return [date && dateInWords(date), tidyName(settings.place)].filter(Boolean).join(" · ");
}

export function hallView(state: Tournament, now: number): HallView {
  const round = currentRound(state);
  return {
    event: state.settings.name,
    ...stageOf(state),
    clock: clockAt(state, null, now),
    seats: currentSeats(state),
    openTables: round?.pairings.flatMap(({ id, table }) => (table !== null && state.open.has(id) ? [table] : [])) ?? [],
  };
}
