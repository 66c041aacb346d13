import type { JSX } from "hono/jsx/jsx-runtime";
import { counted, listed } from "../../src/common/words.ts";
import type { CommandInput } from "../../src/rules/commands.ts";
import type { DeckEntry } from "../../src/rules/decks/deck.ts";
import { listsBannedCard, MAX_SPICE, TICKS, type Tick, type Ticks } from "../../src/rules/decks/desk.ts";
import { type CardLists, EVENT_BANS, type Report } from "../../src/rules/decks/legality.ts";
import type { DeckView } from "../../src/views/decks.ts";
import { Form, Tap } from "../parts/controls.tsx";

function Status({ deck }: { deck: DeckView }): JSX.Element {
  const ticked = TICKS.filter((tick) => deck.ticks[tick]).length;
  if (deck.status === "checked") return <span class="badge good">Checked</span>;
  if (deck.status === "problems")
    return <span class="badge bad">{counted(deck.report?.problems.length ?? 0, "problem")}</span>;
  return ticked > 0 ? <span class="badge warn">{ticked} of 4</span> : <span class="badge">To check</span>;
}

export function DeckQueue(props: { decks: readonly DeckView[]; poolSize: number; mayEdit: boolean }): JSX.Element {
  const { decks, poolSize } = props;
  return (
    <>
      <div class="spread">
        <p class="muted">
          {decks.filter(({ status }) => status === "checked").length} of {decks.length} checked. No check holds up
          pairing. The pool holds {counted(poolSize, "card")}.
        </p>
        {props.mayEdit && (
          <a class="button" href="/decks/format">
            Card pool and lists
          </a>
        )}
      </div>
      {decks.length === 0 && (
        <p class="notice info">Players appear here, with their decks, once they are at the event.</p>
      )}
      <div class="grid queue">
        {decks.map((deck) => (
          <a class="card" id={`deck-${deck.id}`} href={`/decks/${deck.id}`} data-find={deck.name}>
            <span class="spread">
              <b class="wrap">{deck.name}</b> <Status deck={deck} />
            </span>
            {deck.spice && <span class="muted wrap">{deck.spice}</span>}
          </a>
        ))}
      </div>
    </>
  );
}

export function DeckCheck({ deck, lists }: { deck: DeckView; lists: CardLists }): JSX.Element {
  const bans = EVENT_BANS.filter((name) => lists.banned.includes(name));
  const questions: Record<Tick, readonly [string, string]> = {
    pac: ["PAC legal", "60 or more, a sideboard of up to 15, 4 of a card, restricted cards once"],
    xFiles: ["4 X-Files Cards", "In the main deck, in any mix"],
    bans: ["No banned card", bans.length > 0 ? `Above all ${listed(bans)}` : "See the list below"],
    sideboard: ["Reminded", "4 X-Files Cards after sideboarding too"],
  };
  // A tick that the list gave is left alone, so that it goes on following the list.
  const open = TICKS.filter((name) => !deck.ticks[name]);
  const tick = (ticks: Partial<Ticks>): CommandInput => ({ type: "tick-deck", player: deck.id, ticks });
  return (
    <>
      <div class="ticks">
        {TICKS.map((name) => (
          <Tap
            id={`tick-${name}`}
            send={tick({ [name]: !deck.ticks[name] })}
            pressed={deck.ticks[name]}
            disabled={name === "bans" && listsBannedCard(deck.report)}
          >
            <span class="box" aria-hidden="true">
              {deck.ticks[name] ? "✓" : ""}
            </span>
            <span>
              {questions[name][0]} <small>{questions[name][1]}</small>
            </span>
          </Tap>
        ))}
      </div>
      <div class="spread">
        {deck.status === "problems" ? (
          <p class="muted">The list breaks a rule, so tick only what you have checked by hand.</p>
        ) : (
          <Tap id="tick-all" send={tick(Object.fromEntries(open.map((name) => [name, true])))} edits={deck.entries}>
            Tick all four
          </Tap>
        )}
        <Status deck={deck} />
      </div>
      <SavedList deck={deck} />
      <details id="lists">
        <summary>Banned and restricted cards</summary>
        <p>
          <b>Banned:</b> {lists.banned.join(", ") || "none"}.
        </p>
        <p>
          <b>Restricted:</b> {lists.restricted.join(", ") || "none"}.
        </p>
      </details>
      <Form id="spice" to={`/api/decks/${deck.id}/spice`} edits={deck.spice} class="row spice">
        <label>
          Spice note <input name="note" value={deck.spice} maxlength={MAX_SPICE} autocomplete="off" />
        </label>
        <a class="button primary" href="/decks">
          Done
        </a>
      </Form>
    </>
  );
}

export function SavedList({ deck: { id, report, entries } }: { deck: DeckView }): JSX.Element {
  return (
    <section id="report" class="card stack" hidden={!report}>
      {report && (
        <>
          <DeckReport report={report} entries={entries} />
          <Tap
            send={{ type: "list-deck", player: id, deck: null }}
            confirm="Remove this list, and the ticks that came from it?"
          >
            Remove the list
          </Tap>
        </>
      )}
    </section>
  );
}

export function CardList({ entries }: { entries: readonly DeckEntry[] }): JSX.Element {
  const cards = (zone: DeckEntry["zone"]): JSX.Element => (
    <ul class="cards">
      {entries.flatMap((entry) => (entry.zone === zone ? <li>{`${entry.count} ${entry.name}`}</li> : []))}
    </ul>
  );
  return (
    <>
      {cards("main")}
      {entries.some(({ zone }) => zone === "sideboard") && <h3>Sideboard</h3>}
      {cards("sideboard")}
    </>
  );
}

interface ReportProps {
  readonly report: Report;
  readonly entries: readonly DeckEntry[];
  /** Shows the cards without a tap. */
  readonly open?: boolean;
}

export function DeckReport({ report, entries, open }: ReportProps): JSX.Element {
  return (
    <>
      <h2>
        Deck {report.main}, sideboard {report.sideboard}
      </h2>
      {report.problems.length === 0 && !report.unsure && <p class="notice good">No problem found.</p>}
      {report.unsure && <p class="notice warn">This list can be read in more than one way. Check the deck by hand.</p>}
      {report.problems.map(({ message }) => (
        <p class="notice bad wrap">{message}</p>
      ))}
      {report.notes.map((note) => (
        <p class="notice warn wrap">{note}</p>
      ))}
      <details open={open}>
        <summary>The list as it was read</summary>
        <CardList entries={entries} />
      </details>
    </>
  );
}

export function ListFields({ action = "Check the list" }: { action?: string }): JSX.Element {
  return (
    <>
      <label>
        Paste the list
        <textarea name="text" rows={5} spellcheck={false} placeholder={"4 Lightning Bolt\n2 Scully\nSB: 1 Gloom"} />
      </label>
      <div class="row">
        <label>
          Or choose its file <input type="file" name="file" />
        </label>
        <button type="submit">{action}</button>
      </div>
    </>
  );
}

export function DeskListForm({ player }: { player: string }): JSX.Element {
  return (
    <Form to={`/api/decks/${player}/list`} class="card stack" upload fills="refused-list" clears>
      <h2>Check by list</h2>
      <ListFields action="Save and check the list" />
      <div id="refused-list" role="status" />
    </Form>
  );
}

export function TrialForm(): JSX.Element {
  return (
    <details>
      <summary>Try a list without saving it</summary>
      <Form to="/api/decks/check" class="card stack" upload fills="trial">
        <ListFields />
        <div id="trial" class="stack" role="status" />
      </Form>
    </details>
  );
}
