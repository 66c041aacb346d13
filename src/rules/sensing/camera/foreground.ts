import { brightnessOf, quantileOf, type SceneChange } from "./background.ts";
import type { Point } from "./frame.ts";
import { BEHIND, CELL_MM, CELLS, cellX, cellY, GRID_COLUMNS, type Grid, NEIGHBOURS, STACK_ZONE_MM } from "./grid.ts";

/** Against white paper, skin of every tone has nearly one hue: an orange, this many radians from red. */
const SKIN_HUE = { usual: 0.38, anyone: 0.45, oneHand: 0.24 };
/** Darker than any shadow, as a share of the paper's brightness. */
const DARK = 0.48;
/** In cells of 16 mm². A pog's face is 84. */
const AREA = { speck: 4, hand: 120 };
/** The slammer falls within this of the stack's centre, and the fingers that let it go are little further. */
const COLUMN_MM = { stack: 36, hand: 64 };
/** The bottom of the stack, which neither the slammer nor the hand hides before the impact. */
const BASE_MM = 8;
/** Wider than a finger, and narrower than a slammer. */
const FINGER_MM = 28;
/** No finger is longer, and no arm is lower than this above the mat where it leaves the board. */
const REACH_MM = 84;

/** What a frame shows in front of the empty scene. Positions are in millimetres, right of the stack and above the mat. */
export interface Foreground {
  /** The hand's lowest point. */
  readonly tip: Point | null;
  readonly hand: Uint8Array;
  readonly slammer: { readonly x: number; readonly lowMm: number; readonly highMm: number } | null;
  /** From the leftmost loose cell to the rightmost. */
  readonly spreadMm: number;
  /** Something large that is not skin reaches in, such as a glove. */
  readonly covered: boolean;
  /** Counts of changed cells. Loose ones are not the hand's, and free ones touch nothing that reaches in. */
  readonly count: Readonly<
    Record<"aboveStack" | "atStack" | "atBase" | "looseAtStack" | "looseBeside" | "loose" | "free", number>
  >;
}

interface Skin {
  readonly hue: number;
  readonly spread: number;
  /** The size of its tint, and its brightness, where it is not blurred. */
  readonly tint: number;
  readonly brightness: number;
}

