import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, FrameLocator, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../src/common/random.ts";
import { DEFAULT_CATALOGUE } from "../../src/rules/game/catalogue.ts";
import { PracticeTable } from "../../web/learn/practice.ts";
import { numbered } from "../rules/tournament/a-tournament.ts";
import { CHROMIUM, launchBrowser, openPage, PHONE, usabilityFaults } from "../support/browser.ts";
import { hallOf } from "../support/hall.ts";
import { pagesIn } from "../support/pdf.ts";
import { aJpeg, PHOTO_TOOLS } from "../support/photos.ts";
import { scratchDir } from "../support/scratch.ts";
import { aService } from "../support/service.ts";

const TITLES = [
  "Field and Dossier",
  "Believe",
  "A legal throw",
  "Exposed Mysteries",
  "Espionage",
  "Secrets",
  "Full Investigation",
];
const EVERY_FORM = ["/learn", "/rules", "/wall?learn", "/learn/lesson.html"];

/** The words of a page's first lesson, without its pictures and whatever follows the scenes. */
const wordsOf = (html: string) =>
  /<ol class="scenes">(.*?)(<li class="memo|<\/ol>)/s
    .exec(html)[1]
    .replace(/<svg class="picture".*?<div class="words">/gs, " ")
    .replace(/<\/?b>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ");

test("anyone gets the seven scenes, in about 300 words", async () => {
  const { guest } = await aService();
  const words = wordsOf(await guest.text("/learn"));

  expect(words).toMatch(new RegExp(TITLES.join(".*")));
  expect(words.split(" ").length).toBeLessThan(340);
});

test("Espionage says who goes first and what it reaches, whichever cards the event has", async () => {
  const { guest, organiser } = await aService();
  await organiser.send({ type: "remove-card", card: "mulder" });

  expect(wordsOf(await guest.text("/learn"))).toMatch(/Face-up pogs stay in reach.*active player goes first/);
});

test.each(EVERY_FORM)("%s teaches this event's own settings, cards and Mysteries", async (path) => {
  const { guest, organiser } = await aService();
  await organiser.send({ type: "settings", lineMm: 152.4, rounds: 5 });
  await organiser.send({ type: "remove-card", card: "mulder" });
  await organiser.send({ type: "set-card", name: "Alex Krycek", shortName: "<Krycek>", espionage: "Betray someone." });
  await organiser.send({ type: "set-mystery", name: "Black <Oil>", count: 2 });
  const words = wordsOf(await guest.text(path));

  expect(words).toMatch(/32 pogs.*6 inches.*Black &lt;Oil&gt;.*&lt;Krycek&gt; Betray someone.*5 rounds/);
  expect(words).not.toMatch(/Mulder|inside a Probe|15 cm/);
});

test("My page offers the lesson until round 1's clock starts, and the wall loops it until the pairings are up", async () => {
  const service = await aService();
  const { guest, organiser } = service;
  const hall = hallOf(service);
  const shown = async () => [
    (await guest.text("/me")).includes('href="/learn"'),
    (await guest.text("/wall?learn")).includes("lesson-loop"),
  ];
  await hall.register(numbered(4));
  await hall.preview();
  expect(await shown()).toEqual([true, true]);
  expect(await guest.text("/wall")).not.toContain("lesson-loop");

  await hall.startRound();
  expect(await shown()).toEqual([true, false]);
  await organiser.send({ type: "clock", round: 1, action: "start" });
  expect(await shown()).toEqual([false, false]);
});

test("in a hall that starts no clock, the first result ends the offer", async () => {
  const service = await aService();
  const hall = hallOf(service);
  await hall.register(numbered(5));
  await hall.startRound();
  expect(await service.guest.text("/me")).toContain('href="/learn"');

  hall.bank(hall.open()[0].id, { winner: "a", secrets: 1, fullInvestigation: false });
  expect(await service.guest.text("/me")).not.toContain('href="/learn"');
});

test.skipIf(!PHOTO_TOOLS)("the saved file holds uploaded art, and names no address of it", async () => {
  const { guest, organiser } = await aService();
  const form = new FormData();
  for (const size of ["photo", "preview"]) form.set(size, new Blob([aJpeg(80, 60)]));
  const { art } = await (await organiser.post("/api/catalogue/mysteries/alien/art", form)).json();
  const file = await guest.text("/learn/lesson.html");

  expect(await guest.text("/learn")).toContain(art);
  expect([file.includes('<image href="data:image/jpeg'), file.includes(art)]).toEqual([true, false]);
});

test("a practice slam turns up at least one pog, and never more than the stack", () => {
  const practice = new PracticeTable(DEFAULT_CATALOGUE, seededRandom(1));
  for (let stack = 1; stack <= 30; stack++) {
    const { length } = practice.slam(stack);
    expect([length >= 1, length <= stack]).toEqual([true, true]);
  }
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  /** Does only what the coach says, and returns the count that it gave. */
  async function practise(page: Page, screen: Page | FrameLocator) {
    const coach = screen.locator("#coach");
    async function tap(name: string | RegExp) {
      await page.waitForTimeout(400);
      await screen.getByRole("button", { name, exact: true }).click();
    }
    await coach.getByText("Add 3").waitFor();
    await tap(/^Add 3/);
    await coach.getByText("Probe").waitFor();
    await tap(/^Probe/);
    await tap("Slam!");
    await coach.getByText("landed face up").waitFor();
    const count = await coach.locator("p b").innerText();
    await tap(count);
    await coach.getByText(new RegExp(`${count} Secrets if you win`)).waitFor();
    await tap("End game");
    await tap("Rookie won");
    await coach.getByText(`you would win ${count} Secrets`).waitFor();
  }

  test("the lesson ends with a Probe on the table screen, which sends and stores nothing", async () => {
    const { guest, tables } = await aService();
    const entries = tables.desk.entries;
    const page = await openPage(browser, PHONE, `${guest.address}/learn`);
    expect(await usabilityFaults(page)).toEqual([]);
    await page.getByRole("link", { name: "Practise a Probe" }).click();
    await page.locator("#half-a").waitFor();
    const asked = [];
    page.on("request", (request) => request.url().includes("/static/") || asked.push(request.url()));

    await practise(page, page);
    await page.waitForTimeout(400);
    await page.getByRole("button", { name: "Menu" }).click();
    await page.waitForTimeout(400);
    await page.getByRole("button", { name: "Sound" }).click();
    expect(await page.getByText("Film our slams").count()).toBe(0);

    expect(await page.context().storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
    expect([asked, tables.desk.entries, page.faults]).toEqual([[], entries, []]);
  });

  test("the saved file asks for nothing else, and its practice works", async () => {
    const { guest } = await aService();
    const file = join(scratchDir(), "how-to-play.html");
    writeFileSync(file, await guest.text("/learn/lesson.html"));
    const page = await openPage(browser, PHONE);
    const asked = [];
    page.on("request", (request) => request.url().startsWith("data:") || asked.push(request.url()));
    await page.goto(pathToFileURL(file).href);

    await page.locator("iframe").scrollIntoViewIfNeeded();
    await practise(page, page.frameLocator("iframe"));
    expect([asked, page.faults]).toEqual([[pathToFileURL(file).href], []]);
    expect(pagesIn(await page.pdf({ format: "Letter" }))).toBe(1);
  });

  test.each([
    ["the usual cards", 0, ""],
    ["many short cards", 14, "Win."],
    ["long cards", 3, "Many Wide Words ".repeat(24)],
  ])("it prints on one sheet of A4 or Letter, with %s", async (_, more, espionage) => {
    const { guest, organiser } = await aService();
    if (more > 0)
      for (const { id } of DEFAULT_CATALOGUE.cards.slice(2)) await organiser.send({ type: "remove-card", card: id });
    for (let at = 0; at < more; at++) {
      await organiser.send({ type: "set-card", name: `Agent ${at}`, shortName: `Agent ${at}`, espionage });
      await organiser.send({
        type: "set-mystery",
        name: espionage.length > 9 ? `The Wide Mystery ${at}` : `Oil ${at}`,
        count: 1,
      });
    }
    const page = await openPage(browser, PHONE, `${guest.address}/learn`);

    for (const format of ["A4", "Letter"]) expect(pagesIn(await page.pdf({ format })), format).toBe(1);
    await page.emulateMedia({ media: "print" });
    const clipped = await page.$$eval(
      ".scene",
      (all) => all.filter((one) => one.scrollHeight > one.clientHeight + 1).length,
    );
    expect(clipped).toBe(0);
  });

  test("the wall shows each scene whole, in turn, and starts again", async () => {
    const { guest } = await aService();
    const page = await openPage(browser, { width: 1024, height: 768 });
    await page.clock.install();
    await page.goto(`${guest.address}/wall?learn`);
    await page.clock.pauseAt(Date.now() + 5000);
    const inSight = () =>
      page.$$eval(".scene", (scenes) =>
        scenes
          .filter((scene) => {
            const { left, right } = scene.getBoundingClientRect();
            return left >= 0 && right <= innerWidth && scene.scrollHeight <= scene.clientHeight;
          })
          .map((scene) => scene.querySelector("h2").textContent),
      );
    const seen = [];
    for (let turn = 0; turn < 8; turn++) {
      seen.push(...(await inSight()));
      await page.clock.fastForward(60_000);
    }

    expect([new Set(seen), seen[7]]).toEqual([new Set(TITLES), seen[0]]);
  });
});
