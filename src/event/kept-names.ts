// A restore takes the log back in time, but a lost phone stays lost. So the devices' file keeps each name's latest claim.
import { accept } from "../common/outcome.ts";
import { catchUpClaim } from "../rules/phones/claims.ts";
import type { PhoneOutcome } from "../rules/phones/decision.ts";
import { applyPhones, claimOf, type PhonesAt } from "../rules/phones/state.ts";
import { listedPlayer } from "../rules/tournament/state.ts";
import type { Devices } from "../store/devices.ts";
import { isStorageError } from "../store/store.ts";
import type { Core } from "./core.ts";
import { withFirstTapsLapsed } from "./resets.ts";
import { SERVICE } from "./running-event.ts";
import type { EventState } from "./state.ts";

function catchingUp(state: PhonesAt, devices: Devices): PhoneOutcome[] {
  return [...devices.names].flatMap(([player, latest]) =>
    listedPlayer(state.tournament, player) && latest.version > claimOf(state.phones, player).version
      ? catchUpClaim(state, player, latest)
      : [],
  );
}

/** An event catches up only while it runs. This brings a copy of any event's state up to date, and stores nothing. */
export function withLatestClaims(copy: EventState, devices: Devices): EventState {
  for (const { area, fact } of catchingUp(copy, devices)) if (area === "phones") copy.phones = applyPhones(copy, fact);
  return copy;
}

/** Whichever of the log and the file has the later claim on a name passes it to the other. */
export function keepNames({ event, changes }: Pick<Core, "event" | "changes">, devices: Devices): void {
  function compare(): void {
    const missed = catchingUp(event.state, devices);
    if (missed.length > 0) event.record(SERVICE, (state) => accept(withFirstTapsLapsed(state, missed)));
    const ahead = [...event.state.phones.claims].filter(
      ([player, { version }]) => version > (devices.names.get(player)?.version ?? 0),
    );
    try {
      if (ahead.length > 0) devices.putNames(ahead);
    } catch (error) {
      // The next comparison tries again.
      if (!isStorageError(error)) throw error;
    }
  }

  compare();
  changes.listen((changed) => {
    if (changed.has("phones") || changed.has("system")) compare();
  });
}
