import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Chapter } from "../../src/rules/game/reference-rule.ts";
import { TIEBREAKS } from "../../src/rules/tournament/standings.ts";
import type { SeatView } from "../../src/views/hall.ts";
import type { PlaceView } from "../../src/views/standings.ts";
import { PlaceRow, StandingTable, TIEBREAK_ORDER } from "../standings/page.tsx";

function Sheet({ href, children }: { href: string; children: Child }): JSX.Element {
  return (
    <a class="button" href={`/print/${href}`}>
      {children}
    </a>
  );
}

/** `round` is the latest published, or 0. `tables` is null for someone who may not make table cards. */
export function PrintMenu({ round, tables }: { round: number; tables: number | null }): JSX.Element {
  return (
    <div class="grid">
      <section class="card stack">
        <h2>Each round</h2>
        {round === 0 && <p class="muted">Pairings and slips appear here once round 1 is published.</p>}
        {Array.from({ length: round }, (_, at) => round - at).map((number) => (
          <div class="row">
            <Sheet href={`pairings?round=${number}`}>Round {number} pairings</Sheet>
            <Sheet href={`slips?round=${number}`}>Slips</Sheet>
          </div>
        ))}
        <Sheet href="standings">Standings</Sheet>
      </section>
      <section class="card stack">
        <h2>Before the event</h2>
        <Sheet href="house-sheet">House sheet</Sheet>
        <Sheet href="blank-slips">Blank slips</Sheet>
        <Sheet href="gauges">Height gauges</Sheet>
        <Sheet href="backboard">Backboard, to film slams</Sheet>
        <Sheet href="kit">Kit: pogs, cards and mats</Sheet>
        <Sheet href="kit/lessons">The lesson, on one sheet</Sheet>
      </section>
      {tables !== null && (
        <form id="table-cards" class="card stack" action="/print/table-cards">
          <h2>Table cards</h2>
          <p class="muted">
            For players without a phone, who share a screen. Each has its table's sign-in code and a height gauge.
          </p>
          <div class="row">
            <label>
              From table <input name="from" type="number" min={1} placeholder="1" />
            </label>
            <label>
              To table <input name="to" type="number" min={1} placeholder={String(tables)} />
            </label>
          </div>
          <button type="submit">Table cards</button>
        </form>
      )}
    </div>
  );
}

export function Paper({ title, children }: { title: string; children: Child }): JSX.Element {
  return (
    <>
      <div class="spread toolbar screen-only">
        <h1 class="wrap">{title}</h1>
        <div class="row">
          <a class="button" href="/print">
            Back
          </a>
          <button type="button" id="print" class="primary">
            Print
          </button>
        </div>
      </div>
      <section class="scroll" tabindex={0} aria-label="Preview">
        <div class="paper">{children}</div>
      </section>
    </>
  );
}

function TitleRow({ title, columns }: { title: string; columns: number }): JSX.Element {
  return (
    <tr>
      <td class="sheet-title wrap" colspan={columns}>
        <h2>{title}</h2>
      </td>
    </tr>
  );
}

export function PairingSheet({ title, seats }: { title: string; seats: readonly SeatView[] }): JSX.Element {
  return (
    <table>
      <thead>
        <TitleRow title={title} columns={3} />
        <tr>
          <th>Player</th>
          <th>Table</th>
          <th>Opponent</th>
        </tr>
      </thead>
      <tbody>
        {seats.map(({ name, table, opponent, bye }) => (
          <tr>
            <th scope="row" class="wrap">
              {name}
            </th>
            <td>
              <b>{table ?? (bye ? "Bye" : "Not paired")}</b>
            </td>
            <td class="wrap">{opponent}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function StandingSheet({ title, places }: { title: string; places: readonly PlaceView[] }): JSX.Element {
  return (
    <>
      <StandingTable
        rows={places.map((place) => <PlaceRow place={place} />)}
        above={<TitleRow title={title} columns={2 + TIEBREAKS.length} />}
      />
      <p>{TIEBREAK_ORDER} An underlined figure settled a tie.</p>
    </>
  );
}

/** It is printed at home, where the address is not the hall's, so it names none. */
export function HouseSheet(props: { event: string; chapters: readonly Chapter[] }): JSX.Element {
  return (
    <>
      <h2>{props.event}: house sheet</h2>
      <p>
        Where the rulebook leaves a gap that can change a winner or a standing, this is how we play tonight. For all the
        rules, scan the code on the wall and open Rules.
      </p>
      <div class="house">
        {props.chapters.map(({ title, rules }) => (
          <section>
            <h3>{title}</h3>
            {rules.map((rule) => (
              <p>
                <b>{rule.title}.</b> {rule.text}
              </p>
            ))}
          </section>
        ))}
      </div>
    </>
  );
}
