import { randomUUID } from "node:crypto";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { hashOf, LARGE_FILES } from "../../src/store/large-files.ts";
import { photoForm } from "../support/phone.ts";
import type { TestService } from "../support/service.ts";

/** The least that is taken for a JPEG: a frame of 8 by 8 pixels and one scan. `extra` is a segment to put first. */
export function aTinyJpeg(shade: number, extra: number[] = [], side = 8): Buffer {
  const frame = [0xff, 0xc0, 0, 11, 8, side >> 8, side & 255, 0, 8, 1, 1, 0x11, 0];
  return Buffer.from([0xff, 0xd8, ...extra, ...frame, 0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0, shade, 0xff, 0xd9]);
}

export const formatOf = ({ organiser }: TestService) => organiser.json("/api/export/format.json");

/** Changes every part of a format. Returns the id of Scully's new art. */
export async function customise({ organiser }: TestService): Promise<string> {
  const rules = { rounds: 5, roundMinutes: 45, lineMm: 152.4, byeSecrets: "average", places: 24, circle: false };
  await organiser.send({ type: "settings", name: "Winter", date: "2027-01-09", place: "The basement", ...rules });
  await organiser.send({ type: "set-card", name: "Alex Krycek", shortName: "Krycek", cost: "1B" });
  await organiser.send({ type: "remove-card", card: "skinner" });
  await organiser.send({ type: "set-mystery", name: "Black Oil", effect: "Gain control.", count: 2 });
  await organiser.send({ type: "set-card-lists", banned: ["Mind Twist", "Juzám Djinn"], restricted: ["Strip Mine"] });
  const reply = await organiser.post("/api/catalogue/cards/scully/art", photoForm(aTinyJpeg(1), aTinyJpeg(2)));
  expect(reply.status).toBe(200);
  return (await reply.json()).art;
}

export async function artAt({ guest }: TestService, art: string, size = "photo") {
  const reply = await guest.get(`/art/${art}/${size}.jpg`);
  return reply.ok ? Buffer.from(await reply.arrayBuffer()) : reply.status;
}

/** Takes the file of Scully's art off the disk. The function returned puts it back. */
export function loseArt({ dataDir }: TestService): () => void {
  const [path, aside] = [join(dataDir, LARGE_FILES, hashOf(aTinyJpeg(1))), join(dataDir, "aside")];
  renameSync(path, aside);
  return () => renameSync(aside, path);
}

/** Fails the next write of an entry as a full disk does, after whatever is stored beside it. */
export function fillDisk({ store }: TestService): void {
  const { withEachEntry } = store;
  store.withEachEntry = () => {
    store.withEachEntry = withEachEntry;
    throw Object.assign(new Error("database or disk is full"), { code: "SQLITE_FULL" });
  };
}

/** A write as a page sends it, drawn for the event that is running now. */
export function aPageTap({ organiser, event }: TestService, path: string, body: object, id = randomUUID()) {
  const headers = { authorization: `Bearer ${organiser.token}`, "content-type": "application/json" };
  const init = { method: "POST", headers: { ...headers, "command-id": id, "event-stamp": event.stamp } };
  return (address = organiser.address) => fetch(address + path, { ...init, body: JSON.stringify(body) });
}
