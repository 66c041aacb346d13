import type { Child } from "hono/jsx";
import { hasRole } from "../../src/common/actor.ts";
import type { Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import type { Live } from "../../src/http/feed.tsx";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { standingsHeading } from "../../src/views/hall.ts";
import { type PlaceView, placeViews, totalView } from "../../src/views/standings.ts";
import { Downloads } from "../parts/downloads.tsx";
import { Finder } from "../parts/finder.tsx";
import { EVERYONE } from "../parts/menu.tsx";
import { PlaceRow, Standings, Total } from "./page.tsx";

const styles = ["parts/standings.css"];

/** A player's address outlives the event, in a phone's open tab or in a chat. */
export const NOT_IN_THIS_EVENT =
  "This page is not from the event that is running now. Ask the organiser for an earlier event's results.";

export const standingsScreen: Screen = {
  menu: { label: "Standings", path: "/standings", roles: EVERYONE },
  routes,
};

function routes(router: Router, { event }: Services): void {
  const places = (): readonly PlaceView[] => placeViews(event.state.tournament);

  /** A region is a line of the table, whoever is on it, so a result sends only the lines that it changes. */
  function line(id: string, at: number): Child {
    const place = places()[at];
    return place && <PlaceRow id={id} place={place} />;
  }

  const live: Live = {
    key: "standings",
    topics: ["seating"],
    forAll: true,
    long: true,
    draw: (region) => (
      <Standings
        heading={region("heading", ["tournament"], () => (
          <h2 id="heading">{standingsHeading(event.state.tournament)}</h2>
        ))}
        rows={places().map((_, at) => region(`line-${at}`, ["tournament"], () => line(`line-${at}`, at)))}
      />
    ),
  };

  router.get("/standings", "public", (c) =>
    show(c, {
      title: "Standings",
      styles,
      scripts: ["parts/finder"],
      body: <Finder label="Find a player" />,
      live,
      after: hasRole(c.var.actor, "judge") && <Downloads />,
    }),
  );

  router.get("/standings/:player", "public", (c) => {
    const player = event.state.tournament.players.get(c.req.param("player"));
    if (!player) throw notFound(NOT_IN_THIS_EVENT);
    const forJudge = hasRole(c.var.actor, "judge");
    return show(c, {
      title: "Standings",
      styles,
      live: {
        key: `total ${player.id}`,
        topics: ["tournament"],
        draw: () => <Total total={totalView(event.state.tournament, player.id, forJudge)} />,
      },
    });
  });
}
