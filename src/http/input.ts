import type { Actor } from "../common/actor.ts";
import { asInputs, type Inputs, withFormInputs } from "../common/form-inputs.ts";
import { InputError, parseJson } from "../common/input.ts";
import { onlyText } from "../common/user-file.ts";
import { textsOfFile } from "../system/workbooks.ts";
import type { RequestContext } from "./context.ts";

/** A request's fields, from JSON or from a form. A form's `fields` holds JSON that the other inputs add to. */
export async function readInputs(c: RequestContext): Promise<Inputs> {
  if (c.req.header("content-type")?.startsWith("application/json")) return asInputs(parseJson(await c.req.text()));
  const form = await readForm(c);
  const fields: Inputs = Object.assign({}, ...form.getAll("fields").map((json) => asInputs(parseJson(String(json)))));
  return withFormInputs(fields, form);
}

/** The most text that a workbook with a deck list may hold. */
export const DECK_MEGABYTES = 0.025;

/** Only the organiser brings big files: card pools and backups. A judge brings slips, and a player only a deck list. */
export function uploadMegabytes({ role }: Actor): number {
  return role === "organiser" ? 128 : role === "judge" ? 1 : DECK_MEGABYTES;
}

/** The text that a user brought: a form's `file`, else its pasted `text`, else the request's whole body. */
export async function readUpload(c: RequestContext, megabytes?: number): Promise<string> {
  return onlyText(await readUploadedSheets(c, megabytes));
}

export async function readFileTexts(
  c: RequestContext,
  file: Pick<Blob, "arrayBuffer">,
  megabytes = uploadMegabytes(c.var.actor),
): Promise<string[]> {
  return textsOfFile(new Uint8Array(await file.arrayBuffer()), megabytes);
}

/** As `readUpload`, with a text for each sheet of a workbook. */
export async function readUploadedSheets(c: RequestContext, megabytes?: number): Promise<string[]> {
  if (!c.req.header("content-type")?.startsWith("multipart/form-data")) return readFileTexts(c, c.req, megabytes);
  const form = await readForm(c);
  const file = form.get("file");
  if (file instanceof File && file.size > 0) return readFileTexts(c, file, megabytes);
  const text = form.get("text");
  if (typeof text === "string" && text.trim() !== "") return [text];
  throw new InputError("choose a file or paste its text first.");
}

/** A form's `file`, or else the request's whole body, as bytes. Undefined for a form that has none. */
export async function readUploadedBytes(c: RequestContext): Promise<Buffer | undefined> {
  const isForm = c.req.header("content-type")?.startsWith("multipart/form-data");
  const file = isForm ? (await readForm(c)).get("file") : await c.req.blob();
  return file && typeof file !== "string" ? Buffer.from(await file.arrayBuffer()) : undefined;
}

export async function readForm(c: RequestContext): Promise<FormData> {
  try {
    return await c.req.formData();
  } catch (error) {
    if (error instanceof TypeError) throw new InputError("send a form, or JSON as application/json.");
    throw error;
  }
}

export function acceptsGzip(c: RequestContext): boolean {
  return c.req.header("accept-encoding")?.includes("gzip") ?? false;
}
