import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_PORT } from "../../src/cli/shared.ts";
import { CHROMIUM, launchBrowser, openPage, PHONE, usabilityFaults } from "../support/browser.ts";
import { launch, truthtable } from "../support/cli.ts";
import { client } from "../support/client.ts";
import { scratchDir } from "../support/scratch.ts";
import { aService } from "../support/service.ts";
import { playingAt, seat } from "../support/table.ts";

async function aDemo(args: string[], env = {}) {
  const demo = await launch(["demo", ...args], env);
  onTestFinished(() => demo.stop());
  const table = playingAt(demo.judge);
  const slam = async (releaseMm: number) => {
    expect((await demo.judge.post("/api/demo/throw", { releaseMm, speedMps: 3 })).status).toBe(200);
    await expect.poll(async () => (await table.view()).probe?.reader).toMatchObject({ notSeen: 0, unread: 0 });
    return (await table.view()).probe;
  };
  return { ...demo, table, slam };
}

test("with --auto, a slam is judged and Secrets are banked; a taken port is passed over, and nothing is left behind", async () => {
  const squatter = createServer().listen(DEFAULT_PORT, "127.0.0.1");
  onTestFinished(() => void squatter.close());
  // If something else holds the port, it is just as taken.
  await once(squatter, "listening").catch(() => {});
  const temporary = scratchDir();
  const demo = await aDemo(["--auto"], { TMPDIR: temporary });
  expect(demo.output()).toMatch(/^Judge dashboard: http:\/\/127\.0\.0\.1:\d+\/join\/\S+\?to=judge$/m);
  expect(await demo.judge.text("/links")).toContain("Simulated");
  const tables = () => demo.judge.json("/api/tables");
  await expect.poll(async () => (await tables())[0].lastVerdict).toBe("legal");
  await expect
    .poll(async () => (await tables()).map(({ players: [a, b] }) => a.secrets + b.secrets > 0), { timeout: 90_000 })
    .toEqual([true, true, true, true]);
  expect(await demo.stop()).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
  expect(demo.output()).not.toContain('"error"');
});

test("a killed demo resumes its folder with the same rig, sets and games, until a real event uses the folder", async () => {
  const dataDir = scratchDir();
  const args = ["--port", "0", "--data", dataDir];
  const kept = async ({ judge }) => ({
    tables: await judge.json("/api/tables"),
    rigs: (await judge.json("/api/rigs")).map(({ id, table, sets, online }) => ({ id, table, sets, online })),
    tags: await judge.text("/api/pogs.csv"),
  });
  const env = { TMPDIR: scratchDir() };
  const first = await aDemo(args, env);
  await first.table.done((await first.slam(280)).flips);
  const before = await kept(first);
  expect(before.tables[0].players[0].pending).toBeGreaterThan(0);
  await first.stop("SIGKILL");

  const second = await aDemo(args, env);
  expect(await kept(second)).toEqual(before);
  expect((await second.slam(280)).reader.queries).toEqual([]);
  await second.stop();
  const otherKind = await truthtable(["demo", "--starter", ...args]);
  expect(otherKind).toMatchObject({ code: 2, stderr: expect.stringContaining("Leave out --starter") });

  const real = await aService({ dataDir });
  await real.organiser.send({ type: "register", players: [{ name: "Player 1" }] });
  await real.stop();
  expect(await truthtable(["demo", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining("real event") });
});

test("with --starter, the Uno's firmware turns a slam into a verdict, flips and Secrets", async () => {
  const { judge, table, output } = await aDemo(["--starter", "--port", "0"]);
  expect(output()).toContain("emulated starter rig");
  expect(await judge.json("/api/rigs")).toMatchObject([{ kind: "starter", table: 1, curtain: "ok", readers: "ok" }]);

  for (let adds = 0; adds < 3; adds++) await table.add("a");

  await judge.post("/api/demo/throw", { releaseMm: 280, speedMps: 3 });

  // More than the reader could manage at once.
  const faceUp = Number(/(\d+) of 9 pogs face up/.exec(await judge.text("/demo"))[1]);
  expect(faceUp).toBeGreaterThan(2);
  await expect.poll(async () => (await table.view()).probe?.faceUp.length, { timeout: 60_000 }).toBe(faceUp);
  const { probe } = await table.view();
  expect(probe).toMatchObject({
    throw: { verdict: "legal" },
    namesHidden: false,
    reader: { faceDown: 0, queries: [] },
  });
  await table.done(probe.flips);
  expect((await table.view()).players.a.pending).toBe(probe.flips.length);
});

test("a folder that holds a real event is refused, and stays as it was", async () => {
  const real = await aService();
  await seat(real, 2);
  const before = await real.judge.json("/api/tables");
  await real.stop();
  const refused = await truthtable(["demo", "--auto", "--port", "0", "--data", real.dataDir]);
  expect(refused).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("holds a real event") });
  const again = await aService({ dataDir: real.dataDir });
  expect([await again.judge.json("/api/tables"), await again.judge.json("/api/rigs")]).toEqual([before, []]);
});

test.skipIf(!CHROMIUM)("the panel shows each throw's verdict, and names only the pogs that lie face up", async () => {
  const demo = await aDemo(["--port", "0"]);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, PHONE, /Throw panel: (\S+)/.exec(demo.output())[1]);
  const named = async () => {
    const html = await page.locator("#live").innerHTML();
    const { mysteries } = await demo.judge.json("/api/catalogue");
    return mysteries.filter(({ id, name }) => html.includes(id) || html.includes(name)).map(({ id }) => id);
  };

  await page.getByRole("button", { name: "Low slam" }).click();
  await page.locator(".verdict", { hasText: "Too low" }).waitFor();
  await page.getByText("Do not touch the pogs").waitFor();
  expect(await named()).toEqual([]);

  await page.getByLabel("Height mm").fill("300");
  await page.getByRole("button", { name: "Throw", exact: true }).click();
  await page.locator(".verdict", { hasText: "Height OK" }).waitFor();
  await page.locator(".prompt", { hasText: /^[1-3] face up(, \d face down)?$/ }).waitFor();
  expect(await named()).toEqual([]);
  await page.getByRole("button", { name: "The count is right" }).click();
  await page.locator(".pog").first().waitFor();
  expect(new Set(await named())).toEqual(new Set((await demo.table.view()).probe.faceUp));
  expect([await usabilityFaults(page), page.faults]).toEqual([[], []]);

  const wish = { releaseMm: 9000, speedMps: 1 };
  expect((await demo.judge.post("/api/demo/throw", wish)).status).toBe(400);
  expect((await client(demo.judge.address).post("/api/demo/throw", wish)).status).toBe(401);
});
