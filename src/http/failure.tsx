import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { FieldError, InputError, inPlainWords } from "../common/input.ts";
import type { Outcome, RefusalKind } from "../common/outcome.ts";
import { STORAGE_FAULT } from "../event/running-event.ts";
import { isStorageError } from "../store/store.ts";
import { httpsInstead } from "./access.ts";
import type { RequestContext } from "./context.ts";
import { fromPage } from "./replies.ts";
import { show, toast } from "./show.tsx";

const STATUS_OF: Record<RefusalKind, ContentfulStatusCode> = { conflict: 409, forbidden: 403, storage: 507 };

/** The value of an outcome. A refusal is thrown, with the status of its kind. */
export function orRefuse<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  throw new HTTPException(STATUS_OF[outcome.kind], { message: outcome.reason });
}

export function notFound(message = "There is no such page."): HTTPException {
  return new HTTPException(404, { message });
}

/** Says what went wrong in the form that the caller reads: a toast, JSON or a page. */
export function answerFailure(error: Error, c: RequestContext): Response {
  const [status, cause] = describe(error);
  if (status === 500) c.var.host.log.error(error, "A request failed");
  // The rest of the body is never read, so the connection cannot carry another request.
  if (status === 413) c.header("connection", "close");
  const plain = error instanceof InputError ? inPlainWords(error) : cause;
  const sentence = plain.charAt(0).toUpperCase() + plain.slice(1);
  // The page finds the field's label by it. Anything but a word could be a tag id.
  if (error instanceof FieldError && /^[a-z]+(\.([a-z]+|\d{1,4}))*$/i.test(error.key))
    c.header("refused-field", error.key);
  if (fromPage(c)) return toast(c, sentence, status);
  // A person who follows a link to a download reads a page, though its address is the API's.
  const followedLink = c.req.header("sec-fetch-dest") === "document";
  if (c.req.path.startsWith("/api/") && !followedLink) return c.json({ ok: false, reason: cause }, status);
  const denied = status === 401 || status === 403;
  // The page lets its viewer in by itself, once a spare machine has restored their link.
  if (status === 401 && c.req.method === "GET") c.header("refresh", "5");
  // A plain page never gets a judge's cookie, so it cannot tell who is signed in over HTTPS.
  const secure = denied && httpsInstead(c);
  const body = (
    <>
      <p class="notice">{sentence}</p>
      {secure && (
        <p>
          Judges and organisers are signed in only over HTTPS. <a href={secure}>Open this page with HTTPS</a>
        </p>
      )}
    </>
  );
  return show(c, { title: denied ? "Access denied" : "That did not work", body }, status);
}

function describe(error: Error): [ContentfulStatusCode, string] {
  if (error instanceof HTTPException) return [error.status, error.message];
  if (error instanceof InputError) return [400, error.message];
  if (isStorageError(error)) return [STATUS_OF.storage, STORAGE_FAULT];
  return [500, "Something went wrong in truthtable. Its log has the details."];
}
