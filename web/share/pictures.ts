// Lays out the two pictures to share, in pixels.
import { range } from "../../src/common/range.ts";
import { counted } from "../../src/common/words.ts";
import type { CaseFileView, Letterhead, PodiumView } from "../../src/views/keepsakes.ts";
import { figureText } from "../../src/views/standings.ts";
import { discAt, NIGHT, SAUCER, type Shape } from "../parts/saucer.ts";
import type { Keepsake, Mark, TextMark } from "./marks.ts";

type Frame = readonly [x: number, y: number, width: number, height: number];

const WIDTH = 1080;
const STAMP_INK = "#a11d12";
const FADED = "#5c4a26";
const ROW = 58;

function text(
  words: string,
  [x, y, width, height]: Frame,
  size: number,
  fill: string,
  align?: TextMark["align"],
): Mark {
  return { text: words, x, y, width, height, size, fill, align };
}

function outline([x, y, width, height]: Frame): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

function block(frame: Frame, fill: string): Mark {
  return { path: outline(frame), fill };
}

function moved(marks: readonly (Mark | Shape)[], x: number, y: number, scale = 1, turn = 0): Mark[] {
  return marks.map((mark) => ({ ...mark, at: [x, y, scale, turn] }));
}

/** Around its middle. */
function stamp({ final }: Letterhead, fill: string): Mark[] {
  const borders = [0, 6, 11, 14].map((inset) => outline([inset - 120, inset - 68, 240 - 2 * inset, 136 - 2 * inset]));
  return [
    { path: borders.join(""), fill },
    text(final ? "CASE CLOSED" : "NOT FINAL", [-92, -56, 184, 112], 47, fill, "center"),
  ];
}

function heading(view: Letterhead): Mark[] {
  return [
    text(view.event, [50, 28, 980, 100], 66, "ink", "center"),
    text(view.occasion, [50, 126, 980, 52], 34, "amber", "center"),
  ];
}

/** A manila folder down to `bottom`, with its title on the tab. */
function folder(title: string, top: number, bottom: number): Mark[] {
  return [
    { path: `M30 ${top}h600l50 64h350q20 0 20 20V${bottom}H30z`, fill: "manila" },
    text(title.toUpperCase(), [60, top + 8, 560, 58], 38, "typed"),
  ];
}

/** Where each place's step stands: its left edge, its width and its top. */
const STEPS: Readonly<Record<number, readonly [x: number, width: number, top: number]>> = {
  1: [320, 440, 610],
  2: [30, 280, 650],
  3: [770, 280, 676],
};
const FLOOR = 790;

function step({ place, finishers }: PodiumView["steps"][number]): Mark[] {
  const [x, width, top] = STEPS[place] ?? [0, 0, 0];
  const first = place === 1;
  const [size, tall] = first ? [84, 250] : [48, 170];
  const names =
    finishers.length > 3
      ? [`${finishers.length} players`]
      : finishers.map(({ name }, at) => (at > 0 ? `& ${name}` : name));
  const deck = finishers.length === 1 && finishers[0]?.deck;
  const [each, foot] = [(deck ? tall - 50 : tall) / names.length, top - 10];
  const across = (y: number, height: number): Frame => [x + 10, y, width - 20, height];
  return [
    ...names.map((name, at) =>
      text(name, across(foot - tall + at * each, each), Math.min(size, 0.8 * each), "ink", "center"),
    ),
    ...(deck ? [text(deck, across(foot - 54, 54), first ? 36 : 32, first ? "green" : "muted", "center")] : []),
    block([x, top, width, FLOOR - top], first ? "amber" : "muted"),
    text(String(place), across(top + 4, FLOOR - top - 54), first ? 124 : 60, "typed", "center"),
    text(counted(finishers[0]?.secrets ?? 0, "Secret"), across(FLOOR - 58, 50), first ? 44 : 36, "typed", "center"),
  ];
}

function row({ rank, shared, house, name, deck, secrets }: PodiumView["rows"][number], y: number): Mark[] {
  const aside = house ? "House player, no prize" : deck;
  return [
    block([60, y, 960, 1], "edge"),
    text(`${shared ? "=" : ""}${rank}`, [54, y, 76, ROW], 36, FADED, "right"),
    text(name, [154, y, aside ? 430 : 740, ROW], 40, "typed"),
    ...(aside ? [text(aside, [600, y, 310, ROW], 30, FADED)] : []),
    text(figureText("secrets", secrets), [920, y, 96, ROW], 40, STAMP_INK, "right"),
  ];
}

