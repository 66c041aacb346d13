import { POG_DIAMETER_MM } from "../geometry.ts";
import { type Evidence, MAX_SIGHTINGS } from "./evidence.ts";
import type { Foreground } from "./foreground.ts";
import type { Grid } from "./grid.ts";

/** A throw is followed from this long before the stack stirs, until this long after. */
export const FOLLOWED_MS = { before: 330, after: 150 };
/** Nothing lay loose at the stack for this long before a slam, and no hand was there for most of it. */
const CALM_MS = { loose: 300, hand: 200 };
/** In cells: the least that shows a change, and the least that scattered pogs or a fallen stack cover. */
const SHOWS = { change: 4, scatter: 16 };
/** A slammer that enters the stack's zone has struck within about this time. */
const LAST_STRETCH_MS = 25;
/** A hand that comes down faster than this, in metres a second, is throwing. */
const THROWING_MPS = 1.3;
/** With frames further apart than this, a hand could dip under the line and come back unseen. */
const LONGEST_GAP_MS = 110;
const OVER_STACK_MM = 40;
/** One pog or slammer is narrower than this, even when it is blurred. */
const SCATTER_MM = 1.5 * POG_DIAMETER_MM;
/** A slammer is slanted if its path leans by more than `path`, or it is `mm` and a share of its height to one side. */
const SLANT = { path: 0.4, overMm: 40, mm: 16, share: 0.26 };

export interface Glimpse extends Omit<Foreground, "hand"> {
  readonly ms: number;
  /** The picture was too dark or noisy. */
  readonly dim: boolean;
  /** At least one of the board's markers was in its place. */
  readonly inPlace: boolean;
  readonly unshifted: boolean;
}

/** Whether the newest of the glimpses may be an impact: something is loose at a stack that was left alone. */
export function stirs(glimpses: readonly Glimpse[]): boolean {
  const now = glimpses.at(-1);
  if (!now || now.count.looseAtStack < SHOWS.change) return false;
  // What slides in along the mat is beside the stack first.
  if ((glimpses.at(-2)?.count.looseBeside ?? 0) >= SHOWS.scatter) return false;
  return glimpses.slice(0, -1).every(({ ms, count }) => {
    if (now.ms - ms > CALM_MS.loose) return true;
    return count.looseAtStack < SHOWS.change && (now.ms - ms < CALM_MS.hand || count.atBase < SHOWS.change);
  });
}

/**
 * When the stack was struck, or null if what stirred it was no slam. In a slam something comes from above, and then
 * things fly that nobody holds. A hand that squares the stack, sets one down or carries a drink is slow, and keeps hold.
 */
export function struckAt(glimpses: readonly Glimpse[], stirredMs: number, grid: Grid): number | null {
  const after = glimpses.filter(({ ms }) => ms >= stirredMs);
  const fromAbove = glimpses.some(({ count }) => count.aboveStack >= SHOWS.change);
  // A hard throw from high up may leave no streak, but it sends pogs well clear of the stack.
  // A patterned mat looks like that too, if the picture shifts.
  const flung = after.some(
    ({ count, unshifted }) => unshifted && count.looseBeside >= SHOWS.scatter && count.free >= 2 * SHOWS.scatter,
  );
  const thrown = cameDownFast(glimpses, grid);
  const scattered = after.some(
    ({ count }) => count.loose >= SHOWS.scatter && (thrown || count.free >= SHOWS.scatter / 2),
  );
  // When the phone is moved, everything changes.
  const inPlace = after.slice(-2).some((glimpse) => glimpse.inPlace);
  if (!(fromAbove || flung) || !scattered || !inPlace) return null;
  return (
    after.find(({ ms, count }) => count.atBase >= SHOWS.change || ms - stirredMs > LAST_STRETCH_MS)?.ms ?? stirredMs
  );
}

function cameDownFast(glimpses: readonly Glimpse[], { bottomMm, topMm }: Grid): boolean {
  return glimpses.some(({ ms, tip }, at) => {
    const last = glimpses[at - 1];
    // A hand that first shows at the side of the board has not come from its top.
    if (!tip || !last || (!last.tip && Math.abs(tip.x) > OVER_STACK_MM)) return false;
    return ((last.tip?.y ?? topMm) - Math.max(tip.y, bottomMm)) / (ms - last.ms) > THROWING_MPS;
  });
}

/** By the slammer's last two places, or by how far to one side its only one was. */
function isSlanted(falling: readonly Glimpse[]): boolean {
  const [last, earlier] = falling.flatMap(({ slammer }) => slammer ?? []).reverse();
  if (!last) return false;
  const fellMm = earlier ? (earlier.lowMm + earlier.highMm - last.lowMm - last.highMm) / 2 : 0;
  if (earlier && fellMm > SLANT.overMm) return Math.abs(earlier.x - last.x) > SLANT.path * fellMm;
  return Math.abs(last.x) > SLANT.mm + (SLANT.share * (last.lowMm + last.highMm)) / 2;
}

/**
 * The glimpses that are surely before the impact. They end when anything at all comes down to the stack, since a hand
 * or a slammer there may hide the first pog to move. If the impact may have come earlier, none is sure.
 */
export function beforeImpact<T extends Glimpse>(glimpses: readonly T[], stirredMs: number): T[] {
  if (mayBeALanding(glimpses, stirredMs)) return [];
  const reached = glimpses.findIndex(({ ms, count }) => ms >= stirredMs || count.atStack > 0);
  const calm = glimpses.slice(0, reached);
  // The last frame's exposure may run into the impact, unless it shows the slammer still in the air.
  return calm.at(-1)?.slammer ? calm : calm.slice(0, -1);
}

/**
 * A pog that left the stack unseen comes down just as a slammer does, and nothing shows how long it has flown.
 * Only a slammer comes down alone, without having risen, and then scatters the stack.
 */
function mayBeALanding(glimpses: readonly Glimpse[], stirredMs: number): boolean {
  const scatteredMs = glimpses.find(({ spreadMm }) => spreadMm > SCATTER_MM)?.ms;
  const flying = glimpses.flatMap(({ ms, count, slammer }) => (ms < stirredMs && count.free > 0 && slammer) || []);
  const rose = flying.some((to, at) =>
    flying.slice(0, at).some((from) => to.lowMm > from.lowMm && to.highMm > from.highMm),
  );
  return scatteredMs === undefined || scatteredMs < stirredMs || rose;
}

export function evidenceOf(glimpses: readonly Glimpse[], struckMs: number, { bottomMm, topMm }: Grid): Evidence {
  const followed = glimpses.filter(({ ms }) => ms >= struckMs - FOLLOWED_MS.before).slice(-MAX_SIGHTINGS);
  const falling = followed.filter(({ ms }) => ms < struckMs);
  const jerky = followed.some(({ ms }, at) => ms - (followed[at - 1]?.ms ?? ms) > LONGEST_GAP_MS);
  return {
    bottomMm,
    topMm,
    poor: jerky || falling.some(({ dim, inPlace }) => dim || !inPlace) || followed.at(-1)?.covered === true,
    slanted: isSlanted(falling),
    sightings: followed.map(({ ms, tip, slammer }) => ({
      ms: Math.round(ms - struckMs),
      handMm: tip?.y ?? null,
      // After the impact, it could as well be a pog.
      slammer: slammer && ms < struckMs ? { lowMm: slammer.lowMm, highMm: slammer.highMm } : null,
    })),
  };
}
