import { HTTPException } from "hono/http-exception";
import type { Child } from "hono/jsx";
import { checked } from "../../src/common/input.ts";
import { counted } from "../../src/common/words.ts";
import type { Topic } from "../../src/event/changes.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import type { Live } from "../../src/http/feed.tsx";
import { readInputs, readUpload } from "../../src/http/input.ts";
import { rateLimit } from "../../src/http/rate-limit.ts";
import { answer, done, fromPage, goTo } from "../../src/http/replies.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { sendCommand, sendInputs, tapId } from "../../src/http/send.ts";
import { show } from "../../src/http/show.tsx";
import { holderOf, newTicket, phoneOf, senderOf } from "../../src/http/visitor.ts";
import type { Format } from "../../src/rules/decks/legality.ts";
import { readAndCheck } from "../../src/rules/decks/read-deck.ts";
import { ownCommand } from "../../src/rules/phones/commands.ts";
import { NO_NAME } from "../../src/rules/phones/decide.ts";
import { claimOf, ownSeat, playerOn, playerWithTicket } from "../../src/rules/phones/state.ts";
import type { Player } from "../../src/rules/tournament/state.ts";
import { askOf } from "../../src/views/claims.ts";
import { awaitsRoundOne } from "../../src/views/lesson.ts";
import { type MyView, myView, welcomeView } from "../../src/views/me.ts";
import { reportView } from "../../src/views/report.ts";
import { waitingView } from "../../src/views/waiting.ts";
import { changePhoto, readPhoto } from "../gallery/photo-routes.ts";
import { LessonOffer } from "../learn/page.tsx";
import { toHtml } from "../parts/html.tsx";
import { EVERYONE } from "../parts/menu.tsx";
import { CheckedList } from "./deck.tsx";
import { type AtMyTable, MyPage } from "./page.tsx";
import { ownTableRoutes } from "./table-routes.tsx";
import { NameGone, PassOn, TakeOver, WaitingForJudge, Welcome } from "./welcome.tsx";

const LOOK = {
  title: "My page",
  class: "me",
  styles: ["parts/standings.css", "parts/report.css", "decks/decks.css", "gallery/gallery.css", "me/me.css"],
};
/** These change which name a phone holds or waits for, and so which page it is shown. */
const NAMING = ["sign-up", "claim", "take-over", "stop-asking", "keep-name"];

export const meScreen: Screen = {
  menu: { label: "My page", path: "/me", roles: EVERYONE },
  routes(router, services) {
    pageRoutes(router, services);
    callRoutes(router, services);
    ownTableRoutes(router);
  },
};

function formatOf({ cardPool, event }: Services): Format {
  return cardPool.formatWith(event.state.desk.lists, event.state.catalogue);
}

function pageRoutes(router: Router, services: Services): void {
  const { event, tables } = services;
  const viewOf = (player: Player, away: boolean): MyView =>
    myView(event.state, player, formatOf(services), event.time.now(), away);

  const lesson = (): Child => awaitsRoundOne(event.state.tournament) && <LessonOffer />;

  function tableOf({ match }: MyView): AtMyTable | null {
    const table = match?.seated && tables.forMatch(match.id);
    return table ? { call: table.matchLog.call, report: reportView(table), waiting: waitingView(table) } : null;
  }

  const welcome = (away: boolean): Live => ({
    key: "welcome",
    topics: ["phones", "tournament"],
    forAll: true,
    long: true,
    draw: () => [lesson(), <Welcome view={welcomeView(event.state, event.time.now(), away)} away={away} />],
  });

  /** Each drawing asks again whom the phone holds, so a reset empties the page at once. */
  function mine(phone: string, away: boolean): Live {
    let table: number | undefined;
    return {
      key: `me ${phone}`,
      get table(): number | undefined {
        return table;
      },
      get topics(): Topic[] {
        return [
          "phones",
          "tournament",
          "decks",
          "catalogue",
          `table:${table ?? 0}`,
          `vote:${playerOn(event.state, phone)?.id}`,
        ];
      },
      draw() {
        const player = playerOn(event.state, phone);
        const ask = askOf(event.state, phone);
        if (!player) return ask ? <WaitingForJudge {...ask} /> : <NameGone />;
        const me = viewOf(player, away);
        table = me.match?.table;
        return [lesson(), <MyPage me={me} table={tableOf(me)} />];
      },
    };
  }

  // The phone gets its secret here, before it asks for a name, so a lost answer cannot lock its player out.
  router.get("/me", "public", (c) => {
    const phone = holderOf(c);
    const { away = false } = c.var;
    const scripts = ["parts/finder", "parts/report", "gallery/photo"];
    return show(c, {
      ...LOOK,
      scripts,
      live: (playerOn(event.state, phone) ?? askOf(event.state, phone)) ? mine(phone, away) : welcome(away),
    });
  });

  router.get("/me/match", "public", (c) => {
    const player = playerOn(event.state, phoneOf(c));
    const own = player && ownSeat(event.state.tournament, player.id);
    return c.redirect(own ? `/table/${own.match.table}?match=${own.match.id}` : "/me");
  });

  router.get("/me/move/:ticket", "public", (c) => {
    const ticket = c.req.param("ticket");
    const phone = holderOf(c);
    const [holder, player] = [playerOn(event.state, phone), playerWithTicket(event.state, ticket)];
    if (player && player === holder) {
      const draw = (): Child =>
        playerOn(event.state, phone) ? <PassOn url={`${services.address()}/me/move/${ticket}`} /> : <NameGone />;
      return show(c, { ...LOOK, live: { key: `pass ${ticket}`, topics: ["phones"], draw } });
    }
    if (player) return show(c, { ...LOOK, body: <TakeOver name={player.name} ticket={ticket} /> });
    if (holder) return c.redirect("/me");
    throw notFound("This code has been used or replaced. Ask the organiser for a new one.");
  });

  router.get("/api/me", "public", (c) => {
    const player = playerOn(event.state, holderOf(c));
    const waiting = askOf(event.state, holderOf(c)) ?? null;
    const { away = false } = c.var;
    if (!player) return c.json({ me: null, waiting, ...welcomeView(event.state, event.time.now(), away) });
    const me = viewOf(player, away);
    return c.json({ me, table: tableOf(me) });
  });
}

