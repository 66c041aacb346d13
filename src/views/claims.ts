// What staff see of the names that phones hold, ask for and register.
import { askCode } from "../rules/phones/claims.ts";
import { claimOf, type PhonesAt } from "../rules/phones/state.ts";
import { byName } from "../rules/tournament/names.ts";
import { everPaired, everyoneListed, listedPlayer } from "../rules/tournament/state.ts";

export interface ClaimView {
  readonly id: string;
  readonly name: string;
  readonly status: "claimed" | "moving" | "free";
  readonly version: number;
  readonly ticket: string | null;
}

/** A phone that waits for a judge to give it a name. */
export interface AskView {
  readonly player: string;
  readonly name: string;
  readonly code: string;
}

export interface RemovableView {
  readonly id: string;
  readonly name: string;
  readonly inBurst: boolean;
}

/** This many names, each within the gap of the one before, are more than a queue at the door would type. */
const BURST = { names: 20, gapMs: 1500 };

/** For the organiser alone, since a ticket takes a name. */
export function claimViews({ tournament, phones }: PhonesAt): ClaimView[] {
  return everyoneListed(tournament)
    .map(({ id, name }): ClaimView => {
      const { phone, ticket, version } = claimOf(phones, id);
      return { id, name, status: phone ? "claimed" : ticket ? "moving" : "free", version, ticket };
    })
    .sort((x, y) => byName(x.name, y.name));
}

export function askOf({ tournament, phones }: PhonesAt, phone: string): AskView | undefined {
  const player = listedPlayer(tournament, phones.asks.get(phone));
  return player && { player: player.id, name: player.name, code: askCode(phone) };
}

export function askViews(state: PhonesAt): AskView[] {
  return [...state.phones.asks.keys()].flatMap((phone) => askOf(state, phone) ?? []);
}

/** The players who were never paired, in order of registration. */
export function removableViews({ tournament, phones }: PhonesAt): RemovableView[] {
  const paired = everPaired(tournament);
  const players = everyoneListed(tournament)
    .filter(({ id }) => !paired.has(id))
    .sort((x, y) => Number(x.id.slice(1)) - Number(y.id.slice(1)));
  const runs: string[][] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const { id } of players) {
    const at = phones.signedUp.get(id);
    if (at === undefined) continue;
    if (at - last > BURST.gapMs) runs.push([]);
    runs.at(-1)?.push(id);
    last = at;
  }
  const burst = new Set(runs.filter((run) => run.length >= BURST.names).flat());
  return players.map(({ id, name }) => ({ id, name, inBurst: burst.has(id) }));
}

export function namesInBursts(state: PhonesAt): number {
  return removableViews(state).filter(({ inBurst }) => inBurst).length;
}
