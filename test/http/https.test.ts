import { execFileSync } from "node:child_process";
import { generateKeyPairSync, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect as connectPlain } from "node:net";
import { join } from "node:path";
import { connect } from "node:tls";
import { describe, expect, test } from "vitest";
import { urlOption } from "../../src/cli/shared.ts";
import { hallUrl, localUrl, staffUrl } from "../../src/http/address.ts";
import { appOf } from "../../src/service.ts";
import { truthtable } from "../support/cli.ts";
import { TestClock } from "../support/clock.ts";
import { program } from "../support/needs.ts";
import { scratchDir } from "../support/scratch.ts";
import { aService } from "../support/service.ts";

const OPENSSL = program("openssl");

async function fingerprintAt(service, options = { rejectUnauthorized: false }) {
  const socket = connect({ host: "127.0.0.1", port: service.listening().port, ...options });
  await once(socket, "secureConnect");
  socket.write("GET /healthz HTTP/1.0\r\nHost: hall\r\n\r\n");
  expect(String(await once(socket, "data"))).toContain("200 OK");
  const { fingerprint256 } = socket.getPeerCertificate();
  socket.destroy();
  return fingerprint256;
}

/** A plain request, as it arrives from another device. */
function fromThePhone(service, path: string, headers = {}) {
  const incoming = { socket: { remoteAddress: "10.42.0.77" } };
  return appOf(service).request(`http://10.42.0.1:8080${path}`, { headers }, { incoming });
}

test.each([
  [{ address: "127.0.0.1", port: 81 }, "http://127.0.0.1:81", "http://127.0.0.1:81", "http://127.0.0.1:81"],
  [{ address: "::1", port: 81 }, "http://[::1]:81", "http://[::1]:81", "http://[::1]:81"],
  [{ address: "10.0.0.2", port: 81 }, "http://10.0.0.2:81", "https://10.0.0.2:81", "https://10.0.0.2:81"],
  [{ address: "0.0.0.0", port: 80, url: "http://pi" }, "http://pi:80", "https://pi:80", "http://127.0.0.1"],
  [
    { address: "::", port: 81, url: "https://a.example" },
    "https://a.example",
    "https://a.example",
    "http://127.0.0.1:81",
  ],
  [
    { address: "::", port: 81, url: "http://127.example" },
    "http://127.example:81",
    "https://127.example:81",
    "http://127.0.0.1:81",
  ],
])("%j gives players, judges and this machine their addresses", (listening, ...wanted) => {
  expect([hallUrl, staffUrl, localUrl].map((url) => url(listening))).toEqual(wanted);
});

test("the service's own certificate is private, lasts through a restart, and can be trusted by a program", async () => {
  const dataDir = scratchDir();
  const first = await aService({ dataDir });
  const [seen, twin] = await Promise.all([fingerprintAt(first), fingerprintAt(first)]);
  await first.stop();
  const path = join(dataDir, "own-certificate.pem");
  const trusting = { ca: readFileSync(path), servername: "truthtable.internal" };

  expect([twin, await fingerprintAt(await aService({ dataDir }), trusting)]).toEqual([seen, seen]);
  expect(statSync(path).mode & 0o077).toBe(0);
});

describe.skipIf(!OPENSSL)("a supplied certificate", () => {
  const args = "req -x509 -newkey rsa:2048 -nodes -subj /CN=hall.example -days 30 -keyout - -out -".split(" ");
  const aPem = () => String(execFileSync(OPENSSL, args, { stdio: "pipe" }));

  function supplied(pem: string, date = Date.now()) {
    const dataDir = scratchDir();
    writeFileSync(join(dataDir, "certificate.pem"), pem);
    return aService({ dataDir, clock: Object.assign(new TestClock(), { date }) });
  }

  test.each([
    [29, []],
    [31, [expect.stringContaining("expired on")]],
  ])("for 30 days is used on day %i, with a warning once it has expired", async (day, warnings) => {
    const pem = aPem();
    const service = await supplied(pem, Date.now() + day * 86_400_000);

    expect(service.logged).toEqual(warnings);
    expect(await fingerprintAt(service)).toBe(new X509Certificate(pem).fingerprint256);
  });

  test("with a key of another type is reported at the start, and the service's own is made when needed", async () => {
    const certificate = new X509Certificate(aPem());
    const { privateKey } = generateKeyPairSync("ec", { namedCurve: "prime256v1" });
    const service = await supplied(certificate.toString() + privateKey.export({ type: "pkcs8", format: "pem" }));

    expect(service.logged).toEqual([expect.stringContaining("the key is not this certificate's")]);
    expect(readdirSync(service.dataDir)).not.toContain("own-certificate.pem");
    expect(await fingerprintAt(service)).not.toBe(certificate.fingerprint256);
  });
});

test("a supplied certificate that cannot be read is not blamed on what it holds", async () => {
  const dataDir = scratchDir();
  // Root may read any file, but not a folder.
  mkdirSync(join(dataDir, "certificate.pem"));

  expect((await aService({ dataDir })).logged).toEqual([expect.stringContaining("the service's user can read")]);
});

