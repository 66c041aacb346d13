import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "./database.ts";
import { writeWhole } from "./files.ts";
import { recordsIn } from "./records.ts";

export const LARGE_FILES = "files";
const HASH = /^[0-9a-f]{64}$/;

export function hashOf(content: Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The large files that a store or a backup names. */
export function hashesIn(database: Database): string[] {
  const named = database.prepare("SELECT DISTINCT value ->> 'hash' FROM records WHERE kind = 'file'").pluck().all();
  return named.map(String).filter((hash) => HASH.test(hash));
}

/** The large files that lie in a data folder, or in a second folder. */
export function hashesUnder(folder: string): string[] {
  const path = join(folder, LARGE_FILES);
  return existsSync(path) ? readdirSync(path).filter((name) => HASH.test(name)) : [];
}

/** Undefined if it is missing or damaged. */
export function readLargeFile(folder: string, hash: string): Buffer | undefined {
  const path = join(folder, LARGE_FILES, hash);
  const content = HASH.test(hash) && existsSync(path) ? readFileSync(path) : undefined;
  return content && hashOf(content) === hash ? content : undefined;
}

/**
 * Files too large to repeat in every backup, such as photos. Each is stored once, under its hash, and the store holds
 * only its name. It stays on the disk for as long as the store or any backup names it.
 */
export class LargeFiles {
  readonly #dataDir: string;
  readonly #database: Database;
  /** Those that could not be read when they were last asked for. */
  readonly #unread = new Set<string>();

  constructor(dataDir: string, database: Database) {
    this.#dataDir = dataDir;
    this.#database = database;
  }

  /** The file is synced before its name is stored, so a name never outlives a power cut that its file did not. */
  put(name: string, content: Uint8Array): void {
    recordsIn(this.#database, "file").put(name, { hash: this.keep(content) });
  }

  /** Writes a file without naming it, and returns its hash. */
  keep(content: Uint8Array): string {
    const hash = hashOf(content);
    if (!readLargeFile(this.#dataDir, hash)) writeWhole(join(this.#dataDir, LARGE_FILES, hash), content);
    this.#unread.delete(hash);
    return hash;
  }

  /** The hashes of the named files that are gone from the disk, or were found to be damaged. */
  missing(): string[] {
    const present = new Set(hashesUnder(this.#dataDir));
    return hashesIn(this.#database).filter((hash) => !present.has(hash) || this.#unread.has(hash));
  }

  get(name: string): Buffer | undefined {
    const named = recordsIn(this.#database, "file").get(name);
    if (!named) return undefined;
    const content = readLargeFile(this.#dataDir, named.hash);
    this.#unread[content ? "delete" : "add"](named.hash);
    return content;
  }

  /** Gives a file a second name. That holds for a missing file too, which may yet come back. */
  copy(name: string, to: string): void {
    const records = recordsIn(this.#database, "file");
    const named = records.get(name);
    if (named) records.put(to, named);
  }

  delete(name: string): void {
    recordsIn(this.#database, "file").delete(name);
  }
}
