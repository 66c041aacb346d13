import { BOARD, BOARD_MARKERS, cornersOf } from "./backboard.ts";
import type { Pixels, Point } from "./frame.ts";
import type { Marker } from "./markers.ts";

/**
 * A board that faces the camera cannot tell its field of view, so a phone's usual one is assumed, along the picture's
 * long side. Six degrees either way moves the line by about 3 mm, because the lens is near the line's height.
 */
const FIELD_OF_VIEW_DEG = 64;
const MIN_MARKERS = 3;
/** Markers that lie further than this from one flat board, as a share of their size, are not a board. */
const MAX_MISFIT = 0.08;

export type Vector = readonly [number, number, number];

/** Where the camera stands. Points on the board and over the stack are in millimetres: right of centre, and up. */
export interface Pose {
  /** Takes a point of the board to the picture, in homogeneous coordinates. */
  readonly rows: readonly [Vector, Vector, Vector];
  readonly lens: Point;
  /** From the lens to the stack. */
  readonly distanceMm: number;
}

type Pair = readonly [onBoard: Point, inPicture: Point];

/** Null unless the markers are those of one flat backboard. */
export function findPose(markers: readonly Marker[], { width, height }: Pixels): Pose | null {
  const focal = Math.max(width, height) / 2 / Math.tan((FIELD_OF_VIEW_DEG * Math.PI) / 360);
  const pairs = BOARD_MARKERS.flatMap((printed) => {
    // The next table's board may be in the picture too, but it is further away.
    const [seen] = markers.filter(({ id }) => id === printed.id).sort((a, b) => sideOf(b) - sideOf(a));
    const corners = cornersOf(printed).map(fromPrint);
    return (seen?.corners ?? []).map((corner, at): Pair => [corners[at] as Point, corner]);
  });
  if (pairs.length < 4 * MIN_MARKERS) return null;

  const rays = pairs.map(([on, { x, y }]): Pair => [on, { x: (x - width / 2) / focal, y: (y - height / 2) / focal }]);
  const [right, up, origin] = homography(rays);
  const normal = cross(right, up);
  const scale = Math.sqrt(Math.hypot(...normal));
  // The lens is opposite the point of the board whose ray runs along the board's normal.
  const depth = dot(normal, normal);
  const lens = { x: dot(cross(up, origin), normal) / depth, y: dot(cross(origin, right), normal) / depth };
  const row = (axis: 0 | 1 | 2, zoom: number, shift: number): Vector =>
    [right, up, origin].map((column) => zoom * column[axis] + shift * column[2]) as unknown as Vector;
  const pose: Pose = {
    rows: [row(0, focal, width / 2), row(1, focal, height / 2), row(2, 1, 0)],
    lens,
    distanceMm: Math.abs(dot(origin, normal)) / scale ** 3 - BOARD.behindMm,
  };
  const misfit = Math.hypot(...pairs.map(([on, seen]) => apart(boardPixel(pose, on), seen))) / Math.sqrt(pairs.length);
  return misfit < MAX_MISFIT * sideOf({ corners: pairs.map(([, seen]) => seen) }) ? pose : null;
}

/** From the printed sheet's coordinates, which run down from its top left. */
export function fromPrint({ x, y }: Point): Point {
  return { x: x - BOARD.widthMm / 2, y: BOARD.heightMm - y };
}

export function boardPixel({ rows }: Pose, { x, y }: Point): Point {
  const along = (row: Vector): number => row[0] * x + row[1] * y + row[2];
  return { x: along(rows[0]) / along(rows[2]), y: along(rows[1]) / along(rows[2]) };
}

/** The point of the board's plane that the lens sees behind a point over the stack. */
export function behind({ lens, distanceMm }: Pose, { x, y }: Point): Point {
  const spread = 1 + BOARD.behindMm / distanceMm;
  return { x: lens.x + (x - lens.x) * spread, y: lens.y + (y - lens.y) * spread };
}

/** The point over the stack that hides a point of the board. */
export function before({ lens, distanceMm }: Pose, { x, y }: Point): Point {
  const spread = 1 + BOARD.behindMm / distanceMm;
  return { x: lens.x + (x - lens.x) / spread, y: lens.y + (y - lens.y) / spread };
}

export function stackPixel(pose: Pose, point: Point): Point {
  return boardPixel(pose, behind(pose, point));
}

export function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function sideOf({ corners: [first, second] }: Pick<Marker, "corners">): number {
  return first && second ? apart(first, second) : 0;
}

/** The columns of the homography that fits the pairs best, by least squares. */
function homography(pairs: readonly Pair[]): [Vector, Vector, Vector] {
  const equations = pairs.flatMap(([{ x, y }, ray]) => [
    [x, y, 1, 0, 0, 0, -x * ray.x, -y * ray.x, ray.x],
    [0, 0, 0, x, y, 1, -x * ray.y, -y * ray.y, ray.y],
  ]);
  const product = (i: number, j: number): number => equations.reduce((sum, e) => sum + (e[i] ?? 0) * (e[j] ?? 0), 0);
  let rows = Array.from({ length: 8 }, (_, i) => Array.from({ length: 9 }, (_, j) => product(i, j)));
  // Normal equations are positive definite, so elimination needs no pivoting.
  for (let i = 0; i < 8; i++) {
    const pivot = (rows[i] ?? []).map((value, _, row) => value / (row[i] ?? 1));
    rows = rows.map((row, at) => (at === i ? pivot : row.map((value, j) => value - (row[i] ?? 0) * (pivot[j] ?? 0))));
  }
  const h = (at: number): number => rows[at]?.[8] ?? 1;
  const column = (at: number): Vector => [h(at), h(at + 3), h(at + 6)];
  return [column(0), column(1), column(2)];
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}
