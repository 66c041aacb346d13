import type { Services } from "../../src/http/context.ts";
import { readInputs } from "../../src/http/input.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { sendInputs, tapId } from "../../src/http/send.ts";
import { show } from "../../src/http/show.tsx";
import { registrationIsOpen } from "../../src/rules/phones/state.ts";
import { hasStarted } from "../../src/rules/tournament/matches.ts";
import { askViews, namesInBursts } from "../../src/views/claims.ts";
import { deckViews } from "../../src/views/decks.ts";
import { tablesNeeded } from "../../src/views/paper.ts";
import { type TonightView, tonightView } from "../../src/views/tonight.ts";
import { AddressChanged } from "../network/page.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { BurstNotice, WaitingPhones } from "../phones/notices.tsx";
import { RegistrationSwitch } from "../phones/page.tsx";
import { Tonight, Whereabouts, WrongDate } from "./page.tsx";

function tonight({ event, links, exposedLinks, network, rigs, cardPool, backups }: Services): TonightView {
  const { tournament, desk, catalogue } = event.state;
  const allLinks = links.all();
  return tonightView(tournament, {
    now: event.time.now(),
    storageFault: event.storageFault,
    backupWarnings: backups.warnings,
    decks: () => deckViews(tournament, desk, cardPool.formatWith(desk.lists, catalogue)),
    staleCards: network.staleCards(tablesNeeded(tournament)),
    judges: allLinks.filter((link) => link.actor.role === "judge").length,
    exposed: allLinks.filter(({ id }) => exposedLinks.has(id)),
    rigs: rigs.tables().map((table) => ({ table, health: rigs.healthAt(table) })),
  });
}

export const tonightScreen: Screen = {
  menu: { label: "Tonight", path: "/organiser", roles: ORGANISER, when: "always" },
  routes,
};

function routes(router: Router, services: Services): void {
  router.get("/organiser", "organiser", (c) =>
    show(c, {
      title: "Tonight",
      styles: ["parts/organiser.css"],
      scripts: ["tonight/date-check"],
      live: {
        key: "tonight",
        topics: [
          "tournament",
          "phones",
          "announcements",
          "rigs",
          "decks",
          "catalogue",
          "links",
          "network",
          "backups",
          "system",
        ],
        draw() {
          const { state } = services.event;
          const open = registrationIsOpen(state);
          return (
            <>
              <AddressChanged
                from={services.network.formerAddress}
                to={services.address()}
                isPublic={services.listening().public}
              />
              <WaitingPhones asks={askViews(state)} />
              <BurstNotice names={namesInBursts(state)} />
              {(open || !hasStarted(state.tournament)) && <RegistrationSwitch open={open} />}
              <Tonight view={tonight(services)} />
              <Whereabouts entrance={services.entrance()} />
            </>
          );
        },
      },
      after: <WrongDate date={services.clock.wall()} />,
    }),
  );

  // Pairing from the first page goes straight on to its preview.
  router.post("/organiser/pair", "organiser", async (c) => {
    sendInputs(c, services, { id: tapId(c), ...(await readInputs(c)), type: "pair" });
    return c.body(null, 200, { "hx-redirect": "/rounds" });
  });
}
