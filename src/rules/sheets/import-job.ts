import type { Actor } from "../../common/actor.ts";
import { InputError, type Numbered } from "../../common/input.ts";
import { applyTournament, draftOf } from "../tournament/apply.ts";
import { nameKey } from "../tournament/names.ts";
import {
  everyoneListed,
  type Player,
  type Tournament,
  type TournamentDecision,
  type TournamentFact,
} from "../tournament/state.ts";
import { type Slip, seatsOf } from "./slips.ts";

export type SlipLine = Numbered<Slip>;

/** One import of slips. It works on a draft, so that each row meets the rules as the rows before it left the event. */
export class ImportJob {
  readonly before: Tournament;
  readonly actor: Actor;
  readonly reason: string;
  readonly facts: TournamentFact[] = [];
  state: Tournament;
  readonly #ids = new Map<string, string>();

  constructor(before: Tournament, actor: Actor, reason: string) {
    this.before = before;
    this.actor = actor;
    this.reason = reason;
    this.state = draftOf(before);
    for (const { id, name } of everyoneListed(before)) this.#ids.set(nameKey(name), id);
  }

  add(facts: readonly TournamentFact[]): void {
    for (const fact of facts) {
      this.facts.push(fact);
      this.state = applyTournament(this.state, fact);
      if (fact.type === "player-set") this.#ids.set(nameKey(fact.player.name), fact.player.id);
    }
  }

  /** Adds what a rule decided. Its refusal stops the import. */
  decide(decision: TournamentDecision, line?: number): void {
    if (!decision.ok) throw new InputError(decision.reason, line);
    this.add(decision.value);
  }

  playersOf({ value, line }: SlipLine): [Player, Player?] {
    return seatsOf(value).map((seat) => {
      const id = this.#ids.get(nameKey(value.names[seat]));
      const player = this.state.players.get(id ?? "");
      if (player) return player;
      if (id) throw new InputError(`${value.names[seat]} has not checked in. Tick them on Players first.`, line);
      throw new InputError(`${value.names[seat]} is not registered. Check the spelling, or register them first.`, line);
    }) as [Player, Player?];
  }
}
