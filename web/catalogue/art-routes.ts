// Uploaded art takes a deck photo's way: the log names it, and the store's large files hold its two sizes.

import { artFile, artFilesOf, CATALOGUE_LISTS, type CheckedPicture } from "../../src/event/pictures.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { answer, done } from "../../src/http/replies.ts";
import type { Router } from "../../src/http/router.ts";
import { sendCommand } from "../../src/http/send.ts";
import { changePicture, readPhoto } from "../gallery/photo-routes.ts";

type Keeper = Pick<Services, "event" | "store">;

function storedArt({ event, store }: Keeper, art: string, size: string): Buffer | undefined {
  const file = artFilesOf(event.id, event.state.catalogue).find((one) => one.art === art && one.size === size);
  return file && store.files.get(file.name);
}

/** For a page that is saved as one file. It takes the small size, to stay light enough to send. */
export function withArtInside(services: Keeper, html: string): string {
  return html.replace(/<image href="\/art\/(\w+)\/\w+\.jpg"/g, (_, art: string) => {
    const picture = storedArt(services, art, "preview");
    return picture ? `<image href="data:image/jpeg;base64,${picture.toString("base64")}"` : "<image";
  });
}

export function artRoutes(router: Router, services: Services): void {
  router.get("/art/:art/:file", "public", (c) => {
    const picture = storedArt(services, c.req.param("art"), c.req.param("file").replace(/\.jpg$/, ""));
    if (!picture) throw notFound("There is no such picture.");
    // Its address is its hash, so a table screen that has seen it once still has it offline.
    return c.body(new Uint8Array(picture), 200, {
      "content-type": "image/jpeg",
      "cache-control": "private, max-age=31536000, immutable",
    });
  });

  for (const list of CATALOGUE_LISTS) {
    function change(c: RequestContext, id: string, upload: CheckedPicture | null): void {
      const art = upload?.id ?? null;
      const place = {
        current: () => services.event.state.catalogue[list].find((item) => item.id === id)?.art,
        file: (art: string, size: string) => artFile(services.event.id, list, id, art, size),
      };
      changePicture(services, place, upload, () =>
        sendCommand(
          c,
          services,
          list === "cards" ? { type: "set-card-art", card: id, art } : { type: "set-mystery-art", mystery: id, art },
        ),
      );
    }

    router.post(`/api/catalogue/${list}/:id/art`, "organiser", async (c) => {
      const upload = await readPhoto(c);
      change(c, c.req.param("id"), upload);
      return answer(c, "The picture is saved.", { ok: true, art: upload.id });
    });

    router.post(`/api/catalogue/${list}/:id/art/remove`, "organiser", (c) => {
      change(c, c.req.param("id"), null);
      return done(c);
    });
  }
}
