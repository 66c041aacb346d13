import type { Handler, Hono, MiddlewareHandler } from "hono";
import type { MenuItem } from "../../web/parts/menu.tsx";
import { hasRole, type Role } from "../common/actor.ts";
import { forbidden } from "./access.ts";
import type { Env, Services } from "./context.ts";
import { requireSameEvent, tellNewVersion } from "./edits.ts";
import { answerResends } from "./resends.ts";

/** One folder of `web/`, or one part of the JSON API. Its routes only answer requests: `service.ts` starts things. */
export interface Screen {
  readonly menu?: MenuItem | readonly MenuItem[];
  routes(router: Router, services: Services): void;
}

const WHO = { public: "anyone", table: "players at a table", judge: "judges", organiser: "the organiser" };

/** Hono lists a route with each of its handlers, and these say which role it needs. */
export const ROLE_GUARDS: Readonly<Record<Role, MiddlewareHandler<Env>>> = {
  public: guard("public"),
  table: guard("table"),
  judge: guard("judge"),
  organiser: guard("organiser"),
};

function guard(role: Role): MiddlewareHandler<Env> {
  return (c, next) => {
    if (!hasRole(c.var.actor, role)) throw forbidden(c.var.actor, `This is for ${WHO[role]}.`);
    return next();
  };
}

/** The only way to add a route. Each names the least role that may use it, and so passes the same checks. */
export class Router {
  readonly #app: Hono<Env>;

  constructor(app: Hono<Env>) {
    this.#app = app;
  }

  get<Path extends string>(path: Path, role: Role, answer: Handler<Env, Path>): void {
    this.#app.get(path, ROLE_GUARDS[role], answer);
  }

  post<Path extends string>(path: Path, role: Role, answer: Handler<Env, Path>): void {
    // The tap that changed the event is still answered when it comes again.
    this.#app.post(path, ROLE_GUARDS[role], answerResends, requireSameEvent, tellNewVersion, answer);
  }
}
