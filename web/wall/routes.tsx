import { hasRole } from "../../src/common/actor.ts";
import type { Services } from "../../src/http/context.ts";
import type { Live } from "../../src/http/feed.tsx";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { registrationIsOpen } from "../../src/rules/phones/state.ts";
import { playersWhoAre } from "../../src/rules/tournament/places.ts";
import { awardOnWall } from "../../src/views/ceremony.ts";
import { hallView } from "../../src/views/hall.ts";
import { lessonView } from "../../src/views/lesson.ts";
import { championView } from "../../src/views/podium.ts";
import { placeViews } from "../../src/views/standings.ts";
import { followNews, type WallNews } from "../../src/views/wall-news.ts";
import { JUDGES } from "../parts/menu.tsx";
import { AllowChime, Wall } from "./page.tsx";

export const wallScreen: Screen = {
  menu: { label: "Wall", path: "/wall", roles: JUDGES },
  routes,
};

/** One wall's drawing. It remembers what it has shown, so that it can tell what is news. */
function liveWall(services: Services, teaches: boolean, showsCodes: boolean): Live {
  const { event } = services;
  let [news, stamp]: [WallNews | null, string] = [null, event.stamp];
  return {
    key: `wall ${teaches} ${showsCodes}`,
    topics: ["tournament", "phones", "network", "catalogue", "decks", "links"],
    forAll: true,
    long: true,
    draw() {
      const [state, now] = [event.state.tournament, event.time.now()];
      news = followNews(stamp === event.stamp ? news : null, state, now);
      stamp = event.stamp;
      return (
        <Wall
          hall={hallView(state, now)}
          places={placeViews(state)}
          news={news.items}
          lesson={teaches ? lessonView(event.state) : null}
          award={awardOnWall(state)}
          champion={championView(event.state)}
          registering={registrationIsOpen(event.state)}
          expecting={playersWhoAre(state, "expected").length > 0}
          entrance={showsCodes ? services.entrance() : null}
          address={services.listening().public ? null : services.address()}
          wifi={showsCodes ? services.network.wifi : null}
        />
      );
    },
  };
}

function routes(router: Router, services: Services): void {
  router.get("/wall", "public", (c) => {
    const teaches = c.req.query("learn") !== undefined;
    // Scanning the wall says that a player has come, so its code is kept from those at home.
    const showsCodes = !c.var.away || hasRole(c.var.actor, "judge");
    return show(c, {
      title: "Wall",
      bare: true,
      styles: ["wall/wall.css", "parts/champion.css", ...(teaches ? ["learn/lesson.css"] : [])],
      scripts: ["wall/paging", ...(teaches ? ["learn/loop"] : [])],
      live: liveWall(services, teaches, showsCodes),
      after: <AllowChime />,
    });
  });
}
