import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../common/input.ts";
import { onlyText } from "../common/user-file.ts";
import { textsOfFile } from "../system/workbooks.ts";

const MAX_FILE_MB = 128;
export const DEFAULT_PORT = 8080;

/** Adds a command with the example that its --help ends on. Actions import what they need, so start-up stays quick. */
export function addCommand(parent: Command, usage: string, description: string, example: string): Command {
  return parent.command(usage).description(description).addHelpText("after", `\nExample:\n  truthtable ${example}`);
}

export function jsonOption(): Option {
  return new Option("--json", "print only JSON");
}

export function dataOption(): Option {
  return new Option("--data <dir>", "the folder that holds the events")
    .env("TRUTHTABLE_DATA")
    .default(join(homedir(), "truthtable-data"), "~/truthtable-data");
}

export function portOption(): Option {
  return new Option("--port <n>", "0 takes any free port").argParser(wholeNumber(0, 65535)).default(DEFAULT_PORT);
}

export async function portIsTaken(port: number, host: string): Promise<boolean> {
  const server = createServer().listen(port, host);
  try {
    await once(server, "listening");
    await once(server.close(), "close");
    return false;
  } catch {
    return true;
  }
}

export function urlOption(): Option {
  return new Option("--url <url>", "the address that links and QR codes carry").argParser((text) => {
    const whole = /^\w+:\/\//.test(text) ? text : `http://${text}`;
    const url = URL.canParse(whole) ? new URL(whole) : null;
    if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
      throw new InvalidArgumentError("Give a host and a port with no path, such as http://192.168.1.20:8080.");
    }
    if (["0.0.0.0", "[::]"].includes(url.hostname)) {
      throw new InvalidArgumentError("No phone can reach that. Give this machine's address on the hall's network.");
    }
    // URL drops a plain address's :80, and an address with no port gets the service's.
    return url.protocol === "http:" && !url.port && /:80\/?$/.test(text) ? `${url.origin}:80` : url.origin;
  });
}

export function publicOption(): Option {
  return new Option("--public", "stand behind a proxy or tunnel on this machine, which the internet reaches at --url");
}

export function requireHttps(options: { readonly public?: boolean; readonly url?: string | undefined }): void {
  if (options.public && !options.url?.startsWith("https://")) {
    throw new InputError("--public needs the proxy's or tunnel's address, as in --url https://truth.example.org.");
  }
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** Reads a user's file and hands its text to `use`; whatever is wrong with it is reported under the file's name. */
export function withFile<T>(path: string, use: (text: string) => T): Promise<T> {
  return namingFile(path, async () => {
    const bytes = await buffer(createReadStream(path, { end: MAX_FILE_MB * 2 ** 20 }));
    if (bytes.length > MAX_FILE_MB * 2 ** 20) throw new InputError(`the file is larger than ${MAX_FILE_MB} MB.`);
    return use(onlyText(await textsOfFile(bytes, MAX_FILE_MB)));
  });
}

export async function namingFile<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const usersFault = error instanceof InputError || (error instanceof Error && "syscall" in error);
    throw usersFault ? new InputError(`${path}: ${error.message}`) : error;
  }
}

export function print(json: boolean | undefined, value: unknown, asText: () => string): void {
  console.log(json ? JSON.stringify(value, null, 2) : asText());
}

/** Lines up rows under their headings, for a terminal. */
export function columns(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => String(cell).replace(/\p{Cc}/gu, " ")));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const line = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}
