/** One path of a drawing. Both SVG and a canvas can paint it. */
export interface Shape {
  readonly path: string;
  readonly fill: string;
}

export function discAt(x: number, y: number, across: number, down = across): string {
  return `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;
}

/** A flying saucer, 100 units wide and 40 high, around its middle. */
export const SAUCER: readonly Shape[] = [
  { path: discAt(0, 9, 22, 8), fill: "#e8ffd9" },
  { path: discAt(0, 0, 50, 12), fill: "#8c7a52" },
  { path: discAt(0, -3, 48, 9), fill: "#f5ecd7" },
  { path: "M-19 -6c0-22 38-22 38 0q-19 6-38 0z", fill: "#a4ec8a" },
  { path: [-36, -19, 0, 19, 36].map((x) => discAt(x, 8.6 - (x * x) / 420, 2)).join(""), fill: "#ffc857" },
];

/** The night behind the saucer on a poster of 120 by 160 units: stars, the beam and a line of firs. */
export const NIGHT: readonly Shape[] = [
  { path: "M0 0h120v160H0z", fill: "#12261c" },
  {
    path: [12, 29, 47, 66, 84, 101, 110, 8, 20, 106]
      .map((x, at) => discAt(x, 6 + ((at * at * 7 + x) % 90), 0.8))
      .join(""),
    fill: "#f5ecd7",
  },
  { path: "M44 42h32l30 118H14z", fill: "#a4ec8a" },
  {
    path: "M0 160v-26l6-20 7 22 6-13 7 20 7-10 6 13 8-7 7 8 8-9 7 9 8-8 6 5 8-14 6 11 8-24 6 17 5-11 4 9v28z",
    fill: "#08110c",
  },
];
