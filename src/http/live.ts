import { pipeline, type Writable } from "node:stream";
import { constants, createGzip } from "node:zlib";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { RequestContext } from "./context.ts";
import { acceptsGzip } from "./input.ts";
import { Unsent } from "./pieces.ts";
import type { Feed } from "./streams.ts";
import { phoneOf } from "./visitor.ts";

/** Who shares one stream's drawing, and how it is sent. */
export interface Audience {
  /** Names everything that the drawing depends on, besides the viewer and whether they are away. */
  readonly key: string;
  /** It does not depend on the viewer, so the whole hall shares it. */
  readonly forAll?: boolean;
  /** It lists every player or match, so it is compressed. That costs the service some memory for each viewer. */
  readonly long?: boolean;
}

/** Each message leaves at once, and a small window keeps a viewer's share of memory near 70 kB. */
const GZIP = { flush: constants.Z_SYNC_FLUSH, level: 1, windowBits: 13, memLevel: 5 };

/** A page's stream has the page's own address, with `?live`. A page asks for `?live=pieces`, since it can take those too. */
export function wantsStream(c: RequestContext): boolean {
  return c.req.method === "GET" && c.req.query("live") !== undefined;
}

/** Answers with server-sent events. Equal viewers with one key share the first one's feed. */
export function openStream(c: RequestContext, { key, forAll, long }: Audience, feed: Feed): Response {
  const { services } = c.var;
  if (!services) return c.body(null, 503);
  const first = feed.draw(null);
  const unsent = services.listening().public && c.req.query("live") === "pieces" ? new Unsent() : undefined;
  const viewer = forAll ? undefined : c.var.actor;
  services.streams.open(JSON.stringify([key, viewer, c.var.away]), feed, first, {
    out: unsent ?? endlessReply(c, long && acceptsGzip(c)),
    browser: phoneOf(c),
    urgent: viewer !== undefined && viewer.role !== "public",
    link: c.var.link?.id,
  });
  return unsent ? services.pieces.send(c, unsent) : RESPONSE_ALREADY_SENT;
}

function endlessReply(c: RequestContext, compressed: boolean | undefined): Writable {
  const { headers } = c.body(null, 200, {
    "content-type": "text/event-stream",
    // Otherwise nginx holds the messages back.
    "x-accel-buffering": "no",
    ...(compressed && { "content-encoding": "gzip" }),
  });
  const response = c.env.outgoing.writeHead(200, Object.fromEntries(headers));
  if (!compressed) return response;
  const gzip = createGzip(GZIP);
  // A stream ends when its browser leaves, which is no error.
  pipeline(gzip, response, () => {});
  return gzip;
}
