import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../../src/common/random.ts";
import { evidenceSchema } from "../../../../src/rules/sensing/camera/evidence-schema.ts";
import { judgeFilm } from "../../../../src/rules/sensing/camera/judge.ts";
import { MAX_REPLAY_FRAMES, rowOf } from "../../../../src/rules/sensing/camera/replay.ts";
import { SKINS } from "../../../../src/simulator/film/set.ts";
import { handShape } from "../../../../src/simulator/throws/bodies.ts";
import { aFilm, aFilmOf, altered, anIdleFilm, aSet, STACK_MM, watch } from "./films.ts";

const HIGH = { releaseMm: 300, speedMps: 2 };
const LOW = { releaseMm: 80, speedMps: 0 };
const verdicts = (...films) => watch(...films).throws.map(({ evidence }) => judgeFilm(evidence, STACK_MM, 150).verdict);
const upright = (x, low, high, radius) => ({ from: [x, low + radius], to: [x, high - radius], radius });
const handAt = (z, colour) => ({
  parts: handShape("pinch", 0, seededRandom(1)).map(({ from, to, radius }) => ({
    from: [from[0], from[1] + z],
    to: [to[0], to[1] + z],
    radius,
  })),
  colour,
  place: "in the air",
});

describe("the aim", () => {
  test.each([
    ["ready", {}],
    ["ready", { width: 640, height: 480, distanceMm: 450, rollDeg: 4 }],
    ["too-dark", { light: 0.1 }],
    ["too-far", { distanceMm: 850, height: 1280 }],
    ["board-hidden", { aimedAt: [160, 130] }],
    ["badly-placed", { aimedAt: [0, 212] }],
  ])("is %s with %j", (aim, overrides) => {
    expect(watch(anIdleFilm(aSet(overrides), 300)).watcher.aim).toBe(aim);
  });

  test("a phone that is moved says so, aims again by itself, and reports no throw", () => {
    const moved = aSet({ asideMm: 25, aimedAt: [12, 120] });
    const { aims, throws } = watch(anIdleFilm(aSet(), 400), anIdleFilm(moved, 1600, 400));
    expect(aims).toEqual(["settling", "ready", "board-hidden", "phone-moved", "ready"]);
    expect(throws.length).toBe(0);
  });

  test("a box in front of the board hides it, until it is taken away", () => {
    const box = { parts: [upright(0, 0, 170, 30)], colour: [40, 60, 160], place: "on the mat" };
    const film = aFilmOf((ms) => [{ ...box, parts: ms > 0 && ms < 1800 ? box.parts : [] }], {
      beforeMs: 300,
      afterMs: 2400,
    });
    expect(watch(film).aims).toEqual(["settling", "ready", "board-hidden", "settling", "ready"]);
  });

  test("a hand that is there from the start is not learnt as part of the board", () => {
    const film = aFilmOf(() => [handAt(50, SKINS.pale)], { beforeMs: 300, afterMs: 0 });
    expect(watch(film).aims).toEqual(["board-hidden"]);
  });
});

describe("a slam", () => {
  test.each(Object.entries(SKINS))("by %s skin is measured alike in dim light, over a deep shadow", (_, skin) => {
    const set = aSet({ skin, light: 0.5, warmth: 0.3, noise: 4, flicker: 0.06, shadow: 0.4, shadowAtMm: [10, 90] });
    const [{ evidence }] = watch(aFilm({ releaseMm: 110, speedMps: 0, grip: "rim" }, set)).throws;
    expect(Math.abs(evidence.sightings.at(-1).handMm - STACK_MM - 110)).toBeLessThan(10);
    expect(judgeFilm(evidence, STACK_MM, 150).verdict).toBe("low");
  });

  test("is reported once, and so is the next, from the other side", () => {
    const first = aFilm(HIGH, aSet(), { afterMs: 1100 });
    expect(verdicts(first, aFilm(LOW, aSet({ arm: "right" }), { startMs: first.endMs }))).toEqual(["legal", "low"]);
  });

  test("survives 60 frames a second, dropped frames and an exposure that drifts", () => {
    const drifting = (frame) => {
      const gain = 1 - frame.ms / 3000;
      return Math.round(frame.ms * 0.06) % 5 === 3 ? null : { ...frame, data: frame.data.map((value) => value * gain) };
    };
    expect(verdicts(altered(aFilm(LOW, aSet({ fps: 60 })), drifting))).toEqual(["low"]);
  });

  test("has no reading if the film stalls during it, or the hand is in a glove", () => {
    expect(verdicts(altered(aFilm(HIGH), (frame) => (frame.ms > 600 && frame.ms < 750 ? null : frame)))).toEqual([
      "no-reading",
    ]);
    expect(verdicts(aFilm(LOW, aSet({ skin: [40, 90, 220], slammer: [200, 30, 160] })))).toEqual(["no-reading"]);
  });

  test("from one side is not called legal", () => {
    expect(verdicts(aFilm({ releaseMm: 260, speedMps: 2, tiltDeg: 40 }))).toEqual(["unclear"]);
  });
});

