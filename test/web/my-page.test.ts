import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PHOTO_LIMITS } from "../../src/rules/phones/jpeg.ts";
import { CHROMIUM, launchBrowser, openPage, PHONE, usabilityFaults } from "../support/browser.ts";
import { hallOf } from "../support/hall.ts";
import { aJpeg, fromACamera, PHOTO_TOOLS, tagsOf } from "../support/photos.ts";
import { aService } from "../support/service.ts";

describe.skipIf(!CHROMIUM)("My page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  const tap = (page, name) => page.getByRole("button", { name }).click();

  async function open(...urls: string[]) {
    const page = await openPage(browser, PHONE, ...urls);
    page.on("dialog", (dialog) => dialog.accept());
    return page;
  }

  async function claimed(address: string, name: string) {
    const page = await open(`${address}/me`);
    await tap(page, `That's me: ${name}`);
    await page.locator("#agent").waitFor();
    return page;
  }

  test("takes two players from the door to a confirmed result, through a lost reply, and chimes for pairings", async () => {
    const service = await aService();
    const { organiser, address } = service;
    const hall = hallOf(service);
    await hall.register(["Scully"]);
    await organiser.send({ type: "registration", open: true });

    const mulder = await open();
    await mulder.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (...when) {
        window.notes = (window.notes ?? 0) + 1;
        start.apply(this, when);
      };
    });
    await mulder.goto(`${address()}/me`);
    expect(await usabilityFaults(mulder)).toEqual([]);
    await mulder.route("**/api/me", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await mulder.getByLabel("Your name, as").fill("Mulder");
    await tap(mulder, "Register");
    await tap(mulder, "Turn the chime on");
    await mulder.waitForFunction(() => window.notes > 0);
    const scully = await claimed(address(), "Scully");

    await mulder.evaluate(() => delete window.notes);
    await hall.startRound();
    await mulder.getByText("against Scully").waitFor();
    await mulder.waitForFunction(() => window.notes > 0);
    await tap(scully, "Call a judge");
    await mulder.getByText("A judge is called.").waitFor();
    await tap(mulder, "Withdraw the call");

    await mulder.getByText("Report the result").click();
    expect(await usabilityFaults(mulder)).toEqual([]);
    const own = mulder.getByRole("group", { name: "Mulder" });
    await own.getByRole("radio", { name: "2" }).check();
    await own.getByLabel("Secrets").fill("7");
    await mulder.getByRole("radiogroup", { name: "Drawn games" }).getByRole("radio", { name: "1" }).check();
    await tap(mulder, "Report");
    await scully.getByText("Mulder won 2–0, with 1 drawn game").waitFor();
    await mulder.getByText("Waiting for Scully").waitFor();
    await tap(scully, "Scully confirms");
    await mulder.getByText("You won 7 Secrets").waitFor();
    await tap(scully, "Drop from the event");
    await scully.getByText("You have dropped").waitFor();
    expect([...mulder.faults, ...scully.faults]).toEqual([]);
  });

  test("only checks a list, shows what would be sent, and says when handing in is final", async () => {
    const service = await aService();
    const hall = hallOf(service);
    await hall.register(["Mulder", "Scully"]);
    const page = await claimed(service.address(), "Mulder");
    const [list, handIn] = [page.getByLabel("Paste the list"), page.getByRole("button", { name: "Hand in this list" })];
    const entries = async () => (await service.judge.json("/api/decks"))[0].entries;
    await page.getByText("Hand in a list").click();
    await list.fill("59 Swamp");
    await tap(page, "Check the list");
    await page.getByRole("listitem").getByText("59 Swamp").waitFor();
    await page.locator("#list-form").getByText("You can replace it until").waitFor();
    await list.fill("60 Swamp");
    expect([await handIn.isVisible(), await entries()]).toEqual([false, []]);

    await tap(page, "Check the list");
    await handIn.waitFor();
    await hall.startRound();
    await page.locator("#list-form").getByText("This is final").waitFor();
    expect(await usabilityFaults(page)).toEqual([]);
    await handIn.click();
    await page.getByText("Your list is final now").waitFor();
    expect(await entries()).toEqual([{ count: 60, name: "Swamp", zone: "main" }]);
  });

  test("asks a second Chris for more, and leaves the name in sight", async () => {
    const service = await aService();
    await hallOf(service).register(["Chris"]);
    await service.organiser.send({ type: "registration", open: true });
    const page = await open(`${service.address()}/me`);
    const field = page.getByLabel("Your name, as");
    await field.fill("chris");
    await tap(page, "Register");
    const message = await page.getByText("add an initial or a nickname").boundingBox();

    expect(message.y + message.height).toBeLessThanOrEqual((await field.boundingBox()).y);
  });

  test("lets a phone in at a judge's tap, and is left at once when its name is moved, even at its table", async () => {
    const service = await aService();
    const hall = hallOf(service);
    await hall.register(["Mulder", "Scully"]);
    await hall.startRound();
    const desk = await open(service.organiser.joinUrl, `${service.address()}/phones`);
    const old = await open(`${service.address()}/me`);
    await tap(old, "That's me: Mulder");
    await tap(desk, `Allow: Mulder, ${await old.locator("#asking .stamp").textContent()}`);
    await old.getByRole("link", { name: "Open my match" }).click();
    await old.getByRole("button", { name: "Add 3" }).first().waitFor();
    await tap(desk, "Move to a new phone: Mulder");
    await old.getByText("This match has left").waitFor();
    await desk.getByText("Show the code").click();
    expect(await usabilityFaults(desk)).toEqual([]);
    const fresh = await open(await desk.getByText("/me/move/").innerText());
    await tap(fresh, "Yes, use this phone");
    await fresh.getByText("against Scully").waitFor();
    await desk.getByText("1 of 2 on a phone").waitFor();
  });

  test.skipIf(!PHOTO_TOOLS)(
    "sends a camera's photo upright, small and with no place, for others to vote on",
    async () => {
      const service = await aService();
      const hall = hallOf(service);
      await hall.register(["Mulder", "Scully"]);
      const mulder = await claimed(service.address(), "Mulder");
      const scully = await claimed(service.address(), "Scully");
      const choose = (buffer) =>
        mulder.getByLabel("Hand in a photo").setInputFiles({ name: "deck.jpg", mimeType: "image/jpeg", buffer });
      await choose(Buffer.from("not a picture"));
      await mulder.getByText("cannot open that file").waitFor();
      const taken = fromACamera(aJpeg(2400, 1800, 1, "-quality", "95"), "-Orientation#=6");
      expect(taken.length).toBeGreaterThan(2 ** 20);
      await hall.startRound();
      await choose(aJpeg());
      await mulder.locator("#photo-picker").getByText("This is final").waitFor();
      await tap(mulder, "Cancel");
      await choose(taken);
      await mulder.locator("#chosen-photo canvas").waitFor();
      expect(await usabilityFaults(mulder)).toEqual([]);
      expect(service.event.state.phones.photos.size).toBe(0);
      await tap(mulder, "Hand in this photo");
      await tap(mulder, "Share it");
      await mulder.getByText("✓ Shared").waitFor();
      const kept = await (
        await mulder.request.get(await mulder.locator(".preview").evaluate((link) => link.href))
      ).body();
      expect(kept.length).toBeLessThanOrEqual(PHOTO_LIMITS.photo.kilobytes * 1000);
      expect(tagsOf(kept)).toMatchObject({ "File:ImageWidth": 1200, "File:ImageHeight": 1600 });
      expect(Object.keys(tagsOf(kept)).filter((tag) => tag.includes("GPS"))).toEqual([]);

      await service.organiser.send({ type: "gallery", stage: "voting" });
      await scully.getByRole("link", { name: "Vote for the spiciest deck" }).click();
      await tap(scully, "Vote: Mulder");
      await scully.getByText("✓ Your vote").waitFor();
      await scully.waitForFunction(() => document.querySelector(".preview img").naturalHeight > 0);
      expect(await usabilityFaults(scully)).toEqual([]);
      expect([...mulder.faults, ...scully.faults]).toEqual([]);
    },
  );
});
