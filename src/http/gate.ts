// With `serve --public` the whole internet can knock, so even the public's role takes a link.
import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { type Actor, hasRole } from "../common/actor.ts";
import { playerWithTicket } from "../rules/phones/state.ts";
import type { Link } from "../store/links.ts";
import type { Env, Host, RequestContext } from "./context.ts";
import { bearerToken, cookieOptions } from "./visitor.ts";

export const WALL_CODE: Actor = { role: "public", name: "The wall's code" };
export const INVITATION: Actor = { role: "public", name: "The invitation" };

const OPEN_TO_ALL = /^\/(healthz$|static\/|join\/)/;
const CODE_IN_PATH = /^\/(?:join|me\/move)\/([\w-]+)$/;

/** The code that let a browser in: the wall's, the invitation, a table's card or a ticket for a name. */
interface Pass {
  readonly code: string;
  readonly link: Link | undefined;
  /** It was scanned at the venue, during this event. */
  readonly here: boolean;
}

export function isInvitation({ role, name }: Actor): boolean {
  return role === INVITATION.role && name === INVITATION.name;
}

export function isWallCode({ role, name }: Actor): boolean {
  return role === WALL_CODE.role && name === WALL_CODE.name;
}

function passName(c: RequestContext): string {
  return `pass-${c.var.host.links.folderId}`;
}

/** Undefined for a code that has been revoked or used, and for staff's, which have a cookie of their own. */
function passFor(c: RequestContext, code: string | undefined, inThisEvent: boolean): Pass | undefined {
  if (!code) return undefined;
  const [link, state] = [c.var.host.links.find(code), c.var.services?.event.state];
  if (!link) return state && playerWithTicket(state, code) && { code, link, here: false };
  return hasRole(link.actor, "judge") ? undefined : { code, link, here: inThisEvent && !isInvitation(link.actor) };
}

/** Takes the code in the address, unless the browser already holds a better one. */
function takePass(c: RequestContext): Pass | undefined {
  const event = String(c.var.services?.event.id);
  const [code, scannedIn] = getCookie(c, passName(c))?.split(".") ?? [];
  const held = passFor(c, code, scannedIn === event);
  const offered = passFor(c, c.req.query("pass") ?? CODE_IN_PATH.exec(c.req.path)?.[1], true);
  if (!offered || held?.here || (held && !offered.link)) return held;
  setCookie(c, passName(c), `${offered.code}.${event}`, cookieOptions(c));
  return offered;
}

/** What to add to the query of a code that is shown only at the venue, so that it lets a stranger in. */
export function withWallPass({ links, listening }: Host): string {
  return listening().public ? `&pass=${links.ensure(WALL_CODE).token}` : "";
}

export function dropPass(c: RequestContext): void {
  deleteCookie(c, passName(c), cookieOptions(c));
}

/** A phone that holds a name needs no code, so revoking one never stops a match. */
export const gate: MiddlewareHandler<Env> = (c, next) => {
  if (!c.var.host.listening().public) return next();
  const [pass, { link, actor }] = [takePass(c), c.var];
  c.set("away", link && bearerToken(c) ? isInvitation(link.actor) : !pass?.here);
  if (!link && pass?.link?.actor.role === "public") c.set("link", pass.link);
  if (link || pass || actor.player) return next();
  c.set("menu", []);
  if (OPEN_TO_ALL.test(c.req.path) && ["GET", "HEAD"].includes(c.req.method)) return next();
  throw new HTTPException(401, { message: "Open your invitation, or scan the code on the wall at the event." });
};
