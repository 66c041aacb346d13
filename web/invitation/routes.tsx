import type { Child } from "hono/jsx";
import type { Services } from "../../src/http/context.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import { holderOf } from "../../src/http/visitor.ts";
import { invitationView } from "../../src/views/invitation.ts";
import { lessonView } from "../../src/views/lesson.ts";
import { BeforeYouCome, InvitationCard } from "./page.tsx";

export const invitationScreen: Screen = { routes };

function routes(router: Router, { event }: Services): void {
  router.get("/invitation", "public", (c) => {
    const phone = holderOf(c);
    const draw = (): Child => <InvitationCard view={invitationView(event.state, phone)} />;
    return show(c, {
      // A chat shows the title beside the link.
      title: event.state.tournament.settings.name,
      bare: true,
      class: "invited",
      styles: ["learn/lesson.css", "invitation/invitation.css"],
      live: { key: `invitation ${phone}`, topics: ["phones", "tournament"], draw },
      after: <BeforeYouCome lesson={lessonView(event.state)} lists={event.state.desk.lists} />,
    });
  });
}
