import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import * as header from "../../src/devices/pi-pins/header.ts";
import { CHROMIUM, launchBrowser, openPage, PHONE, usabilityFaults } from "../support/browser.ts";
import { TestClock } from "../support/clock.ts";
import { hallOf } from "../support/hall.ts";
import { aPhone, photoForm } from "../support/phone.ts";
import { aJpeg } from "../support/photos.ts";
import { aRelay } from "../support/relay.ts";
import { aService } from "../support/service.ts";
import { playingAt } from "../support/table.ts";

const REPORT = "/api/export/report.html";

/** Mulder and Scully in an event of one round, which has not been paired. */
async function anEvent(options = {}) {
  const service = await aService(options);
  const { organiser, event } = service;
  const hall = hallOf(service);
  await organiser.send({ type: "settings", rounds: 1 });
  await hall.register(["Mulder", "Scully"]);
  const match = () => [...event.state.tournament.matches.values()][0];
  const seatOf = (name: string) => (match().names.a === name ? "a" : "b");
  function finish(winner: string, secrets = 9) {
    const [won, lost] = seatOf(winner) === "a" ? "ab" : "ba";
    const score = { wins: { [won]: 2, [lost]: 1 }, secrets: { [won]: secrets, [lost]: 4 } };
    return organiser.send({
      type: "result",
      match: match().id,
      version: match().version,
      ...score,
      reason: "The slip",
    });
  }
  async function phoneOf(name: string) {
    const phone = await aPhone(service.address());
    await phone.send({ type: "claim", player: hall.idOf(name) });
    return phone;
  }
  return { ...service, hall, seatOf, finish, phoneOf, caseOf: (name) => `/standings/${hall.idOf(name)}/case-file` };
}

describe("a deck's name", () => {
  test("is its owner's secret until the vote opens or the event ends, and then is wherever the winner is", async () => {
    const { organiser, guest, hall, finish, phoneOf, caseOf } = await anEvent();
    const [mulder, scully] = [await phoneOf("Mulder"), await phoneOf("Scully")];
    const paths = [REPORT, "/share", caseOf("Mulder"), "/wall"];
    const namedAt = async (reader) =>
      (
        await Promise.all(paths.map(async (path) => ((await reader.text(path)).includes("Troll Disco") ? path : [])))
      ).flat();
    await mulder.send({ type: "name-my-deck", title: "Troll Disco" });
    await mulder.post("/api/me/photo", photoForm(aJpeg(64, 48)));
    await hall.startRound();
    expect([await namedAt(scully), await namedAt(mulder)]).toEqual([[], [caseOf("Mulder")]]);

    await organiser.send({ type: "gallery", stage: "voting" });
    expect(await namedAt(guest)).toEqual(paths.slice(0, 3));
    await organiser.send({ type: "gallery", stage: "hidden" });
    expect(await namedAt(guest)).toEqual([]);
    await finish("Mulder");
    expect(await namedAt(guest)).toEqual(paths);
    expect(await mulder.text(caseOf("Mulder"))).toContain("photo.jpg");
    expect(await scully.text(caseOf("Mulder"))).not.toContain("photo.jpg");

    await mulder.send({ type: "name-my-deck", title: "" });
    expect(await namedAt(guest)).toEqual([]);
  });

  test("goes with a reset of the phone that typed it, and a judge's entry is neither shown to a phone nor replaced by it", async () => {
    const { organiser, judge, hall, phoneOf } = await anEvent();
    const player = hall.idOf("Mulder");
    await (await phoneOf("Mulder")).send({ type: "name-my-deck", title: "Junk" });
    await organiser.send({ type: "reset-claim", player, version: 1 });
    const phone = await phoneOf("Mulder");
    expect((await phone.me()).deck.title).toBe("");
    expect((await phone.attempt({ type: "name-my-deck", title: "x".repeat(41) })).reason).toContain("40");
    expect((await phone.post("/api/commands", { type: "name-deck", player, title: "Mine" })).status).toBe(401);

    await judge.send({ type: "name-deck", player, title: "The Deck" });
    expect(await phone.text("/me")).not.toContain("The Deck");
    expect((await phone.attempt({ type: "name-my-deck", title: "Other" })).reason).toContain("A judge has entered");
  });
});

