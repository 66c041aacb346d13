// What the pictures to share say. They leave the hall, so they hold nothing that the report may not.
import { counted, ordinal } from "../common/words.ts";
import type { PhonesAt } from "../rules/phones/state.ts";
import { currentRound, isOver } from "../rules/tournament/matches.ts";
import { tidyName } from "../rules/tournament/names.ts";
import { prizeLists } from "../rules/tournament/prizes.ts";
import { standingsOf } from "../rules/tournament/standings.ts";
import type { Match, Tournament } from "../rules/tournament/state.ts";
import { bestSlamOf, type MatchFigures } from "./evening-figures.ts";
import { reportedMatches } from "./event-report.ts";
import { ownDeckName, publicDeckName } from "./gallery.ts";
import { occasionOf, stageOf } from "./hall.ts";
import { matchRecord, type Statistic } from "./podium.ts";
import { placeViews } from "./standings.ts";

/** A list of up to `WHOLE_LIST` is shown whole. A longer one would be too small to read, and is cut to `CUT_LIST`. */
const [WHOLE_LIST, CUT_LIST] = [24, 16];
const STEPS = [1, 2, 3];

export interface Letterhead {
  readonly event: string;
  readonly occasion: string;
  readonly heading: string;
  readonly final: boolean;
}

interface Finisher {
  readonly name: string;
  readonly deck: string | null;
  readonly secrets: number;
}

export interface PodiumView extends Letterhead {
  /** The first three places that take a prize. A shared place leaves the next one out. */
  readonly steps: readonly { readonly place: number; readonly finishers: readonly Finisher[] }[];
  readonly rows: readonly (Finisher & { readonly rank: number; readonly shared: boolean; readonly house: boolean })[];
  /** How many players there are, and whether all are listed. */
  readonly extent: string;
}

export interface CaseFileView extends Letterhead {
  readonly name: string;
  readonly place: Statistic;
  readonly secrets: number;
  readonly record: Statistic;
  readonly slam: { readonly words: string; readonly detail: string; readonly flipped: number; readonly stack: number };
  readonly deck: string | null;
  /** The id of the deck's photo, for its owner alone. */
  readonly photo: string | null;
}

function letterhead(tournament: Tournament, day: string | null): Letterhead {
  const final = isOver(tournament);
  return {
    event: tidyName(tournament.settings.name),
    occasion: occasionOf(tournament, day),
    heading: `${stageOf(tournament).heading}${final ? "" : ", not final"}`,
    final,
  };
}

/** Null before round 1. */
export function podiumView(state: PhonesAt, day: string | null): PodiumView | null {
  const { tournament } = state;
  if (!currentRound(tournament)) return null;
  const finisher = (id: string, name: string, secrets: number): Finisher => {
    return { name: tidyName(name), deck: publicDeckName(state, id), secrets };
  };
  const [places, { finish }] = [placeViews(tournament), prizeLists(tournament)];
  const cut = places.length > WHOLE_LIST;
  return {
    ...letterhead(tournament, day),
    steps: STEPS.map((place) => ({
      place,
      finishers: finish
        .filter((line) => line.place === place)
        .map(({ id, name, secrets }) => finisher(id, name, secrets)),
    })).filter(({ finishers }) => finishers.length > 0),
    rows: places.slice(0, cut ? CUT_LIST : undefined).map(({ id, player, secrets, rank, shared }) => ({
      ...finisher(id, player, secrets),
      rank,
      shared,
      house: tournament.players.get(id)?.house ?? false,
    })),
    extent: `${cut ? `The first ${CUT_LIST} of ` : ""}${counted(places.length, "player")}`,
  };
}

/** Each line starts with our own words, so no name can pass for a place or a score, or turn its line around. */
export function podiumText({ event, occasion, heading, final, steps, rows, extent }: PodiumView): string {
  const first = steps[0]?.finishers ?? [];
  const winners = first.length > 3 ? counted(first.length, "player") : first.map(({ name }) => name).join(" and ");
  return [
    `${heading}: ${event}`,
    ...(occasion ? [`Played: ${occasion}`] : []),
    ...(final && winners ? [`🛸 First place${first.length > 1 ? ", shared" : ""}: ${winners}`] : []),
    "",
    ...rows.map(({ rank, shared, house, secrets, name, deck }) => {
      const lead = `${shared ? "=" : ""}${ordinal(rank)}, ${counted(secrets, "Secret")}${house ? ", house player" : ""}`;
      return `${lead}: ${name}${deck ? ` (${deck})` : ""}`;
    }),
    "",
    `${extent}.`,
  ].join("\n");
}

/** The place for prizes, as the wall and the podium give it. */
function placeOf(tournament: Tournament, player: string, rank: number): Statistic {
  const { finish } = prizeLists(tournament);
  const place = finish.find(({ id }) => id === player)?.place;
  if (place === undefined) return { value: ordinal(rank), label: "House player, no prize" };
  const shared = finish.filter((line) => line.place === place).length > 1;
  const label = [
    `${shared ? "Shared, of" : "Of"} ${counted(finish.length, "player")}`,
    ...(finish.length < tournament.players.size ? ["house players aside"] : []),
    ...(tournament.players.get(player)?.dropped ? ["dropped"] : []),
  ];
  return { value: ordinal(place), label: label.join(", ") };
}

/** A slam is rated by what it flipped, which every table screen records, with or without a sensor. */
function slamOf(matches: readonly MatchFigures[], player: string): CaseFileView["slam"] {
  const slams = matches.flatMap((match) => match.slams).filter(({ id }) => id === player);
  const best = bestSlamOf(slams);
  const none = { flipped: 0, stack: 0 };
  if (slams.length === 0) return { ...none, words: "Not on file", detail: "None was recorded in a finished game." };
  const among = counted(slams.length, "recorded slam");
  if (!best) return { ...none, words: "No Mystery flipped", detail: `In ${among}.` };
  const [flipped, { stack }] = [best.faceUp.length, best];
  const words = `${flipped} of ${counted(stack, "Mystery", "Mysteries")} flipped`;
  return { flipped, stack, words, detail: slams.length > 1 ? `The best of ${among}.` : "The only recorded slam." };
}

/** Null before round 1. With `own`, the player's phone is asking, and sees what it handed in before anyone else may. */
export function caseFileView(
  state: PhonesAt,
  { player, own }: { readonly player: string; readonly own: boolean },
  figuresOf: (match: Match) => MatchFigures,
  day: string | null,
): CaseFileView | null {
  const { tournament, phones } = state;
  const standing = standingsOf(tournament).find(({ id }) => id === player);
  if (!standing || !currentRound(tournament)) return null;
  const played = reportedMatches(tournament).filter(({ players }) => players?.a === player || players?.b === player);
  const photo = phones.photos.get(player);
  return {
    ...letterhead(tournament, day),
    name: tidyName(standing.player),
    place: placeOf(tournament, player, standing.rank),
    secrets: standing.secrets,
    record: matchRecord(standing.rounds),
    slam: slamOf(played.map(figuresOf), player),
    deck: (own && ownDeckName(state, player)) || publicDeckName(state, player),
    photo: own && photo?.own ? photo.id : null,
  };
}
