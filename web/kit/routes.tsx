import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { InputError } from "../../src/common/input.ts";
import type { EventState } from "../../src/event/state.ts";
import type { Services } from "../../src/http/context.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { setSize } from "../../src/rules/game/catalogue.ts";
import { playersWhoAre } from "../../src/rules/tournament/places.ts";
import { toHtml } from "../parts/html.tsx";
import { paper } from "../print/routes.tsx";
import { ProxySheets, TokenSheets } from "./cards.tsx";
import { KeySheets } from "./key.tsx";
import { labelSheetsFor } from "./labels.ts";
import { LessonSheets } from "./lessons.tsx";
import { MatSheets } from "./mat.tsx";
import { type KitOrder, kitOrder, PLAYERS_AT_ONCE } from "./order.ts";
import { KitPage, Needs } from "./page.tsx";
import { BackSheets, FaceSheets } from "./pogs.tsx";

const USUAL_PLAYERS = 8;

/** Pogs come first, so that their labels can lie on top of the printer's plain paper. */
const SHEETS = [
  { path: "faces", title: "Pog faces", Sheets: FaceSheets },
  { path: "backs", title: "Pog backs", Sheets: BackSheets },
  { path: "cards", title: "X-Files Cards", Sheets: ProxySheets },
  { path: "tokens", title: "Tokens", Sheets: TokenSheets },
  { path: "keys", title: "Keys", Sheets: KeySheets },
  { path: "lessons", title: "Lessons", Sheets: LessonSheets },
  { path: "mats", title: "Paper mats", Sheets: MatSheets },
];

function WholeKit(order: KitOrder): JSX.Element {
  const { catalogue, players, labels } = order;
  return (
    <>
      {labels && (
        <p class="notice screen-only">
          Pages 1 to {labelSheetsFor(players * setSize(catalogue), labels)} go on labels. First print page 1 on plain
          paper, and hold it against a sheet of labels.
        </p>
      )}
      {SHEETS.map(({ Sheets }) => (
        <Sheets {...order} />
      ))}
      <section class="kit-page needs">
        <Needs {...order} />
      </section>
    </>
  );
}

/** While the form is being filled in, what is wrong with it takes the list's place. */
function needsOrFault(state: EventState, query: Record<string, string>): Child {
  try {
    return <Needs {...kitOrder(state, query)} />;
  } catch (error) {
    if (error instanceof InputError) return <p class="notice bad">To print the kit, {error.message}</p>;
    throw error;
  }
}

const AT_FULL_SIZE = <p class="notice screen-only">Print at 100%, not "fit to page", and on one side of the paper.</p>;

export const kitScreen: Screen = { routes };

function routes(router: Router, { event }: Services): void {
  router.get("/print/kit", "judge", (c) => {
    const { catalogue, tournament } = event.state;
    // The kit is printed at home, before anyone is here.
    const coming = tournament.players.size + playersWhoAre(tournament, "expected").length;
    const players = Math.min(PLAYERS_AT_ONCE, coming || USUAL_PLAYERS);
    return show(c, {
      title: "Kit to print",
      body: <KitPage catalogue={catalogue} players={players} sheets={SHEETS} />,
    });
  });

  router.get("/print/kit/needs", "judge", (c) => c.html(toHtml(needsOrFault(event.state, c.req.query()))));

  for (const { path, title, Sheets } of [...SHEETS, { path: "all", title: "The whole kit", Sheets: WholeKit }]) {
    router.get(`/print/kit/${path}`, "judge", (c) => {
      const order = kitOrder(event.state, c.req.query());
      const look = { styles: ["learn/lesson.css", "kit/kit.css"], class: order.labels && `on-${order.labels.id}` };
      return paper(c, title, [AT_FULL_SIZE, <Sheets {...order} />], look);
    });
  }
}
