import type { Child } from "hono/jsx";
import type { Services } from "../../src/http/context.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { hasStarted } from "../../src/rules/tournament/matches.ts";
import { ORGANISER } from "../parts/menu.tsx";
import { FormatFile } from "./format.tsx";
import { formatRoutes } from "./format-routes.tsx";
import { SettingsForm } from "./page.tsx";

export const settingsScreen: Screen = {
  menu: { label: "Settings", path: "/settings", roles: ORGANISER, when: "before" },
  routes,
};

function routes(router: Router, services: Services): void {
  const { event } = services;
  formatRoutes(router, services);
  router.get("/settings", "organiser", (c) => {
    const draw = (): Child => {
      const state = event.state.tournament;
      return <SettingsForm settings={state.settings} setSize={state.hall.setSize} locked={hasStarted(state)} />;
    };
    return show(c, {
      title: "Settings",
      styles: ["parts/organiser.css"],
      live: { key: "settings", topics: ["tournament"], draw },
      after: <FormatFile locked={hasStarted(event.state.tournament)} />,
    });
  });
}