export function findForeground(grid: Grid, change: SceneChange): Foreground {
  const changed = grid.cells.filter((cell) => change.changed[cell]);
  const atRim = (cell: number): boolean => NEIGHBOURS.some((step) => grid.behind[cell + step] === BEHIND.room);
  const onBoard = (cell: number): boolean => grid.behind[cell] !== BEHIND.mat;
  const reachesIn = (blob: readonly number[]): boolean =>
    blob.length >= AREA.speck && blob.some((cell) => atRim(cell) && cellY(cell) > REACH_MM);
  const blobs = blobsOf(changed).filter((blob) => blob.length >= AREA.speck);
  const body = blobs.filter(reachesIn).flat();

  const skin = skinOf(body.filter(onBoard), change);
  const skinLike = (cell: number): boolean => hasHue(cell, skin, change);
  const solid = changed.filter((cell) => skinLike(cell) && isSolid(cell, skin, change, onBoard(cell)));
  const skinBlobs = blobsOf(solid);
  const arms = skinBlobs.filter((blob) => reachesIn(blob) && isHandShaped(blob, grid));
  const armsLowMm = Math.min(...arms.map((arm) => extentOf(arm).lowMm));
  // A highlight or a ring can cut a finger off from its hand.
  const handCells = skinBlobs
    .filter(
      (blob) => arms.includes(blob) || (isFingerShaped(blob) && extentOf(blob).highMm > armsLowMm + FINGER_MM / 2),
    )
    .flat();
  const hand = maskOf(handCells);
  const tip = lowestOf(handCells.filter((cell) => Math.abs(cellX(cell)) < COLUMN_MM.hand));

  // A blurred or badly lit finger can seem cut off from its hand, so skin counts as loose only well clear of one.
  const attached = maskOf(blobs.filter((blob) => blob.some(atRim)).flat());
  const clear = (cell: number): boolean =>
    !attached[cell] && (!tip || (tip.y > grid.bottomMm + 2 * CELL_MM && cellY(cell) < tip.y - FINGER_MM));
  const pieces = blobsOf(blobs.flat().filter((cell) => !skinLike(cell) || clear(cell)));
  const loose = pieces.filter((piece) => piece.length >= AREA.speck);
  const falling = loose
    .map((piece) => piece.filter(onBoard))
    .filter((piece) => piece.length >= AREA.speck && isSlammer(piece, tip, skinLike))
    .sort((a, b) => b.length - a.length);

  const atStack = (cell: number): boolean => Math.abs(cellX(cell)) < COLUMN_MM.stack && cellY(cell) < STACK_ZONE_MM;
  // Against the mat, the tips of fingers that leave the board's bottom edge can take any colour.
  const handIsDown = tip !== null && tip.y < grid.bottomMm + 3 * CELL_MM;
  const underHand = (cell: number): boolean =>
    handIsDown && !onBoard(cell) && Math.abs(cellX(cell)) < 1.3 * COLUMN_MM.stack;
  const [all, looseCells] = [blobs.flat(), loose.flat()];
  return {
    tip,
    hand,
    slammer: falling[0] ? extentOf(falling[0]) : null,
    spreadMm: spanOf(looseCells),
    covered: body.length > 2 * AREA.hand && handCells.length < 0.1 * body.length,
    count: {
      aboveStack: all.filter((cell) => cellY(cell) > STACK_ZONE_MM && grid.behind[cell] === BEHIND.paper).length,
      atStack: all.filter(atStack).length,
      atBase: all.filter((cell) => atStack(cell) && cellY(cell) < BASE_MM).length,
      looseAtStack: looseCells.filter(atStack).length,
      looseBeside: looseCells.filter((cell) => cellY(cell) < STACK_ZONE_MM && !atStack(cell)).length,
      loose: looseCells.length,
      free: looseCells.filter((cell) => !attached[cell] && !underHand(cell)).length,
    },
  };
}

/** This hand's own colour, if enough of it shows. */
function skinOf(body: readonly number[], change: SceneChange): Skin {
  const { tints, shade } = change;
  const anyone = { hue: SKIN_HUE.usual, spread: SKIN_HUE.anyone, tint: 0, brightness: 0 };
  const cells = body.filter((cell) => hasHue(cell, anyone, change));
  const tint = quantileOf(cells, (cell) => alongHue(cell, anyone, tints), 0.7);
  const brightness = quantileOf(cells, (cell) => Math.min(shade[cell] ?? 1, brightnessOf(change.colours, cell)), 0.5);
  const hue = quantileOf(cells, (cell) => Math.atan2(tints[2 * cell + 1] ?? 0, tints[2 * cell] ?? 0), 0.5);
  if (cells.length >= AREA.hand) return { hue, spread: SKIN_HUE.oneHand, tint, brightness };
  return { hue: SKIN_HUE.usual, spread: (SKIN_HUE.anyone + SKIN_HUE.oneHand) / 2, tint, brightness };
}

function alongHue(cell: number, { hue }: Skin, tints: Float32Array): number {
  return (tints[2 * cell] ?? 0) * Math.cos(hue) + (tints[2 * cell + 1] ?? 0) * Math.sin(hue);
}

/** Blur and shadow mix skin with grey, which leaves its hue alone. */
function hasHue(cell: number, skin: Skin, { tints, least }: SceneChange): boolean {
  const along = alongHue(cell, skin, tints);
  const across = (tints[2 * cell + 1] ?? 0) * Math.cos(skin.hue) - (tints[2 * cell] ?? 0) * Math.sin(skin.hue);
  return along > -least / 2 && Math.abs(across) < Math.hypot(skin.spread * along, 0.8 * least);
}

