import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launchBrowser, openPage, PHONE, scan, TABLET, usabilityFaults } from "../support/browser.ts";
import { TestClock } from "../support/clock.ts";
import { hallOf } from "../support/hall.ts";
import { aService } from "../support/service.ts";
import { playerAt } from "../support/table-screen.ts";

const FULL_HD = { width: 1920, height: 1080 };
const FIRST = ["Dana", "Maximilian", "Åsa", "Christopher", "Fox", "Alexandra", "Jean-Baptiste", "Wolfgang"];
const LAST = ["Scully", "Featherstonehaugh", "Öberg", "van der Meulen", "Li", "Kowalczyk", "Montgomery", "Mulder"];
const NAMES = FIRST.flatMap((first) => LAST.map((last) => `${first} ${last}`));

/** Of the rows on the page that is showing: how many there are, and those with text outside the board. */
function rowsInSight(page: Page) {
  return page.locator("#pairings ul").evaluate((list) => {
    const frame = list.getBoundingClientRect();
    const rows = [...list.children].filter((row) => {
      const { left } = row.getBoundingClientRect();
      return left >= frame.left - 2 && left < frame.right;
    });
    const cut = rows.filter((row) => {
      const range = document.createRange();
      range.selectNodeContents(row);
      const [text, own] = [range.getBoundingClientRect(), row.getBoundingClientRect()];
      return text.right > Math.min(own.right, innerWidth) + 2 || own.bottom > Math.min(frame.bottom, innerHeight) + 2;
    });
    return { count: rows.length, cut: cut.map((row) => row.textContent) };
  });
}

