import { describe, expect, onTestFinished, test } from "vitest";
import { listeningAt } from "../../src/cli/pi/link.ts";
import { appOf } from "../../src/service.ts";
import { launch, truthtable } from "../support/cli.ts";
import { TestClock } from "../support/clock.ts";
import { hallOf } from "../support/hall.ts";
import { aPhone } from "../support/phone.ts";
import { scratchDir } from "../support/scratch.ts";
import { serveArgs } from "../support/serve.ts";
import { aPublicService, aService, PUBLIC_URL } from "../support/service.ts";

const statusAt = async (caller, path = "/standings") => (await caller.get(path)).status;

async function phoneThat(service, ...links) {
  const phone = await aPhone(service.guest.address);
  for (const link of links) await phone.scan(link);
  return phone;
}

function revoke(service, { token }) {
  return service.organiser.post(`/api/links/${service.links.find(token).id}/revoke`);
}

async function signedUp(service, name: string, link) {
  await service.organiser.send({ type: "registration", open: true });
  const phone = await phoneThat(service, link);
  await phone.me();
  await phone.send({ type: "sign-up", name });
  return phone;
}

describe("who gets in", () => {
  test("the invitation gives a browser or a program the public's role and no more, until it is revoked", async () => {
    const service = await aPublicService();
    const made = await (await service.organiser.post("/api/links", { role: "public" })).json();
    expect(made.url).toBe(`${PUBLIC_URL}/join/${service.invitation.token}`);
    const callers = [await phoneThat(service, made), service.invitation];
    const statuses = (path?) => Promise.all(callers.map((caller) => statusAt(caller, path)));
    expect([await statuses(), await statuses("/api/tables/1"), await statuses("/judge")].join()).toBe(
      "200,200,401,401,401,401",
    );
    const stream = await service.invitation.follow("/standings");

    await revoke(service, made);
    await stream.ended;
    expect([...(await statuses()), await statusAt(service.wall)]).toEqual([401, 401, 200]);
  });

  test("the invitation opens with no cookie, as a chat's preview and another browser open it", async () => {
    const service = await aPublicService();
    await service.organiser.send({ type: "settings", name: "Basement Office Open" });
    const reply = await fetch(service.invitation.joinUrl);
    expect([reply.status, await reply.text()]).toEqual([200, expect.stringContaining("Basement Office Open")]);
  });

  test("a phone that holds a name outlasts its code, and goes with the name", async () => {
    const service = await aPublicService();
    const phone = await signedUp(service, "Mulder", service.invitation);
    await revoke(service, service.invitation);
    const { id } = await phone.me();
    expect(await statusAt(phone)).toBe(200);
    await service.organiser.send({ type: "remove-players", players: [id] });
    expect(await statusAt(phone)).toBe(401);
  });

  test("a ticket passes a name to a browser that has no code, once", async () => {
    const service = await aPublicService();
    const first = await signedUp(service, "Mulder", service.invitation);
    const { ticket } = await first.post("/api/me/pass", {});
    const [second, late] = [await phoneThat(service), await phoneThat(service)];
    for (const phone of [second, late]) expect(await phone.text(`/me/move/${ticket}`)).toContain("Are you");
    await second.send({ type: "take-over", ticket });

    expect((await second.me()).name).toBe("Mulder");
    expect([await statusAt(late), await statusAt(late, `/me/move/${ticket}`)]).toEqual([401, 401]);
  });

  test("a table's card lets its phone in until it is revoked, and signing out forgets the wall's code", async () => {
    const service = await aPublicService();
    const [card, guest] = [await phoneThat(service, service.table(1)), await phoneThat(service, service.wall)];
    expect([await statusAt(card), await statusAt(guest)]).toEqual([200, 200]);
    await revoke(service, service.table(1));
    await guest.post("/api/sign-out", {});
    expect([await statusAt(card), await statusAt(guest)]).toEqual([401, 401]);
  });

  test("a judge stays a judge after opening the invitation, and a staff token is no pass", async () => {
    const service = await aPublicService();
    expect(await statusAt(await phoneThat(service, service.judge, service.invitation), "/judge")).toBe(200);
    expect(await statusAt(service.guest, `/standings?pass=${service.judge.token}`)).toBe(401);
  });

  test("every cookie is Secure, which without --public would lose them on the hall's plain HTTP", async () => {
    const cookiesOf = async (service, links) => {
      const replies = links.map(({ joinUrl }) => fetch(joinUrl, { redirect: "manual" }));
      replies.push(service.judge.get("/me"), service.judge.post("/api/sign-out"));
      return (await Promise.all(replies)).flatMap(({ headers }) => headers.getSetCookie());
    };
    const [open, hall] = [await aPublicService(), await aService()];
    const cookies = await cookiesOf(open, [open.judge, open.table(1), open.wall, open.invitation]);
    expect(new Set(cookies.map((line) => line.split("-")[0]))).toEqual(new Set(["truthtable", "circle", "pass"]));
    expect(cookies.filter((line) => !/; Secure/.test(line))).toEqual([]);
    expect((await cookiesOf(hall, [hall.judge, hall.table(1)])).join()).not.toContain("Secure");
  });

  test("a write may name the public address as its origin, whatever Host the proxy sends, but no other", async () => {
    const service = await aPublicService();
    const phone = await phoneThat(service, service.wall);
    const from = (origin) => phone.get("/api/taps", { method: "POST", headers: { origin }, body: "" });
    expect([(await from(PUBLIC_URL)).status, (await from("https://evil.example")).status]).toEqual([400, 403]);
  });
});