describe("no slam is reported for", () => {
  test("an empty hand that squares the stack", () => {
    expect(watch(aFilm({ ...LOW, family: "reach" }, aSet(), { beforeMs: 1000, afterMs: 900 })).throws.length).toBe(0);
  });

  test.each([1, 1.5, 2.5, 5])("a phone that is nudged by %d mm", (mm) => {
    const nudged = aSet({ asideMm: mm, aimedAt: [mm, 130 + mm], mat: [130, 110, 90] });
    expect(watch(anIdleFilm(aSet({ mat: nudged.mat }), 400), anIdleFilm(nudged, 300, 400)).throws.length).toBe(0);
  });

  test("a drink that slides past", () => {
    const drink = (ms) => [{ parts: [upright(0.6 * ms, -10, 120, 33)], colour: [180, 20, 40], place: "in the air" }];
    expect(watch(aFilmOf(drink, { beforeMs: 700, afterMs: 500 })).throws.length).toBe(0);
  });

  test("a hand that sets down more pogs", () => {
    const lift = (ms) => 0.5 * Math.max(0, Math.abs(ms - 150) - 150);
    const film = aFilmOf(
      (ms) => {
        const z = STACK_MM + (ms < 0 ? lift(ms) : 0);
        const pogs = {
          parts: [{ from: [-14, z + 6], to: [14, z + 6], radius: 6 }],
          colour: aSet().pogs,
          place: "in the air",
        };
        return [pogs, handAt(STACK_MM + lift(ms), SKINS.tan)];
      },
      { beforeMs: 700, afterMs: 800 },
    );
    expect(watch(film).throws.length).toBe(0);
  });

  test("people who walk behind the table", () => {
    expect(watch(anIdleFilm(aSet({ people: 3, flicker: 0.06 }), 1000))).toMatchObject({
      throws: [],
      aims: ["settling", "ready"],
    });
  });
});

describe("a replay", () => {
  test.each([HIGH, LOW, { releaseMm: 60, speedMps: 8 }])(
    "of %j ends before the impact, and starts within 0.6 s",
    (plan) => {
      const film = aFilm(plan);
      const [{ replay, impactMs, evidence }] = watch(film).throws;
      const times = replay.frames.map(({ ms }) => impactMs + ms - film.impactMs);
      expect(times.length).toBeGreaterThan(4);
      expect(times.length).toBeLessThanOrEqual(MAX_REPLAY_FRAMES);
      expect(times.filter((ms) => ms >= 0 || ms < -600)).toEqual([]);
      expect(evidenceSchema.parse(evidence)).toEqual(evidence);
    },
  );

  test.each([1.1, 1.4])(
    "shows no pog that left the stack unseen at %d m/s, when its landing is taken for the slam",
    (up) => {
      const disc = (x, z, colour) => ({ parts: [upright(x, z, z + 40, 20)], colour, place: "in the air" });
      const film = aFilmOf(
        (ms) => {
          const height = 70 + up * ms - (0.00981 * ms ** 2) / 2;
          if (ms < 0) return [disc(0, 70 - 3 * ms, aSet().slammer)];
          return [disc(10, Math.max(0, height), aSet().pogs)];
        },
        { beforeMs: 700, afterMs: 700 },
      );
      const [{ replay, impactMs }] = watch(film).throws;
      expect(replay.frames.map(({ ms }) => impactMs + ms - film.impactMs).filter((ms) => ms >= 0)).toEqual([]);
    },
  );

  test.each([
    ["one pog", [10], 0],
    ["one pog that then skids away", [10], 0.8],
    ["two pogs side by side", [-25, 25], 0],
  ])("is left out when %s, seen only while falling, may have come from an earlier impact", (_, places, skids) => {
    const [up, landsMs] = [2.2, 448];
    const film = aFilmOf(
      (ms) => {
        const z = Math.max(0, up * ms - (0.00981 * ms ** 2) / 2);
        const parts = places.map((x) => upright(x + skids * Math.max(0, ms - landsMs), z, z + 40, 20));
        return [{ parts: ms < landsMs / 2 ? [] : parts, colour: aSet().pogs, place: "in the air" }];
      },
      { beforeMs: 400, afterMs: 700 },
    );
    expect(watch(film).throws.map(({ replay }) => replay.frames.length)).toEqual([0]);
  });

  test("leaves out the last frame before the stack changed, unless it shows the slammer in the air", () => {
    const [{ replay }] = watch(aFilm(HIGH, aSet({ slammer: [238, 238, 238] }))).throws;
    expect(replay.frames.at(-1).ms).toBeLessThan(-60);
  });

  test("is straight and to scale, so the stack's top and the fingertips are where it says", () => {
    const [{ replay }] = watch(aFilm({ ...LOW, grip: "rim" }, aSet({ rollDeg: 4, asideMm: 30 }))).throws;
    const { width, data, hand } = replay.frames.at(-1);
    const colourAt = (x, y) => [...data.subarray(4 * (Math.round(y) * width + Math.round(x))).slice(0, 3)];
    const isPog = ([red, green]) => green > red + 80;
    const isSkin = ([red, , blue]) => red > blue + 70;
    expect([10, 30].map((mm) => isPog(colourAt(width / 2, rowOf(replay, mm))))).toEqual([true, false]);
    expect([-8, 8].map((down) => isSkin(colourAt(hand.x, hand.y + down)))).toEqual([true, false]);
  });
});
