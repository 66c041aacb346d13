import { expect, onTestFinished, test } from "vitest";
import { CHROMIUM, DESKTOP, launchBrowser, openPage, PHONE, scan, usabilityFaults } from "../support/browser.ts";
import { aPublicService, PUBLIC_URL } from "../support/service.ts";

test.skipIf(!CHROMIUM)("an event runs from the invitation to the prizes on codes that screens show", async () => {
  const { guest, organiser, invitation, event } = await aPublicService();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const local = (url: string) => url.replace(PUBLIC_URL, guest.address);
  const codeOn = async (page) => {
    const code = page.locator(".qr").last();
    await code.scrollIntoViewIfNeeded();
    await code.evaluate((image) => image.decode?.());
    return local((await scan(page)).text);
  };
  const tap = (page, name) => page.getByRole("button", { name }).click();
  const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
  await organiser.send({ type: "settings", rounds: 1, places: 2, date: "2027-03-14", place: "The basement" });
  await organiser.send({ type: "registration", open: true });

  async function signedUp(name: string) {
    const page = await openPage(browser, PHONE, invitation.joinUrl);
    await page.getByLabel("Your name, as").fill(name);
    await tap(page, "Sign up");
    await page.getByText("On the night, scan the code on the wall").waitFor();
    return page;
  }
  const [mulder, scully] = [await signedUp("Mulder"), await signedUp("Scully")];
  const spare = await openPage(browser, PHONE, invitation.joinUrl);
  await spare.getByText("The event is full").waitFor();
  expect(await usabilityFaults(spare)).toEqual([]);
  // The lesson's pictures move, which slows every other page.
  await spare.close();

  const desk = await openPage(browser, DESKTOP, organiser.joinUrl, `${guest.address}/wall`);
  await mulder.goto(await codeOn(desk));
  await tap(mulder, "I'm here");
  await mulder.getByText("You are registered").waitFor();
  await desk.goto(`${guest.address}/players`);
  await tap(desk, "Here: Scully");
  await scully.getByText("You are registered").waitFor();
  expect(await usabilityFaults(desk)).toEqual([]);

  await desk.goto(`${guest.address}/links`);
  await desk.getByLabel("Name").fill("Skinner");
  await tap(desk, "Make a link");
  await desk.locator("section", { hasText: "Skinner" }).getByText("Show the code").click();
  const judge = await openPage(browser, PHONE, await codeOn(desk));
  expect(new URL(judge.url()).pathname).toBe("/judge");
  await Promise.all([desk.close(), judge.close()]);

  await organiser.send({ type: "pair", round: 1 });
  await organiser.send({ type: "publish", round: 1, version: event.state.tournament.rounds[0].version });
  for (const page of [mulder, scully]) await follow(page, "Open my match");
  await tap(mulder, "Film our slams");
  await tap(scully, "Scully agrees");
  await tap(scully, "Choose the phone that films");
  const camera = await openPage(browser, PHONE, await codeOn(scully));
  expect(new URL(camera.url()).pathname).toMatch(/^\/camera\//);
  await camera.close();

  for (const page of [mulder, scully]) await page.goto(`${guest.address}/me`);
  await mulder.getByText("Report the result").click();
  await mulder.getByRole("group", { name: "Mulder" }).getByRole("radio", { name: "2" }).check();
  await mulder.getByRole("group", { name: "Mulder" }).getByLabel("Secrets").fill("7");
  await tap(mulder, "Report");
  await tap(scully, "Scully confirms");
  await mulder.getByText("The event is over").waitFor();
  expect(await organiser.text("/prizes")).toMatch(/Every result is in.*Mulder/);
  expect([mulder, scully, desk, judge].flatMap(({ faults }) => faults)).toEqual([]);
});
