import { type PhonesAt, playerOn } from "../rules/phones/state.ts";
import { isOver } from "../rules/tournament/matches.ts";
import type { Settings } from "../rules/tournament/state.ts";
import { type AheadView, aheadView, type SignUpView, signUpView } from "./me.ts";

export interface InvitationView
  extends SignUpView,
    Pick<Settings, "name" | "date" | "place" | "rounds" | "roundMinutes"> {
  readonly over: boolean;
  /** The player whose name this phone holds. */
  readonly me: { readonly name: string; readonly dropped: boolean; readonly ahead: AheadView | null } | null;
}

export function invitationView(state: PhonesAt, phone: string): InvitationView {
  const { tournament } = state;
  const { name, date, place, rounds, roundMinutes } = tournament.settings;
  const player = playerOn(state, phone);
  return {
    name,
    date,
    place,
    rounds,
    roundMinutes,
    ...signUpView(state),
    over: isOver(tournament),
    me: player ? { name: player.name, dropped: player.dropped, ahead: aheadView(tournament, player, true) } : null,
  };
}
