import { z } from "zod";
import { checked, InputError } from "../../src/common/input.ts";
import { onlyText } from "../../src/common/user-file.ts";
import { counted } from "../../src/common/words.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { DECK_MEGABYTES, readFileTexts, readForm, readInputs, readUpload } from "../../src/http/input.ts";
import { answer, done, fromPage } from "../../src/http/replies.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { sendCommand } from "../../src/http/send.ts";
import { show } from "../../src/http/show.tsx";
import { DEFAULT_POOL } from "../../src/rules/decks/default-pool.ts";
import { deckCheckOf } from "../../src/rules/decks/desk.ts";
import { DEFAULT_LISTS, type Format } from "../../src/rules/decks/legality.ts";
import { mergeNames, readNames, readPool } from "../../src/rules/decks/pool.ts";
import { type CheckedDeck, readAndCheck } from "../../src/rules/decks/read-deck.ts";
import type { Player } from "../../src/rules/tournament/state.ts";
import { type DeckView, deckView, deckViews, type FormatView, formatView } from "../../src/views/decks.ts";
import { DeskPhoto } from "../gallery/photo.tsx";
import { DeskDeckName } from "../me/deck-name.tsx";
import { Finder } from "../parts/finder.tsx";
import { toHtml } from "../parts/html.tsx";
import { JUDGES } from "../parts/menu.tsx";
import { FormatForms, FormatStatus } from "./format.tsx";
import { DeckCheck, DeckQueue, DeckReport, DeskListForm, SavedList, TrialForm } from "./page.tsx";

const LOOK = { styles: ["decks/decks.css"], scripts: ["parts/finder"] };
const TOPICS = ["decks", "tournament", "catalogue"] as const;

const typedLists = z.object({ banned: z.string().max(100_000), restricted: z.string().max(100_000) });
const typedNote = z.object({ note: z.string() });

export const decksScreen: Screen = {
  menu: { label: "Decks", path: "/decks", roles: JUDGES, when: "before" },
  routes,
};

