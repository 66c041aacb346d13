import { randomUUID } from "node:crypto";
import { parseCommand } from "../event/commands.ts";
import type { Sender } from "../event/senders.ts";
import type { CommandInput } from "../rules/commands.ts";
import type { RequestContext, Services } from "./context.ts";
import { checkSameEvent, editedBy, requireUnchanged } from "./edits.ts";
import { orRefuse } from "./failure.tsx";
import { senderNow } from "./visitor.ts";

type Entrance = Pick<Services, "tables" | "event">;

/** A page gives each tap an id. A program that uses a page's call need not. */
export function tapId(c: RequestContext): string {
  return c.req.header("command-id") ?? randomUUID();
}

/** Judges' pages and the table screen share one call, so the page that a tap came from tells them apart. */
function pageOf(c: RequestContext): Sender["page"] {
  if (/^\/api\/me(\/|$)/.test(c.req.path)) return "mine";
  return /^https?:\/\/[^/]+\/(?!table\/|me\b)/.test(c.req.header("referer") ?? "") ? "judges" : undefined;
}

/** Checks and sends a command as the caller gave it. Its id is its own, or else that of the tap. */
export function sendInputs(
  c: RequestContext,
  { tables, event }: Entrance,
  inputs: object,
): { readonly repeated: boolean } {
  checkSameEvent(c);
  const { id, command } = parseCommand({ id: c.req.header("command-id"), ...inputs });
  // A command that comes again has changed the version itself.
  if (!event.holds(id)) requireUnchanged(c, () => editedBy(event.state, command));
  return orRefuse(tables.submit({ page: pageOf(c), ...senderNow(c)() }, command, id));
}

/** Sends a command that a route has put together, such as from a file. It meets the same checks. */
export function sendCommand(c: RequestContext, services: Entrance, command: CommandInput): void {
  sendInputs(c, services, { ...command, id: tapId(c) });
}
