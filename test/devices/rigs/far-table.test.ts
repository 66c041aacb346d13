import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { connect as connectPlain } from "node:net";
import { join } from "node:path";
import { connect } from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeFarTable } from "../../../src/devices/rigs/wire/far-table.ts";
import { farAddress, tlsFile } from "../../../src/devices/rigs/wire/far-wire.ts";
import { formatHostCommand } from "../../../src/devices/rigs/wire/protocol.ts";
import { issue, newAuthority } from "../../../src/system/certificates.ts";
import { truthtable } from "../../support/cli.ts";
import { program } from "../../support/needs.ts";
import { freePort } from "../../support/ports.ts";
import { aRig } from "../../support/rig.ts";
import { scratchDir } from "../../support/scratch.ts";
import { aService } from "../../support/service.ts";

const SER2NET = program("ser2net");
const HOST = "127.0.0.1";

/** A virtual rig behind the real ser2net, set up with the files that truthtable writes. */
async function aFarRig({ certifiedAs = HOST } = {}) {
  const rig = aRig();
  const [dataDir, out, port] = [scratchDir(), scratchDir(), await freePort()];
  await writeFarTable({ host: certifiedAs, port, device: rig.pty.path, installDir: out, listen: HOST }, dataDir, out);
  let child: ChildProcess;
  const stop = async () => child.kill("SIGKILL") && once(child, "exit");
  const start = async () => {
    child = spawn(SER2NET, ["-n", "-u", "-c", join(out, "ser2net.yaml")], { stdio: "ignore" });
    const listens = () => {
      const socket = connectPlain(port, HOST);
      return once(socket, "connect").then(() => Boolean(socket.destroy()));
    };
    await expect.poll(listens).toBe(true);
  };
  onTestFinished(stop);
  await start();
  const url = `tls://${HOST}:${port}`;
  const serve = (folder = dataDir) => aService({ dataDir: folder, rigs: { addresses: [url], discover: false } });
  return { ...rig, dataDir, out, port, url, start, stop, serve };
}

describe.skipIf(!SER2NET)("a rig behind ser2net", () => {
  test("gives throws and flips, and comes back by itself after a dropped link", async () => {
    const far = await aFarRig();
    const { rigs, organiser } = await far.serve();
    await far.setUp(organiser, far.url);
    rigs.onSlam((table) => rigs.startReading(table));

    await far.stop();
    await expect.poll(() => rigs.healthAt(1).problems[0]).toContain("cannot be reached");
    await far.start();
    await expect.poll(() => rigs.healthAt(1).problems).toEqual([]);
    await far.slam({ faceUp: ["alien"], faceDown: ["gain-3"] });
    await expect
      .poll(() => rigs.flipsAt(1, { game: "g", seat: "a", stack: 2, gone: [] }))
      .toMatchObject({ faceUp: ["alien"], faceDown: 1 });
  });

  test("says nothing to a client without this folder's own certificate, and keeps the service's link", async () => {
    const far = await aFarRig();
    const { organiser, logged } = await far.serve();
    await far.setUp(organiser, far.url);
    const read = (name) => readFileSync(tlsFile(far.dataDir, name), "utf8");
    const heardBy = async (credential) => {
      const trust = { ca: read("authority.crt"), checkServerIdentity: () => undefined };
      const socket = connect({ host: HOST, port: far.port, ...trust, ...credential }).on("error", () => {});
      socket.write(formatHostCommand({ kind: "hello" }));
      const heard = await new Promise((resolve) => socket.on("data", resolve).on("close", () => resolve("")));
      socket.destroy();
      return String(heard);
    };
    const authority = { cert: read("authority.crt"), key: read("authority.key") };

    expect(await heardBy({})).toBe("");
    expect(await heardBy(await issue(await newAuthority("truthtable authority"), "truthtable", "clientAuth"))).toBe("");
    expect(await heardBy(await issue(authority, "truthtable", "serverAuth"))).toBe("");
    expect(logged.filter((line) => line.includes("is connected at"))).toHaveLength(1);
    expect(await heardBy({ cert: read("service.crt"), key: read("service.key") })).toContain("<");
  });

  test.each(["another data folder", "another board"])("is refused with the certificate of %s", async (whose) => {
    const far = await aFarRig({ certifiedAs: whose === "another board" ? "table9.local" : HOST });
    const other = scratchDir();
    await writeFarTable({ host: HOST, port: 1, device: "/dev/x", installDir: "/etc/x" }, other, scratchDir());
    const { rigs } = await far.serve(whose === "another board" ? far.dataDir : other);
    await expect.poll(() => rigs.portProblems()[0]?.problem).toContain("no certificate of this data folder");
    expect(rigs.all()).toEqual([]);
  });

  test("is not taken from a running service by the doctor", async () => {
    const far = await aFarRig();
    const service = await far.serve();
    const doctor = () => truthtable(["doctor", "--no-knock", "--data", far.dataDir, "--rig", far.url]);
    expect(await doctor()).toMatchObject({ code: 2, stderr: expect.stringContaining("in use") });
    await service.stop();
    expect(await doctor()).toMatchObject({ code: 0, stdout: expect.stringContaining("pass  8 readers") });
  });
});

test("far-table keeps one authority, and its keys from other users", async () => {
  const [data, out] = [scratchDir(), scratchDir()];
  const run = (host) => truthtable(["far-table", `tls://${host}:4001`, "--data", data, "--out", join(out, host)]);
  expect((await run("one.local")).stdout).toContain("--rig tls://one.local:4001");
  const authority = readFileSync(tlsFile(data, "authority.crt"));
  await run("two.local");
  expect(readFileSync(tlsFile(data, "authority.crt"))).toEqual(authority);
  for (const key of [tlsFile(data, "authority.key"), tlsFile(data, "service.key"), join(out, "two.local/board.key")]) {
    expect(statSync(key).mode & 0o777).toBe(0o600);
  }
});

test.each(["tcp://board:4001", "tls://board", "tls://board:70000", "tls://a,b:1", ""])(
  "%j is no address",
  (address) => {
    expect(() => farAddress(address)).toThrow("tls://host:port");
  },
);
