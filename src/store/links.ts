import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Statement } from "better-sqlite3";
import type { Actor } from "../common/actor.ts";
import { sumOf } from "./checksum.ts";
import { DamagedDatabase, type Database, type Migration, openDatabase } from "./database.ts";
import { addDeviceTables, Devices } from "./devices.ts";
import { ifThereIsRoom, setAside, writeWhole } from "./files.ts";

export interface Link {
  readonly id: number;
  readonly token: string;
  readonly actor: Actor;
}

type LinkWatcher = (change: "made" | "revoked") => void;
type LinkRow = Omit<Link, "actor"> & { actor: string };

export const LINKS_FILE = "links.sqlite";
const SPARE = "links.spare";

export const LINKS_MIGRATIONS: readonly Migration[] = [
  (database) => {
    database.exec(`
      CREATE TABLE links (id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL UNIQUE, actor TEXT NOT NULL) STRICT;
      CREATE TABLE folder (id TEXT NOT NULL) STRICT;
    `);
    database.prepare("INSERT INTO folder VALUES (?)").run(randomBytes(4).toString("hex"));
  },
  (database) => {
    database.exec(`
      ALTER TABLE folder ADD COLUMN highest INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE folder ADD COLUMN sum INTEGER NOT NULL DEFAULT 0;
      UPDATE folder SET highest = coalesce((SELECT seq FROM sqlite_sequence), 0);
      CREATE TABLE revoked (token TEXT NOT NULL UNIQUE) STRICT;
    `);
    seal(database);
  },
  addDeviceTables,
];

/**
 * Sign-in links. They have a file of their own, so that they outlast a damaged store and a restore,
 * and a terminal command can add one while the service runs.
 */
export class Links {
  /** Browsers share cookies between ports, so each data folder names its own. */
  folderId: string;
  readonly devices: Devices;
  readonly #watchers = new Set<LinkWatcher>();
  readonly #spare: string;
  readonly #database: Database;
  readonly #byToken: Statement<[string], LinkRow>;

