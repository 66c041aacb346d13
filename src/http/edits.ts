// A page's write says what it was drawn from, and is refused if that has changed. A program need not say.
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { versionOf } from "../common/version.ts";
import type { EventState } from "../event/state.ts";
import type { Command } from "../rules/commands.ts";
import { deckCheckOf } from "../rules/decks/desk.ts";
import { withoutArt } from "../rules/game/pictures.ts";
import { listedPlayer } from "../rules/tournament/state.ts";
import { detailsOf } from "../views/players.ts";
import type { Env, RequestContext } from "./context.ts";

const OTHER_EVENT = "Nothing was saved: the organiser has changed or restored the event. Reload this page.";
const EDITED = "Nothing was saved: this was changed elsewhere in the meantime. Reload the page to see how it stands.";

/** Whatever writes to the log asks again once the body has come, since the event may have changed meanwhile. */
export function checkSameEvent(c: RequestContext): void {
  const [drawn, event] = [c.req.header("event-stamp"), c.var.services?.event];
  if (drawn && event && drawn !== event.stamp) throw new HTTPException(409, { message: OTHER_EVENT });
}

export const requireSameEvent: MiddlewareHandler<Env> = (c, next) => {
  checkSameEvent(c);
  return next();
};

/** `current` reads what the form was given as `edits`, as it stands now. Write with no `await` after this. */
export function requireUnchanged(c: RequestContext, current: () => unknown): void {
  const drawn = c.req.header("edited-version");
  if (!drawn) return;
  if (drawn !== versionOf(current())) throw new HTTPException(409, { message: EDITED });
  c.set("edited", current);
}

/** The answer names the version that the write made, so that a form can tell its own change from someone else's. */
export const tellNewVersion: MiddlewareHandler<Env> = async (c, next) => {
  await next();
  if (c.var.edited && c.res.ok) c.res.headers.set("Edited-Version", versionOf(c.var.edited()));
};

/** What a command overwrites. Commands for a match or a round have a version of their own, which the rules check. */
export function editedBy({ tournament, catalogue, desk }: EventState, command: Command): unknown {
  switch (command.type) {
    case "settings":
      return tournament.settings;
    case "set-card-lists":
      return desk.lists;
    case "note-spice":
      return deckCheckOf(desk, command.player).spice;
    case "name-deck":
      return deckCheckOf(desk, command.player).title;
    case "tick-deck":
      return deckCheckOf(desk, command.player).deck?.entries ?? [];
    case "set-card":
    case "remove-card":
      return withoutArt(catalogue.cards.find(({ id }) => id === command.card));
    case "set-mystery":
    case "remove-mystery":
      return withoutArt(catalogue.mysteries.find(({ id }) => id === command.mystery));
    case "edit-player": {
      const player = listedPlayer(tournament, command.player);
      return player && detailsOf(player);
    }
    default:
      return undefined;
  }
}
