import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_CATALOGUE as catalogue } from "../../../../src/rules/game/catalogue.ts";
import { flipsOf, ownerOf } from "../../../../src/rules/sensing/pogs/flips.ts";
import { Registry } from "../../../../src/rules/sensing/pogs/registry.ts";
import { LANDING_SWEEPS, NO_READS, withSweep } from "../../../../src/rules/sensing/pogs/settling.ts";
import { pogsOf, setsFor } from "../../../support/rig.ts";

const { a, b } = setsFor(1);
const oneTag = setsFor(2, "one-tag").a;
const registry = new Registry([...a, ...b, ...oneTag]);
const sets = { a: "1A", b: "1B" };
const [alien, damage, gain, otherAlien] = pogsOf(a, ["alien", "damage-3", "gain-3", "alien"]);
const up = (pog) => pog.backTag;
const down = (pog) => pog.faceTag;
const times = (count, ...tags) => Array(count).fill(tags);

function readsOf(sweeps, tray = null) {
  return sweeps.reduce((reads, tags) => withSweep(reads, new Map([[0, tags]]), registry, tray), NO_READS);
}

function flips(sweeps, { stack = 6, gone = [], seenLeaving = [], tray = null, set = "1A" } = {}) {
  const table = { registry, catalogue, sets: { ...sets, a: set }, seenLeaving };
  return flipsOf(readsOf(sweeps, tray), { game: "g", seat: "a", stack, gone }, table);
}

test("a pog counts once three sweeps agree, and not before", () => {
  expect(flips(times(2, up(alien)))).toMatchObject({ faceUp: [], unread: 1 });
  expect(flips(times(3, up(alien)))).toMatchObject({ faceUp: ["alien"], unread: 0, notSeen: 5 });
});

test("a doubled read counts once, and a pog that reads up and then down is unread and never named", () => {
  const resting = [up(damage), up(damage), ...pogsOf(a, ["draw-3", "mana-3", "swap-life"]).map(down)];
  const sweeps = [[up(gain)], [down(gain)], []].map((flicker) => [...resting, ...flicker]);
  expect(flips(sweeps)).toEqual({
    faceUp: ["damage-3"],
    countFirst: true,
    faceDown: 3,
    unread: 1,
    notSeen: 1,
    queries: [],
  });
});

test("a resting tag that drops every 17th read is never removed", () => {
  const sweeps = Array.from({ length: 60 }, (_, at) => (at % 17 === 16 ? [] : [up(alien), down(gain)]));
  for (let count = 3; count <= 60; count++) {
    expect(flips(sweeps.slice(0, count))).toMatchObject({ faceUp: ["alien"], faceDown: 1 });
  }
});

test("a face-down pog that falls silent is not Exposed", () => {
  expect(flips([...times(2, down(gain)), ...times(50)])).toMatchObject({ faceUp: [], faceDown: 0, unread: 1 });
});

test("500 reads of seven pogs count once each, and two of nine are not seen", () => {
  const tags = [up(alien), ...a.slice(0, 6).map(down)];
  expect(flips(times(500, ...tags), { stack: 9 })).toMatchObject({ faceUp: ["alien"], faceDown: 6, notSeen: 2 });
});

test("both tags answering is unread, even if the lower one is then missed", () => {
  expect(flips([...times(3, up(gain), down(gain)), ...times(20, up(gain))])).toMatchObject({ faceUp: [], unread: 1 });
});

test("once both tags of any pog keep answering, a face-down pog whose lower tag is missed seven times is not named", () => {
  const strong = times(2, up(damage), down(damage));
  expect(flips([...strong, ...times(7, up(gain))]).faceUp).toEqual([]);
  expect(flips([...strong, ...times(8, up(alien))]).faceUp).toEqual(["alien"]);
  expect(flips([strong[0], ...times(3, up(alien))]).faceUp).toEqual(["alien"]);
});

test("a pog that bounced face down for one sweep is named after six more", () => {
  expect(flips([[down(alien)], ...times(5, up(alien))]).faceUp).toEqual([]);
  expect(flips([[down(alien)], ...times(6, up(alien))]).faceUp).toEqual(["alien"]);
});

