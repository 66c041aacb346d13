import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../common/input.ts";
import { draftUpload } from "../store/backups.ts";
import { connect, DamagedDatabase, type Database } from "../store/database.ts";
import { STORE_FILE } from "../store/files.ts";
import { type CheckedBackup, COPIERS, type CopyOrder, type CopyReply } from "./copying.ts";

async function check({ source, draftIn }: Extract<CopyOrder, { kind: "check" }>): Promise<CheckedBackup> {
  // This brings all the rules with it, which a copy does not need.
  const { contentsOf } = await import("./restore.ts");
  // A Buffer arrives as a plain array of bytes.
  const bytes = source.bytes && Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const contents = contentsOf({ ...source, bytes });
  return { contents, draft: bytes && draftIn ? draftUpload(draftIn, bytes) : undefined };
}

async function work(order: CopyOrder): Promise<CopyReply> {
  let store: Database | undefined;
  try {
    if (order.kind === "check") return { made: await check(order) };
    store = connect(join(order.dataDir, STORE_FILE), true);
    store.pragma("cache_size = -1000");
    return { made: COPIERS[order.kind](store, order.dataDir) };
  } catch (error) {
    if (error instanceof DamagedDatabase) return { path: error.path, fault: error.fault };
    if (error instanceof InputError) return { refusal: error.message };
    const { message, code } = error as NodeJS.ErrnoException;
    return { message, code };
  } finally {
    store?.close();
  }
}

parentPort?.postMessage(await work(workerData));
