import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { TestClock } from "../support/clock.ts";
import { hallOf } from "../support/hall.ts";
import { aRelay } from "../support/relay.ts";
import { aRiggedService } from "../support/rig.ts";
import { aPublicService, aService } from "../support/service.ts";
import { playingAt, seat } from "../support/table.ts";
import { BROWSERS, type Driver, PHONE } from "./drivers.ts";
import { codeIn, handsOn } from "./hands.ts";

const PLAYERS = ["Doggett", "Reyes", "Byers", "Langly"];

async function aRound(options = {}) {
  const service = await aService(options);
  const hall = hallOf(service);
  await hall.register(PLAYERS);
  await hall.startRound();
  await service.organiser.send({ type: "clock", round: 1, action: "start" });
  const scores = async () => (await service.organiser.json("/api/tournament")).matches.map(({ score }) => score);
  return { ...service, hall, scores };
}

for (const { name, launch, missing } of BROWSERS) {
  describe.skipIf(missing)(`in ${name}`, () => {
    let driver: Driver;
    let you: ReturnType<typeof handsOn>;
    beforeAll(async () => {
      driver = await launch();
      you = handsOn(driver);
    }, 120_000);
    afterAll(() => driver.close());
    // A page whose last tap has no answer yet asks before it is left, and WebKit's driver never answers that.
    afterEach(async () => {
      await driver.run('addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true)');
      await driver.go("about:blank");
    });

    test("at a public address a player signs up, checks in, and hears each change in pieces", async () => {
      const service = await aPublicService();
      const pieces = vi.spyOn(service.pieces, "sendNext");
      const secure = ({ joinUrl }) => joinUrl.replace("http:", "https:");
      await service.organiser.send({ type: "registration", open: true });
      await you.open(secure(service.invitation));
      await you.tap(/^Your name/);
      await driver.type("Mulder");
      await you.tap(/^Sign up/);
      await you.shows(/scan the code on the wall/);
      await you.open(secure(service.wall));
      await you.tap(/^I'm here/);
      await expect.poll(() => service.event.state.tournament.players.size).toBe(1);
      await hallOf(service).register(["Scully"]);
      await hallOf(service).startRound();
      await you.shows(/against Scully/);
      expect(pieces).toHaveBeenCalled();
    });

    test("two players share a phone through a match, with life totals and a Probe", async () => {
      const service = await aRound();
      const { a, b } = (await service.organiser.json("/api/tournament")).matches[0].names;
      await you.open(service.table(1).joinUrl);
      await you.tap(/^We share it/);
      await expect
        .poll(() => driver.run(`document.querySelectorAll("[href='?seat=both'], main[aria-disabled]").length`))
        .toBe(0);
      await you.tap(new RegExp(`^${b} loses 1 life`));
      await expect.poll(async () => (await playingAt(service.table(1)).view()).players.b.life).toBe(19);
      await you.tap(/^Add 3/, "#half-a");
      await you.tap(/^Probe/, "#half-a");
      await you.tap(/^2$/);
      for (const next of [/game 2/, /saved and final/]) {
        await you.tap(/^End game/);
        await you.tap(new RegExp(`^${a} won`));
        await you.tap(new RegExp(`^${b} confirms`));
        await you.shows(next);
      }

      expect((await service.scores())[0]).toMatchObject({ wins: { a: 2, b: 0 }, secrets: { a: 2, b: 0 } });
    });

    test("a player registers, finds their table, and goes into their match", async () => {
      const service = await aService();
      const hall = hallOf(service);
      await hall.register(["Scully"]);
      await service.organiser.send({ type: "registration", open: true });
      await you.open(`${service.address()}/me`);
      await you.tap(/^Your name, as/);
      await driver.type("Mulder\n");
      await you.shows(/You are registered/);
      await hall.startRound();
      await you.shows(/against Scully/);
      await you.tap(/^Open my match/);
      await you.tap(/^Add 3/);

      const dossiers = async () =>
        Object.values((await playingAt(service.judge).view()).players).map((one) => `${one.name} ${one.dossier}`);
      await expect.poll(dossiers).toContain("Mulder 3");
    });

    test("the wall shows every pairing and a code that scans, and follows the round", async () => {
      const { guest, hall } = await aRound();
      await driver.resize({ width: 1280, height: 800 });
      onTestFinished(() => driver.resize(PHONE));
      await you.open(`${guest.address}/wall`);
      for (const name of PLAYERS) await you.shows(new RegExp(`v ${name}`));
      expect(await codeIn(driver)).toMatch(guest.address);

      hall.bank(hall.open()[0].id, { winner: "a", secrets: 17, fullInvestigation: false });
      await you.shows(/17 Secrets/);
    });

    test("the standings are painted as a picture, with the names in it, and copied as text", async () => {
      const { guest } = await aRound();
      await you.open(`${guest.address}/share`);
      await you.shows(/Save the picture/);
      const firstRow = `(() => {
        const image = document.querySelector("#keepsake img");
        const pen = document.createElement("canvas").getContext("2d");
        pen.drawImage(image, -150, -943);
        return image.naturalWidth === 1080 ? new Set(new Uint32Array(pen.getImageData(0, 0, 300, 52).data.buffer)).size : 0;
      })()`;
      await expect.poll(() => driver.run(firstRow)).toBeGreaterThan(10);
      await you.tap(/^Copy as text/);
      await you.shows(/Copied\./);
    });

    test("a judge takes a call about a low throw, and rules", async () => {
      const service = await aRiggedService();
      const table = await seat(service);
      await you.open(service.judge.joinUrl);
      await table.add("a");
      await service.slam({ releaseMm: 110, faceUp: ["alien"] });
      await you.shows(/\blow\b/);
      await service.table(1).send({ type: "call-judge", match: table.match });
      await you.tap(/^Take the call/);
      await you.tap(/^Open table 1/);
      await you.tap(/^Legal$/);

      await expect.poll(async () => (await table.history()).join()).toMatch(/\blegal\b/i);
    });

    test("a slip is entered by keyboard alone", async () => {
      const { organiser, scores } = await aRound();
      await you.open(`${organiser.joinUrl}`);
      await you.open(`${organiser.address}/results`);
      await you.tap(/^Type a slip/);
      await driver.type("2 2 1 9 4\n");
      await you.shows(/no result from table 1\./);

      expect((await scores())[1]).toMatchObject({ wins: { a: 2, b: 1 }, secrets: { a: 9, b: 4 } });
    });

    test("a change shows with no heartbeat behind it to push it through", async () => {
      const service = await aService({ clock: new TestClock() });
      const table = await seat(service);
      const opened = vi.spyOn(service.streams, "open");
      // A silent stream is replaced after 5 s, which would also show the change. A busy machine gets further tries.
      let onOneStream = false;
      for (let added = 3; added <= 9 && !onOneStream; added += 3) {
        await you.open(service.judge.joinUrl);
        await expect.poll(() => service.streams.size).toBe(1);
        opened.mockClear();
        await table.add("a");
        await you.shows(new RegExp(`Dossier\\s+${added}`));
        onOneStream = opened.mock.calls.length === 0;
      }
      expect(onOneStream).toBe(true);
    });

    test("a phone that slept for ten minutes catches up, with the right time left", async () => {
      const clock = new TestClock();
      const service = await aRound({ clock });
      const wifi = await aRelay(service);
      await you.open(wifi.joinUrl(service.judge));
      await you.shows(/49:5\d/);

      process.kill(-driver.pid, "SIGSTOP");
      try {
        wifi.stallStreams();
        clock.advance(600_000);
        await playingAt(service.table(1)).add("a");
      } finally {
        process.kill(-driver.pid, "SIGCONT");
      }
      await you.shows(/Dossier\s+3/);
      await you.shows(/39:5\d/);
    });

    test("Back shows the page as it is now, and its buttons work", async () => {
      const service = await aService();
      const table = await seat(service);
      await you.open(service.judge.joinUrl);
      await you.tap(/^More/);
      await you.tap(/^Standings/);
      await you.shows(/Standings/);
      await expect.poll(() => driver.run("location.pathname")).toBe("/standings");
      await service.table(1).send({ type: "call-judge", match: table.match });
      await driver.run("history.back()");
      await you.tap(/^Take the call/);

      await expect.poll(async () => (await table.view()).call?.takenBy).toBe("Judge");
    });
  });
}