function callRoutes(router: Router, services: Services): void {
  const { event, clock } = services;
  const limits = {
    taps: rateLimit(clock, 2, 40, "That is too many taps. Wait a moment."),
    uploads: rateLimit(clock, 1 / 15, 12, "That is too many uploads. Wait a minute."),
    // A hall's phones may all share one address, so these two leave room for each of 200 to try three times.
    names: rateLimit(clock, 2, 600, "Too many phones are registering at once. Wait a moment."),
    hallUploads: rateLimit(clock, 1, 600, "Too many decks are being handed in at once. Wait a moment."),
  };

  function phoneIn(c: RequestContext): string {
    const phone = phoneOf(c);
    if (!phone) throw new HTTPException(401, { message: "Allow cookies in this browser, then open My page again." });
    return phone;
  }

  function playerIn(c: RequestContext): Player {
    const player = playerOn(event.state, phoneIn(c));
    if (!player) throw new HTTPException(401, { message: NO_NAME });
    return player;
  }

  /** Checks are counted apart, so that a player who has checked many lists can still hand one in. */
  function uploader(c: RequestContext, purpose: "check" | "hand-in" = "hand-in"): Player {
    const player = playerIn(c);
    limits.uploads(`${purpose} ${player.id}`);
    limits.hallUploads(senderOf(c));
    return player;
  }

  router.post("/api/me", "public", async (c) => {
    limits.taps(phoneIn(c));
    const inputs = { id: tapId(c), ...(await readInputs(c)) };
    const send = (): void => void sendInputs(c, services, inputs);
    if (!("match" in inputs) && NAMING.includes(checked(ownCommand, inputs).type)) {
      limits.names(senderOf(c));
      send();
      const [player, waiting] = [playerOn(event.state, phoneIn(c)), askOf(event.state, phoneIn(c))];
      return goTo(c, "/me", { player: player?.id ?? null, waiting });
    }
    changePhoto(services, playerIn(c).id, null, send);
    return done(c);
  });

  router.post("/api/me/pass", "public", (c) => {
    limits.taps(phoneIn(c));
    const { id } = playerIn(c);
    sendCommand(c, services, { type: "pass-name", ticket: newTicket() });
    const { ticket } = claimOf(event.state.phones, id);
    return goTo(c, `/me/move/${ticket}`, { ticket });
  });

  router.post("/api/me/list/check", "public", async (c) => {
    uploader(c, "check");
    const { deck, report } = readAndCheck(await readUpload(c), formatOf(services));
    return fromPage(c) ? c.html(toHtml(<CheckedList report={report} entries={deck.entries} />)) : c.json(report);
  });

  router.post("/api/me/list", "public", async (c) => {
    uploader(c);
    const { deck, report } = readAndCheck(await readUpload(c), formatOf(services));
    sendCommand(c, services, { type: "hand-in-list", deck });
    const cards = `${report.main} + ${report.sideboard} cards`;
    return answer(c, `Your list is handed in: ${cards}, ${counted(report.problems.length, "problem")}.`, report);
  });

  router.post("/api/me/photo", "public", async (c) => {
    const { id } = uploader(c);
    const upload = await readPhoto(c);
    changePhoto(services, id, upload, () => sendCommand(c, services, { type: "hand-in-photo", photo: upload.id }));
    return answer(c, "Your photo is handed in.", { ok: true, photo: upload.id });
  });
}
