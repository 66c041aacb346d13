import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { z } from "zod";
import { tableActor } from "../../src/common/actor.ts";
import { checked, InputError } from "../../src/common/input.ts";
import { range } from "../../src/common/range.ts";
import { MAX_TABLE } from "../../src/common/seat.ts";
import { wifiCode } from "../../src/common/wifi.ts";
import { joinUrl } from "../../src/http/address.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { readInputs } from "../../src/http/input.ts";
import { done } from "../../src/http/replies.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { mapInSlices } from "../../src/http/slices.ts";
import { houseSheet } from "../../src/rules/game/reference.ts";
import { backboardSvg } from "../../src/rules/sensing/camera/backboard.ts";
import { currentRound } from "../../src/rules/tournament/matches.ts";
import type { Round, Tournament } from "../../src/rules/tournament/state.ts";
import { seatsIn, standingsHeading } from "../../src/views/hall.ts";
import { BLANK_SLIP, houseValues, slipViews, tablesNeeded } from "../../src/views/paper.ts";
import { placeViews } from "../../src/views/standings.ts";
import { Downloads } from "../parts/downloads.tsx";
import { toHtml } from "../parts/html.tsx";
import type { Look } from "../parts/layout.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { BackboardSheets } from "./backboard.tsx";
import { HouseSheet, PairingSheet, Paper, PrintMenu, StandingSheet } from "./sheets.tsx";
import { Slips } from "./slips.tsx";
import { GaugeSheet, PrintAdvice, TableCard } from "./table-cards.tsx";

const SLIPS_A_PAGE = 4;
const CARDS_AT_ONCE = 200;

const printedCards = z.object({
  tables: z.array(z.int().min(1).max(MAX_TABLE)).max(CARDS_AT_ONCE),
  address: z.string().max(300),
  wifiCode: z.string().max(300).nullable(),
});

export const printScreen: Screen = {
  menu: { label: "Print", path: "/print", roles: ORGANISER, when: "before" },
  routes,
};

export function paper(
  c: RequestContext,
  title: string,
  sheet: Child,
  { styles = [], class: classes }: Pick<Look, "styles" | "class"> = {},
): Response {
  const body = <Paper title={title}>{sheet}</Paper>;
  const look = { class: classes, styles: ["print/print.css", ...styles], scripts: ["print/print"] };
  return show(c, { title, bare: true, ...look, body });
}

function routes(router: Router, services: Services): void {
  const { event, links, changes, network } = services;
  const tournament = (): Tournament => event.state.tournament;
  const name = (): string => tournament().settings.name;

  function roundOf(c: RequestContext): Round {
    const asked = c.req.query("round");
    const round = asked ? tournament().rounds[Number(asked) - 1] : currentRound(tournament());
    if (!round?.published) throw notFound("That round has not been published yet.");
    return round;
  }

  function lastTable(first: number): number {
    return Math.min(Math.max(first, tablesNeeded(tournament())), first + CARDS_AT_ONCE - 1);
  }

  router.get("/print", "judge", (c) => {
    const cards = c.var.actor.role === "organiser";
    const draw = (): Child => (
      <PrintMenu round={currentRound(tournament())?.number ?? 0} tables={cards ? lastTable(1) : null} />
    );
    return show(c, { title: "Print", live: { key: "print", topics: ["seating"], draw }, after: <Downloads /> });
  });

  router.get("/print/pairings", "judge", (c) => {
    const round = roundOf(c);
    const title = `${name()}: round ${round.number} pairings`;
    return paper(c, title, <PairingSheet title={title} seats={seatsIn(tournament(), round)} />);
  });

  router.get("/print/slips", "judge", (c) => {
    const round = roundOf(c);
    return paper(c, `Round ${round.number} slips`, <Slips event={name()} slips={slipViews(tournament(), round)} />);
  });

  router.get("/print/blank-slips", "judge", (c) =>
    paper(c, "Blank slips", <Slips event={name()} slips={Array(SLIPS_A_PAGE).fill(BLANK_SLIP)} />),
  );

  router.get("/print/standings", "judge", (c) => {
    const title = `${name()}: ${standingsHeading(tournament()).toLowerCase()}`;
    return paper(c, "Standings", <StandingSheet title={title} places={placeViews(tournament())} />);
  });

  router.get("/print/house-sheet", "judge", (c) => {
    const chapters = houseSheet(houseValues(tournament(), event.state.catalogue));
    return paper(c, "House sheet", <HouseSheet event={name()} chapters={chapters} />);
  });

  router.get("/print/gauges", "judge", (c) => paper(c, "Gauges", <GaugeSheet lineMm={tournament().settings.lineMm} />));

  // Players may print their own at home, and it tells nothing of the event.
  router.get("/print/backboard", "public", (c) =>
    paper(c, "Backboard", <BackboardSheets />, { styles: ["print/backboard.css"] }),
  );
  router.get("/print/backboard.svg", "public", (c) => c.body(backboardSvg(), 200, { "content-type": "image/svg+xml" }));

  // A card signs its holder in, so only the organiser makes them.
  router.get("/print/table-cards", "organiser", async (c) => {
    const first = Number(c.req.query("from") || 1);
    const last = Number(c.req.query("to") || lastTable(first));
    const inRange = [first, last].every((table) => Number.isInteger(table) && table >= 1 && table <= MAX_TABLE);
    if (!inRange || last < first || last - first >= CARDS_AT_ONCE) {
      throw new InputError(`choose up to ${CARDS_AT_ONCE} tables at once, numbered from 1 to ${MAX_TABLE}.`);
    }
    const address = services.address();
    const tables = range(first, last + 1);
    const shared = { event: name(), wifi: network.wifi, lineMm: tournament().settings.lineMm };
    // Each card may need a new link on the disk, and has a code to work out.
    const cards = await mapInSlices(tables, (table) => {
      const url = joinUrl(address, links.ensure(tableActor(table)));
      return raw(toHtml(<TableCard {...shared} table={table} url={url} />));
    });
    changes.announce("links");
    const carried = { tables, address, wifiCode: shared.wifi && wifiCode(shared.wifi) };
    return paper(c, "Table cards", [<PrintAdvice cards={carried} />, ...cards]);
  });

  // The page says what its cards carry, because the address or the Wi-Fi may have changed since it was drawn.
  router.post("/print/table-cards", "organiser", async (c) => {
    network.notePrinted(checked(printedCards, await readInputs(c)));
    return done(c);
  });
}
