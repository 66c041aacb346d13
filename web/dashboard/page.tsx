import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { SEATS } from "../../src/common/seat.ts";
import { counted } from "../../src/common/words.ts";
import type { Catalogue } from "../../src/rules/game/catalogue.ts";
import type { RigHealth } from "../../src/rules/sensing/table-rigs.ts";
import { RULING_WORDS } from "../../src/rules/table/throws.ts";
import type { CallView, TileView } from "../../src/views/dashboard.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { Age, Countdown } from "../parts/countdown.tsx";
import { CameraBadge, RigBadge, VerdictBadge } from "../parts/verdict.tsx";
import { facesFor } from "../parts/with-faces.tsx";

export interface Attention {
  readonly storageFault: boolean;
  readonly calls: readonly CallView[];
  readonly rigs: readonly { readonly table: number; readonly health: RigHealth }[];
}

export function Dashboard({ attention, tiles }: { attention: Child; tiles: Child[] }): JSX.Element {
  return (
    <>
      {attention}
      {tiles.length === 0 && <p class="notice info">No table is seated. Tables appear when a round is published.</p>}
      <div class="grid tiles">{tiles}</div>
    </>
  );
}

export function NeedsAttention({ storageFault, calls, rigs }: Attention): JSX.Element {
  const waiting = calls.filter(({ takenBy }) => !takenBy).length;
  return (
    <div id="attention" class="stack">
      {storageFault && (
        <p class="notice bad" role="alert">
          <b>The disk is full or failing, so nothing can be saved.</b> Keep results on slips until this clears.
        </p>
      )}
      {calls.map((call) => (
        <JudgeCallCard call={call} linked />
      ))}
      {rigs.map(
        ({ table, health }) =>
          health.problems.length > 0 && (
            <p class="notice">
              <b>Table {table}'s rig.</b> {health.problems.join(" ")}
            </p>
          ),
      )}
      {waiting > 0 && (
        <a id="calls-waiting" class="button" href="#attention">
          {counted(waiting, "call is", "calls are")} waiting
        </a>
      )}
    </div>
  );
}

/** Each button keeps its place, so that a second tap on Take the call can never close it. */
export function JudgeCallCard({ call, linked }: { call: CallView; linked?: boolean }): JSX.Element {
  const taken = call.takenBy && `${call.takenBy} has it.`;
  return (
    <div
      class={`notice spread call ${taken ? "info" : "bad"}`}
      id={`call-${call.table}`}
      data-latest={taken ?? undefined}
    >
      <p>
        <b>Table {call.table} called</b> <Age ms={call.ageMs} />. {call.why}.
      </p>
      <div class="call-buttons">
        {taken ? (
          <b>{taken}</b>
        ) : (
          <Tap class="primary" send={{ type: "take-call", match: call.match }}>
            Take the call
          </Tap>
        )}
        {linked && (
          <a class="button" href={`/matches/${call.match}`}>
            Open table {call.table}
          </a>
        )}
        <Tap disabled={!taken} send={{ type: "pass-call", match: call.match, from: call.takenBy ?? "" }}>
          Pass it on
        </Tap>
        <Tap disabled={!taken} send={{ type: "close-call", match: call.match }}>
          Close the call
        </Tap>
      </div>
    </div>
  );
}

export function Tile({ tile, catalogue }: { tile: TileView; catalogue: Catalogue }): JSX.Element {
  const withFaces = facesFor(catalogue, tile.players.a.name, tile.players.b.name);
  const state = tile.called || tile.held || tile.unbankedLoss ? "urgent" : tile.winner ? "finished" : "";
  return (
    <article class={`card stack tile ${state}`}>
      <div class="spread">
        <h2>
          <a href={`/matches/${tile.match}`}>Table {tile.table}</a>
        </h2>
        <Status tile={tile} />
      </div>
      <Players tile={tile} />
      <Flags tile={tile} />
      {tile.log.length > 0 && (
        <ol class="log">
          {tile.log.map((line) => (
            <li>{withFaces(line)}</li>
          ))}
        </ol>
      )}
    </article>
  );
}

export function Status({ tile }: { tile: TileView }): JSX.Element {
  const stage = tile.winner ? "finished" : tile.mode === "slip" ? "on paper" : `game ${tile.game}`;
  return (
    <span class="muted">
      {tile.round === null ? "Friendly" : `Round ${tile.round}`}, {stage}{" "}
      {!tile.winner && <Countdown clock={tile.clock} />}
    </span>
  );
}

const PILES = [
  ["field", "Field"],
  ["dossier", "Dossier"],
  ["pending", "Secrets"],
] as const;
const RESULTS = [
  ["secrets", "Secrets won"],
  ["wins", "Games"],
] as const;

export function Players({ tile }: { tile: TileView }): JSX.Element {
  const live = tile.mode !== "slip" && !tile.winner;
  const results = tile.mode !== "slip" || tile.winner !== null;
  const shown = [...(live ? PILES : []), ...(results ? RESULTS : [])];
  return (
    <div class="players">
      {SEATS.map((seat) => (
        <div>
          <h3>
            {tile.players[seat].name} {tile.winner === seat && <span class="badge good">Won</span>}
          </h3>
          <dl>
            {shown.map(([key, label]) => (
              <div class={key}>
                <dt>{label}</dt>
                <dd>{tile.players[seat][key]}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}

export function Flags({ tile }: { tile: TileView }): JSX.Element {
  return (
    <p class="flags">
      {tile.held && <span class="badge bad">Probe held</span>}
      {tile.unbankedLoss && <span class="badge bad">Game loss not confirmed</span>}
      {tile.called && <span class="badge bad">Judge called</span>}
      {tile.lastRuling ? (
        <span class={tile.lastRuling === "legal" ? "badge good" : "badge warn"}>
          Ruled {RULING_WORDS[tile.lastRuling]}
        </span>
      ) : (
        tile.lastVerdict && <VerdictBadge verdict={tile.lastVerdict} />
      )}
      {tile.rig && <RigBadge rig={tile.rig} />}
      {tile.camera && <CameraBadge camera={tile.camera} />}
      {!tile.rig && !tile.camera && <span class="badge">{tile.mode === "slip" ? "Slip: no live data" : "Phone"}</span>}
      {tile.manySecrets && <span class="badge info">Many Secrets</span>}
      {tile.ageMs !== null && (
        <span class="muted">
          <Age ms={tile.ageMs} />
        </span>
      )}
    </p>
  );
}

export function DemoInvitation(): JSX.Element {
  return (
    <div class="row">
      <a class="button primary" href="/demo">
        Try it: slam the pogs at table 1
      </a>
    </div>
  );
}

export function SeatForm(): JSX.Element {
  return (
    <details>
      <summary>Seat a friendly match</summary>
      <Form send={{ type: "seat" }} class="row" clears>
        <label>
          Table <input name="table:number" type="number" min={1} required />
        </label>
        <label>
          First player <input name="a" required maxlength={80} />
        </label>
        <label>
          Second player <input name="b" required maxlength={80} />
        </label>
        <button type="submit">Seat them</button>
      </Form>
    </details>
  );
}
