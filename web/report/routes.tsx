import { readFileSync } from "node:fs";
import type { Services } from "../../src/http/context.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { download } from "../../src/http/show.tsx";
import { packageFile } from "../../src/system/package-files.ts";
import { eventReportView } from "../../src/views/event-report.ts";
import { sharedPhotos } from "../gallery/photo-routes.ts";
import { ORGANISER } from "../parts/menu.tsx";
import { toHtml } from "../parts/redrawing.tsx";
import { ReportPage } from "./page.tsx";

export const reportScreen: Screen = {
  menu: { label: "Report", path: "/api/export/report.html", roles: ORGANISER, when: "after" },
  routes,
};

/** The screens' colours, and the report's own rules. The rest of the base style points at fonts on the service. */
function reportStyle(): string {
  const read = (path: string): string => readFileSync(packageFile(`web/${path}`), "utf8");
  return `${/^:root \{[^}]*\}/m.exec(read("parts/base.css"))?.[0]}\n${read("report/report.css")}`;
}

function routes(router: Router, services: Services): void {
  const { event } = services;
  router.get("/api/export/report.html", "public", (c) => {
    const { tournament, matchLogs, catalogue } = event.state;
    const report = eventReportView(tournament, (match) => matchLogs.of(match), catalogue);
    const html = `<!doctype html>${toHtml(<ReportPage report={report} photos={sharedPhotos(services)} style={reportStyle()} />)}`;
    return download(c, "report.html", "text/html; charset=utf-8", html);
  });
}
