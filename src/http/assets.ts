import { hash } from "node:crypto";
import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { dependencyFile, packageFile } from "../system/package-files.ts";
import { copyOfBody } from "./replies.ts";
import type { Router } from "./router.ts";

const TYPEWRITER = "@fontsource/special-elite/files/special-elite-latin-400-normal.woff2";

const rewriteRequestPath = (path: string): string => path.slice("/static".length);

/** Hono's own tag would be made from a clone of the response. */
export const tagContent: MiddlewareHandler = async (c, next) => {
  await next();
  if (!c.res.ok) return;
  const content = new Uint8Array(await copyOfBody(c));
  c.res.headers.set("etag", `"${hash("sha1", content, "base64url")}"`);
};

/** Styles and pictures come from a screen's folder, and its scripts from that folder's build. */
export function assetRoutes(router: Router): void {
  const [source, built] = [packageFile("web"), packageFile("dist/web")];
  router.get("/static/htmx.js", "public", serveStatic({ path: dependencyFile("htmx.org/dist/htmx.min.js") }));
  router.get("/static/typewriter.woff2", "public", serveStatic({ path: dependencyFile(TYPEWRITER) }));
  router.get(
    "/static/:screen/:file{[\\w-]+\\.browser\\.js}",
    "public",
    serveStatic({ root: built, rewriteRequestPath }),
  );
  router.get(
    "/static/:screen/:file{[\\w-]+\\.(?:css|svg|mp4)}",
    "public",
    serveStatic({ root: source, rewriteRequestPath }),
  );
}