test("damaged certificates are reported, and the judges still get in", async () => {
  const dataDir = scratchDir();
  for (const name of ["certificate.pem", "own-certificate.pem"]) writeFileSync(join(dataDir, name), "-----BEGIN");
  const service = await aService({ dataDir });

  expect(await fingerprintAt(service)).toBe(
    new X509Certificate(readFileSync(join(dataDir, "own-certificate.pem"))).fingerprint256,
  );
  expect(service.logged.filter((line) => line.includes("is not used"))).toHaveLength(2);
});

test("a handshake that is nonsense, refused or cut short harms nobody else", async () => {
  const service = await aService();
  const { port } = service.listening();
  await expect(fingerprintAt(service, {})).rejects.toThrow("self-signed");
  for (const bytes of [Buffer.of(0x16, 9, 9, 9, 9, 9, 9), Buffer.of(0x16), Buffer.alloc(0)]) {
    const socket = connectPlain(port, "127.0.0.1").on("error", () => {});
    await once(socket.end(bytes).resume(), "close");
  }

  await fingerprintAt(service);
  expect((await service.guest.get("/healthz")).status).toBe(200);
});

test("with --url, players' links and codes carry it, and judges' links carry it with HTTPS", async () => {
  const service = await aService({ url: "http://hall.example:8080" });
  const { organiser } = service;
  const linkOf = async (wanted) => (await (await organiser.post("/api/links", wanted)).json()).url;

  expect(await linkOf({ role: "table", table: 3 })).toMatch(/^http:\/\/hall\.example:8080\/join\//);
  expect(await linkOf({ role: "judge", name: "Dana" })).toMatch(/^https:\/\/hall\.example:8080\/join\//);
  for (const page of ["/wall", "/print/table-cards", "/organiser", "/links"]) {
    const html = await organiser.text(page);
    expect([html.includes("hall.example:8080"), html.includes("127.0.0.1")], page).toEqual([true, false]);
  }
});

test.each([
  ["192.168.77.5", "http://192.168.77.5:8123"],
  ["http://truthtable.internal/", "http://truthtable.internal:8123"],
  ["http://[fd00::80]", "http://[fd00::80]:8123"],
  ["pi:80", "http://pi:80"],
  ["http://pi:9000", "http://pi:9000"],
  ["https://hall.example", "https://hall.example"],
])("on port 8123, --url %s means %s", (typed, meant) => {
  expect(hallUrl({ address: "0.0.0.0", port: 8123, url: urlOption().parseArg(typed) })).toBe(meant);
});

test.each(["http://0.0.0.0:8080", "[::]"])("--url %s, which no phone can reach, is refused", (url) => {
  expect(() => urlOption().parseArg(url)).toThrow("No phone can reach that");
});

test("the port for phones' checks sends other requests on with their path, and never to itself", async () => {
  const spare = await aService();
  const checkPort = spare.listening().port;
  await spare.stop();
  const service = await aService({ checkPort, url: `http://pi:${checkPort}` });
  const reply = await fetch(`http://127.0.0.1:${checkPort}/find?name=Dana`, { redirect: "manual" });

  expect(reply.headers.get("location")).toBe(`http://pi:${service.listening().port}/find?name=Dana`);
});

test.each(["ftp://pi", "http://pi/event", "http://me:secret@pi", "http://", "http://pi?x=1"])(
  "--url %s is refused",
  async (url) => {
    const { stderr } = await truthtable(["serve", "--host", "127.0.0.1", "--data", scratchDir(), "--url", url]);
    expect(stderr).toContain("Give a host and a port with no path");
  },
);

test.each([
  ["a bookmark", (token) => [`/join/${token}`]],
  ["a header", (token) => ["/api/tables", { authorization: `Bearer ${token}` }]],
  ["a cookie", (token, folder) => ["/judge", { cookie: `truthtable-${folder}=${token}` }]],
])("a judge's token that %s sends in the clear is reported until the organiser revokes it", async (_, sending) => {
  const service = await aService();
  const { organiser, links, logged } = service;
  const dana = service.judgeNamed("Dana");
  const { id } = links.find(dana.token);
  const tonight = await organiser.follow("/organiser");
  for (const { token } of [dana, dana, service.table(1)])
    await fromThePhone(service, ...sending(token, links.folderId));

  await expect.poll(tonight.text).toMatch(new RegExp(`Dana was sent unencrypted.*?/links#link-${id}">Revoke`));
  expect((await organiser.text("/links")).match(/\w+ was sent unencrypted/g)).toEqual(["Dana was sent unencrypted"]);
  expect(logged.filter((line) => line.includes("unencrypted"))).toEqual([expect.stringContaining("Dana")]);
  expect(logged.join()).not.toContain(dana.token);
  expect((await dana.get("/judge")).status).toBe(200);
  await organiser.post(`/api/links/${id}/revoke`);
  expect(await organiser.text("/organiser")).not.toContain("unencrypted");
});

test("a plain page that refuses another device links to itself with HTTPS", async () => {
  const service = await aService();
  const cookie = `truthtable-${service.links.folderId}=${service.table(1).token}`;
  const page = async (path, headers = {}) => (await fromThePhone(service, path, headers)).text();

  for (const headers of [{}, { cookie }]) {
    expect(await page("/results?round=1", headers)).toContain('href="https://10.42.0.1:8080/results?round=1"');
  }
  expect((await page("/nowhere")) + (await service.guest.text("/results"))).not.toContain("https:");
});
