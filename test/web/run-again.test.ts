import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { customise, formatOf, loseArt } from "../backups/a-format.ts";
import { CHROMIUM, launchBrowser, openPage, PHONE, usabilityFaults } from "../support/browser.ts";
import { hallOf } from "../support/hall.ts";
import { aService } from "../support/service.ts";

describe.skipIf(!CHROMIUM)("running it again, in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test("the next event is like the last one by default, with its place but not its date", async () => {
    const service = await aService();
    await customise(service);
    await hallOf(service).played("1,Mulder,Scully,2,0,0,3,0,,");
    const format = await formatOf(service);
    const page = await openPage(browser, PHONE, service.organiser.joinUrl, `${service.address()}/backups`);
    page.on("dialog", (dialog) => dialog.accept());

    await page.getByLabel("New event's name").fill("Spring");
    await page.getByLabel("Bring that event's players along").check();
    await service.organiser.post("/api/backups");
    await page.getByText("Event 1, on demand").waitFor();
    await page.getByText("Start a new event").click();
    await page.waitForURL("**/organiser");

    const { settings, ahead } = service.event.state.tournament;
    expect([settings, ahead.size]).toMatchObject([{ name: "Spring", date: null, place: "The basement" }, 2]);
    expect(await formatOf(service)).toEqual(format);
  });

  test("Settings downloads the format, or says on a page which picture is missing", async () => {
    const service = await aService();
    await customise(service);
    const page = await openPage(browser, PHONE, service.organiser.joinUrl, `${service.address()}/settings`);
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the format").click()]);
    expect(file.suggestedFilename()).toBe("format.json");

    loseArt(service);
    await page.getByText("Download the format").click();
    expect(await page.locator("main .notice", { hasText: "missing" }).textContent()).toContain("Dana Scully");
  });

  test("Settings imports a format after its preview, and then clears the cap and turns Circle back on", async () => {
    const [source, target] = [await aService(), await aService()];
    await customise(source);
    const file = await formatOf(source);
    const page = await openPage(browser, PHONE, target.organiser.joinUrl, `${target.address()}/settings`);
    const preview = async (text: string) => {
      const chosen = { name: "format.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
      await page.getByLabel("A format to import").setInputFiles(chosen);
      await page.getByText("See what it changes").click();
    };

    await preview('{ "truthtable": "format"');
    await page.getByText("The file is cut short").waitFor();
    await preview(JSON.stringify(file));
    await page.getByText("Alex Krycek is added.").waitFor();
    expect([await usabilityFaults(page), target.event.state.tournament.settings.rounds]).toEqual([[], 4]);
    await page.getByRole("button", { name: "Import the format" }).click();
    await page.getByText("The format is imported.").waitFor();
    expect([await formatOf(target), await page.textContent("#format-preview")]).toEqual([file, ""]);

    await expect.poll(() => page.getByLabel("Most players").inputValue()).toBe("24");
    await page.getByLabel("Most players").fill("");
    await page.getByLabel("Circle of Truth").check();
    await page.getByLabel("Date").fill("2027-03-14");
    await page.getByText("Save the settings").click();
    await page.getByText("The settings are saved.").waitFor();
    expect(target.event.state.tournament.settings).toMatchObject({ places: null, circle: true, date: "2027-03-14" });
  });
});
