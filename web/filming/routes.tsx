// How a phone becomes a match's camera, and the calls that it may then make.
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { checked, InputError, parseJson } from "../../src/common/input.ts";
import { tableFacts } from "../../src/event/table-state.ts";
import { httpsInstead } from "../../src/http/access.ts";
import { staffUrl } from "../../src/http/address.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { orRefuse } from "../../src/http/failure.tsx";
import { withWallPass } from "../../src/http/gate.ts";
import { readForm, readInputs } from "../../src/http/input.ts";
import { rateLimit } from "../../src/http/rate-limit.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { bearerToken, holderOf, senderNow } from "../../src/http/visitor.ts";
import { bareJpeg } from "../../src/rules/phones/jpeg.ts";
import { evidenceSchema } from "../../src/rules/sensing/camera/evidence-schema.ts";
import { STRIP_LIMITS } from "../../src/rules/sensing/filming.ts";
import { becomeCamera, NOT_FILMING } from "../../src/rules/table/filming.ts";
import type { Table } from "../../src/rules/table/table.ts";
import { toHtml } from "../parts/html.tsx";
import { Qr } from "../parts/qr.tsx";
import { isPlayerOrJudge, replayRoutes } from "./replay-routes.tsx";

const beat = z.object({
  state: z.enum(["aiming", "ready", "trouble", "hidden"]),
  problem: z.string().max(200).optional(),
});

const sentThrow = z.object({
  id: z.string().regex(/^[\w-]{8,40}$/, "use 8 to 40 letters, digits or hyphens"),
  agoMs: z.number().min(0),
  evidence: evidenceSchema,
});

const side = z.int().min(1).max(1000);
const pixel = z.number().min(-1000).max(2000);
const stripLayout = z.object({
  width: side,
  height: side,
  topMm: z.number().min(0).max(2000),
  pxPerMm: z.number().min(0.1).max(10),
  frames: z
    .array(
      z.object({
        ms: z.number().min(-STRIP_LIMITS.beforeMs).lt(0, "a replay must end before the impact"),
        hand: z.object({ x: pixel, y: pixel }).nullable(),
      }),
    )
    .min(1)
    .max(STRIP_LIMITS.frames),
});

export const filmingScreen: Screen = {
  routes(router, services) {
    joiningRoutes(router, services);
    cameraCalls(router, services);
    replayRoutes(router, services);
  },
};

function notTheCamera(message: string): HTTPException {
  return new HTTPException(403, { message });
}

/** The match that the address names, while it is being filmed. */
function filmed(c: RequestContext, { tables, cameras }: Services): { table: Table; code: string; isCamera: boolean } {
  const match = c.req.param("match") ?? "";
  const code = cameras.healthOf(match)?.code;
  const table = code && tables.forMatch(match);
  if (!table) throw notTheCamera(NOT_FILMING);
  return { table, code, isCamera: table.matchLog.filming?.camera === senderNow(c)().device };
}

function joiningRoutes(router: Router, services: Services): void {
  const { event } = services;
  const limit = rateLimit(services.clock, 0.1, 10, "The camera has been changed too often. Wait a moment.");

  router.get("/film/:match", "public", (c) => {
    const { table, code, isCamera } = filmed(c, services);
    const { id, table: number } = table.match;
    if (!isCamera && c.req.query("code") !== code && !isPlayerOrJudge(c, services, id)) {
      throw notTheCamera("This code has been used. Scan the one that the table's screen shows now.");
    }
    // A browser gives its camera only to a secure page.
    const secure = httpsInstead(c);
    if (secure) return c.redirect(new URL(`?code=${code}`, secure).href);
    if (!isCamera) {
      limit(String(number));
      if (!bearerToken(c)) holderOf(c);
      const { name, role, player } = c.var.actor;
      const actor = {
        role,
        name: role === "public" && !player ? "A guest's phone" : name,
        device: senderNow(c)().device,
      };
      orRefuse(
        event.record(actor, (state, moment) => tableFacts(state, id, becomeCamera({ ...table, moment }), actor)),
      );
    }
    return c.redirect(`/camera/${id}`);
  });

  router.get("/film/:match/code.svg", "table", (c) => {
    const { table, code } = filmed(c, services);
    if (!isPlayerOrJudge(c, services, table.match.id)) throw notTheCamera("That match is not at your table.");
    const address = staffUrl({ ...services.listening(), url: services.address() });
    const url = `${address}/film/${table.match.id}?code=${code}${withWallPass(services)}`;
    const qr = <Qr text={url} label="The code that lets a phone film" />;
    return c.body(toHtml(qr), 200, { "content-type": "image/svg+xml" });
  });
}

function cameraCalls(router: Router, services: Services): void {
  const { cameras, clock, event } = services;
  const limitBeats = rateLimit(clock, 5, 30, "That is too many heartbeats.");
  const limitThrows = rateLimit(
    clock,
    0.2,
    10,
    "That is too many throws: a table may send 10, and then one every 5 s.",
  );
  const limitFrames = rateLimit(
    clock,
    0.2,
    10,
    "That is too many replays: a table may send 10, and then one every 5 s.",
  );

  /** Ask once the body has been read, since filming may have stopped meanwhile. */
  function ownMatch(c: RequestContext, limit: (table: string) => void): Table["match"] {
    const { table, isCamera } = filmed(c, services);
    if (!isCamera) throw notTheCamera("This phone is not the table's camera now. To film, scan the table's screen.");
    limit(String(table.match.table));
    return table.match;
  }

  router.post("/api/camera/:match/heartbeat", "public", async (c) => {
    const inputs = await readInputs(c);
    const { id, table } = ownMatch(c, limitBeats);
    cameras.heartbeat(id, checked(beat, inputs));
    return c.json({ ok: true, table, lineMm: event.state.tournament.settings.lineMm });
  });

  router.post("/api/camera/:match/throws", "public", async (c) => {
    const inputs = await readInputs(c);
    const { id } = ownMatch(c, limitThrows);
    return c.json({ ok: true, ...orRefuse(cameras.thrown(id, checked(sentThrow, inputs))) });
  });

  router.post("/api/camera/:match/throws/:id/frames", "public", async (c) => {
    const form = await readForm(c);
    const file = form.get("strip");
    const sent = file instanceof File ? new Uint8Array(await file.arrayBuffer()) : undefined;
    const { id } = ownMatch(c, limitFrames);
    if (!sent) throw new InputError("strip: send a JPEG file.");
    const layout = checked(stripLayout, parseJson(String(form.get("about"))));
    orRefuse(await cameras.frames(id, c.req.param("id"), { layout, strip: bareJpeg(sent, STRIP_LIMITS) }));
    return c.json({ ok: true });
  });
}
