import type { Child } from "hono/jsx";
import { z } from "zod";
import { checked, InputError, type Numbered, parseJson } from "../../src/common/input.ts";
import { withoutCovers } from "../../src/common/user-file.ts";
import type { RequestContext, Services } from "../../src/http/context.ts";
import { notFound } from "../../src/http/failure.tsx";
import { readInputs, readUploadedSheets } from "../../src/http/input.ts";
import type { Router, Screen } from "../../src/http/router.ts";
import { sendCommand, sendInputs, tapId } from "../../src/http/send.ts";
import { show } from "../../src/http/show.tsx";
import { previewPlayerList, readPlayerList, sortOutDuplicates } from "../../src/rules/sheets/player-list.ts";
import type { Entry } from "../../src/rules/sheets/player-sheet.ts";
import { nameKey } from "../../src/rules/tournament/names.ts";
import { listedPlayer, type Player } from "../../src/rules/tournament/state.ts";
import { namesInBursts, removableViews } from "../../src/views/claims.ts";
import { detailsOf, playersView } from "../../src/views/players.ts";
import { toHtml } from "../parts/html.tsx";
import { ORGANISER } from "../parts/menu.tsx";
import { BurstNotice } from "../phones/notices.tsx";
import { ImportReport, PlayerEditor, PlayerList, Registration } from "./page.tsx";
import { ListPreview } from "./preview.tsx";
import { RemoveMany } from "./remove.tsx";

const picked = z.object({ sheets: z.array(z.string()), sheet: z.int().min(0), column: z.int().min(0).optional() });
const entry = z.object({ name: z.string(), substitute: z.boolean(), house: z.boolean() });
const row = z.preprocess((json) => parseJson(String(json)), z.object({ line: z.int(), value: entry }));
const ticked = z.object({ rows: z.array(row).default([]) });

export const playersScreen: Screen = {
  menu: { label: "Players", path: "/players", roles: ORGANISER, when: "before" },
  routes,
};

function routes(router: Router, services: Services): void {
  const { event } = services;
  router.get("/players", "organiser", (c) => {
    const draw = (): Child => (
      <>
        <BurstNotice names={namesInBursts(event.state)} />
        <PlayerList view={playersView(event.state.tournament)} />
      </>
    );
    const live = { key: "players", topics: ["tournament" as const], long: true, draw };
    return show(c, {
      title: "Players",
      styles: ["parts/organiser.css", "players/players.css"],
      scripts: ["parts/finder"],
      body: <Registration />,
      live,
    });
  });

  router.get("/players/:player/edit", "organiser", (c) => {
    const player = listedPlayer(event.state.tournament, c.req.param("player"));
    if (!player) throw notFound("There is no such player.");
    return c.html(<PlayerEditor player={detailsOf(player)} booked={player.booked} />);
  });

  router.get("/players/remove", "organiser", (c) => {
    const players = removableViews(event.state);
    const from = players.findIndex(({ id }) => id === c.req.query("from"));
    const burst = c.req.query("burst") !== undefined;
    const ticked = players.filter(({ inBurst }, index) => (burst ? inBurst : from >= 0 && index >= from));
    const body = <RemoveMany players={players} ticked={new Set(ticked.map(({ id }) => id))} />;
    return show(c, { title: "Remove many players", styles: ["players/players.css"], body });
  });

  router.post("/players/register", "organiser", async (c) => {
    const players = [await readInputs(c)];
    sendInputs(c, services, { id: tapId(c), type: "register", players });
    return c.body(null, 204);
  });

  const keysOf = (players: Map<string, Player>): string[] => [...players.values()].map(({ name }) => nameKey(name));
  // A name that is not here yet is no duplicate: registering it checks it in.
  const registered = (): string[] => keysOf(event.state.tournament.players);

  function register(c: RequestContext, entries: readonly Numbered<Entry>[]): ReturnType<typeof sortOutDuplicates> {
    const sorted = sortOutDuplicates(entries, registered());
    if (sorted.fresh.length > 0) sendCommand(c, services, { type: "register", players: sorted.fresh });
    return sorted;
  }

  function preview(c: RequestContext, { sheets, sheet, column }: z.infer<typeof picked>): Response {
    const reading = previewPlayerList(sheets[sheet] ?? "", column);
    const names = reading.rows.filter(({ kind, fault }) => kind !== "heading" && !fault);
    const duplicates = new Set(sortOutDuplicates(names, registered()).duplicates.map(({ line }) => line));
    const ahead = new Set(keysOf(event.state.tournament.ahead));
    return c.html(toHtml(<ListPreview {...{ sheets, sheet, reading, duplicates, ahead }} />));
  }

  router.post("/players/preview", "organiser", async (c) => {
    const sheets = await readUploadedSheets(c);
    return preview(c, { sheets, sheet: sheets.indexOf(withoutCovers(sheets)[0] ?? "") });
  });

  router.post("/players/pick", "organiser", async (c) => preview(c, checked(picked, await readInputs(c))));

  router.post("/players/list", "organiser", async (c) => {
    const { rows } = checked(ticked, await readInputs(c));
    if (rows.length === 0) throw new InputError("tick at least one name.");
    const { fresh, duplicates } = register(c, rows);
    const names = duplicates.map(({ line, value }) => `${value.name} (line ${line})`);
    return c.html(toHtml(<ImportReport registered={fresh.length} duplicates={names} />));
  });

  router.post("/api/players", "organiser", async (c) => {
    const column = c.req.query("column");
    if (column !== undefined && !/^[1-9]\d{0,3}$/.test(column))
      throw new InputError("give the column as a number, from 1.");
    const sheets = await readUploadedSheets(c);
    const [text = ""] = withoutCovers(sheets);
    const { entries, notes } = readPlayerList(text, column === undefined ? undefined : Number(column) - 1);
    if (sheets.length > 1)
      notes.push(`Of ${sheets.length} filled sheets, only sheet ${sheets.indexOf(text) + 1} was read.`);
    const { fresh, duplicates } = register(c, entries);
    const left = duplicates.map(({ line, value }) => ({ line, name: value.name }));
    return c.json({ ok: true, registered: fresh, duplicates: left, notes });
  });
}
