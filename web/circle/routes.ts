import type { Services } from "../../src/http/context.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { EVERYONE } from "../parts/menu.tsx";
import { circleCardRoutes } from "./card-routes.tsx";
import { circleGameRoutes } from "./game-routes.tsx";
import { circlePaperRoutes } from "./paper-routes.tsx";

export const circleScreen: Screen = {
  menu: { label: "Circle", path: "/circle", roles: EVERYONE, offeredBy: "circle" },
  routes,
};

function routes(router: Router, services: Services): void {
  for (const routes of [circleGameRoutes, circlePaperRoutes, circleCardRoutes]) routes(router, services);
}
