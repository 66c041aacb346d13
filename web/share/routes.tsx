import type { Child } from "hono/jsx";
import type { Services } from "../../src/http/context.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { holderOf } from "../../src/http/visitor.ts";
import { playerOn } from "../../src/rules/phones/state.ts";
import type { Match } from "../../src/rules/tournament/state.ts";
import { type MatchFigures, matchFigures } from "../../src/views/evening-figures.ts";
import { ownDeckName } from "../../src/views/gallery.ts";
import { caseFileView, podiumText, podiumView } from "../../src/views/keepsakes.ts";
import { photoAddress } from "../gallery/photo.tsx";
import { MyDeckName } from "../me/deck-name.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { dayOfPlay } from "../report/routes.tsx";
import { NOT_IN_THIS_EVENT } from "../standings/routes.tsx";
import { PictureFrame, TextToPaste, ToPaint } from "./page.tsx";
import { caseFilePicture, podiumPicture } from "./pictures.ts";

const LOOK = { class: "share", styles: ["share/share.css"], scripts: ["share/keepsake"] };
const TOPICS = ["tournament", "decks", "phones"] as const;

export const shareScreen: Screen = {
  menu: { label: "Share", path: "/share", roles: ORGANISER, when: "after" },
  routes,
};

function routes(router: Router, services: Services): void {
  const { event } = services;
  const figuresOf = (match: Match): MatchFigures => matchFigures(match, event.state.matchLogs.of(match.id));

  function podium(): Child {
    const view = podiumView(event.state, dayOfPlay(services));
    if (!view) return <p class="notice info">There are no standings to share until round 1 has begun.</p>;
    return [<ToPaint of={podiumPicture(view)} />, <TextToPaste words={podiumText(view)} />];
  }

  /** Each drawing asks again whom the phone holds, so a reset takes the deck off the picture at once. */
  function caseFile(player: string, phone: string): Child {
    if (!event.state.tournament.players.has(player)) return <p class="notice info">{NOT_IN_THIS_EVENT}</p>;
    const own = playerOn(event.state, phone)?.id === player;
    const view = caseFileView(event.state, { player, own }, figuresOf, dayOfPlay(services));
    if (!view) return <p class="notice info">A player has a case file once round 1 has begun.</p>;
    return [
      <ToPaint of={caseFilePicture(view, view.photo && photoAddress(player, view.photo, "photo"))} />,
      own && <MyDeckName title={ownDeckName(event.state, player)} />,
    ];
  }

  router.get("/share", "public", (c) =>
    show(c, {
      ...LOOK,
      title: "Share",
      body: <PictureFrame />,
      live: { key: "share", topics: TOPICS, forAll: true, draw: podium },
    }),
  );

  router.get("/standings/:player/case-file", "public", (c) => {
    const [player, phone] = [c.req.param("player"), holderOf(c)];
    return show(c, {
      ...LOOK,
      title: "Case file",
      body: <PictureFrame />,
      live: { key: `case file ${player} ${phone}`, topics: TOPICS, draw: () => caseFile(player, phone) },
    });
  });
}
