import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { jsx } from "hono/jsx";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pick, seededRandom } from "../../src/common/random.ts";
import { Changes } from "../../src/event/changes.ts";
import { feedOf } from "../../src/http/feed.tsx";
import { Streams } from "../../src/http/streams.ts";
import { FilledLater } from "../../web/parts/redrawing.tsx";
import { spared } from "../../web/parts/remembered.ts";
import { randomStep } from "../rules/game/random-steps.ts";
import { CHROMIUM, launchBrowser, openPage, TABLET } from "../support/browser.ts";
import { TestClock } from "../support/clock.ts";
import { aService } from "../support/service.ts";
import { seat } from "../support/table.ts";

const CHANGE = new Set(["seating"]);
const List = spared(({ text }) => jsx("ul", { id: "list" }, text));
const list = (text) => jsx(List, { text });
const drawer = (inside) => jsx(FilledLater, { id: "drawer" }, inside);

/** A feed of whatever was last given to `show`. */
function aFeed(page) {
  const feed = feedOf("page", { topics: ["seating"], draw: () => page }, () => []);
  return {
    feed,
    show(next) {
      page = next;
      return feed.draw(CHANGE);
    },
  };
}

test("an element is sent once, then as a stand-in, and a page that has not changed is not sent at all", () => {
  const { show } = aFeed();
  expect(show(["One", list("Pogs")])).toContain('One<ul id="list">Pogs</ul>');
  expect(show(["One", list("Pogs")])).toBe("");
  expect(show(["Two", list("Pogs")])).toContain('Two<ul id="list" data-same></ul>');
  expect(show(["Two", list("$& Cards")])).toContain('Two<ul id="list">$&amp; Cards</ul>');
});

test("an element that moves into a drawer or out of it is sent again", () => {
  const { feed, show } = aFeed();
  show([list("Pogs"), drawer("Empty")]);
  feed.drawHidden();
  show([drawer(list("Pogs"))]);
  expect(feed.drawHidden()).toContain("Pogs");
  expect(show([list("Pogs"), drawer("Empty")])).toContain("Pogs");
});

test("a drawer is filled again only if it changed, or if it was away meanwhile", () => {
  const { feed, show } = aFeed();
  expect(show(["One", drawer("Inside")])).not.toContain("Inside");
  expect(feed.drawHidden()).toContain("Inside");
  show(["Two", drawer("Inside")]);
  expect(feed.drawHidden()).toBe("");
  show("Three");
  show(["Four", drawer("Inside")]);
  expect(feed.drawHidden()).toContain("Inside");
});

test("every page gets what is in sight before any gets its drawers", async () => {
  const fail = (error) => expect.unreachable(String(error));
  const changes = new Changes(fail);
  const streams = new Streams(changes, new TestClock(), fail);
  const out = new PassThrough();
  for (const key of ["one", "two"]) {
    const { feed } = aFeed([`Stage ${key}`, drawer(`Drawer ${key}`)]);
    streams.open({ ...feed, key }, "", { out });
  }
  changes.announce("seating");
  for (let turn = 0; turn < 3; turn++) await nextTurn();

  expect(String(out.read()).match(/(Stage|Drawer) \w+/g)).toEqual([
    "Stage one",
    "Stage two",
    "Drawer one",
    "Drawer two",
  ]);
});

/** Every element of the live part, closed drawers included, without what the page's scripts add. */
function outlineOfPage() {
  const added = ["data-htmx-powered", "aria-disabled"];
  return [...document.querySelectorAll("#live *:not(.running)")].map((one) => [
    one.tagName,
    ...[...one.attributes]
      .filter(({ name }) => !added.includes(name))
      .map(({ name, value }) => `${name}=${value.trim()}`)
      .sort(),
    [...one.childNodes].map((node) => node.nodeValue ?? "").join(""),
  ]);
}

describe.skipIf(!CHROMIUM)("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test("a table screen that follows random play stays the same as a fresh one, in every drawer", async () => {
    const service = await aService({ clock: new TestClock() });
    const table = await seat(service, 1);
    const page = await openPage(browser, TABLET, service.judge.joinUrl, `${service.address()}/table/1`);
    // It follows no stream, because a second viewer would make the service send everything again.
    const fresh = await openPage(browser, TABLET, service.judge.joinUrl);
    await fresh.route(/\?live/, (route) => route.abort());
    const random = seededRandom(1);
    const play = () => ({ type: "play", step: randomStep(random), flips: pick(random, [undefined, 1, ["alien"]]) });
    const others = [
      { type: "flips", faceUp: ["damage-3", "alien"] },
      { type: "undo" },
      { type: "call-judge" },
      { type: "close-call" },
      { type: "bank" },
    ];
    let probes = 0;

    for (let look = 0; look < 25; look++) {
      for (let taps = 0; taps < 8; taps++) await table.judge.attempt(random() < 0.7 ? play() : pick(random, others));
      await fresh.goto(`${service.address()}/table/1`);
      await expect.poll(() => page.evaluate(outlineOfPage)).toEqual(await fresh.evaluate(outlineOfPage));
      if ((await table.view()).probe) probes++;
    }
    expect(probes).toBeGreaterThan(5);
    expect(probes).toBeLessThan(25);
    expect(page.faults).toEqual([]);
  });
});