describe.skipIf(!CHROMIUM)("the hall", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function aHall(names: string[], options = {}) {
    const service = await aService(options);
    const hall = hallOf(service);
    await hall.register(names);
    const open = async (viewport, path: string, holder = undefined) => {
      const page = await openPage(browser, viewport, ...(holder ? [holder.joinUrl] : []), service.address() + path);
      onTestFinished(() => page.context().close());
      return page;
    };
    return { ...service, hall, open };
  }

  test("shows whole names and a code that scans on every size of wall, and 64 players at once at 1080p", async () => {
    const { hall, open, organiser, address } = await aHall(NAMES);
    await organiser.send({ type: "settings", name: "W".repeat(80) });
    await hall.startRound();
    await organiser.send({ type: "clock", round: 1, action: "start" });
    hall.bank(hall.open()[0].id, { winner: "a", secrets: 4, fullInvestigation: false });
    const page = await open(FULL_HD, "/wall");
    await expect.poll(() => rowsInSight(page)).toEqual({ count: 64, cut: [] });

    await organiser.send({ type: "edit-player", player: hall.idOf(NAMES[0]), name: "A".repeat(80) });
    await organiser.post("/api/wifi", { name: "Basement office", password: "trustno1trustno1" });
    await organiser.send({ type: "announce", text: "Wide words ".repeat(18) });
    await page.getByText("Wide words").waitFor();
    for (const [width, height] of [
      [1024, 768],
      [768, 1024],
      [1080, 1920],
      [3840, 2160],
    ]) {
      await page.setViewportSize({ width, height });
      const code = await scan(page);
      const { count, cut } = await rowsInSight(page);

      expect({ width, cut, enough: count >= 12 }).toEqual({ width, cut: [], enough: true });
      expect(code.text).toMatch(`${address()}/`);
      expect(code.width).toBeGreaterThan(Math.min(width, height) / 8);
    }
  });

  test("in portrait, has its two codes side by side before there is a clock", async () => {
    const { open } = await aHall(NAMES.slice(0, 4), { wifi: { name: "Basement", password: "trustno1x" } });
    const page = await open(TABLET, "/wall");
    const [wifi, me] = await Promise.all((await page.locator(".qr").all()).map((code) => code.boundingBox()));

    expect(wifi.y).toBeCloseTo(me.y, 0);
  });

  test("reacts to a Full Investigation without covering or moving a pairing", async () => {
    const { hall, open } = await aHall(NAMES.slice(0, 20));
    await hall.startRound();
    const [first, second] = hall.open();
    hall.bank(first.id, { winner: "a", secrets: 4, fullInvestigation: false });
    const page = await open(FULL_HD, "/wall");
    await page.evaluate(() => document.fonts.ready);
    const board = await page.locator("#pairings").boundingBox();
    await expect.poll(() => page.locator("#stale").isHidden()).toBe(true);
    hall.bank(second.id, { winner: "b", secrets: 9, fullInvestigation: true });
    const news = await page.getByText(`Full Investigation by ${second.names.b}`).boundingBox();

    expect(await page.locator("#pairings").boundingBox()).toEqual(board);
    expect(news.y).toBeGreaterThanOrEqual(board.y + board.height);
  });

  test("announces to the wall, a phone and a table, with one chime each time", async () => {
    const clock = new TestClock();
    const { hall, open, organiser, table } = await aHall(NAMES.slice(0, 2), { clock });
    const [wall, phone] = [await open(FULL_HD, "/wall"), await open(PHONE, "/find")];
    await wall.evaluate(() => {
      window.notes = 0;
      OscillatorNode.prototype.start = () => window.notes++;
      OscillatorNode.prototype.stop = () => {};
    });
    await wall.getByRole("button", { name: "Turn the chime on" }).click();
    await expect.poll(() => wall.evaluate("notes")).toBe(3);
    await hall.startRound();
    await phone.getByText("Round 1 pairings are up.").waitFor();
    const pages = [wall, phone, await open(PHONE, "/table/1", table(1))];
    const allShow = (text: string) => Promise.all(pages.map((page) => page.getByText(text).waitFor()));

    const desk = await open(PHONE, "/organiser", organiser);
    await desk.getByLabel("Tell the wall").fill("<b>Pizza</b> is here");
    await desk.getByRole("button", { name: "Announce", exact: true }).click();
    await allShow("<b>Pizza</b> is here");
    expect(await usabilityFaults(desk)).toEqual([]);
    await phone.getByRole("button", { name: "Hide this" }).first().click();
    await phone.reload();
    await phone.getByText("Pizza").waitFor({ state: "hidden" });

    await organiser.send({ type: "clock", round: 1, action: "start" });
    await clock.advance(40 * 60_000 + 1000);
    await allShow("Ten minutes left in round 1.");
    await clock.advance(10 * 60_000);
    await allShow("Time in round 1.");
    expect(await wall.evaluate("notes")).toBe(15);
    expect(pages.flatMap(({ faults }) => faults)).toEqual([]);
  });

  test("a table with its sound on chimes once at ten minutes, and once at time", async () => {
    const { hall, open, organiser, table } = await aHall(NAMES.slice(0, 2), { clock: new TestClock() });
    await hall.startRound();
    await organiser.send({ type: "clock", round: 1, action: "start" });
    const page = await open(PHONE, "/table/1", table(1));
    await page.clock.install();
    await page.reload();
    await page.evaluate(() => {
      window.notes = 0;
      OscillatorNode.prototype.start = () => window.notes++;
      OscillatorNode.prototype.stop = () => {};
    });
    for (const name of ["Menu", "Sound"]) await playerAt(page, "a").tap(name);
    await expect.poll(() => page.evaluate("notes")).toBeGreaterThan(0);

    for (const [minutes, words] of [
      [9.5, "Ten minutes left"],
      [0, "Time in round 1."],
    ] as const) {
      await page.clock.runFor(2000);
      await page.evaluate("notes = 0");
      await organiser.send({ type: "set-clock", round: 1, minutes });
      await page.getByText(words).waitFor();
      await page.clock.runFor(2000);
      expect(await page.evaluate("notes")).toBe(3);
    }
  });

  test("steps through the prizes from a phone", async () => {
    const { hall, open, organiser } = await aHall(["Mulder", "Scully"]);
    await organiser.send({ type: "settings", rounds: 1 });
    await hall.played("1,Mulder,Scully,2,1,0,9,4,,");
    const [wall, phone] = [await open(FULL_HD, "/wall"), await open(PHONE, "/prizes", organiser)];
    for (const title of ["The prizes", "Undefeated", "Second place", "First place"]) {
      await phone.locator("#step-on").click();
      await wall.locator(".prize", { hasText: title }).waitFor();
      await phone.getByText(`On the wall: ${title}`).waitFor();
    }
    expect(await wall.locator("#champions .name").allTextContents()).toEqual(["Mulder"]);
    expect(await usabilityFaults(phone)).toEqual([]);

    await phone.getByRole("button", { name: "End the ceremony" }).click();
    await wall.getByText("Final standings").waitFor();
  });
});
