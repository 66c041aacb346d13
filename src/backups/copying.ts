// Copying and checking a large store takes seconds, so a thread of its own does it while the event goes on.
import { Worker } from "node:worker_threads";
import { InputError } from "../common/input.ts";
import { type BackupDraft, backupBytes, draftBackup } from "../store/backups.ts";
import { DamagedDatabase, type Database } from "../store/database.ts";
import { packageFile } from "../system/package-files.ts";
import type { BackupContents } from "../views/backups.ts";
import type { BackupSource } from "./restore.ts";

interface Copies {
  readonly draft: BackupDraft;
  readonly bytes: Uint8Array;
}

export interface CheckedBackup {
  readonly contents: BackupContents;
  /** A copy of it among the backups of `draftIn`, if that was asked for. */
  readonly draft?: BackupDraft;
}

export type CopyOrder =
  | { readonly kind: keyof Copies; readonly dataDir: string }
  | { readonly kind: "check"; readonly source: BackupSource; readonly draftIn: string | undefined };

export type CopyReply =
  { made: unknown } | { path: string; fault: string } | { refusal: string } | { message: string; code: unknown };

export const COPIERS: { [Kind in keyof Copies]: (store: Database, dataDir: string) => Copies[Kind] } = {
  draft: draftBackup,
  bytes: backupBytes,
};

/** A store this small is copied in less time than a thread takes to start. */
const SMALL_BYTES = 256 * 1024;

export function sizeOfStore(store: Database): number {
  return Number(store.pragma("page_count", { simple: true })) * Number(store.pragma("page_size", { simple: true }));
}

export async function copyStore<Kind extends keyof Copies>(
  kind: Kind,
  store: Database,
  dataDir: string,
): Promise<Copies[Kind]> {
  // A service that started on a full disk shares its store with no other connection.
  const shared = store.pragma("locking_mode", { simple: true }) === "normal";
  if (!shared || sizeOfStore(store) < SMALL_BYTES) return COPIERS[kind](store, dataDir);
  return onThread({ kind, dataDir });
}

/** As `contentsOf`. The thread is handed the source's bytes, because copying them would stall too, so do not use them again. */
export function checkBackup(source: BackupSource, draftIn?: string): Promise<CheckedBackup> {
  const { bytes } = source;
  // A small buffer shares its memory with others.
  const own = bytes && bytes.length === bytes.buffer.byteLength ? [bytes.buffer as ArrayBuffer] : [];
  return onThread({ kind: "check", source, draftIn }, own);
}

async function onThread<Made>(workerData: CopyOrder, transferList: ArrayBuffer[] = []): Promise<Made> {
  const reply = await new Promise<CopyReply>((resolve, reject) => {
    const options = { workerData, transferList, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 4 } };
    new Worker(packageFile("dist/src/backups/copying-thread.js"), options)
      .once("message", resolve)
      .once("error", reject);
  });
  if ("made" in reply) return reply.made as Made;
  if ("fault" in reply) throw new DamagedDatabase(reply.path, reply.fault);
  if ("refusal" in reply) throw new InputError(reply.refusal);
  throw Object.assign(new Error(reply.message), { code: reply.code });
}
