import { HTTPException } from "hono/http-exception";
import type { Child } from "hono/jsx";
import { z } from "zod";
import { type Actor, hasRole, tableActor } from "../../src/common/actor.ts";
import { checked } from "../../src/common/input.ts";
import { MAX_TABLE } from "../../src/common/seat.ts";
import { placeAfterScan } from "../../src/event/senders.ts";
import { secured, signIn, signOut } from "../../src/http/access.ts";
import { linkUrl } from "../../src/http/address.ts";
import type { Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { INVITATION, isInvitation, isWallCode } from "../../src/http/gate.ts";
import { readInputs } from "../../src/http/input.ts";
import { rateLimit } from "../../src/http/rate-limit.ts";
import { fromPage, goTo } from "../../src/http/replies.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { deviceOf, sit } from "../../src/http/visitor.ts";
import { registrationIsOpen } from "../../src/rules/phones/state.ts";
import type { Link } from "../../src/store/links.ts";
import { toHtml } from "../parts/html.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { Qr } from "../parts/qr.tsx";
import { RegistrationSwitch } from "../phones/page.tsx";
import { InvitationLink, LinkList, NewLinkForms } from "./page.tsx";

const newLink = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["judge", "organiser"]), name: z.string().trim().min(1).max(40) }),
  z.object({ role: z.literal("table"), table: z.int().min(1).max(MAX_TABLE) }),
  z.object({ role: z.literal("public") }),
]);

function homeOf(actor: Actor): string {
  return { public: "/find", table: `/table/${actor.table}`, judge: "/judge", organiser: "/organiser" }[actor.role];
}

/** The invitation keeps its code in its address, for a chat's preview and for "Open in Safari". */
function landingOf({ actor, token }: Link): string {
  return isInvitation(actor) ? `/invitation?pass=${token}` : actor.role === "public" ? "/me" : homeOf(actor);
}

function holderFor(wanted: z.infer<typeof newLink>): Actor {
  return wanted.role === "table" ? tableActor(wanted.table) : wanted.role === "public" ? INVITATION : wanted;
}

export const linksScreen: Screen = {
  menu: { label: "Links", path: "/links", roles: ORGANISER, when: "before" },
  routes,
};

function routes(router: Router, services: Services): void {
  const { links, exposedLinks, streams, changes } = services;
  const limitScans = rateLimit(services.clock, 1, 200, "This card has been scanned too often. Wait a moment.");

  router.get("/", "public", (c) => {
    const { actor } = c.var;
    const { state } = services.event;
    const playing = actor.player && !hasRole(actor, "judge");
    return c.redirect(playing || (actor.role === "public" && registrationIsOpen(state)) ? "/me" : homeOf(actor));
  });

  router.get("/join/:token", "public", (c) => {
    const link = links.find(c.req.param("token"));
    if (!link) throw new HTTPException(401, { message: "This link is not valid any more. Ask the organiser." });
    const away = secured(c, link);
    if (away) return away;
    signIn(c, link);
    const { table } = link.actor;
    if (table !== undefined) {
      const before = deviceOf(c);
      const place = before?.card === link.token ? before.place : undefined;
      if (!place) limitScans(link.token);
      sit(c, { card: link.token, table, place: placeAfterScan(services.event.state.tournament, table, place) });
    }
    return c.redirect(c.req.query("to") === "judge" ? "/judge" : landingOf(link));
  });

  router.post("/api/sign-out", "public", (c) => {
    signOut(c);
    return goTo(c, "/find", {});
  });

  router.get("/links", "organiser", (c) => {
    const draw = (): Child => {
      const listening = { ...services.listening(), url: services.address() };
      const views = links.all().map((link) => ({
        ...link.actor,
        id: link.id,
        url: linkUrl(listening, link),
        exposed: exposedLinks.has(link.id),
        onWall: isWallCode(link.actor),
      }));
      const invitation = views.find(isInvitation);
      return (
        <>
          {listening.public && <InvitationLink link={invitation} />}
          {listening.public && invitation && <RegistrationSwitch open={registrationIsOpen(services.event.state)} />}
          <NewLinkForms />
          <LinkList links={views} />
        </>
      );
    };
    return show(c, {
      title: "Sign-in links",
      live: { key: "links", topics: ["links", "network", "phones", "seating"], draw },
    });
  });

  router.get("/links/:id{[0-9]+}/code.svg", "organiser", (c) => {
    const link = links.all().find(({ id }) => id === Number(c.req.param("id")));
    if (!link) throw notFound("That link has been revoked.");
    const code = <Qr text={linkUrl(services.listening(), link)} label="Sign-in code" />;
    return c.body(toHtml(code), 200, { "content-type": "image/svg+xml" });
  });

  router.post("/api/links", "organiser", async (c) => {
    const wanted = checked(newLink, await readInputs(c));
    const known = new Set(links.all().map(({ id }) => id));
    const link = links.ensure(holderFor(wanted));
    // A program gets the standing link again. Someone at the page meant to make a new one.
    if (known.has(link.id) && fromPage(c)) {
      const advice = "name" in wanted ? " For someone else of that name, add an initial or a nickname." : "";
      throw new HTTPException(409, { message: `${link.actor.name} already has a link, in the list below.${advice}` });
    }
    changes.announce("links");
    return c.json({ id: link.id, token: link.token, url: linkUrl(services.listening(), link) });
  });

  router.post("/api/links/:id{[0-9]+}/revoke", "organiser", (c) => {
    const id = Number(c.req.param("id"));
    if (id === c.var.link?.id) {
      throw new HTTPException(409, { message: "You are signed in with this link. Sign in with a new one first." });
    }
    const table = links.all().find((link) => link.id === id)?.actor.table;
    if (table !== undefined) services.network.noteRevoked(table);
    links.revoke(id);
    streams.cutLink(id);
    changes.announce("links");
    // The wall is never without a code, so a revoked one is replaced before the list is drawn.
    services.entrance();
    return c.json({ ok: true });
  });
}
