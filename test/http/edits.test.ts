import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { CONDITIONS } from "../../src/circle/rules/conditions.ts";
import { versionOf } from "../../src/common/version.ts";
import { anUno } from "../devices/console/bench-top.ts";
import type { Client } from "../support/client.ts";
import { TestClock } from "../support/clock.ts";
import { aRiggedService } from "../support/rig.ts";
import { aService } from "../support/service.ts";

const COMMANDS = "/api/commands";

function write(sender: Client, to: string, fields: object, version?: string) {
  const headers = {
    authorization: `Bearer ${sender.token}`,
    "content-type": "application/json",
    "command-id": randomUUID(),
    ...(version && { "edited-version": version }),
  };
  return sender.get(to, { method: "POST", headers, body: JSON.stringify(fields) });
}

/** The statuses of a write, of a second from the same drawing, and of one with the version that the first was told. */
async function threeWrites(sender: Client, to: string, fields: (n: number) => object, drawn: string) {
  const first = await write(sender, to, fields(1), drawn);
  const stale = await write(sender, to, fields(2), drawn);
  const next = await write(sender, to, fields(2), first.headers.get("edited-version") ?? "none");
  return [first.status, stale.status, next.status];
}

// The page, the id of the first element that holds the form, and two different writes of it.
test.each([
  ["/settings", "settings", COMMANDS, (n) => ({ type: "settings", roundMinutes: 40 + n })],
  ["/decks/format", "card-lists", "/api/decks/lists", (n) => ({ banned: `Card ${n}`, restricted: "" })],
  ["/network", "wifi", "/api/wifi", (n) => ({ name: `Hall ${n}` })],
  ["/catalogue", "card-scully", COMMANDS, (n) => ({ type: "set-card", card: "scully", name: `S${n}`, shortName: "S" })],
  [
    "/catalogue",
    "mystery-alien",
    COMMANDS,
    (n) => ({ type: "set-mystery", mystery: "alien", name: `A${n}`, count: n }),
  ],
  ["/panel", "pin-settings", "/api/panel/pins", (n) => ({ on: false, health: 10 + n })],
])("the form on %s (%s) saves once from each drawing, and a program need name none", async (path, id, to, fields) => {
  const { organiser } = await aService();
  const drawn = async () => new RegExp(`id="${id}".*?data-version="(\\w+)"`, "s").exec(await organiser.text(path))[1];
  async function save(n: number, version?: string) {
    const reply = await write(organiser, to, fields(n), version);
    return reply.ok || (await reply.json()).reason;
  }

  const first = await drawn();
  expect(await save(1, first)).toBe(true);
  const second = await drawn();
  expect(await save(2, first)).toContain("changed elsewhere");
  expect(await drawn()).toBe(second);
  expect([await save(2, second), await save(3)]).toEqual([true, true]);
});

test("a console's table is saved once from each version", async () => {
  const { organiser } = await aService({ clock: new TestClock() });
  const port = anUno().pty.path;
  await organiser.post("/api/panel/assign", { console: port, table: 9 });
  const fields = (table) => ({ console: port, table });
  expect(await threeWrites(organiser, "/api/panel/assign", fields, versionOf(9))).toEqual([200, 409, 200]);
});

test("a Circle card's face is saved once from each version", async () => {
  const { organiser } = await aService();
  const fields = (n) => ({ back: CONDITIONS[0], face: n === 1 ? Array(4).fill({ terrain: "L", icon: "u" }) : null });
  expect(await threeWrites(organiser, "/api/circle/deck/face", fields, versionOf(null))).toEqual([200, 409, 200]);
});

test("a rig's table is saved once from each version", async () => {
  const { organiser, rigId } = await aRiggedService();
  const to = `/api/rigs/${rigId}/assign`;
  const [, drawn] = new RegExp(`hx-post="${to}"[^>]*data-version="(\\w+)"`).exec(await organiser.text("/rigs"));
  expect(await threeWrites(organiser, to, (n) => ({ table: n + 1 }), drawn)).toEqual([200, 409, 200]);
});

test("a write that is still arriving when the event changes does not land in the new one", async () => {
  const { organiser, event } = await aService();
  const headers = {
    authorization: `Bearer ${organiser.token}`,
    "content-type": "application/json",
    "event-stamp": event.stamp,
    expect: "100-continue",
  };
  const body = JSON.stringify({ id: "slow", type: "register", players: [{ name: "Mulder" }] });
  const slow = request(organiser.address + COMMANDS, {
    method: "POST",
    headers: { ...headers, "content-length": body.length },
  });
  await once(slow, "continue");
  await organiser.post("/api/events", { name: "Next time" });
  const [reply] = await once(slow.end(body), "response");
  expect([reply.resume().statusCode, event.state.tournament.players.size]).toEqual([409, 0]);
});
