import type { CardLists } from "./decks/legality.ts";
import type { Catalogue } from "./game/catalogue.ts";
import type { PhotoSize } from "./phones/jpeg.ts";
import type { Settings } from "./tournament/state.ts";

export const FORMAT_LOCKED = "A format cannot be imported once round 1 is paired. Start a new event for it.";

/** How an event is played, apart from who plays it, when and where. */
export interface EventFormat {
  readonly settings: Omit<Settings, "name" | "date" | "place">;
  readonly catalogue: Catalogue;
  /** All the art that the catalogue names, by its id. */
  readonly pictures: ReadonlyMap<string, Record<PhotoSize, Uint8Array>>;
  readonly lists: CardLists;
  /** The organiser's own card pool. A format without one leaves the data folder's pool as it is. */
  readonly pool?: readonly string[];
}
