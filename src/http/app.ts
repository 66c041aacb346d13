import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { except } from "hono/combine";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { MenuItem } from "../../web/parts/menu.tsx";
import { checkOrigin, identify } from "./access.ts";
import { assetRoutes } from "./assets.ts";
import type { Env, Host, Services } from "./context.ts";
import { answerFailure, notFound } from "./failure.tsx";
import { gate } from "./gate.ts";
import { Router } from "./router.ts";

const [SELF, NONE] = [["'self'"], ["'none'"]];

const SECURITY = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    mediaSrc: SELF,
    // The pictures to share are painted in the browser.
    imgSrc: [...SELF, "blob:"],
    fontSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
  },
  // "no-referrer" would blank the Origin header that writes are checked by.
  referrerPolicy: "same-origin",
  // Players' pages are plain HTTP, at the same address as the judges' HTTPS.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

function sizeLimit(megabytes: number): MiddlewareHandler<Env> {
  return bodyLimit({
    maxSize: megabytes * 2 ** 20,
    onError() {
      throw new HTTPException(413, { message: `That is too large: the limit is ${megabytes} MB.` });
    },
  });
}

/** What every request passes through, around the routes that `mount` adds. */
export function createApp(
  host: Host,
  services: Services | null,
  menu: readonly MenuItem[],
  mount: (router: Router) => void,
): Hono<Env> {
  const app = new Hono<Env>();
  const [usual, organisers] = [sizeLimit(1), sizeLimit(128)];
  app.onError(answerFailure);
  app.notFound((c) => answerFailure(notFound(), c));
  app.use(SECURITY, (c, next) => {
    c.set("host", host);
    c.set("services", services);
    c.set("menu", menu);
    c.header("cache-control", c.req.path.startsWith("/static/") ? "no-cache" : "no-store");
    return next();
  });
  app.use(identify, gate, checkOrigin);
  // Only the organiser brings big files: card pools and backups.
  app.use((c, next) =>
    c.req.method === "GET" ? next() : (c.var.actor.role === "organiser" ? organisers : usual)(c, next),
  );
  // JSON goes to programs, mostly in pieces that are too small to gain from it.
  const contentTypeFilter = (type: string): boolean => /^(text\/|image\/svg)/.test(type);
  const gzip = compress({ encoding: "gzip", contentTypeFilter });
  app.use((c, next) => (c.req.method === "GET" ? gzip(c, next) : next()));
  // The assets bring their own tags. A video has none, and Hono would clone its response to make one.
  app.use("/static/*", except("/static/table/awake.mp4", etag()));

  const router = new Router(app);
  router.get("/healthz", "public", (c) => {
    const ok = services !== null && !services.event.storageFault;
    return c.json({ ok }, ok ? 200 : 503);
  });
  assetRoutes(router);
  mount(router);
  return app;
}
