import type { Services } from "../../src/http/context.ts";
import type { Live } from "../../src/http/feed.tsx";
import type { Router, Screen } from "../../src/http/router.ts";
import { show } from "../../src/http/show.tsx";
import type { Table } from "../../src/rules/table/table.ts";
import { callQueue, type TileView, tableSummary, tileView } from "../../src/views/dashboard.ts";
import { JUDGES } from "../parts/menu.tsx";
import { type Attention, Dashboard, DemoInvitation, NeedsAttention, SeatForm, Tile } from "./page.tsx";

export const dashboardScreen: Screen = {
  menu: { label: "Tables", path: "/judge", roles: JUDGES, also: "/matches" },
  routes,
};

function routes(router: Router, { tables, rigs, event, simulated }: Services): void {
  const tile = (table: Table): TileView => tileView(table, tables.surroundings(table));
  const attention = (): Attention => ({
    storageFault: event.storageFault,
    calls: callQueue(tables.seated(), event.time.now()),
    rigs: rigs.tables().flatMap((table) => {
      const health = rigs.healthAt(table);
      return health ? { table, health } : [];
    }),
  });

  const live: Live = {
    key: "dashboard",
    topics: ["seating"],
    draw: () => (
      <Dashboard attention={attention()} tiles={tables.seated().map(tile)} catalogue={event.state.catalogue} />
    ),
    *patch(changed) {
      if (changed.has("calls") || changed.has("rigs") || changed.has("system")) {
        yield ["attention", <NeedsAttention {...attention()} />];
      }
      for (const topic of changed) {
        const table = topic.startsWith("table:") ? tables.at(Number(topic.slice("table:".length))) : undefined;
        if (table) yield [`tile-${table.match.table}`, <Tile tile={tile(table)} catalogue={table.catalogue} />];
      }
    },
  };

  router.get("/judge", "judge", (c) =>
    show(c, {
      title: "Tables",
      styles: ["parts/judge.css"],
      body: simulated && <DemoInvitation />,
      live,
      after: <SeatForm />,
    }),
  );
  router.get("/api/tables", "judge", (c) => c.json(tables.seated().map(tableSummary)));
  router.get("/api/calls", "judge", (c) => c.json(attention().calls));
}
