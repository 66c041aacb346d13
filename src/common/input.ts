import type { z } from "zod";
import { fieldInWords, keyInWords, plainFault } from "./plain-faults.ts";

/** Input that cannot be used. Commands exit with 2 and the server answers 400, each with this message. */
export class InputError extends Error {
  constructor(cause: string, line?: number) {
    super(line === undefined ? cause : `line ${line}: ${cause}`);
  }
}

/** One value of a form or a call that cannot be used. Its message names the field, which only a program's author knows. */
export class FieldError extends InputError {
  /** `plain` says the same without the field's name. `key` is its path, as in `action.amount`. */
  constructor(
    message: string,
    readonly plain: string,
    readonly key = "",
  ) {
    super(message);
  }
}

/** What a page may say of bad input. */
export function inPlainWords(error: InputError): string {
  return error instanceof FieldError ? error.plain : error.message;
}

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('the file is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in Excel).');
  }
}

/** Marks the faults that a schema has no sentence of its own for. */
const UNNAMED = "\0";

/** Every form, call and file is checked here, so that nobody is shown the validator's own words. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, line?: number): T {
  const result = schema.safeParse(value, { error: (issue) => UNNAMED + plainFault(issue) });
  if (result.success) return result.data;
  const { path = [], message = "" } = result.error.issues[0] ?? {};
  const fault = message.replace(UNNAMED, "");
  const isSentence = fault === message;
  if (isSentence && path.length === 0) throw new InputError(fault, line);
  if (line !== undefined) throw new InputError(`${keyInWords(path)}${path.length > 0 ? ":" : ""} ${fault}`, line);
  const named = `${fieldInWords(path)}${isSentence ? ":" : ""} ${fault}`;
  throw new FieldError(named, isSentence ? fault : `this value ${fault}`, path.join("."));
}

export function parseJson(text: string, line?: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the input, which may hold a tag id.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const found = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    const rule =
      line === undefined
        ? "Look for a comma too many or too few, a curly quote, a comment or a broken line."
        : "Each line must hold one whole object, with no comment or trailing comma.";
    throw new InputError(`this is not valid JSON. ${rule}`, line ?? found);
  }
}

export interface Numbered<T> {
  readonly line: number;
  readonly value: T;
}

/** One JSON value a line; blank lines are passed over but still counted. */
export function readJsonLines<T>(text: string, schema: z.ZodType<T>): Numbered<T>[] {
  return text.split(/\r\n|\r|\n/).flatMap((source, index) => {
    const line = index + 1;
    return source.trim() === "" ? [] : [{ line, value: checked(schema, parseJson(source, line), line) }];
  });
}