test("a pog turned over by hand is never named, and one stray read takes no flip away", () => {
  expect(flips([...times(3, down(gain)), ...times(30, up(gain))])).toMatchObject({ faceUp: [], unread: 1 });
  expect(flips([...times(3, up(alien)), [down(alien)]]).faceUp).toEqual(["alien"]);
});

test("unknown tags and pogs of another set are queried, with no name", () => {
  expect(flips(times(3, up(b[0]), down(b[1]), "E004010000000000"))).toMatchObject({
    faceUp: [],
    faceDown: 0,
    queries: ["Not counted: 2 pogs of another set.", "Not counted: 1 unknown tag."],
  });
});

test("an exiled pog is queried, while its twin counts", () => {
  expect(flips(times(3, up(alien), up(otherAlien)), { gone: ["alien"], seenLeaving: [alien] })).toMatchObject({
    faceUp: ["alien"],
    queries: ["Not counted: one pog, which was already Exposed, Resolved or Burned."],
  });
});

test("a pog whose Probe was undone counts again", () => {
  expect(flips(times(3, up(alien)), { seenLeaving: [alien] })).toMatchObject({ faceUp: ["alien"], queries: [] });
});

test("a fifth Alien from a set of four is queried, even after a restart", () => {
  const result = flips(times(3, up(alien)), { gone: Array(4).fill("alien") });
  expect([result.faceUp, result.queries.length]).toEqual([[], 1]);
});

test("more pogs than the stack held are all shown, with a query", () => {
  expect(flips(times(3, up(alien), up(gain)), { stack: 1 })).toMatchObject({
    faceUp: ["alien", "gain-3"],
    queries: ["The readers heard 2 pogs, but the stack held 1."],
  });
});

test("a one-tag pog counts only on the tray", () => {
  const sweeps = [...times(LANDING_SWEEPS), ...times(3, up(oneTag[0]))];
  expect(flips(sweeps, { set: "2A", tray: 0 }).faceUp).toEqual([oneTag[0].mystery]);
  for (const tray of [7, null]) expect(flips(sweeps, { set: "2A", tray })).toMatchObject({ faceUp: [], notSeen: 6 });
});

test("nothing shown depends on which one-tag pog fell on the tray, however it is heard afterwards", () => {
  const [brought, ...others] = oneTag;
  const pogs = fc.constantFrom(...others);
  fc.assert(
    fc.property(pogs, pogs, fc.nat(LANDING_SWEEPS - 1), fc.array(fc.boolean()), (one, other, rolling, heard) => {
      const shown = (pog) => {
        const later = [true, ...heard].map((answers) => (answers ? [up(pog)] : []));
        const sweeps = [...times(rolling), ...later, ...times(LANDING_SWEEPS), ...times(3, up(pog), up(brought))];
        return flips(sweeps, { set: "2A", tray: 0 });
      };
      expect(shown(one)).toEqual(shown(other));
      expect(shown(one)).toMatchObject({
        faceUp: [brought.mystery],
        queries: [expect.stringContaining("1 pog that lay")],
      });
    }),
  );
});

test("the set tells whose Probe it was, unless both sets lie there", () => {
  expect(ownerOf(readsOf(times(3, down(b[0]))), sets)).toBe("b");
  expect(ownerOf(readsOf(times(2, down(b[0]))), sets)).toBeNull();
  expect(ownerOf(readsOf(times(3, down(b[0]), up(alien))), sets)).toBeNull();
});

test("exchanging the face-down pogs for any others changes nothing that is shown", () => {
  const hidden = fc.shuffledSubarray(
    a.filter((pog) => pog !== alien),
    { minLength: 4, maxLength: 4 },
  );
  const heard = fc.array(fc.array(fc.constantFrom("down", "both", "none"), { minLength: 4, maxLength: 4 }));
  fc.assert(
    fc.property(hidden, hidden, heard, (one, other, script) => {
      const shown = (pogs) => {
        const tagsOf = (how, at) => ({ down: [down(pogs[at])], both: [down(pogs[at]), up(pogs[at])], none: [] })[how];
        const sweeps = script.map((sweep) => [up(alien), ...sweep.flatMap(tagsOf)]);
        return flips(sweeps, { gone: ["gain-3"], seenLeaving: [gain] });
      };
      expect(shown(one)).toEqual(shown(other));
      if (script.length >= 8) expect(shown(one).faceUp).toEqual(["alien"]);
    }),
  );
});