  constructor(dataDir: string) {
    this.#database = openDatabase(join(dataDir, LINKS_FILE), LINKS_MIGRATIONS, {
      journal: "TRUNCATE",
      check: checkLinks,
    });
    this.#spare = join(dataDir, SPARE);
    this.folderId = folderIdIn(this.#database);
    this.devices = new Devices(this.#database);
    this.#byToken = this.#database.prepare("SELECT * FROM links WHERE token = ?");
  }

  /** A token that a restore has made part of another link gives that link. */
  find(token: string): Link | undefined {
    const row = this.#byToken.get(token);
    const partOf = row && JSON.parse(row.actor).partOf;
    return partOf ? this.find(partOf) : row && toLink(row);
  }

  all(): Link[] {
    return this.#database
      .prepare<[], LinkRow>("SELECT * FROM links WHERE actor ->> 'partOf' IS NULL ORDER BY id")
      .all()
      .map(toLink);
  }

  create(actor: Actor): Link {
    // A chat app may take these two marks for styling, or leave them off the end of a link.
    const token = randomBytes(18).toString("base64url").replace(/[-_]/g, "x");
    const id = this.amend((database) => {
      const next = Number(database.prepare("UPDATE folder SET highest = highest + 1 RETURNING highest").pluck().get());
      database.prepare("INSERT INTO links VALUES (?, ?, ?)").run(next, token, keyOf(actor));
      return next;
    });
    for (const watcher of this.#watchers) watcher("made");
    return { id, token, actor };
  }

  /** The actor's standing link, made if there is none, so that a reprinted card keeps its code. */
  ensure(actor: Actor): Link {
    const row = this.#database.prepare<[string], LinkRow>("SELECT * FROM links WHERE actor = ?").get(keyOf(actor));
    return row ? toLink(row) : this.create(actor);
  }

  /** The token is remembered, so that no restore brings it back. */
  revoke(id: number): void {
    this.amend((database) => {
      database.prepare("INSERT INTO revoked SELECT token FROM links WHERE id = ?").run(id);
      database.prepare("DELETE FROM links WHERE id = ?").run(id);
    });
    for (const watcher of this.#watchers) watcher("revoked");
  }

  /** Returns a function that stops the watching. */
  watch(watcher: LinkWatcher): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  read<T>(ask: (database: Database) => T): T {
    return ask(this.#database);
  }

  /** The one way to change the file, because it keeps the checksum and the spare copy right. */
  amend<T>(change: (database: Database) => T): T {
    const sealed = this.#database.transaction(() => {
      checkLinks(this.#database);
      const changed = change(this.#database);
      revokeParts(this.#database);
      seal(this.#database);
      this.devices.tidy();
      return changed;
    });
    const result = sealed.immediate();
    this.folderId = folderIdIn(this.#database);
    this.#copy();
    return result;
  }

  close(): void {
    this.#database.close();
  }

  /** Written over in place, so that a failed copy is a damaged one and never holds a revoked link. */
  #copy(): void {
    ifThereIsRoom(() => writeFileSync(this.#spare, this.#database.serialize(), { mode: 0o600, flush: true }));
  }
}

/** Without links nobody could sign in to mend anything, so a damaged file gives way to its spare, or to a new one. */
export function openLinks(dataDir: string, report: (message: string) => void): Links {
  const [path, spare] = [join(dataDir, LINKS_FILE), join(dataDir, SPARE)];
  const attempt = (next: string): Links | undefined => {
    try {
      return new Links(dataDir);
    } catch (error) {
      if (!(error instanceof DamagedDatabase)) throw error;
      report(`${path} is damaged (${error.fault}). It is kept in ${setAside(dataDir, LINKS_FILE)}. ${next}`);
      return undefined;
    }
  };
  const afresh = "Every sign-in link is new: run `truthtable link`, and print the table cards again.";
  if (!existsSync(spare)) return attempt(afresh) ?? new Links(dataDir);
  if (!existsSync(path)) report(`${path} is missing. Its spare copy takes over.`);
  const links = existsSync(path) ? attempt("Its spare copy takes over.") : undefined;
  if (links) return links;
  writeWhole(path, readFileSync(spare));
  return attempt(afresh) ?? new Links(dataDir);
}

/** The tokens that were part of a revoked link go with it. */
function revokeParts(database: Database): void {
  const orphans =
    "FROM links WHERE actor ->> 'partOf' NOT IN (SELECT token FROM links) AND actor ->> 'partOf' NOT NULL";
  while (database.prepare(`REPLACE INTO revoked SELECT token ${orphans}`).run().changes > 0)
    database.exec(`DELETE ${orphans}`);
}

/** The file is small, so one checksum covers all of its links. */
function sumOfLinks(database: Database): number {
  const parts = [
    "SELECT id || ' ' || highest FROM folder",
    "SELECT group_concat(id || token || actor) FROM links NOT INDEXED",
    "SELECT group_concat(token) FROM revoked NOT INDEXED",
  ];
  return sumOf(parts.map((query) => database.prepare(query).pluck().get()));
}

function seal(database: Database): void {
  database.prepare("UPDATE folder SET sum = ?").run(sumOfLinks(database));
}

export function checkLinks(database: Database): void {
  const sound =
    database.prepare("SELECT 1 FROM folder WHERE sum = ?").get(sumOfLinks(database)) &&
    !database.prepare("SELECT 1 FROM links WHERE NOT json_valid(actor)").get();
  if (!sound || !/^[0-9a-f]{8}$/.test(folderIdIn(database))) {
    throw new DamagedDatabase(database.name, "a link cannot be read");
  }
}

function folderIdIn(database: Database): string {
  return String(database.prepare("SELECT id FROM folder").pluck().get());
}

function keyOf({ role, name, table }: Actor): string {
  return JSON.stringify({ role, name, table });
}

function toLink({ id, token, actor }: LinkRow): Link {
  return { id, token, actor: JSON.parse(actor) };
}