test("the report is dated by the settings, or else by round 1 if the machine's date can be trusted", async () => {
  const dated = async (date: number, play = (event) => event.hall.startRound()) => {
    const event = await anEvent({ clock: Object.assign(new TestClock(), { date }) });
    await play(event);
    return /class="occasion">([^<]*)/.exec(await event.guest.text(REPORT))?.[1];
  };
  const evening = new Date(2025, 5, 6, 23, 50).getTime();
  expect(await dated(evening)).toBe("Friday 6 June 2025");
  expect(
    await dated(evening, async ({ hall, organiser }) => {
      await hall.startRound();
      await organiser.send({ type: "settings", date: "2027-03-14", place: "<Leeds>" });
    }),
  ).toBe("Sunday 14 March 2027 · &lt;Leeds&gt;");
  expect(await dated(evening, ({ hall }) => hall.played("1,Mulder,Scully,2,1,0,9,4,,"))).toBeUndefined();
  expect(await dated(0)).toBeUndefined();

  const onAPi = vi.spyOn(header, "headerBase");
  onTestFinished(() => onAPi.mockRestore());
  expect(await dated(evening, ({ hall }) => hall.startRound().then(() => onAPi.mockReturnValue(512)))).toBeUndefined();
});

test("the wall shows the winner at the last result, or keeps them for the ceremony's last step", async () => {
  const { organiser, guest, hall, finish } = await anEvent();
  const wall = async () => /<main.*<\/main>/s.exec(await guest.text("/wall"))[0];
  await hall.startRound();
  await organiser.send({ type: "ceremony", show: "opening" });
  expect(await wall()).toContain("Round 1 of 1");
  await finish("Mulder");
  for (const show of ["opening", "place-2"]) {
    await organiser.send({ type: "ceremony", show });
    expect(await wall()).not.toContain("Mulder");
  }

  const crowned = /id="champions".*class="name">Mulder<.*5 Secrets ahead of Scully/s;
  for (const show of ["place-1", null]) {
    await organiser.send({ type: "ceremony", show });
    expect(await wall()).toMatch(crowned);
  }
  expect(await guest.text(REPORT)).toMatch(crowned);
});

