import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import { MAX_ANNOUNCEMENT, MAX_MINUTES } from "../../src/rules/tournament/commands.ts";
import { unreachable } from "../../src/views/network.ts";
import type { ChecklistItem, Task, TonightView } from "../../src/views/tonight.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { Qr } from "../parts/qr.tsx";
import { ByeNotice, ClockControls, PairNext } from "../parts/round-controls.tsx";

const GROUPS: readonly (readonly [Task["level"], heading: string, tone: string])[] = [
  ["blocks", "Fix before going on", "bad"],
  ["check", "To check", "warn"],
  ["ready", "Ready", "good"],
];

function go(href: string, label: string): JSX.Element {
  return (
    <a class="button primary" href={href}>
      {label}
    </a>
  );
}

function describe(step: ChecklistItem): [heading: string, control: Child] {
  switch (step.kind) {
    case "register":
      return ["Register the players", go("/players", "Register players")];
    case "pair":
      return [`Pair round ${step.next.number}`, <PairNext next={step.next} to="/organiser/pair" />];
    case "publish":
      return [`Check and publish round ${step.round}`, go("/rounds", "See the preview")];
    case "start":
      return [`Start round ${step.round}'s clock once everyone is seated`, null];
    case "results":
      return [`Gather round ${step.round}'s results`, go("/results", "Enter slips")];
    case "prizes":
      return ["Give out the prizes", go("/prizes", "See the prize lists")];
  }
}

function Announce({ announcing }: { announcing: boolean }): JSX.Element {
  return (
    <section id="announce" class="card row">
      <Form send={{ type: "announce" }} class="row grow" clears>
        <label class="grow">
          Tell the wall and every phone <input name="text" maxlength={MAX_ANNOUNCEMENT} required autocomplete="off" />
        </label>
        <label>
          For
          <select name="minutes:number">
            <option value="10">10 minutes</option>
            <option value="60">1 hour</option>
            <option value={MAX_MINUTES}>{MAX_MINUTES / 60} hours</option>
          </select>
        </label>
        <button type="submit">Announce</button>
      </Form>
      {announcing && <Tap send={{ type: "end-announcement" }}>Take it down</Tap>}
    </section>
  );
}

export function Tonight({ view }: { view: TonightView }): JSX.Element {
  const [heading, control] = describe(view.step);
  return (
    <>
      <section class="card stack next-step" id="next-step">
        <p class="muted">
          {view.name} · {counted(view.players, "player")} · {view.complete} of {counted(view.planned, "round")} complete
        </p>
        <h2>Next: {heading}</h2>
        {view.notHere && (
          <p id="not-here" class="notice spread">
            <span>{view.notHere}</span>
            <a class="button" href="/players">
              Check in
            </a>
          </p>
        )}
        <ByeNotice bye={view.bye} />
        {control && <div>{control}</div>}
      </section>
      <ClockControls clock={view.clock} />
      <Announce announcing={view.announcing} />
      {GROUPS.map(([level, title, tone]) => {
        const tasks = view.tasks.filter((task) => task.level === level);
        return (
          tasks.length > 0 && (
            <section class="stack" id={`tasks-${level}`}>
              <h2>{title}</h2>
              <ul class="stack plain-list">
                {tasks.map(({ text, href, action }) => (
                  <li class={`notice task ${tone}`}>
                    <span>{text}</span>
                    <a class="button" href={href}>
                      {action}
                    </a>
                  </li>
                ))}
              </ul>
            </section>
          )
        );
      })}
    </>
  );
}

export function Whereabouts({ entrance }: { entrance: string }): JSX.Element {
  const warning = unreachable(new URL(entrance).origin);
  return (
    <section class="card stack" id="whereabouts">
      <h2>Players register and find their table here</h2>
      {warning && <p class="notice">{warning}</p>}
      <Qr text={entrance} label="The code for My page" />
      <p>Scan with the Camera app.</p>
      <p class="mono wrap">{entrance}</p>
    </section>
  );
}

export function WrongDate({ date }: { date: number }): JSX.Element {
  return (
    <p class="notice" id="wrong-date" data-date={date} hidden>
      This machine's date differs from your device's. That affects only the dates on backups, logs and a report with no
      date set, never the round clock or the order of results.
    </p>
  );
}