describe("the wall's code", () => {
  const codeOn = async (caller) => /\/join\/([\w-]+)/.exec(await caller.text("/wall"))?.[1];

  test("and its Wi-Fi are shown to staff and at the venue, and not to someone at home", async () => {
    const service = await aPublicService();
    await service.organiser.post("/api/wifi", { name: "Basement", password: "trustno1x" });
    const [home, venue] = [await phoneThat(service, service.invitation), await phoneThat(service, service.wall)];
    await venue.scan(service.invitation);
    const staff = await phoneThat(service, service.judge);
    const { token } = service.wall;
    expect(await Promise.all([staff, venue, home].map(codeOn))).toEqual([token, token, undefined]);
    expect(await home.text("/wall")).not.toContain("trustno1x");
  });

  test("is new at each event, and last time's scan of a card does not say that anyone has come", async () => {
    const service = await aPublicService();
    const [guest, card] = [await phoneThat(service, service.wall), await phoneThat(service, service.table(1))];
    expect(await codeOn(card)).toBe(service.wall.token);
    await service.organiser.post("/api/events", { name: "Next time" });
    await guest.scan(service.wall);
    expect([await statusAt(guest), await statusAt(card), await codeOn(card)]).toEqual([401, 200, undefined]);
  });

  test("stays on a display through a restore", async () => {
    const service = await aPublicService();
    const { name } = await (await service.organiser.post("/api/backups")).json();
    const display = await phoneThat(service, service.wall);
    expect((await service.organiser.post(`/api/backups/${name}/restore`)).status).toBe(200);
    expect(await codeOn(display)).toBe(service.wall.token);
  });

  test("is explained on a display that lacks it, and on Links", async () => {
    const service = await aPublicService();
    expect(await service.invitation.text("/wall")).toContain("the steps on Links");
    expect(await service.wall.text("/wall")).not.toContain("the steps on Links");
    const links = await service.organiser.text("/links");
    expect(links.match(/and then \/wall|must be let in again/g)).toHaveLength(2);
  });

  test("is replaced when it is revoked, and the new one never reaches a holder of the old", async () => {
    const service = await aPublicService();
    const [desk, old] = [await service.organiser.follow("/wall"), await service.wall.follow("/wall")];
    await revoke(service, service.wall);
    const fresh = await codeOn(service.organiser);
    await expect.poll(desk.text).toContain(fresh);
    await old.ended;
    expect(old.text()).not.toContain(fresh);
    expect([await statusAt(service.wall), await statusAt(await phoneThat(service, { token: fresh }))]).toEqual([
      401, 200,
    ]);
  });
});

