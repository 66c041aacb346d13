// A restore takes the log back in time, but a lost phone stays lost. So the devices' file keeps each name's latest claim.
import { accept } from "../common/outcome.ts";
import { catchUpClaim } from "../rules/phones/claims.ts";
import { claimOf } from "../rules/phones/state.ts";
import { listedPlayer } from "../rules/tournament/state.ts";
import type { Devices } from "../store/devices.ts";
import { isStorageError } from "../store/store.ts";
import type { Core } from "./core.ts";
import { withFirstTapsLapsed } from "./resets.ts";
import { SERVICE } from "./running-event.ts";

/** Whichever of the log and the file has the later claim on a name passes it to the other. */
export function keepNames({ event, changes }: Pick<Core, "event" | "changes">, devices: Devices): void {
  function compare(): void {
    const { tournament, phones } = event.state;
    const behind = [...devices.names].filter(
      ([player, { version }]) => listedPlayer(tournament, player) && version > claimOf(phones, player).version,
    );
    if (behind.length > 0) {
      event.record(SERVICE, (state) => {
        const facts = behind.flatMap(([player, latest]) => catchUpClaim(state, player, latest));
        return accept(withFirstTapsLapsed(state, facts));
      });
    }
    const ahead = [...phones.claims].filter(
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
