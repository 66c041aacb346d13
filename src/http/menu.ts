import type { MenuState } from "../../web/parts/menu.tsx";
import { hasStarted, isOver } from "../rules/tournament/matches.ts";
import type { RequestContext, Services } from "./context.ts";

function hasEquipment({ rigs, consoles, piPins }: Services): boolean {
  const rigThings = rigs.all().length + rigs.portProblems().length + rigs.tags.registry.pogs.length;
  return rigThings + consoles.view().length > 0 || piPins.view().on;
}

/** The menu as the evening and the hall stand now. */
export function menuOf(c: RequestContext): MenuState {
  const { menu: items, services } = c.var;
  if (!services) return { items, now: "before", hasEquipment: false };
  const state = services.event.state.tournament;
  const now = isOver(state) ? "after" : hasStarted(state) ? "during" : "before";
  const organiser = c.var.actor.role === "organiser";
  const offered = items.filter(({ offeredBy }) => !offeredBy || organiser || state.settings[offeredBy]);
  return { items: offered, now, hasEquipment: hasEquipment(services) };
}