/** The hand filled this cell for about half the exposure or more. Pale skin shows by its tint, and dark by its darkness. */
function isSolid(cell: number, skin: Skin, { tints, shade, colours, least }: SceneChange, onBoard: boolean): boolean {
  const along = alongHue(cell, skin, tints);
  if (!onBoard) {
    const brightness = brightnessOf(colours, cell);
    return along > skin.tint / 2 && Math.abs(brightness - skin.brightness) < 0.35 * skin.brightness + least / 2;
  }
  const dark = skin.brightness < DARK && (shade[cell] ?? 1) < DARK;
  return dark || along > Math.max(0.45 * skin.tint, least / 2);
}

/** Fingers that hang from the top edge, or a whole hand. A slammer or a pog of the colour of skin is neither. */
function isHandShaped(blob: readonly number[], { topMm }: Grid): boolean {
  const { lowMm, highMm } = extentOf(blob);
  const whole = blob.length >= AREA.hand && spanOf(blob) > 2 * FINGER_MM;
  return whole || (highMm > topMm - FINGER_MM / 2 && highMm - lowMm < REACH_MM);
}

function isFingerShaped(blob: readonly number[]): boolean {
  const { lowMm, highMm } = extentOf(blob);
  return highMm - lowMm > FINGER_MM && widthOf(blob) > 2 * CELL_MM && widthOf(blob) < 0.8 * FINGER_MM;
}

function spanOf(cells: readonly number[]): number {
  const across = cells.map(cellX);
  return across.length > 0 ? Math.max(...across) - Math.min(...across) : 0;
}

/** The mean width, in millimetres. */
function widthOf(cells: readonly number[]): number {
  const { lowMm, highMm } = extentOf(cells);
  return (cells.length * CELL_MM ** 2) / (highMm - lowMm);
}

function isSlammer(piece: readonly number[], tip: Point | null, skinLike: (cell: number) => boolean): boolean {
  const { lowMm } = extentOf(piece);
  const widthMm = widthOf(piece);
  const finger = piece.filter(skinLike).length > piece.length / 2 && widthMm < 0.75 * FINGER_MM;
  return !finger && widthMm < 2 * FINGER_MM && (!tip || lowMm < tip.y + FINGER_MM / 2);
}

function extentOf(cells: readonly number[]): NonNullable<Foreground["slammer"]> {
  const heights = cells.map(cellY);
  const x = cells.reduce((sum, cell) => sum + cellX(cell), 0) / cells.length;
  return { x, lowMm: Math.min(...heights) - CELL_MM / 2, highMm: Math.max(...heights) + CELL_MM / 2 };
}

/** The second lowest cell, since one alone may be noise. */
function lowestOf(cells: readonly number[]): Point | null {
  const cell = [...cells].sort((a, b) => a - b)[1];
  return cell === undefined ? null : { x: cellX(cell), y: cellY(cell) - CELL_MM / 2 };
}

function maskOf(cells: readonly number[]): Uint8Array {
  const mask = new Uint8Array(CELLS);
  for (const cell of cells) mask[cell] = 1;
  return mask;
}

const AROUND = [...NEIGHBOURS, ...[-1, 1].flatMap((step) => [step - GRID_COLUMNS, step + GRID_COLUMNS])];

/** Groups the cells that touch. */
function blobsOf(cells: readonly number[]): number[][] {
  const left = maskOf(cells);
  const blobs: number[][] = [];
  for (const first of cells) {
    if (!left[first]) continue;
    left[first] = 0;
    const blob = [first];
    for (const cell of blob) {
      for (const step of AROUND) {
        if (!left[cell + step]) continue;
        left[cell + step] = 0;
        blob.push(cell + step);
      }
    }
    blobs.push(blob);
  }
  return blobs;
}