function routes(router: Router, services: Services): void {
  const { event, cardPool } = services;
  const format = (): Format => cardPool.formatWith(event.state.desk.lists, event.state.catalogue);
  const rules = (): FormatView => formatView(event.state.desk.lists, format(), cardPool.builtIn);

  function playerOf(c: RequestContext): Player {
    const player = event.state.tournament.players.get(c.req.param("player") ?? "");
    if (!player) throw notFound("There is no such player.");
    return player;
  }

  async function uploadedList(c: RequestContext): Promise<CheckedDeck> {
    return readAndCheck(await readUpload(c, DECK_MEGABYTES), format());
  }

  router.get("/decks", "judge", (c) => {
    const decks = (): DeckView[] => deckViews(event.state.tournament, event.state.desk, format());
    const organiser = c.var.actor.role === "organiser";
    return show(c, {
      ...LOOK,
      title: "Deck checks",
      body: <Finder label="Find a player" />,
      live: {
        key: "decks",
        topics: TOPICS,
        draw: () => <DeckQueue decks={decks()} poolSize={format().pool.size} mayEdit={organiser} />,
      },
      after: <TrialForm />,
    });
  });

  router.get("/decks/format", "organiser", (c) =>
    show(c, {
      ...LOOK,
      title: "Card pool and lists",
      live: {
        key: "deck-format",
        topics: TOPICS,
        draw: () => [
          <FormatStatus format={rules()} />,
          <FormatForms lists={event.state.desk.lists} builtIn={cardPool.builtIn} />,
        ],
      },
    }),
  );

  router.get("/decks/:player", "judge", (c) => {
    const player = playerOf(c);
    const view = (): DeckView => deckView(player, event.state.desk, format());
    return show(c, {
      ...LOOK,
      scripts: ["decks/spice", "gallery/photo"],
      title: `Deck of ${player.name}`,
      styles: [...LOOK.styles, "gallery/gallery.css"],
      live: {
        key: `deck ${event.id} ${player.id}`,
        topics: [...TOPICS, "phones"],
        draw: () => (
          <>
            <DeckCheck deck={view()} lists={event.state.desk.lists} />
            <DeskDeckName player={player.id} title={deckCheckOf(event.state.desk, player.id).title} />
            <DeskPhoto player={player.id} photo={event.state.phones.photos.get(player.id)} />
          </>
        ),
      },
      after: <DeskListForm player={player.id} />,
    });
  });

  router.get("/api/decks", "judge", (c) => c.json(deckViews(event.state.tournament, event.state.desk, format())));

  router.post("/api/decks/check", "judge", async (c) => {
    const { deck, report } = await uploadedList(c);
    if (!fromPage(c)) return c.json(report);
    return c.html(
      toHtml(
        <hx-partial id="trial" hx-swap="innerHTML show:top">
          <DeckReport report={report} entries={deck.entries} />
        </hx-partial>,
      ),
    );
  });

  router.post("/api/decks/:player/list", "judge", async (c) => {
    const { deck, report } = await uploadedList(c);
    sendCommand(c, services, { type: "list-deck", player: playerOf(c).id, deck });
    if (!fromPage(c)) return c.json(report);
    // The stream brings the report too, but would not scroll to it.
    return c.html(
      toHtml(
        <hx-partial id="report" hx-swap="outerMorph show:top">
          <SavedList deck={deckView(playerOf(c), event.state.desk, format())} />
        </hx-partial>,
      ),
    );
  });

  router.post("/api/decks/:player/spice", "judge", async (c) => {
    const { note } = checked(typedNote, await readInputs(c));
    sendCommand(c, services, { type: "note-spice", player: playerOf(c).id, note });
    return done(c);
  });

  router.post("/api/decks/lists", "organiser", async (c) => {
    const typed = checked(typedLists, await readInputs(c));
    const [banned, restricted] = [mergeNames(readNames(typed.banned)), mergeNames(readNames(typed.restricted))];
    sendCommand(c, services, { type: "set-card-lists", banned, restricted });
    return answer(c, `Saved: ${banned.length} banned and ${restricted.length} restricted.`, { banned, restricted });
  });

  router.post("/api/decks/lists/reset", "organiser", (c) => {
    sendCommand(c, services, { type: "set-card-lists", ...DEFAULT_LISTS });
    return done(c, DEFAULT_LISTS);
  });

  router.post("/api/decks/pool", "organiser", async (c) => {
    const names = await poolNames(c);
    const keeps = cardPool.builtIn && c.req.query("keep") !== undefined;
    const cards = cardPool.add(keeps ? [...DEFAULT_POOL, ...names] : names);
    return answer(c, `The pool now holds ${counted(cards, "card")}.`, { cards });
  });

  router.post("/api/decks/pool/built-in", "organiser", (c) => {
    const cards = cardPool.add(DEFAULT_POOL);
    return answer(c, `The pool now holds ${counted(cards, "card")}.`, { cards });
  });

  router.post("/api/decks/pool/empty", "organiser", (c) => {
    cardPool.empty();
    return c.json({ cards: 0 });
  });
}

/** Each set has a file of its own, so several may come at once. One bad file stops them all. */
async function poolNames(c: RequestContext): Promise<string[]> {
  const form = c.req.header("content-type")?.startsWith("multipart/form-data") ? await readForm(c) : new FormData();
  const files = form.getAll("file").flatMap((file) => (file instanceof File && file.size > 0 ? [file] : []));
  if (files.length === 0) return readPool(await readUpload(c));
  const pools = files.map(async (file) => {
    try {
      return readPool(onlyText(await readFileTexts(c, file)));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`the file ${file.name}: ${error.message}`) : error;
    }
  });
  return [...(await Promise.all(pools)).flat(), ...readNames(String(form.get("text") ?? ""))];
}
