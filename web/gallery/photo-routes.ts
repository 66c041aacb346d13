// A deck photo's way in and out. The log names each photo, and the store's large files hold its two sizes.
import { hasRole } from "../../src/common/actor.ts";
import { FieldError } from "../../src/common/input.ts";
import { type CheckedPicture, PHOTO_SIZES, pictureFrom } from "../../src/event/pictures.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { readForm } from "../../src/http/input.ts";
import { answer, done } from "../../src/http/replies.ts";
import type { Router } from "../../src/http/router.ts";
import { sendCommand } from "../../src/http/send.ts";
import { mapInSlices } from "../../src/http/slices.ts";
import { phoneOf } from "../../src/http/visitor.ts";
import type { PhotoSize } from "../../src/rules/phones/jpeg.ts";
import { playerOn } from "../../src/rules/phones/state.ts";
import { maySeePhoto, type Onlooker, type SharedPhoto, sharingPlayers } from "../../src/views/gallery.ts";

type Keeper = Pick<Services, "event" | "store">;

export function onlookerOf(c: RequestContext, { event }: Keeper): Onlooker {
  return { judge: hasRole(c.var.actor, "judge"), player: playerOn(event.state, phoneOf(c))?.id };
}

function fileName({ event }: Keeper, player: string, id: string, size: PhotoSize): string {
  return `deck/${event.id}/${player}/${id}/${size}`;
}

function storedPhoto(services: Keeper, player: string, size: PhotoSize): Buffer | undefined {
  const id = services.event.state.phones.photos.get(player)?.id;
  return id === undefined ? undefined : services.store.files.get(fileName(services, player, id, size));
}

/** With more photos than this, the report holds their previews, and so stays small enough to post. */
const MOST_AT_FULL_SIZE = 32;

export async function sharedPhotos(services: Services): Promise<SharedPhoto[]> {
  const players = sharingPlayers(services.event.state);
  const size = players.length > MOST_AT_FULL_SIZE ? "preview" : "photo";
  // The files are named now, because a photo that replaces one of them between slices is not shared.
  const files = players.map(({ id, name }) => ({
    name,
    file: fileName(services, id, services.event.state.phones.photos.get(id)?.id ?? "", size),
  }));
  const photos = await mapInSlices(files, ({ name, file }) => {
    const picture = services.store.files.get(file);
    return picture ? [{ name, source: `data:image/jpeg;base64,${picture.toString("base64")}` }] : [];
  });
  return photos.flat();
}

/** A form's `photo` and `preview`, with nothing left in them but the picture. */
export async function readPhoto(c: RequestContext): Promise<CheckedPicture> {
  const form = await readForm(c);
  async function read(size: PhotoSize): Promise<Uint8Array> {
    const file = form.get(size);
    if (!(file instanceof File)) throw new FieldError(`${size}: send a JPEG file.`, "choose a picture first.");
    return new Uint8Array(await file.arrayBuffer());
  }
  return pictureFrom({ photo: await read("photo"), preview: await read("preview") });
}

/** Stores an upload before `send` can name it in the log, and afterwards keeps only the picture that the log names. */
export function changePicture(
  { store: { files } }: Keeper,
  place: { current(): string | undefined; file(id: string, size: PhotoSize): string },
  upload: CheckedPicture | null,
  send: () => void,
): void {
  const before = place.current();
  try {
    if (upload) for (const size of PHOTO_SIZES) files.put(place.file(upload.id, size), upload[size]);
    send();
  } finally {
    for (const id of [before, upload?.id]) {
      if (id !== undefined && id !== place.current())
        for (const size of PHOTO_SIZES) files.delete(place.file(id, size));
    }
  }
}

export function changePhoto(services: Keeper, player: string, upload: CheckedPicture | null, send: () => void): void {
  const current = (): string | undefined => services.event.state.phones.photos.get(player)?.id;
  changePicture(services, { current, file: (id, size) => fileName(services, player, id, size) }, upload, send);
}

export function photoRoutes(router: Router, services: Services): void {
  const { event } = services;

  router.get("/gallery/:player/:id/:file", "public", (c) => {
    const { player, id, file } = c.req.param();
    const size = PHOTO_SIZES.find((name) => file === `${name}.jpg`);
    const shown =
      event.state.phones.photos.get(player)?.id === id && maySeePhoto(event.state, player, onlookerOf(c, services));
    const picture = size && shown && storedPhoto(services, player, size);
    if (!picture) throw notFound("There is no such photo, or the gallery is not open yet.");
    return c.body(new Uint8Array(picture), 200, {
      "content-type": "image/jpeg",
      "cache-control": "private, max-age=3600",
    });
  });

  router.post("/api/decks/:player/photo", "judge", async (c) => {
    const [player, upload] = [c.req.param("player"), await readPhoto(c)];
    changePhoto(services, player, upload, () =>
      sendCommand(c, services, { type: "set-photo", player, photo: upload.id }),
    );
    return answer(c, "The photo is saved.", { ok: true, photo: upload.id });
  });

  router.post("/api/decks/:player/photo/remove", "judge", (c) => {
    const player = c.req.param("player");
    changePhoto(services, player, null, () => sendCommand(c, services, { type: "set-photo", player, photo: null }));
    return done(c);
  });
}