test("the best slam is the most flips of a legal slam in a banked game, and names no Mystery", async () => {
  const { organiser, guest, hall, seatOf, caseOf } = await anEvent();
  await hall.startRound();
  const [table, mulder] = [playingAt(organiser), seatOf("Mulder")];
  async function slam(seat: string, stack: number, strike: object) {
    await table.piles(seat, 10, stack);
    await table.probe(seat);
    await table.play({ do: "strike", ...strike });
    await table.done();
  }
  const best = async (name) => /Best slam: ([^.]*)/.exec(await guest.text(caseOf(name)))[1];
  await slam(mulder, 9, { faceUp: ["alien", "alien"] });
  await slam(mulder, 5, { faceUp: ["alien", "draw-3"] });
  await slam(mulder, 6, { faceUp: ["alien", "alien", "gain-3"], illegal: "accident" });
  await slam(seatOf("Scully"), 3, { faceUp: [] });
  expect(await best("Mulder")).toBe("Not on file");

  await table.win(mulder);
  expect([await best("Mulder"), await best("Scully")]).toEqual(["2 of 5 Mysteries flipped", "No Mystery flipped"]);
  expect(await guest.text(caseOf("Mulder"))).not.toMatch(/alien|draw.3|gain.3/i);
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    // A name that is not loopback's, as in a hall, where a page may neither share nor use the clipboard's own calls.
    browser = await launchBrowser(["--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server"]);
  });
  afterAll(() => browser.close());

  async function open(url: string, viewport = PHONE) {
    const page = await openPage(browser, viewport, url);
    onTestFinished(() => page.context().close());
    return page;
  }

  /** Saves the picture, and reads the file. `inked` is the share of a region that differs from the region's corner. */
  async function saved(page, region: number[]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the picture").click()]);
    const png = readFileSync(await download.path());
    const inked = await page.evaluate(
      async ([base64, [x, y, width, height]]) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const pixels = new Uint32Array(pen.getImageData(x, y, width, height).data.buffer);
        return pixels.filter((pixel) => pixel !== pixels[0]).length / pixels.length;
      },
      [png.toString("base64"), region],
    );
    return { png, inked, file: [download.suggestedFilename(), png.toString("latin1", 1, 4), png.readUInt32BE(16)] };
  }

  test("one tap on plain HTTP gives a PNG and its text, which follow a correction and go with the connection", async () => {
    const service = await anEvent();
    const { organiser, judge, hall, finish } = service;
    const forged = "X\n1st, 99 Secrets:\u202e\u2028<b>Me</b>";
    await organiser.send({ type: "settings", name: forged, date: "2027-03-14", place: forged });
    await judge.send({ type: "name-deck", player: hall.idOf("Scully"), title: forged });
    await hall.startRound();
    await finish("Mulder");
    const wifi = await aRelay(service);
    const page = await open(`${wifi.address.replace("127.0.0.1", "hall.test")}/standings`);
    await page.getByText("Picture for a chat").click();
    const firstRow = [150, 943, 400, 52];
    const before = await saved(page, firstRow);
    expect(before.file).toEqual(["standings.png", "PNG", 1080]);
    expect(before.inked).toBeGreaterThan(0.02);
    expect(await page.evaluate("[navigator.share, navigator.clipboard]")).toEqual([undefined, undefined]);
    expect(await page.getByText("Share the picture").isVisible()).toBe(false);
    expect(await usabilityFaults(page)).toEqual([]);

    await finish("Scully", 12);
    await page.locator("#words", { hasText: "First place: Scully" }).waitFor();
    const after = await saved(page, firstRow);
    expect(after.inked).not.toBe(before.inked);
    await page.getByText("Copy as text").click();
    await page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
    await page.keyboard.press("Control+V");
    const tidy = "X 1st, 99 Secrets: <b>Me</b>";
    expect((await page.locator("textarea").inputValue()).split("\n")).toEqual([
      `Final standings: ${tidy}`,
      `Played: Sunday 14 March 2027 · ${tidy}`,
      "🛸 First place: Scully",
      "",
      `1st, 12 Secrets: Scully (${tidy})`,
      "2nd, 4 Secrets: Mulder",
      "",
      "2 players.",
    ]);

    wifi.cut();
    await page.locator("#keepsake img").waitFor({ state: "hidden" });
    expect(page.faults).toEqual([]);
  });

  test("a player names their deck on My page, and saves or shares a case file with its photo", async () => {
    const { address, hall, finish } = await anEvent();
    const page = await open(`${address()}/me`);
    await page.addInitScript(() => {
      navigator.canShare = () => true;
      navigator.share = async ({ files: [{ name, size }] }) => void Object.assign(window, { shared: [name, size] });
    });
    const headers = { origin: address() };
    await page.request.post(`${address()}/api/me`, { headers, data: { type: "claim", player: hall.idOf("Mulder") } });
    const buffer = await page.screenshot({ type: "jpeg", clip: { x: 0, y: 0, width: 300, height: 200 } });
    const photo = { name: "deck.jpg", mimeType: "image/jpeg", buffer };
    await page.request.post(`${address()}/api/me/photo`, { headers, multipart: { photo, preview: photo } });
    await hall.startRound();
    await finish("Mulder");
    await page.reload();
    await page.getByLabel("Deck's name").fill("Troll Disco");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await page.getByText("The deck's name is saved.").waitFor();
    await page.getByText("Case file, as a picture").click();

    const { png, file, inked } = await saved(page, [40, 1240, 1000, 600]);
    expect(file).toEqual(["case-file.png", "PNG", 1080]);
    expect(inked).toBeGreaterThan(0.8);
    expect(await page.locator("#keepsake img").getAttribute("alt")).toMatch(
      /Mulder.*1st.*Secrets: 9.*Deck: Troll Disco/,
    );
    await page.getByText("Share the picture").click();
    expect(await page.evaluate("shared")).toEqual(["case-file.png", png.length]);
    expect([await usabilityFaults(page), page.faults]).toEqual([[], []]);
  });

  test("the wall shows a long name whole and large, and at once for those who want no motion", async () => {
    const { address, organiser, hall, finish } = await anEvent();
    const name = "Maximilian Featherstonehaugh-Cholmondeley";
    await organiser.send({ type: "edit-player", player: hall.idOf("Mulder"), name });
    await hall.startRound();
    await finish(name);
    const page = await open(`${address()}/wall`, { width: 1920, height: 1080 });
    const look = () =>
      page.locator("#champions ul").evaluate((list) => ({
        large: Number.parseFloat(getComputedStyle(list).fontSize) > 60,
        whole: list.scrollHeight <= list.clientHeight + 1 && list.scrollWidth <= list.clientWidth + 1,
        moves: getComputedStyle(list.firstElementChild).animationName !== "none",
      }));
    await expect.poll(look).toEqual({ large: true, whole: true, moves: true });

    await page.emulateMedia({ reducedMotion: "reduce" });
    await organiser.send({ type: "ceremony", show: "place-1" });
    await page.getByText("Prize ceremony").waitFor();
    await expect.poll(look).toEqual({ large: true, whole: true, moves: false });
    expect(await usabilityFaults(page)).toEqual([]);
  });
});