describe("limits of rate", () => {
  /** Uses up one sender's new games of Circle of Truth, and says whether the next request is refused too. */
  async function sharesLimit(service, peer: string, first: string, second: string) {
    const app = appOf(service);
    const start = async (forwarded: string) => {
      const headers = {
        authorization: `Bearer ${service.table(1).token}`,
        "content-type": "application/json",
        "x-forwarded-for": forwarded,
      };
      const request = { method: "POST", headers, body: '{"mode":"screen"}' };
      return (await app.request("/api/circle/games", request, { incoming: { socket: { remoteAddress: peer } } }))
        .status;
    };
    while ((await start(first)) === 200);
    return (await start(second)) === 429;
  }

  test.each([
    ["two phones behind the proxy", true, "127.0.0.1", "203.0.113.1", "203.0.113.2", false],
    [
      "a phone that forges the earlier addresses",
      true,
      "127.0.0.1",
      "10.0.0.1, 203.0.113.1",
      "10.0.0.2,203.0.113.1",
      true,
    ],
    ["another machine that forges them all", true, "198.51.100.7", "203.0.113.1", "203.0.113.2", true],
    ["a service with no public address", false, "127.0.0.1", "203.0.113.1", "203.0.113.2", true],
  ])("of %s", async (_, isPublic, peer, first, second, shared) => {
    const service = await (isPublic ? aPublicService : aService)({ clock: new TestClock() });
    expect(await sharesLimit(service, peer, first, second)).toBe(shared);
  });
});

describe("a stream in pieces", () => {
  async function reader(caller) {
    const read = async (path: string) => {
      const text = await caller.text(path);
      return { text, next: /event: more\ndata: (\S+)\n\n$/.exec(text)?.[1] };
    };
    return { read, first: await read("/find?live=pieces") };
  }

  test("ends every reply, waits for a change, and keeps what changes between two requests", async () => {
    const clock = new TestClock();
    const service = await aPublicService({ clock });
    const hall = hallOf(service);
    const { read, first } = await reader(service.wall);
    const waiting = read(first.next);
    await hall.register(["Mulder", "Scully"]);
    const second = await waiting;
    await hall.register(["Skinner"]);
    const third = await read(second.next);
    clock.advance(2000);

    expect([first, second, third].map(({ text }) => text.match(/Mulder|Skinner/g)?.at(-1))).toEqual([
      undefined,
      "Mulder",
      "Skinner",
    ]);
    expect((await read(third.next)).text).toMatch(/^event: heartbeat/);
    expect(await read(second.next)).toEqual({ text: "", next: undefined });
  });

  test("is dropped when its page stops asking, or its link is revoked", async () => {
    const clock = new TestClock();
    const service = await aPublicService({ clock });
    await reader(service.wall);
    expect(service.streams.size).toBe(1);
    clock.advance(5000);
    await expect.poll(() => service.streams.size).toBe(0);

    const { read, first } = await reader(service.wall);
    const waiting = read(first.next);
    await revoke(service, service.wall);
    expect([(await waiting).next, service.streams.size]).toEqual([undefined, 0]);
  });
});

test("Tonight says that the address has changed, through restarts, until the organiser has read it", async () => {
  const dataDir = scratchDir();
  async function tonightAt(url?: string, accept = false) {
    const service = await aService({ dataDir, url, public: Boolean(url) });
    if (accept) await service.organiser.post("/api/address/accept");
    const page = await service.organiser.text("/organiser");
    await service.stop();
    return /address has changed from (\S+) to (https?)/.exec(page)?.slice(1).join(" ");
  }
  const [a, b] = ["https://a.example", "https://b.example"];
  const said = [];
  for (const step of [[], [a], [a], [b], [b], [b, true], [], [undefined, true], []])
    said.push(await tonightAt(...step));
  expect(said.map((one) => one ?? "-").join()).toBe(`-,-,-,${a} https,${a} https,-,${b} http,-,-`);
});

test("serve --public needs an HTTPS address, and listens on loopback alone", async () => {
  const args = [...serveArgs(scratchDir()), "--public"];
  for (const url of [[], ["--url", "http://truth.example.org"]]) {
    expect(await truthtable([...args, ...url])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--url https"),
    });
  }
  const data = scratchDir();
  const service = await launch(["serve", ...serveArgs(data).slice(3), "--public", "--url", PUBLIC_URL]);
  onTestFinished(() => service.stop());
  expect(listeningAt(data).address).toBe("127.0.0.1");
  expect([await statusAt(service.judge), (await fetch(`${service.judge.address}/wall`)).status]).toEqual([200, 401]);
  expect(service.output()).toContain(`${PUBLIC_URL}/join/${service.judge.token}`);
});
