import type { Services } from "../../src/http/context.ts";
import type { Live } from "../../src/http/feed.tsx";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { type HallView, hallView } from "../../src/views/hall.ts";
import { Finder } from "../parts/finder.tsx";
import { RoundStage, SeatFinder, SeatList } from "./page.tsx";

export const findScreen: Screen = {
  menu: { label: "Find my table", path: "/find", roles: ["public"] },
  routes,
};

function routes(router: Router, { event }: Services): void {
  const hall = (): HallView => hallView(event.state.tournament, event.time.now());

  /** A banked game seldom changes this page, and then nothing is sent to the many phones that show it. */
  function seats(): Live {
    let shown: HallView;
    return {
      key: "find",
      topics: ["seating"],
      draw() {
        shown = hall();
        return <SeatFinder hall={shown} />;
      },
      *patch(changed) {
        if (!changed.has("tournament")) return;
        const before = shown;
        shown = hall();
        if (shown.phase !== before.phase) yield ["stage", <RoundStage hall={shown} />];
        else if (JSON.stringify(shown.seats) === JSON.stringify(before.seats)) return;
        yield ["seats", <SeatList hall={shown} />];
      },
    };
  }

  router.get("/find", "public", (c) =>
    show(c, {
      title: "Find my table",
      styles: ["parts/standings.css"],
      scripts: ["parts/finder"],
      body: <Finder label="Your name" remember="my-name" />,
      live: seats(),
    }),
  );
}
