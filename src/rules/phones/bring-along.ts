// Players come along to a new event under new ids, so that nothing done to a name there reaches the earlier event.
import { accept } from "../../common/outcome.ts";
import { nameKey } from "../tournament/names.ts";
import { playersByKey, register } from "../tournament/players.ts";
import { everyoneListed, type Player, type Tournament } from "../tournament/state.ts";
import { inPhones, type PhoneOutcome, type PhonesDecision } from "./decision.ts";
import { claimOf, type PhonesAt, playerOn } from "./state.ts";

/** Those who came, and those who still had a place. */
function playersToBring(tournament: Tournament): Player[] {
  return everyoneListed(tournament).filter(({ ahead, left }) => !ahead || (ahead === "expected" && !left));
}

/** Whether, in that event, this phone was someone else's, or this name was reset or on another phone. */
function disputes(event: PhonesAt): (name: string, phone: string) => boolean {
  const named = playersByKey(event.tournament);
  return (name, phone) => {
    const [namesake, holder] = [named.get(nameKey(name)), playerOn(event, phone)];
    return holder ? holder !== namesake : namesake !== undefined && claimOf(event.phones, namesake.id).version > 0;
  };
}

/** Lists the players of `from` as expected. Each keeps their phone, unless one of the events `since` disputes it. */
export function bringAlong(tournament: Tournament, from: PhonesAt, since: readonly PhonesAt[]): PhonesDecision {
  const brought = playersToBring(from.tournament);
  const players = brought.map(({ name, substitute, house, table }) => ({ name, substitute, house, table }));
  const registered = register(tournament, { type: "register", players }, "expected");
  if (!registered.ok) return registered;
  const doubts = since.map(disputes);
  return accept(
    registered.value.flatMap((fact, at): PhoneOutcome[] => {
      const { phone } = claimOf(from.phones, brought[at]?.id ?? "");
      const listed = { area: "tournament", fact } as const;
      if (fact.type !== "player-set" || !phone || playerOn(from, phone) !== brought[at]) return [listed];
      const { id, name } = fact.player;
      if (doubts.some((disputed) => disputed(name, phone))) return [listed];
      return [listed, ...inPhones({ type: "claim-set", player: id, phone, ticket: null })];
    }),
  );
}
