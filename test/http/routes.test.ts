import { Hono } from "hono";
import { expect, test } from "vitest";
import { tableActor } from "../../src/common/actor.ts";
import { ROLE_GUARDS } from "../../src/http/router.ts";
import { appOf } from "../../src/service.ts";
import { aPublicService, aService } from "../support/service.ts";
import { seat } from "../support/table.ts";

/** Every route that is mounted, with the role that its first handler asks for. Middleware is mounted for all methods. */
function routesOf(app) {
  const routes = new Map();
  for (const { method, path, handler } of app.routes.filter(({ method }) => method !== "ALL")) {
    const role = Object.keys(ROLE_GUARDS).find((name) => ROLE_GUARDS[name] === handler);
    const url = path.replace(/:file\{.*/, "a.css").replace(/:\w+(\{[^/]*\})?/g, "1");
    if (!routes.has(method + path)) routes.set(method + path, { method, path, url, role });
  }
  return [...routes.values()];
}

test("every route states its role", async () => {
  const routes = routesOf(appOf(await aService()));
  expect(routes.length).toBeGreaterThan(100);
  expect(routes.filter(({ role }) => !role)).toEqual([]);
  expect(routesOf(new Hono().post("/forgotten", (c) => c.text("")))).toMatchObject([{ role: undefined }]);
});

test("every route turns away the role just below its own", async () => {
  const service = await aService();
  const below = { table: [service.guest, 401], judge: [service.table(1), 403], organiser: [service.judge, 403] };
  for (const { method, url, role } of routesOf(appOf(service)).filter(({ role }) => role !== "public")) {
    const [caller, status] = below[role];
    expect((await (method === "GET" ? caller.get(url) : caller.post(url))).status, `${method} ${url}`).toBe(status);
  }
});

test("at a public address, a stranger gets 401 from all but the health check and static files", async () => {
  const service = await aPublicService();
  await service.organiser.send({ type: "settings", name: "Basement Office Open" });
  const unknown = ["/nowhere", "/wall?live", "/healthz/more", "/static"].map((url) => ({ method: "GET", url }));
  const open = [];
  for (const { method, url } of [...routesOf(appOf(service)), ...unknown, { method: "POST", url: "/healthz" }]) {
    const reply = await fetch(service.guest.address + url, { method, headers: { "x-forwarded-for": "127.0.0.1" } });
    expect(await reply.text()).not.toMatch(/Basement|href="\/standings/);
    if (reply.status !== 401) open.push(`${method} ${url.replace(/^\/static\/.*/, "/static/")}`);
  }
  expect(new Set(open)).toEqual(new Set(["GET /healthz", "GET /static/"]));
});

test("no write is taken from a page that was drawn for another event, even another data folder's first", async () => {
  const [service, other] = [await aService(), await aService()];
  const { organiser } = service;
  const headers = { authorization: `Bearer ${organiser.token}`, "event-stamp": other.event.stamp };
  for (const { url } of routesOf(appOf(service)).filter(({ method }) => method === "POST")) {
    const reply = await fetch(organiser.address + url, { method: "POST", headers });
    expect([reply.status, await reply.text()], url).toEqual([409, expect.stringContaining("changed or restored")]);
  }
});

test("a device's command meets the same check of role as a page's", async () => {
  const service = await aService();
  const { match } = await seat(service, 1);
  expect(service.event.submit(tableActor(2, "The console"), { type: "call-judge", match }).ok).toBe(false);
  expect(service.event.submit(tableActor(1, "The console"), { type: "take-call", match }).ok).toBe(false);
  expect(service.event.submit(tableActor(1, "The console"), { type: "call-judge", match }).ok).toBe(true);
});
