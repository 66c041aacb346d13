import { deckCheckOf } from "../rules/decks/desk.ts";
import { spiceVotes } from "../rules/phones/gallery.ts";
import type { Phones, PhonesAt } from "../rules/phones/state.ts";
import { isOver } from "../rules/tournament/matches.ts";
import { byName } from "../rules/tournament/names.ts";
import { type PrizeLine, prizeLists } from "../rules/tournament/prizes.ts";
import type { PrizeList } from "../rules/tournament/state.ts";
import { type CeremonyView, ceremonyView } from "./ceremony.ts";
import { stageOf } from "./hall.ts";

export interface SpiceView {
  readonly id: string;
  readonly name: string;
  readonly note: string;
  readonly votes: number;
  readonly picked: boolean;
}

export interface PrizesView {
  readonly final: boolean;
  readonly heading: string;
  readonly ceremony: CeremonyView | null;
  /** The wall will open the ceremony at the last result. */
  readonly held: boolean;
  readonly lists: Readonly<Record<PrizeList, readonly PrizeLine[]>>;
  readonly gallery: Phones["gallery"];
  /** Everyone who can be picked: by the players' votes, then those with a judge's note. */
  readonly spice: readonly SpiceView[];
}

export function prizesView(event: PhonesAt): PrizesView {
  const { tournament: state, desk, phones } = event;
  const votes = spiceVotes(event);
  return {
    final: isOver(state),
    heading: stageOf(state).heading,
    ceremony: ceremonyView(state),
    held: state.ceremony !== null,
    lists: prizeLists(state),
    gallery: phones.gallery,
    spice: [...state.players.values()]
      .filter(({ house }) => !house)
      .map(({ id, name }) => ({
        id,
        name,
        note: deckCheckOf(desk, id).spice,
        votes: votes.get(id) ?? 0,
        picked: state.spicePicks.has(id),
      }))
      .sort((x, y) => y.votes - x.votes || Number(x.note === "") - Number(y.note === "") || byName(x.name, y.name)),
  };
}
