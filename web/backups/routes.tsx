import { statfsSync } from "node:fs";
import { join } from "node:path";
import type { Child } from "hono/jsx";
import { z } from "zod";
import { checkRoomToAsk } from "../../src/backups/backups.ts";
import { copyStore, sizeOfStore } from "../../src/backups/copying.ts";
import { linksBack } from "../../src/backups/restore.ts";
import { checked } from "../../src/common/input.ts";
import { eventIds, loadEvent, summarise } from "../../src/event/events.ts";
import { startNextEvent } from "../../src/event/next-event.ts";
import type { Services } from "../../src/http/context.ts";
import { checkSameEvent } from "../../src/http/edits.ts";
import { notFound, orRefuse } from "../../src/http/failure.tsx";
import { readInputs } from "../../src/http/input.ts";
import { answer, done, fromPage, goTo } from "../../src/http/replies.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { tapId } from "../../src/http/send.ts";
import { download, show } from "../../src/http/show.tsx";
import { settingsInput } from "../../src/rules/tournament/commands.ts";
import { listBackups } from "../../src/store/backups.ts";
import { numberedIn, SET_ASIDE } from "../../src/store/files.ts";
import { otherDisks } from "../../src/system/disk.ts";
import type { EventSummary } from "../../src/views/backups.ts";
import { toHtml } from "../parts/html.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { EventsAndBackups, Sticks } from "./page.tsx";
import { Restored } from "./restore.tsx";
import { restoreRoutes, SQLITE } from "./restore-routes.tsx";

const newEvent = z
  .object({
    name: settingsInput.shape.name,
    date: settingsInput.shape.date.default(null),
    place: settingsInput.shape.place.default(""),
    like: z.int().nullable().default(null),
    players: z.boolean().default(false),
  })
  .refine(
    ({ like, players }) => like !== null || !players,
    "to bring players along, choose the event that the new one is like.",
  );
const chosenFolder = z.object({ path: z.string().trim().max(1000).nullable() });

export const backupsScreen: Screen = {
  menu: [
    { label: "Next event", path: "/backups#new-event", roles: ORGANISER, when: "after" },
    { label: "Backups", path: "/backups", roles: ORGANISER, when: "after" },
  ],
  routes,
};

function routes(router: Router, services: Services): void {
  const { dataDir, store, event, backups, links, streams, clock } = services;
  restoreRoutes(router, services, services);
  // Only the running event changes, so the others are read once for each switch.
  let others: { readonly stamp: string; readonly events: EventSummary[] } | undefined;
  const events = (): EventSummary[] => {
    const { database } = store;
    if (others?.stamp !== event.stamp) {
      const ids = eventIds(database).filter((id) => id !== event.id);
      others = { stamp: event.stamp, events: ids.map((id) => summarise(database, id, loadEvent(database, id))) };
    }
    return [summarise(database, event.id, event.state), ...others.events];
  };
  // A page that reconnects is drawn afresh, and so may write again.
  const reconnectPages = (): void => {
    for (const link of links.all()) streams.cutLink(link.id);
  };
  const requireEvent = (id: number): void => {
    if (!eventIds(store.database).includes(id)) throw notFound("There is no such event.");
  };

  router.get("/backups", "organiser", (c) => {
    const draw = (): Child => {
      const { bavail, bsize } = statfsSync(dataDir);
      return (
        <EventsAndBackups
          events={events()}
          backups={listBackups(dataDir)}
          setAside={numberedIn(join(dataDir, SET_ASIDE))}
          freeBytes={bavail * bsize}
          storageFault={event.storageFault}
          warnings={backups.warnings}
          secondFolder={backups.secondFolder.path}
        />
      );
    };
    return show(c, {
      title: "Events and backups",
      styles: ["backups/backups.css"],
      body: c.req.query("restored") !== undefined && <Restored linksBack={linksBack(store.database, links.all())} />,
      live: { key: "backups", topics: ["backups", "tournament", "system"], draw },
    });
  });

  router.get("/api/events", "organiser", (c) => c.json(events()));

  router.post("/api/events", "organiser", async (c) => {
    const next = checked(newEvent, await readInputs(c));
    checkSameEvent(c);
    if (next.like !== null) requireEvent(next.like);
    const { repeated } = orRefuse(startNextEvent(services, links.devices, c.var.actor, next, tapId(c)));
    if (!repeated) {
      reconnectPages();
      services.network.renewEntrance();
    }
    return goTo(c, "/organiser", { id: event.id });
  });

  router.post("/api/events/:id{[0-9]+}/open", "organiser", (c) => {
    const id = Number(c.req.param("id"));
    requireEvent(id);
    if (id !== event.id) {
      event.open(id);
      reconnectPages();
    }
    return goTo(c, "/organiser", { id });
  });

  router.post("/api/backups", "organiser", async (c) => {
    checkRoomToAsk(dataDir, sizeOfStore(store.database));
    const name = await backups.request("on-demand");
    return answer(c, `Saved as ${name}.`, { ok: true, name });
  });

  router.get("/api/backup", "organiser", async (c) => {
    const name = `truthtable-${new Date(clock.wall()).toISOString().slice(0, 16)}.sqlite`;
    return download(c, name, SQLITE, (await copyStore("bytes", store.database, dataDir)) as Buffer<ArrayBuffer>);
  });

  const { secondFolder } = backups;
  const folderState = (): object => ({ path: secondFolder.path, fault: secondFolder.fault });
  router.get("/api/second-folder", "organiser", (c) => c.json(folderState()));

  router.get("/api/second-folder/sticks", "organiser", async (c) => {
    const paths = await otherDisks(dataDir);
    return fromPage(c) ? c.html(toHtml(<Sticks paths={paths} />)) : c.json(paths);
  });

  router.post("/api/second-folder", "organiser", async (c) => {
    const { path } = checked(chosenFolder, await readInputs(c));
    if (path === null) secondFolder.forget();
    else await secondFolder.choose(path).then(() => backups.request("automatic"));
    return done(c, { ok: true, ...folderState() });
  });
}
