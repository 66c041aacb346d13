// A write is answered in two ways: for a page, through htmx, and for a program, in JSON.
import type { RequestContext } from "./context.ts";
import { toast } from "./show.tsx";

export function fromPage(c: RequestContext): boolean {
  return Boolean(c.req.header("hx-request"));
}

/** A page shows the change through its stream, so it needs no answer. */
export function done(c: RequestContext, reply: object = { ok: true }): Response {
  return fromPage(c) ? c.body(null, 204) : c.json(reply);
}

export function answer(c: RequestContext, message: string, reply: object): Response {
  return fromPage(c) ? toast(c, message) : c.json(reply);
}

export function goTo(c: RequestContext, page: string, reply: object): Response {
  return fromPage(c) ? c.body(null, 200, { "hx-redirect": page }) : c.json({ ok: true, ...reply });
}

/** Use this in place of `clone`: Node 20 can empty a response when its clone is collected as garbage. */
export async function copyOfBody(c: RequestContext): Promise<ArrayBuffer> {
  const { status, headers } = c.res;
  const body = await c.res.arrayBuffer();
  c.res = new Response(new Uint8Array(body), { status, headers });
  return body;
}