export function podiumPicture(view: PodiumView): Keepsake {
  const { steps, rows } = view;
  const list = FLOOR + 150;
  const end = list + ROW * rows.length;
  const height = end + 100;
  return {
    file: "standings.png",
    says: `The podium and the standings of ${view.event}. The same follows as text.`,
    width: WIDTH,
    height,
    marks: [
      block([0, 0, WIDTH, height], "ground"),
      ...heading(view),
      { path: "M465 300h150l145 310H320z", fill: "#a4ec8a30" },
      { path: "M495 300h90l85 310H410z", fill: "#a4ec8a20" },
      ...moved(SAUCER, 540, 270, 3.4),
      ...steps.flatMap(step),
      ...moved(stamp(view, "red"), 905, 290, 1, 9),
      ...folder(view.heading, FLOOR + 30, height - 30),
      text("SECRETS", [816, list - 44, 200, 42], 26, FADED, "right"),
      ...rows.flatMap((one, at) => row(one, list + at * ROW)),
      block([60, end, 960, 3], "typed"),
      text(view.extent, [60, end + 8, 960, 54], 32, "typed", "center"),
    ],
  };
}

function field(label: string, y: number): Mark[] {
  return [block([70, y, 940, 2], FADED), text(label.toUpperCase(), [70, y + 10, 940, 46], 30, FADED)];
}

/** The stack that was struck, with the flipped pogs first. They are all alike: none stands for a Mystery. */
function stackOfPogs({ flipped, stack }: CaseFileView["slam"], y: number): Mark[] {
  const pitch = Math.min(62, 940 / stack);
  return range(0, stack).map((at) => {
    const disc = (radius: number): string => discAt(70 + pitch * (at + 0.5), y, radius * pitch);
    return at < flipped ? { path: disc(0.44), fill: STAMP_INK } : { path: disc(0.44) + disc(0.38), fill: FADED };
  });
}

/** `photo` is the address of the deck's photo. */
export function caseFilePicture(view: CaseFileView, photo: string | null): Keepsake {
  const { name, place, secrets, record, slam, deck } = view;
  const figures = [
    place,
    { value: figureText("secrets", secrets), label: secrets === 1 ? "Secret" : "Secrets" },
    record,
  ];
  const deckTop = slam.stack > 0 ? 1150 : 1080;
  const height = deckTop + (photo ? 850 : 210);
  const said = figures.map(({ value, label }) => `${label}: ${value}.`).join(" ");
  return {
    file: "case-file.png",
    says: `The case file of ${name}. ${said} Best slam: ${slam.words}. Deck: ${deck ?? "not named"}.`,
    width: WIDTH,
    height,
    marks: [
      block([0, 0, WIDTH, height], "ground"),
      ...heading(view),
      ...folder("Case file", 200, height - 30),
      ...moved([block([-6, -6, 132, 172], "#fffaf0"), ...NIGHT], 80, 310, 1.8, -3),
      ...moved(SAUCER, 191, 365, 1.8, -3),
      text("SPECIAL AGENT", [360, 296, 400, 46], 30, FADED),
      text(name, [360, 340, 650, 178], 110, "typed"),
      text(view.heading, [360, 550, 390, 60], 30, FADED),
      ...moved(stamp(view, STAMP_INK), 900, 590, 0.85, -8),
      ...figures.flatMap(({ value, label }, at) => [
        text(value, [70 + 320 * at, 660, 300, 140], 124, at === 0 ? STAMP_INK : "typed", "center"),
        text(label.toUpperCase(), [70 + 320 * at, 794, 300, 72], 30, FADED, "center"),
      ]),
      ...field("Best slam", 880),
      text(slam.words, [70, 936, 940, 76], 60, "typed"),
      text(slam.detail, [70, 1010, 940, 48], 32, FADED),
      ...stackOfPogs(slam, 1098),
      ...field("Deck", deckTop),
      text(deck ?? "Not named", [70, deckTop + 56, 940, 84], 60, deck ? "typed" : FADED),
      ...(photo ? [{ photo, x: 70, y: deckTop + 156, width: 940, height: 630 }] : []),
    ],
  };
}
