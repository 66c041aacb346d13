import { seededRandom } from "../../src/common/random.ts";
import { judgeFilm } from "../../src/rules/sensing/camera/judge.ts";
import { Watcher } from "../../src/rules/sensing/camera/watcher.ts";
import { DEFAULT_LINE_MM as LINE } from "../../src/rules/sensing/reading.ts";
import { LOW_THROWS_CAUGHT, SIMULATED_ACCURACY } from "../../src/rules/sensing/trial.ts";
import { filmIdle, filmThrow } from "../../src/simulator/film/film.ts";
import { randomSet, SKINS } from "../../src/simulator/film/set.ts";
import { randomPlan } from "../../src/simulator/throws/simulate.ts";
import { percentile, report } from "./report.ts";

// The constants were chosen on seeds under 10,000.
const FIRST_SEED = { nominal: 100_000, harsh: 200_000 };
/** The rigs' mix of throws, and empty hands. Each is filmed in a room of its own. */
const MIX = { thrown: 130, gentle: 35, dropped: 35, slanted: 8, reach: 40 };
const TARGETS = {
  nominal: {
    right: { atLeast: 60 },
    wrong: { atMost: 1 },
    high: { atLeast: 88 },
    caught: { atLeast: 40 },
    empty: { atMost: 3 },
  },
  harsh: { right: { atLeast: 45 }, wrong: { atMost: 2 } },
};
const TONES = Object.keys(SKINS);

function processorMs(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}

function filmAndJudge(conditions, family, seed) {
  const random = seededRandom(seed);
  const tone = TONES[seed % TONES.length];
  const set = randomSet(conditions, random, { skin: SKINS[tone] });
  const plan = randomPlan(family, random);
  const film = filmThrow(set, plan, random, { beforeMs: 800 });
  const watcher = new Watcher();
  let filmed = null;
  for (const frame of film.frames(() => watcher.region)) filmed ??= watcher.see(frame);
  filmed ??= watcher.finish();
  if (!filmed) return { ...plan, tone };
  const { result, ms } = processorMs(() => judgeFilm(filmed.evidence, plan.stackTopMm, LINE));
  const late = filmed.replay.frames.some((frame) => filmed.impactMs + frame.ms >= film.impactMs);
  return { ...plan, ...result, tone, late, replayed: filmed.replay.frames.length > 0, judgingMs: ms };
}

function score(conditions) {
  let seed = FIRST_SEED[conditions];
  const all = Object.entries(MIX).flatMap(([family, count]) =>
    Array.from({ length: count }, () => filmAndJudge(conditions, family, seed++)),
  );
  const of = (...families) => all.filter(({ family }) => families.includes(family));
  const real = of("thrown", "gentle", "dropped");
  const low = real.filter(({ releaseMm }) => releaseMm < LINE);
  const called = (above, under) => (each) => each.verdict === (each.releaseMm >= LINE ? above : under);
  const [right, wrong] = [called("legal", "low"), called("low", "legal")];
  const targets = TARGETS[conditions];
  const figure = (label, throws, test, target) => {
    const share = (100 * throws.filter(test).length) / throws.length;
    report(label, share, `% of ${throws.length}`, target);
    return share;
  };

  console.log(`\nSimulated film at 30 frames a second, ${conditions}`);
  const shown = SIMULATED_ACCURACY.camera[conditions];
  const off = [
    figure("Right", real, right, targets.right) - shown.right,
    figure("Wrong", real, wrong, targets.wrong) - shown.wrong,
  ];
  figure(
    "Released at 250 mm or more, called legal",
    real.filter(({ releaseMm }) => releaseMm >= 250),
    right,
    targets.high,
  );
  const caught = figure("Low throws caught", low, right, targets.caught);
  figure(
    "Those from 100 to 140 mm",
    low.filter(({ releaseMm }) => releaseMm >= 100 && releaseMm <= 140),
    right,
  );
  if (conditions === "nominal") off.push(caught - LOW_THROWS_CAUGHT.camera);
  figure("Empty hands taken for a throw", of("reach"), ({ tracked }) => tracked, targets.empty);
  figure("Slams noticed", real, ({ tracked }) => tracked);
  figure("Slanted, called legal", of("slanted"), ({ verdict }) => verdict === "legal");
  figure("Throws with a replay", real, ({ replayed }) => replayed);
  figure("Replays that reach the impact", real, ({ late }) => late, { atMost: 0 });
  for (const tone of TONES) {
    const throws = real.filter((each) => each.tone === tone);
    figure(`Skin ${tone}, right`, throws, right);
    figure(`Skin ${tone}, wrong`, throws, wrong);
  }
  report("The figures that the pages show, off by", Math.max(...off.map(Math.abs)), "points", { atMost: 0.5 });
  report(
    "Judging a throw, p99 of processor time",
    percentile(
      real.flatMap(({ judgingMs }) => judgingMs ?? []),
      0.99,
    ),
    "ms",
  );
}

function watchIdleTable() {
  const random = seededRandom(1);
  const frames = [...filmIdle(randomSet("nominal", random), { stackTopMm: 16, ms: 1000 }, random).frames()];
  const watcher = new Watcher();
  const seconds = 30;
  const { ms } = processorMs(() => {
    for (let at = 0; at < 30 * seconds; at++) watcher.see({ ...frames[at % frames.length], ms: (1000 * at) / 30 });
  });
  if (watcher.aim !== "ready") throw new Error(`The idle camera is ${watcher.aim}.`);
  report("Watching an idle table, without fetching the frames", ms / seconds / 10, "% of a core", { atMost: 15 });
}

// By itself, `tsx test/bench/film.bench.ts harsh` scores only those conditions.
const [only] = process.argv.slice(2);
for (const conditions of only ? [only] : Object.keys(TARGETS)) score(conditions);
watchIdleTable();
