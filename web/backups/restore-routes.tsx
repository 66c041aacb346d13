import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { HTTPException } from "hono/http-exception";
import { checkRoomToAsk } from "../../src/backups/backups.ts";
import { checkBackup } from "../../src/backups/copying.ts";
import { WHAT_IS_LEFT, whatIsLeft } from "../../src/backups/recovery.ts";
import { type BackupSource, prepareRestore } from "../../src/backups/restore.ts";
import { InputError } from "../../src/common/input.ts";
import { summarise } from "../../src/event/events.ts";
import { signIn } from "../../src/http/access.ts";
import type { Host, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { readUploadedBytes } from "../../src/http/input.ts";
import { goTo } from "../../src/http/replies.ts";
import type { Router } from "../../src/http/router.ts";
import { download, show } from "../../src/http/show.tsx";
import { type BackupDraft, keepBackup, listBackups, removeBackup, withLargeFiles } from "../../src/store/backups.ts";
import { DamagedDatabase } from "../../src/store/database.ts";
import { STORE_FILE } from "../../src/store/files.ts";
import { type BackupContents, linkBack } from "../../src/views/backups.ts";
import { BackupPreview } from "./restore.tsx";

export const SQLITE = "application/vnd.sqlite3";

/** The calls on backup files. They work alike beside a running event and, with no `core`, during recovery. */
export function restoreRoutes(router: Router, host: Host, core: Services | null): void {
  const { dataDir, links } = host;
  let restoring = false;
  const pathOf = (name: string): string => {
    const file = listBackups(dataDir).find((backup) => backup.name === name);
    if (!file) throw notFound("There is no such backup.");
    return file.path;
  };
  const bytesOf = (name: string): Buffer | null => {
    if (!core && name === "empty") return null;
    return !core && name === WHAT_IS_LEFT ? whatIsLeft(join(dataDir, STORE_FILE)).bytes : readFileSync(pathOf(name));
  };
  const sourceOf = (name: string): BackupSource => ({ bytes: bytesOf(name), name, beside: [dataDir] });
  const preview = async (name: string): Promise<BackupContents> => {
    const bytes = core ? await readFile(pathOf(name)) : bytesOf(name);
    return (await checkBackup({ bytes, name, beside: [dataDir] })).contents;
  };

  router.get("/api/backups", "organiser", (c) => c.json(listBackups(dataDir).map(({ path, ...row }) => row)));
  router.get("/api/backups/:name", "organiser", async (c) => c.json(await preview(c.req.param("name"))));

  router.get("/api/backups/:name/file", "organiser", (c) => {
    const name = c.req.param("name");
    return download(c, `truthtable-${name}`, SQLITE, withLargeFiles(pathOf(name), dataDir) as Buffer<ArrayBuffer>);
  });

  router.get("/backups/:name", "organiser", async (c) => {
    const name = c.req.param("name");
    const now = core && summarise(core.store.database, core.event.id, core.event.state);
    const body = <BackupPreview name={name} contents={await preview(name)} now={now} />;
    return show(c, { title: "Restore a backup", bare: !core, styles: ["backups/backups.css"], body });
  });

  router.post("/api/backups/upload", "organiser", async (c) => {
    const bytes = await readUploadedBytes(c);
    if (!bytes?.length) throw new InputError("choose a backup file first.");
    checkRoomToAsk(dataDir, bytes.length);
    const { contents, draft } = await checkBackup({ bytes, name: "that file", beside: [dataDir] }, dataDir);
    const name = keepBackup(draft as BackupDraft, "uploaded");
    core?.changes.announce("backups");
    return goTo(c, `/backups/${name}`, { ...contents, name });
  });

  router.post("/api/backups/:name/remove", "organiser", (c) => {
    removeBackup(dataDir, pathOf(c.req.param("name")));
    core?.changes.announce("backups");
    return goTo(c, "/backups", {});
  });

  router.post("/api/backups/:name/restore", "organiser", async (c) => {
    if (host.simulated) throw new HTTPException(409, { message: "The demo cannot restore. Use truthtable serve." });
    if (restoring) throw new HTTPException(409, { message: "A restore is under way." });
    const swap = prepareRestore(dataDir, links, sourceOf(c.req.param("name")));
    const before = core ? backUpUnlessDamaged(core) : undefined;
    const known = new Set(links.all().map(({ id }) => id));
    restoring = true;
    await host.replaceStore(swap);
    // The folder may now go by the backup's id, which names its cookies.
    if (c.var.link) signIn(c, c.var.link);
    const back = links.all().filter(({ id }) => !known.has(id));
    return goTo(c, "/backups?restored", { before, linksBack: back.map(linkBack) });
  });
}

/** A store that was damaged while it ran is only set aside. */
function backUpUnlessDamaged({ backups }: Services): string | undefined {
  try {
    return backups.make("before-restore");
  } catch (error) {
    if (error instanceof DamagedDatabase) return undefined;
    throw error;
  }
}
