import type { Actor } from "../common/actor.ts";
import { accept } from "../common/outcome.ts";
import { bringAlong } from "../rules/phones/bring-along.ts";
import type { Settings } from "../rules/tournament/state.ts";
import type { Devices } from "../store/devices.ts";
import type { Core } from "./core.ts";
import { eventIds, loadEvent, nextEventId } from "./events.ts";
import { copyArt, loggedFormat, takeFormat } from "./format.ts";
import { withLatestClaims } from "./kept-names.ts";
import type { Receipt } from "./running-event.ts";
import type { EventState } from "./state.ts";

export interface NextEvent extends Pick<Settings, "name" | "date" | "place"> {
  /** The event whose format it takes. */
  readonly like: number | null;
  /** That event's players come along. */
  readonly players: boolean;
}

/** Starts an event and switches to it. `command` is the id of the request. */
export function startNextEvent(
  { store: { database, files }, event }: Pick<Core, "store" | "event">,
  devices: Devices,
  actor: Actor,
  { like, players, ...own }: NextEvent,
  command: string,
): Receipt {
  const load = (id: number): EventState => withLatestClaims(loadEvent(database, id), devices);
  const id = nextEventId(database);
  // An id that has not been used gives the default format.
  const source = like ?? id;
  const from = load(source);
  const format = loggedFormat(from);
  const since = players ? eventIds(database).filter((other) => other > source) : [];
  return event.start(
    id,
    actor,
    (state, moment) => {
      const taken = takeFormat(state, format, moment, own);
      if (!taken.ok || !players) return taken;
      const brought = bringAlong(state.tournament, from, since.map(load));
      return brought.ok ? accept([...taken.value, ...brought.value]) : brought;
    },
    command,
    () => copyArt(files, source, id, format),
  );
}
