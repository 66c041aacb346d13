import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { type Actor, hasRole, mayRunTable } from "../common/actor.ts";
import { SEATS } from "../common/seat.ts";
import { hasJoined } from "../common/viewer.ts";
import { placeAfterScan } from "../event/senders.ts";
import type { Link } from "../store/links.ts";
import { httpsOrigin, isLoopback } from "./address.ts";
import type { Env, RequestContext } from "./context.ts";
import { dropPass } from "./gate.ts";
import { bearerToken, cookieOptions, deviceOf, sit, standUp, tableViewerNow, viewerNow } from "./visitor.ts";

/** A cookie of its own, which a browser never sends over plain HTTP and which no plain page can replace. */
const SECURE_COOKIE = { secure: true, prefix: "host" } as const;

function isEncrypted(c: RequestContext): boolean {
  return "encrypted" in c.env.incoming.socket;
}

/** Every player can read plain HTTP on the hall's Wi-Fi. */
function isInTheClear(c: RequestContext): boolean {
  return !isEncrypted(c) && !isLoopback(c.env.incoming.socket.remoteAddress ?? "");
}

/**
 * Whether a judge's or an organiser's token came in the clear, where it does not count. The organiser is told and
 * decides, because revoking it here could lock the only organiser out.
 */
function noteIfExposed(c: RequestContext, link: Link | undefined): boolean {
  if (!link || !hasRole(link.actor, "judge") || !isInTheClear(c)) return false;
  const { host, services } = c.var;
  if (!host.exposedLinks.has(link.id)) {
    host.exposedLinks.add(link.id);
    host.log.warn({ link: link.id, holder: link.actor }, "A sign-in link was sent unencrypted. Revoke it on Links.");
    services?.changes.announce("links");
  }
  return true;
}

function cookieName(c: RequestContext): string {
  return `truthtable-${c.var.host.links.folderId}`;
}

export const identify: MiddlewareHandler<Env> = (c, next) => {
  const bearer = bearerToken(c);
  const { links } = c.var.host;
  const token = bearer ?? getCookie(c, cookieName(c), "host") ?? getCookie(c, cookieName(c));
  const found = token ? links.find(token) : undefined;
  const exposed = noteIfExposed(c, found);
  const staff = found && hasRole(found.actor, "judge") && !exposed ? found : undefined;
  const card = deviceOf(c)?.card;
  c.set("link", bearer && !exposed ? found : (staff ?? (card ? links.find(card) : undefined)));
  c.set("actor", viewerNow(c)());
  if (exposed && bearer) {
    const origin = httpsOrigin(new URL(c.req.url));
    throw new HTTPException(403, { message: `From another device, this token works only at ${origin}.` });
  }
  if (exposed) deleteCookie(c, cookieName(c), cookieOptions(c));
  return next();
};

/** The same address with HTTPS, for a request that came in the clear. */
export function httpsInstead(c: RequestContext): string | undefined {
  const url = new URL(c.req.url);
  return isInTheClear(c) ? httpsOrigin(url) + url.pathname + url.search : undefined;
}

/** Sends a judge's link that was opened without HTTPS to the same place with it. */
export function secured(c: RequestContext, link: Link): Response | undefined {
  const away = noteIfExposed(c, link) && httpsInstead(c);
  return away ? c.redirect(away) : undefined;
}

/** Browsers name their origin on every write. A program proves itself with a token, which no other site can send. */
export const checkOrigin: MiddlewareHandler<Env> = (c, next) => {
  if (c.req.method === "GET" || c.req.method === "HEAD") return next();
  const origin = c.req.header("origin");
  // A plain connection may be the far side of a proxy's HTTPS, but a plain page may not write through HTTPS.
  const scheme = isEncrypted(c) ? /^https:\/\// : /^https?:\/\//;
  const own = origin === undefined ? bearerToken(c) : origin.replace(scheme, "") === c.req.header("host");
  // A proxy may put another name in Host.
  const listening = c.var.host.listening();
  if (own || (listening.public && origin === listening.url)) return next();
  const message = "A change must come from truthtable's own pages, or carry a link's token as a Bearer header.";
  throw new HTTPException(403, { message });
};

/** For a judge's or an organiser's link. Opening a lesser one, to try it, costs nobody their role. */
export function signIn(c: RequestContext, link: Link): void {
  if (!hasRole(link.actor, "judge") || !hasRole(link.actor, c.var.actor.role)) return;
  setCookie(c, cookieName(c), link.token, { ...cookieOptions(c), ...(isEncrypted(c) && SECURE_COOKIE) });
}

export function signOut(c: RequestContext): void {
  if (isEncrypted(c)) deleteCookie(c, cookieName(c), { ...cookieOptions(c), ...SECURE_COOKIE });
  deleteCookie(c, cookieName(c), cookieOptions(c));
  dropPass(c);
  standUp(c);
}

export function forbidden(actor: Actor, message: string): HTTPException {
  return actor.role === "public"
    ? new HTTPException(401, { message: "Scan your QR code or open your link to sign in." })
    : new HTTPException(403, { message });
}

/** A browser must also have joined the match that sits there, if one does. */
export function requireTable(c: RequestContext, table: number): void {
  const viewer = viewerNow(c, { table })();
  if (!mayRunTable(viewer, table)) throw forbidden(viewer, "Your link is for another table.");
  const match = c.var.services?.tables.at(table)?.match.id;
  if (match && !hasJoined(viewer, match)) {
    throw forbidden(viewer, "Another match is at this table now. Scan your table's code to join yours.");
  }
}

/** Remembers a browser's answer to "Whose screen is this?". Only one that is at the table now may give it. */
export function takeSeat(c: RequestContext, table: number, answer: string): void {
  requireTable(c, table);
  const [device, event] = [deviceOf(c), c.var.services?.event];
  if (!device || !event || !tableViewerNow(c, table)().asked) return;
  const place = placeAfterScan(event.state.tournament, table, undefined);
  const whose = ([...SEATS, "both", "table"] as const).find((one) => one === answer);
  sit(c, { ...device, place: whose === "table" ? { whose } : { ...place, whose: place.match ? whose : undefined } });
}
