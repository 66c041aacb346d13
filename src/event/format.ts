// Reads an event's format, and gives it to an event as one entry of the log.
import type { Moment } from "../common/actor.ts";
import { accept, type Outcome, refuse } from "../common/outcome.ts";
import { type EventFormat, FORMAT_LOCKED } from "../rules/event-format.ts";
import type { Pictured } from "../rules/game/pictures.ts";
import { hasStarted } from "../rules/tournament/matches.ts";
import type { Settings } from "../rules/tournament/state.ts";
import type { LargeFiles } from "../store/large-files.ts";
import { decide, parseCommand } from "./commands.ts";
import { artFilesOf, PHOTO_SIZES } from "./pictures.ts";
import { type EventState, type Fact, hasTurnedUp } from "./state.ts";

/** What the log holds of a format: all but the files of its art, and the card pool. */
type LoggedFormat = Omit<EventFormat, "pictures" | "pool">;

export function loggedFormat({ tournament, catalogue, desk }: Readonly<EventState>): LoggedFormat {
  const { name: _name, date: _date, place: _place, ...settings } = tournament.settings;
  return { settings, catalogue, lists: desk.lists };
}

/** The format as the disk has it. `lost` names the cards and Mysteries whose art is missing, and so is left out. */
export function formatIn(
  files: LargeFiles,
  event: number,
  state: Readonly<EventState>,
): EventFormat & { readonly lost: readonly string[] } {
  const { cards, mysteries } = state.catalogue;
  const stored = artFilesOf(event, state.catalogue);
  const pictures = new Map(
    [...new Set(stored.map(({ art }) => art))].flatMap((art) => {
      const [photo, preview] = PHOTO_SIZES.map((size) =>
        files.get(stored.find((file) => file.art === art && file.size === size)?.name ?? ""),
      );
      return photo && preview ? [[art, { photo, preview }] as const] : [];
    }),
  );
  const isLost = ({ art }: Pictured): boolean => art !== undefined && !pictures.has(art);
  const shown = <T extends Pictured>(item: T): T => (isLost(item) ? { ...item, art: undefined } : item);
  const catalogue = { mysteries: mysteries.map(shown), cards: cards.map(shown) };
  const lost = [...cards, ...mysteries].filter(isLost).map(({ name }) => name);
  return { ...loggedFormat(state), catalogue, pictures, lost };
}

/** Gives the format back if the event may take it. */
export function mayTake(state: EventState, format: LoggedFormat): Outcome<LoggedFormat> {
  if (hasStarted(state.tournament)) return refuse(FORMAT_LOCKED);
  const kept = new Set(format.catalogue.mysteries.map(({ id }) => id));
  const played = state.catalogue.mysteries.find(({ id }) => !kept.has(id) && hasTurnedUp(state, id));
  if (!played) return accept(format);
  return refuse(`${played.name} has turned up in a game, and this format lacks it. Start a new event for it.`);
}

/** `own` adds the settings that are no part of a format. */
export function takeFormat(
  state: EventState,
  format: LoggedFormat,
  moment: Moment,
  own: Partial<Settings> = {},
): Outcome<Fact[]> {
  const allowed = mayTake(state, format);
  if (!allowed.ok) return allowed;
  const { settings, catalogue, lists } = format;
  const { command } = parseCommand({ id: moment.id, type: "settings", ...settings, ...own });
  const set = decide(state, command, moment, () => undefined);
  if (!set.ok) return set;
  return accept([
    ...set.value,
    { area: "catalogue", fact: catalogue },
    { area: "desk", fact: { type: "card-lists-set", lists } },
  ]);
}

/** Call it in the transaction that stores the format's entry. */
export function storeArt(files: LargeFiles, event: number, { catalogue, pictures }: EventFormat): void {
  for (const { name, art, size } of artFilesOf(event, catalogue)) {
    const picture = pictures.get(art);
    if (picture) files.put(name, picture[size]);
  }
}

/** As `storeArt`, for art that another event has stored. */
export function copyArt(files: LargeFiles, from: number, to: number, { catalogue }: LoggedFormat): void {
  const stored = artFilesOf(from, catalogue);
  for (const [at, { name }] of artFilesOf(to, catalogue).entries()) files.copy(stored[at]?.name ?? "", name);
}
