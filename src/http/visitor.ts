// A browser is a device. One cookie holds its secret, and the service keeps the rest under the secret's hash.
import { hash, randomBytes, randomUUID } from "node:crypto";
import { getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import { hasRole, tableActor } from "../common/actor.ts";
import type { Viewer } from "../common/viewer.ts";
import { type ScreenAddress, type Sender, viewerOf } from "../event/senders.ts";
import type { DeviceRecord } from "../store/devices.ts";
import { isLoopback } from "./address.ts";
import type { RequestContext } from "./context.ts";

const DAY_S = 60 * 60 * 24;
/** As long as browsers allow, so that a phone still knows its player at next year's event. */
const SECRET_DAYS = 400;
const GUEST: Sender = { role: "public", name: "Guest" };

export function cookieOptions(c: RequestContext, days = 30): CookieOptions {
  return { httpOnly: true, sameSite: "Lax", path: "/", maxAge: days * DAY_S, secure: c.var.host.listening().public };
}

/** Phones that hold a name or a seat in Circle of Truth already have the cookie under this name. */
function secretName(c: RequestContext): string {
  return `circle-${c.var.host.links.folderId}`;
}

function hashOfSecret(secret: string): string {
  return hash("sha256", secret, "base64url");
}

/** Undefined for a browser that has no secret yet. */
export function phoneOf(c: RequestContext): string | undefined {
  const secret = c.var.secret ?? getCookie(c, secretName(c));
  return secret ? hashOfSecret(secret) : undefined;
}

/** As `phoneOf`, but a browser with no secret is given one. That stores nothing. */
export function holderOf(c: RequestContext): string {
  const secret = c.var.secret ?? (getCookie(c, secretName(c)) || randomUUID());
  // Set each time, so that a secret from an earlier event does not expire in the middle of this one.
  if (!c.var.secret) setCookie(c, secretName(c), secret, cookieOptions(c, SECRET_DAYS));
  c.set("secret", secret);
  return hashOfSecret(secret);
}

/** A code that gives a name to the browser that opens it. */
export function newTicket(): string {
  return randomBytes(12).toString("base64url");
}

export function bearerToken(c: RequestContext): string | undefined {
  return /^Bearer (\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
}

/** The function returned reads the device's record afresh, and keeps nothing of the request. */
export function senderNow(c: RequestContext): () => Sender {
  const { link, host, away } = c.var;
  const program = bearerToken(c) !== undefined;
  const phone = phoneOf(c);
  const grant = link && hasRole(link.actor, program ? "table" : "judge") ? link.actor : undefined;
  const device = phone?.slice(0, 12) ?? (link && `link ${link.id}`);
  return () => {
    const record = program ? undefined : host.links.devices.find(phone);
    const { role, name, table = record?.table } = grant ?? (record ? tableActor(record.table) : GUEST);
    return { role, name, table, device, phone, away, place: record?.place };
  };
}

/** The function returned gives the viewer as things stand. It can change with any of `VIEWER_TOPICS`. */
export function viewerNow(c: RequestContext, screen?: ScreenAddress): () => Viewer {
  const [sender, event] = [senderNow(c), c.var.services?.event];
  return () => {
    if (event) return viewerOf(event.state, sender(), screen);
    const { role, name, table } = sender();
    return { role, name, table, sides: [] };
  };
}

/** The viewer of a table's screen. A player's own phone names its match in the address, and follows that match. */
export function tableViewerNow(c: RequestContext, table: number): () => Viewer {
  return viewerNow(c, { table, match: c.req.query("match") });
}

/** This browser's record, if it has scanned a table's card. */
export function deviceOf(c: RequestContext): DeviceRecord | undefined {
  return c.var.host.links.devices.find(phoneOf(c));
}

export function sit(c: RequestContext, record: DeviceRecord): void {
  c.var.host.links.devices.put(holderOf(c), record);
  c.var.services?.changes.announce("devices");
}

/** Forgets the last scan of a table's card. */
export function standUp(c: RequestContext): void {
  c.var.host.links.devices.forget(phoneOf(c) ?? "");
  c.var.services?.changes.announce("devices");
}

/** Tells one caller from another, whether or not they have signed in. */
export function callerOf(c: RequestContext): string {
  return `${c.var.link?.id} ${phoneOf(c) ?? (c.var.link ? "" : senderOf(c))}`;
}

/** Limits go by address, since a new cookie costs nothing. Our proxy adds the last one, and anyone may add the rest. */
export function senderOf(c: RequestContext): string {
  const peer = c.env.incoming.socket.remoteAddress ?? "";
  if (!c.var.host.listening().public || !isLoopback(peer)) return peer;
  return c.req.header("x-forwarded-for")?.split(",").at(-1)?.trim() || peer;
}
