import { hash } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { type Actor, hasJoined, hasRole, mayRunTable } from "../common/actor.ts";
import type { Link } from "../store/links.ts";
import { httpsOrigin, isLoopback } from "./address.ts";
import type { Env, RequestContext } from "./context.ts";
import { readSitting, type Sitting, seated, withClaim } from "./sitting.ts";

const PUBLIC: Actor = { role: "public", name: "Guest" };
export const COOKIE = { httpOnly: true, sameSite: "Lax", path: "/", maxAge: 60 * 60 * 24 * 30 } as const;
/** A cookie of its own, which a browser never sends over plain HTTP and which no plain page can replace. */
const SECURE_COOKIE = { ...COOKIE, secure: true, prefix: "host" } as const;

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

function sittingName(c: RequestContext): string {
  return `sitting-${c.var.host.links.folderId}`;
}

/** The cookie with a browser's own secret, by which it holds a player's name and its seats in Circle of Truth. */
export function secretName(c: RequestContext): string {
  return `circle-${c.var.host.links.folderId}`;
}

export function hashOfSecret(secret: string): string {
  return hash("sha256", secret, "base64url");
}

/** Undefined for a browser that has no secret yet. */
export function phoneOf(c: RequestContext): string | undefined {
  const secret = getCookie(c, secretName(c));
  return secret ? hashOfSecret(secret) : undefined;
}

export function bearerToken(c: RequestContext): string | undefined {
  return /^Bearer (\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
}

export const identify: MiddlewareHandler<Env> = (c, next) => {
  const bearer = bearerToken(c);
  const token = bearer ?? getCookie(c, cookieName(c), "host") ?? getCookie(c, cookieName(c));
  const found = token ? c.var.host.links.find(token) : undefined;
  const exposed = noteIfExposed(c, found);
  c.set("link", exposed ? undefined : found);
  c.set("actor", actorNow(c));
  if (exposed && bearer) {
    const origin = httpsOrigin(new URL(c.req.url));
    throw new HTTPException(403, { message: `From another device, this token works only at ${origin}.` });
  }
  if (exposed) deleteCookie(c, cookieName(c), COOKIE);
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

/** Who is asking, as the event stands now. A live page asks again each time that it is drawn. */
export function actorNow(c: RequestContext): Actor {
  const { link, services } = c.var;
  if ((link && link.actor.role !== "table") || !services || bearerToken(c)) return link?.actor ?? PUBLIC;
  const { state } = services.event;
  return withClaim(state, phoneOf(c), link && seated(state.tournament, link.actor, sittingOf(c))) ?? PUBLIC;
}

export function sittingOf(c: RequestContext): Sitting | undefined {
  return readSitting(getCookie(c, sittingName(c)));
}

export function sit(c: RequestContext, where: Sitting): void {
  setCookie(c, sittingName(c), JSON.stringify(where), COOKIE);
}

/** Forgets the last scan of a table's card. */
export function standUp(c: RequestContext): void {
  deleteCookie(c, sittingName(c), COOKIE);
}

/** Browsers name their origin on every write. A program proves itself with a token, which no other site can send. */
export const checkOrigin: MiddlewareHandler<Env> = (c, next) => {
  if (c.req.method === "GET" || c.req.method === "HEAD") return next();
  const origin = c.req.header("origin");
  // A plain connection may be the far side of a proxy's HTTPS, but a plain page may not write through HTTPS.
  const scheme = isEncrypted(c) ? /^https:\/\// : /^https?:\/\//;
  const own = origin === undefined ? bearerToken(c) : origin.replace(scheme, "") === c.req.header("host");
  if (own) return next();
  const message = "A change must come from truthtable's own pages, or carry a link's token as a Bearer header.";
  throw new HTTPException(403, { message });
};

/** Opening a lesser link, to try it or to help a table, costs nobody their role. */
export function signIn(c: RequestContext, link: Link): void {
  if (!hasRole(link.actor, c.var.actor.role)) return;
  setCookie(c, cookieName(c), link.token, isEncrypted(c) ? SECURE_COOKIE : COOKIE);
}

export function signOut(c: RequestContext): void {
  if (isEncrypted(c)) deleteCookie(c, cookieName(c), SECURE_COOKIE);
  deleteCookie(c, cookieName(c), COOKIE);
}

export function forbidden(actor: Actor, message: string): HTTPException {
  return actor.role === "public"
    ? new HTTPException(401, { message: "Scan your QR code or open your link to sign in." })
    : new HTTPException(403, { message });
}

export function requireTableLink(c: RequestContext, table: number): void {
  if (!mayRunTable(c.var.actor, table)) throw forbidden(c.var.actor, "Your link is for another table.");
}

/** As `requireTableLink`, and a phone must also have joined the match that sits there, if one does. */
export function requireTable(c: RequestContext, table: number): void {
  requireTableLink(c, table);
  const match = c.var.services?.tables.at(table)?.match.id;
  if (match && !hasJoined(c.var.actor, match)) {
    throw forbidden(c.var.actor, "Another match is at this table now. Scan your table's code to join yours.");
  }
}
