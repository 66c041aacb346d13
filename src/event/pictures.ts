// A deck photo or a card's art. The log names it, and the store's large files hold its two sizes.
import { createHash } from "node:crypto";
import type { Catalogue } from "../rules/game/catalogue.ts";
import { bareJpeg, PHOTO_LIMITS, type PhotoSize } from "../rules/phones/jpeg.ts";

export interface CheckedPicture extends Record<PhotoSize, Uint8Array> {
  readonly id: string;
}

export const PHOTO_SIZES = ["photo", "preview"] as const;
export const CATALOGUE_LISTS = ["cards", "mysteries"] as const;

/** Checks both JPEG files, and leaves nothing in them but the picture. */
export function pictureFrom(files: Record<PhotoSize, Uint8Array>): CheckedPicture {
  const [photo, preview] = [bareJpeg(files.photo, PHOTO_LIMITS.photo), bareJpeg(files.preview, PHOTO_LIMITS.preview)];
  return { id: createHash("sha256").update(photo).update(preview).digest("hex").slice(0, 24), photo, preview };
}

export function artFile(event: number, list: keyof Catalogue, id: string, art: string, size: string): string {
  return `art/${event}/${list}/${id}/${art}/${size}`;
}

/** The files that hold the art of an event's cards and Mysteries. */
export function artFilesOf(event: number, catalogue: Catalogue): { name: string; art: string; size: PhotoSize }[] {
  return CATALOGUE_LISTS.flatMap((list) =>
    catalogue[list].flatMap(({ id, art }) =>
      art ? PHOTO_SIZES.map((size) => ({ name: artFile(event, list, id, art, size), art, size })) : [],
    ),
  );
}
