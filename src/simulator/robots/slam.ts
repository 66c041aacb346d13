import type { Random } from "../../common/random.ts";
import type { Seat } from "../../common/seat.ts";
import { UNIDENTIFIED } from "../../rules/game/catalogue.ts";
import { DEFAULT_POG_MM } from "../../rules/sensing/geometry.ts";
import { LANDING_SWEEPS } from "../../rules/sensing/pogs/settling.ts";
import { type RigKind, WHOLE_RIG } from "../../rules/sensing/rig-parts.ts";
import type { TableView } from "../../views/table.ts";
import { broughtToReaders, type Landed, type Lying, scatter, tagsOnRig } from "../pogs.ts";
import type { Playable, SimulatedRig } from "../simulated-rig.ts";
import { simulateThrow, type ThrowPlan } from "../throws/simulate.ts";
import { expectSame, Mismatch } from "./phone.ts";
import type { RobotScreen } from "./screen.ts";

export type PlannedThrow = Omit<ThrowPlan, "stackTopMm">;

export interface Pace {
  /** The pause before each move. */
  readonly moveMs: number;
  /** How often, and how many times, robots look for the rig's answer before they enter a throw by hand. */
  readonly lookMs: number;
  readonly looks: number;
}

interface Slam {
  readonly seat: Seat;
  readonly swing: PlannedThrow;
  /** It is released well under the line, and otherwise well over it. */
  readonly low: boolean;
  readonly lying: readonly Lying[];
}

/** A throw's true shadows, for `SimulatedRig.play`. A simulated rig adds its own receivers' delays. */
export function shadowsOn(kind: RigKind, plan: ThrowPlan, random: Random): Playable {
  const { levelsMm, lanesMm, scanUs } = WHOLE_RIG[kind];
  return simulateThrow({ levelsMm, lanesMm, scanUs, ...plan }, random);
}

/** Plays the throw into the rig's pins, and leaves the pogs where they land. */
export async function slamPogs(
  rig: SimulatedRig,
  swing: PlannedThrow,
  lying: readonly Lying[],
  random: Random,
): Promise<Landed[]> {
  const landed = scatter(random, lying);
  rig.setTags([]);
  await rig.play(shadowsOn(rig.kind, { ...swing, stackTopMm: lying.length * DEFAULT_POG_MM }, random));
  rig.setTags(tagsOnRig(rig.kind, landed));
  return landed;
}

function offline({ rig }: TableView): boolean {
  return rig?.curtain === "offline";
}

function thrown({ probe }: TableView): boolean {
  return probe?.thrown ?? false;
}

/** How many face-up pogs the readers have told the table of. */
export function namedAt({ probe }: TableView): number {
  return probe?.reader?.faceUp.length ?? 0;
}

/** Call it at the slam. The test that it returns passes once a pog on the spot is no longer taken to have fallen there. */
export function spotOpens(rig: SimulatedRig): (view: TableView) => boolean {
  // Two are spare, for sweeps that were under way before the service heard of the slam.
  const opensAt = rig.sweeps + LANDING_SWEEPS + 2;
  return (view) => rig.kind !== "starter" || rig.sweeps >= opensAt || offline(view) || view.slam?.tracked === false;
}

/** Reading starts afresh when the service restarts, and then the pog that is on the spot is taken to have fallen there. */
function isOfFallenPog(query: string): boolean {
  return query.includes("lay on the spot");
}

function namesNothing({ probe }: TableView): boolean {
  return Boolean(probe?.held || probe?.byHand || probe?.reader?.queries.some(isOfFallenPog));
}

/** A slam at a rig, held against what the robots did. Says which of the sensors answered. */
export async function slamAtRig(
  screen: RobotScreen,
  rig: SimulatedRig,
  { seat, swing, low, lying }: Slam,
  { moveMs, lookMs, looks }: Pace,
  random: Random,
): Promise<{ judged: boolean; read: boolean }> {
  const watch = (shows: (view: TableView) => boolean): Promise<boolean> => screen.watch(shows, looks, lookMs);
  // A starter rig's reader never meets the face-down pogs.
  const unseen = rig.kind === "starter" ? lying.filter(({ faceUp }) => !faceUp).length : 0;
  const read = ({ probe }: TableView): boolean => probe?.reader?.notSeen === unseen && probe.reader.unread === 0;
  const needsTap = ({ slam }: TableView): boolean =>
    slam?.tracked === false || (slam !== null && unseen === lying.length);
  await watch((view) => !offline(view));
  const landed = await slamPogs(rig, swing, lying, random);
  const opens = spotOpens(rig);
  await screen.phone.pause(moveMs);
  await watch(opens);
  const [first = landed, ...later] = broughtToReaders(rig.kind, random, landed);
  rig.setTags(tagsOnRig(rig.kind, first));
  await watch((view) => thrown(view) || offline(view) || needsTap(view));
  await screen.tapUnless(thrown, { type: "thrown", player: seat });
  expectSame("The thrower", screen.view.probe?.player, seat);
  const verdict = screen.view.probe?.throw?.verdict;
  if (verdict === (low ? "legal" : "low")) {
    throw new Mismatch(`A throw from ${Math.round(swing.releaseMm)} mm was judged ${verdict}.`);
  }

  for (const [before, mat] of later.entries()) {
    await watch((view) => namedAt(view) > before || namesNothing(view));
    if (namedAt(screen.view) <= before) break;
    rig.setTags(tagsOnRig(rig.kind, mat));
  }
  await watch((view) => read(view) || namesNothing(view));
  expectSame("The readers' queries", screen.view.probe?.reader?.queries.filter((one) => !isOfFallenPog(one)) ?? [], []);
  // The readers go on sweeping while a judge walks over.
  if (screen.view.probe?.held) await screen.phone.pause(10 * lookMs);
  let named = false;
  if (read(screen.view)) {
    const faceUp = lying.flatMap(({ pog, faceUp }) => (faceUp ? pog.mystery : []));
    expectSame("The count of face-up pogs", screen.view.probe?.reader?.faceUp.length, faceUp.length);
    await screen.tap({ type: "flips", faceUp: faceUp.map(() => UNIDENTIFIED) });
    // A service that restarts between the look and the tap has lost its reads, and keeps only the count.
    named = faceUp.length === 0 || !screen.view.probe?.faceUp.every((id) => id === UNIDENTIFIED);
    if (named) expectSame("The face-up Mysteries", screen.view.probe?.faceUp.toSorted(), faceUp.sort());
  }
  return { judged: verdict !== undefined && verdict !== "no-reading", read: named };
}
