import { z } from "zod";
import { flag, list, number, perSeat, text } from "./parts.ts";

// Strict, so that a field that is added to one of these and not here is an error, and is not lost in silence.
const trace = z.strictObject({
  levelsMm: list(number),
  lanesMm: list(number),
  scanUs: number,
  delaysUs: list(number).optional(),
  impactUs: number,
  endUs: number,
  edges: list(z.tuple([number, number, number]).readonly()),
  lostData: flag.optional(),
});

const evidence = z.strictObject({
  bottomMm: number,
  topMm: number,
  poor: flag,
  slanted: flag.optional(),
  sightings: list(
    z.strictObject({
      ms: number,
      handMm: number.nullable(),
      slammer: z.strictObject({ lowMm: number, highMm: number }).nullable(),
    }),
  ),
});

const rig = z.strictObject({
  id: text,
  name: text,
  table: number.nullable(),
  sets: perSeat(text.nullable()),
  tray: number.nullable(),
  twinned: flag.optional(),
  parts: z.strictObject({
    kind: z.enum(["starter", "full"]),
    levelsMm: list(number),
    lanesMm: list(number),
    scanUs: number,
    readers: number,
    tagFamily: z.enum(["15693", "14443A"]),
  }),
  pogMm: number,
  levelsMm: list(number),
  delaysUs: list(number).optional(),
  fields: list(number),
  calibration: z
    .object({ failed: z.object({ curtain: flag, readers: flag }), tuned: flag, errorMm: number.nullable() })
    .nullable(),
});

/** Every kind of record, with the shape of its values. */
export const RECORD_SHAPES = {
  /** `running`: which event is open. */
  current: z.object({ id: number, stamp: text }),
  /** `time`: the event's time. For a moment there may also be `padding`, which tests a full disk for room. */
  checkpoint: z.union([z.object({ boot: text.nullable(), monotonic: number, now: number }), text]),
  /** By event and throw: what a rig's beams or a camera saw of it. */
  slam: z.union([z.strictObject({ trace, pogMm: number }), z.strictObject({ evidence, pogMm: number })]),
  rig,
  /** By rig: its latest trial. */
  trial: z.strictObject({
    lineMm: number,
    throws: list(z.strictObject({ releaseMm: number, family: z.enum(["dropped", "thrown"]), trace })),
  }),
  /** By back tag. */
  pog: z.strictObject({ set: text, mystery: text, backTag: text, faceTag: text.nullable() }),
  console: z.object({ id: text, model: text, table: number }),
  /** `pins`: the Pi's own lamps and button. */
  panel: z.object({ on: flag, health: number.nullable(), judgeCall: number.nullable(), shutdown: number.nullable() }),
  /** `names`, and a `stamp` that changes with them. */
  "card-pool": z.union([list(text), text]),
  /** `hall`: the Wi-Fi that the organiser entered. `replaced`: the installed one that it was entered in place of. */
  wifi: z.strictObject({ name: text, password: text }),
  /** `public`: the address on the internet that players were given. */
  address: text,
  /** By table: what its card carried when it was last printed. */
  "table-card": z.strictObject({
    table: number,
    address: text,
    wifiCode: text.nullable(),
    revoked: z.boolean().optional(),
  }),
  /** By the name that its user gave it: a large file in `files/`. */
  file: z.object({ hash: text }),
  /** By range: from the entry `after` on, `events` number things in the ranges from `range` up. `links` came back. */
  restore: z.object({ after: number, range: number, events: list(number), links: list(number) }),
  /** `latest`: the time of the last entry that a demo wrote. */
  demo: number,
};

export type RecordKind = keyof typeof RECORD_SHAPES;
export type StoredRecord<Kind extends RecordKind> = z.infer<(typeof RECORD_SHAPES)[Kind]>;
