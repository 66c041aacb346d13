import { rowOf } from "../rules/sensing/camera/replay.ts";
import type { StripLayout } from "../rules/sensing/filming.ts";
import type { MeasuredThrow } from "../rules/table/match-log.ts";

export interface ReplayFrameView {
  readonly hand: { readonly x: number; readonly y: number; readonly under: boolean } | null;
  readonly says: string;
}

/** A filmed throw, measured against the stack that it struck. Places are in a frame's pixels. */
export interface ReplayView {
  readonly width: number;
  readonly height: number;
  readonly lineMm: number;
  /** Null if the line is above the picture. */
  readonly lineY: number | null;
  readonly stackY: number;
  readonly frames: readonly ReplayFrameView[];
  /** The frame to open on: the one in which the hand is lowest, or else the last. */
  readonly first: number;
}

export function replayView(layout: StripLayout, { stackTopMm, lineMm }: MeasuredThrow): ReplayView {
  const { width, height, pxPerMm, frames } = layout;
  const stackY = rowOf(layout, stackTopMm);
  const lineY = stackY - lineMm * pxPerMm;
  const lowest = Math.max(...frames.map(({ hand }) => hand?.y ?? -Infinity));
  return {
    width,
    height,
    lineMm,
    lineY: lineY < 0 ? null : lineY,
    stackY,
    frames: frames.map(({ ms, hand }, index) => {
      const when = `Frame ${index + 1} of ${frames.length}, ${Math.round(-ms)} ms before the impact.`;
      if (!hand) return { hand, says: `${when} No hand was found in it.` };
      const over = Math.round((lineY - hand.y) / pxPerMm);
      const where = over === 0 ? "the line" : `${Math.abs(over)} mm ${over > 0 ? "above" : "under"} the line`;
      return { hand: { ...hand, under: over < 0 }, says: `${when} The hand reaches down to ${where}.` };
    }),
    first: frames.findLastIndex(({ hand }) => (hand?.y ?? -Infinity) === lowest),
  };
}
