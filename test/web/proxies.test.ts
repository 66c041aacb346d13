import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, DESKTOP, launchBrowser, openPage, PHONE, scan } from "../support/browser.ts";
import { hallOf } from "../support/hall.ts";
import { behind, PROXIES, REACH_PROXY } from "../support/proxies.ts";
import { seat } from "../support/table.ts";
import { playerAt } from "../support/table-screen.ts";

describe.skipIf(!CHROMIUM)("a public address", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser(REACH_PROXY);
  });
  afterAll(() => browser.close());

  async function register(url: string, name: string) {
    const page = await openPage(browser, PHONE, url);
    await page.getByLabel("Your name, as").fill(name);
    await page.getByRole("button", { name: "Register" }).click();
    await page.locator("#agent").waitFor();
    return page;
  }

  for (const kind of ["caddy", "nginx"] as const) {
    test.skipIf(!PROXIES[kind])(`carries a whole match behind ${kind}`, async () => {
      const service = await behind(kind);
      const hall = hallOf(service);
      await service.organiser.send({ type: "registration", open: true });
      const wall = await openPage(browser, DESKTOP, service.through(service.organiser), `${service.url}/wall`);
      const code = (await scan(wall)).text;
      const phones = { Doggett: await register(code, "Doggett"), Reyes: await register(code, "Reyes") };
      await wall.getByText("2 players registered").waitFor();

      await hall.startRound();
      const [{ names }] = hall.open();
      const [a, b] = ["a", "b"].map((side) => playerAt(phones[names[side]], side));
      for (const page of Object.values(phones)) await page.getByRole("link", { name: "Open my match" }).click();
      for (const flipped of ["2", "1"]) {
        for (const name of [/^Add 3/, /^Probe/, flipped, "End game", `${names.a} won`]) await a.tap(name);
        await b.tap(/confirm/i);
        await a.shows(flipped === "2" ? /Game 1|game 2/i : "This result is saved and final.");
      }
      await wall.locator("#places li", { hasText: names.a }).getByText("3").waitFor();

      const stranger = await openPage(browser, PHONE, `${service.url}/standings`);
      await stranger.getByText("Open your invitation").waitFor();
      const cookies = await Promise.all([wall, phones.Reyes].map((page) => page.context().cookies()));
      expect(cookies.flat().map(({ secure }) => secure)).toEqual([true, true, true, true]);
      expect([wall, ...Object.values(phones)].flatMap(({ faults }) => faults)).toEqual([]);
    });

    test.skipIf(!PROXIES[kind])(`${kind}'s recipe passes a large file, and no forged address`, async () => {
      const service = await behind(kind);
      const page = await openPage(browser, PHONE, service.through(service.organiser));
      const answers = await page.evaluate(async () => {
        const post = async (to, body, headers = {}) => (await fetch(to, { method: "POST", body, headers })).json();
        const upload = await post("/api/backups/upload", new Uint8Array(3 << 20));
        const start = (at) =>
          post("/api/circle/games", '{"mode":"screen"}', {
            "content-type": "application/json",
            "x-forwarded-for": `203.0.113.${at}`,
          });
        const starts = await Promise.all(Array.from({ length: 30 }, (_, at) => start(at)));
        return [upload.reason, starts.find(({ reason }) => reason)?.reason];
      });
      expect(answers).toEqual([expect.stringContaining("backup"), expect.stringContaining("too many new games")]);
    });
  }

  test.skipIf(!PROXIES.caddy)("lets a stranger's phone film from the table's code alone", async () => {
    const service = await behind("caddy");
    const table = await seat(service);
    await table.send({ type: "film" });
    const code = `${service.url}/film/${table.match}/code.svg`;
    const screen = await openPage(browser, PHONE, service.through(service.table(1)), code);
    const camera = await openPage(browser, PHONE, (await scan(screen)).text);
    const beat = await camera.evaluate(async (match) => {
      const init = { method: "POST", headers: { "content-type": "application/json" }, body: '{"state":"ready"}' };
      return [Boolean(navigator.mediaDevices), (await fetch(`/api/camera/${match}/heartbeat`, init)).status];
    }, table.match);
    expect([camera.url(), ...beat]).toEqual([`${service.url}/camera/${table.match}`, true, 200]);
  });
});
