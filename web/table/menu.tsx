import type { JSX } from "hono/jsx/jsx-runtime";
import { SEATS, type Seat } from "../../src/common/seat.ts";
import type { CommandInput } from "../../src/rules/commands.ts";
import { Tap } from "../parts/controls.tsx";
import { ReportForm } from "../parts/report.tsx";
import { Accident } from "./accident.tsx";
import { Drawer, Group } from "./choices.tsx";
import { Done, UnfinishedRead } from "./flips.tsx";
import { command, type Half, playCommand } from "./half.ts";
import { LifeHistory } from "./life.tsx";

export function Menu({ half }: { half: Half }): JSX.Element {
  const { view } = half;
  const playing = !view.winner && !view.ending && !view.needsOrbFlips;
  return (
    <div class="menu">
      <Tap disabled={!view.mayUndo} means={view.version} send={command(view, { type: "undo" })}>
        Undo
      </Tap>
      <Tap pressed={view.call !== null} send={command(view, { type: view.call ? "close-call" : "call-judge" })}>
        {view.call ? "Cancel call" : "Call judge"}
      </Tap>
      {playing && <EndGame half={half} />}
      {view.report && (
        <Drawer half={half} name="report" title="Just report the result" class="reporting">
          <ReportForm view={view.report} seat={half.seat} />
        </Drawer>
      )}
      <More half={half} playing={playing} />
    </div>
  );
}

function EndGame({ half }: { half: Half }): JSX.Element {
  const { view } = half;
  const end = (winner: Seat | null): CommandInput =>
    playCommand(view, { do: "end", winner }, { flips: view.probe?.flips ?? undefined });
  return (
    <Drawer half={half} name="end" title="End game" class="ending">
      <UnfinishedRead probe={view.probe} />
      {view.probe?.asksXFilesCard && <Done half={half} probe={view.probe} />}
      <Group title="Who won? A concession counts.">
        {SEATS.map((seat) => (
          <Tap class="primary" send={end(seat)}>
            {view.players[seat].name} won
          </Tap>
        ))}
      </Group>
      <Tap send={end(null)}>Drawn, or unfinished at time</Tap>
    </Drawer>
  );
}

export function SoundSwitch(): JSX.Element {
  return (
    <button type="button" class="sound" hx-morph-skip-children>
      Turn sound on
    </button>
  );
}

function More({ half, playing }: { half: Half; playing: boolean }): JSX.Element {
  const { view, seat } = half;
  const { probe, life } = view;
  return (
    <Drawer half={half} name="more" title="More" class="more">
      {probe && !probe.illegal && (
        <Tap class={`for-${probe.player}`} send={command(view, { type: "accept-illegal", by: probe.player })}>
          {view.players[probe.player].name}: my throw was illegal, by accident
        </Tap>
      )}
      <div class="choices">
        <SoundSwitch />
        {!view.winner && (
          <>
            <Tap send={command(view, { type: "show-life", on: !life.shown })}>
              {life.shown ? "Hide" : "Show"} life totals
            </Tap>
            <Tap send={command(view, { type: "track-turns", on: view.active === null })}>
              {view.active === null ? "Track turns and priority" : "Stop tracking turns"}
            </Tap>
          </>
        )}
        <a class="button seat-choice" href={`/table/${view.table}/seat`}>
          Whose screen is this?
        </a>
        <a class="button" href="/me">
          My page
        </a>
        <a class="button" href="/rules">
          Rules
        </a>
      </div>
      {playing && <Accident half={half} owner={seat} />}
      {/* A shared phone shows seat A's menu alone, so that one has both players' accidents. */}
      {playing && seat === "a" && (
        <div class="when-shared">
          <Accident half={half} owner="b" />
        </div>
      )}
      {life.shown && <LifeHistory half={half} />}
    </Drawer>
  );
}
