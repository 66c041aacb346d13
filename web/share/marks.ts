// A picture is a list of marks. The service lays them out, and paint.browser.ts paints them with the phone's own fonts.

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A colour is any CSS colour, or the name of one in base.css, such as `manila`. */
interface Inked {
  readonly fill: string;
  /** The mark's own origin, scale and turn in degrees. */
  readonly at?: readonly [x: number, y: number, scale: number, turn: number];
}

/** It wraps, and shrinks from `size` until it fits its box. Nothing of it is painted outside the box. */
export interface TextMark extends Inked, Box {
  readonly text: string;
  readonly size: number;
  readonly align?: "center" | "right";
}

export type Mark =
  | TextMark
  /** An SVG path, filled even-odd. */
  | (Inked & { readonly path: string })
  /** The address of a photo, which is fitted inside the box. */
  | (Box & Pick<Inked, "at"> & { readonly photo: string });

export interface Keepsake {
  readonly file: string;
  /** For those who cannot see it. */
  readonly says: string;
  readonly width: number;
  readonly height: number;
  readonly marks: readonly Mark[];
}
