import { createHash } from "node:crypto";
import { InputError } from "../../src/common/input.ts";
import { refuse } from "../../src/common/outcome.ts";
import { someOf } from "../../src/common/words.ts";
import { formatIn, mayTake, storeArt, takeFormat } from "../../src/event/format.ts";
import { readFormat, writeFormat } from "../../src/event/format-file.ts";
import { artFilesOf } from "../../src/event/pictures.ts";
import type { Services } from "../../src/http/context.ts";
import { checkSameEvent } from "../../src/http/edits.ts";
import { orRefuse } from "../../src/http/failure.tsx";
import { readUploadedBytes } from "../../src/http/input.ts";
import { answer, fromPage } from "../../src/http/replies.ts";
import type { Router } from "../../src/http/router.ts";
import { tapId } from "../../src/http/send.ts";
import { download } from "../../src/http/show.tsx";
import type { EventFormat } from "../../src/rules/event-format.ts";
import { formatChanges } from "../../src/views/format-changes.ts";
import { toHtml } from "../parts/html.tsx";
import { FormatPreview } from "./format.tsx";

const ART_LOST =
  "The file would lack pictures that are missing from this machine's disk. On Cards, upload again or remove the picture of";
const OUTDATED = "Nothing was imported, because the event or the file has changed. See what it changes once more.";

export function formatRoutes(router: Router, { event, store: { files }, cardPool }: Services): void {
  const current = (): ReturnType<typeof formatIn> => ({
    ...formatIn(files, event.id, event.state),
    pool: cardPool.own,
  });

  function storeBeside(format: EventFormat): void {
    for (const { name } of artFilesOf(event.id, event.state.catalogue)) files.delete(name);
    storeArt(files, event.id, format);
    if (format.pool) cardPool.replace(format.pool);
  }

  router.get("/api/export/format.json", "organiser", (c) => {
    const format = current();
    // Whoever is sent the file could not tell that it lacks a picture.
    if (format.lost.length > 0) orRefuse(refuse(`${ART_LOST} ${someOf(format.lost)}.`));
    return download(c, "format.json", "application/json", writeFormat(format));
  });

  router.post("/api/format", "organiser", async (c) => {
    const bytes = await readUploadedBytes(c);
    if (!bytes) throw new InputError("choose a file first.");
    checkSameEvent(c);
    const format = readFormat(bytes);
    const changes = formatChanges(current(), format);
    const digest = createHash("sha256").update(bytes).update(JSON.stringify(changes)).digest("base64url");
    const { preview, agreed = digest } = c.req.query();
    if (preview !== undefined) {
      orRefuse(mayTake(event.state, format));
      return fromPage(c) ? c.html(toHtml(<FormatPreview {...{ changes, digest }} />)) : c.json({ ok: true, changes });
    }
    orRefuse(
      event.record(
        c.var.actor,
        (state, moment) => (agreed === digest ? takeFormat(state, format, moment) : refuse(OUTDATED)),
        tapId(c),
        () => storeBeside(format),
      ),
    );
    return answer(c, "The format is imported.", { ok: true, changes });
  });
}
