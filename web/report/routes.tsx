import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { raw } from "hono/html";
import { headerBase } from "../../src/devices/pi-pins/header.ts";
import { inlinedStyles } from "../../src/http/assets.ts";
import type { Services } from "../../src/http/context.ts";
import { acceptsGzip } from "../../src/http/input.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { download } from "../../src/http/show.tsx";
import { mapInSlices } from "../../src/http/slices.ts";
import { standingsOf } from "../../src/rules/tournament/standings.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { eveningFigures, matchFigures } from "../../src/views/evening-figures.ts";
import { eventReportView, reportedMatches } from "../../src/views/event-report.ts";
import { publicDeckName, sharingPlayers } from "../../src/views/gallery.ts";
import { withArtInside } from "../catalogue/art-routes.ts";
import { sharedPhotos } from "../gallery/photo-routes.ts";
import { toHtml } from "../parts/html.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { type DrawEach, reportPage } from "./page.tsx";

export const reportScreen: Screen = {
  menu: { label: "Report", path: "/api/export/report.html", roles: ORGANISER, when: "after" },
  routes,
};

/** A date before this comes from a clock that was never set. */
const EARLIEST = Date.UTC(2024, 0, 1);

/** The day on which round 1 was published, as YYYY-MM-DD in the machine's time zone. Null if it may be wrong. */
export function dayOfPlay({ event, clock }: Pick<Services, "event" | "clock">): string | null {
  const { began } = event.state;
  // A Pi has no clock battery, so with no internet it goes on from the day on which it was last switched off.
  if (began === null || began < EARLIEST || began > clock.wall() || headerBase() !== undefined) return null;
  return new Date(began - 60_000 * new Date(began).getTimezoneOffset()).toISOString().slice(0, 10);
}

/** The base style's font and its colours for screen and paper, and then the report's own rules. */
function reportStyle(): string {
  const read = (path: string): string => readFileSync(packageFile(`web/${path}`), "utf8");
  const base = inlinedStyles([]).match(/^(:root|@font-face|@media print) \{.*?^\}/gms) ?? [];
  return [...base, read("report/report.css"), read("parts/champion.css")].join("\n");
}

/** Each step starts in a turn of its own, so that its first slice does not add to the last one of the step before. */
const drawEach: DrawEach = async (items, draw) => {
  await nextTurn();
  return raw((await mapInSlices(items, (item) => toHtml(draw(item)))).join(""));
};

interface Drawn {
  readonly from: readonly unknown[];
  readonly plain: Buffer<ArrayBuffer>;
  readonly packed: Buffer<ArrayBuffer>;
}

/** The report as it is now, which is `last` if nothing that it is drawn from has changed. */
async function currentReport(services: Services, last: Drawn | undefined): Promise<Drawn> {
  // The standings are the longest step, and are kept, so they get a turn to themselves.
  standingsOf(services.event.state.tournament);
  await nextTurn();
  const { tournament, matchLogs, catalogue, phones } = services.event.state;
  const shared = sharingPlayers(services.event.state).map(({ id }) => `${id} ${phones.photos.get(id)?.id}`);
  const titles = [...tournament.players.keys()].map((id) => publicDeckName(services.event.state, id));
  // Banking or correcting a game also makes a new `tournament`.
  const from = [tournament, catalogue, shared.join(), titles.join("\n")];
  if (last?.from.every((part, at) => part === from[at])) return last;

  const report = eventReportView(services.event.state, dayOfPlay(services));
  const matches = reportedMatches(tournament);
  const photos = await sharedPhotos(services);
  await nextTurn();
  // After a restart, this is what reads each match from the log.
  const played = await mapInSlices(matches, (match) => matchFigures(match, matchLogs.of(match.id)));
  await nextTurn();
  const figures = eveningFigures(played, catalogue);
  const page = await reportPage({ report, figures, photos, style: reportStyle() }, drawEach);
  const plain = Buffer.from(`<!doctype html>${withArtInside(services, toHtml(page))}`);
  return { from, plain, packed: await promisify(gzip)(plain) };
}

function routes(router: Router, services: Services): void {
  // Anyone may ask, so requests take turns, and all that find the same state share one drawing.
  let latest: Promise<Drawn | undefined> = Promise.resolve(undefined);
  router.get("/api/export/report.html", "public", async (c) => {
    const drawn = latest.then((last) => currentReport(services, last));
    latest = drawn.catch(() => undefined);
    const { plain, packed } = await drawn;
    if (acceptsGzip(c)) c.header("content-encoding", "gzip");
    return download(c, "report.html", "text/html; charset=utf-8", acceptsGzip(c) ? packed : plain);
  });
}
