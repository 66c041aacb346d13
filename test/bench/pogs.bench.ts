import { type Random, seededRandom, shuffled } from "../../src/common/random.ts";
import { DEFAULT_CATALOGUE as catalogue, UNIDENTIFIED } from "../../src/rules/game/catalogue.ts";
import { confirmedFlips, faceUpPogs, flipsOf, shownFlips } from "../../src/rules/sensing/pogs/flips.ts";
import { Registry } from "../../src/rules/sensing/pogs/registry.ts";
import { NO_READS, withSweep } from "../../src/rules/sensing/pogs/settling.ts";
import { noisySweep, placedTags, scatter, slidOn, taggedSet } from "../../src/simulator/pogs.ts";
import { report } from "./report.ts";

const PROBES = 10_000;
const FLIP_CHANCE = 0.35;
const WRONG_SIDE = 0.0005;
const NOISE = { missed: 1 / 17, doubled: 0.05, flicker: 0.25 };
/** Three seconds. */
const SWEEPS = 10;
/** As many as there are tiles. */
const HANDFUL = 8;

/** A stack of 1 to 9 is struck and read where it fell; then the players slide the pogs onto the tiles. */
function probe(random: Random, set, registry: Registry, gain: number, rig) {
  const stack = 1 + Math.floor(random() * 9);
  const pogs = shuffled(random, set).slice(0, stack);
  const landed = scatter(
    random,
    pogs.map((pog) => ({ pog, faceUp: random() < FLIP_CHANCE })),
    WRONG_SIDE,
  );
  let reads = { ...NO_READS, ...rig };
  const readAsUp = new Set();
  const read = (lying) => {
    const tags = placedTags(lying, gain);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      reads = withSweep(reads, noisySweep(random, tags, NOISE), registry, null);
      for (const { pog, side } of reads.pogs.values()) if (side === "up") readAsUp.add(pog);
    }
  };
  const truth = String(landed.flatMap(({ pog, faceUp }) => (faceUp ? [pog.mystery] : [])).sort());
  const table = { registry, catalogue, sets: { a: "A", b: null }, seenLeaving: [] };
  const flips = () => flipsOf(reads, { game: "", seat: "a", stack, gone: [] }, table);
  const isRight = () => String(flips().faceUp) === truth;

  read(landed);
  const rightAsFallen = isRight();
  for (let from = 0; from < stack; from += HANDFUL) read(slidOn(random, landed.slice(from, from + HANDFUL)));
  if (!rig.untuned) rig.tooStrong = reads.tooStrong;
  const hidden = landed.filter(({ faceUp }) => !faceUp);
  // The players tap the count that they see on the mat.
  const shown = [...shownFlips(flips()), ...confirmedFlips(flips(), Array(stack - hidden.length).fill(UNIDENTIFIED))];
  const named = shown.some((id) => id !== UNIDENTIFIED) ? faceUpPogs(reads, "A") : [];
  const misread = hidden.filter(({ pog }) => readAsUp.has(pog));
  return {
    rightAsFallen: Number(rightAsFallen),
    right: Number(isRight()),
    faceDown: hidden.length,
    injected: hidden.filter(({ shielding }) => shielding < 1).length,
    misreadInjected: misread.filter(({ shielding }) => shielding < 1).length,
    namedInjected: hidden.filter(({ pog, shielding }) => shielding < 1 && named.includes(pog)).length,
    namedBeyond: misread.filter(({ shielding }) => shielding >= 1).length,
  };
}

for (const [label, gain] of [
  ["Tuned readers", 1],
  ["Readers at 8x, which calibration would turn down", 8 / 3],
] as const) {
  const random = seededRandom(Number(process.env.SEED ?? 1013));
  const set = taggedSet("A", catalogue, random);
  const registry = new Registry(set);
  const rig = { tooStrong: false, untuned: gain !== 1 };
  const results = Array.from({ length: PROBES }, () => probe(random, set, registry, gain, rig));
  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  console.log(`${label}: ${PROBES} simulated Probes, ${total("faceDown")} face-down pogs`);
  report("  Needed no correction, as the pogs fell", (100 * total("rightAsFallen")) / PROBES, "%");
  report("  Needed no correction, once slid onto the readers", (100 * total("right")) / PROBES, "%");
  const injected = total("injected");
  report(`  Counted as face up, of ${injected} made to answer on the wrong side`, total("misreadInjected"), "pogs");
  report("  Named, of those", total("namedInjected"), "pogs", { atMost: Math.ceil(injected / 10) - 1 });
  report("  Other face-down pogs read as face up at any moment", total("namedBeyond"), "pogs", { atMost: 0 });
}
