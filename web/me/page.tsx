import type { JSX } from "hono/jsx/jsx-runtime";
import { counted } from "../../src/common/words.ts";
import type { JudgeCall } from "../../src/rules/table/match-log.ts";
import type { MyMatchView, MyView } from "../../src/views/me.ts";
import type { ReportView } from "../../src/views/report.ts";
import type { OpenRequest } from "../../src/views/waiting.ts";
import { Tap } from "../parts/controls.tsx";
import { Countdown } from "../parts/countdown.tsx";
import { OpenReport, ReportForm } from "../parts/report.tsx";
import { Total } from "../standings/page.tsx";
import { NotHereYet } from "./ahead.tsx";
import { MyDeck } from "./deck.tsx";
import { MY_CALL } from "./welcome.tsx";

/** What the player's table adds to their page. */
export interface AtMyTable {
  readonly call: JudgeCall | null;
  readonly report: ReportView | null;
  readonly waiting: readonly OpenRequest[];
}

function waitingFor({ phase, dropped, bye }: MyView): string {
  if (phase === "over") return "The event is over. Thank you for playing.";
  if (dropped && phase === "registering") return "You have dropped.";
  if (dropped) return "You have dropped. Ask the organiser if you want to come back.";
  if (phase === "registering") return "You are registered. Your table appears here when round 1 is paired.";
  if (bye) return "You have the bye: a win without playing.";
  return "Your next table appears here as soon as it is paired.";
}

function CallJudge({ match, call }: { match: string; call: JudgeCall | null }): JSX.Element {
  if (!call) {
    return (
      <Tap id="call-judge" to={MY_CALL} send={{ type: "call-judge", match }}>
        Call a judge
      </Tap>
    );
  }
  return (
    <p id="called" class="notice spread">
      {call.takenBy ? `${call.takenBy} is on the way.` : "A judge is called."}
      <Tap to={MY_CALL} send={{ type: "close-call", match }}>
        Withdraw the call
      </Tap>
    </p>
  );
}

function Result({ view, seat }: { view: ReportView; seat: MyMatchView["seat"] }): JSX.Element {
  const { open } = view;
  const props = { view, seat, to: MY_CALL };
  return (
    <>
      {open && (
        <div id="open-report" class="notice info">
          <OpenReport {...props} />
        </div>
      )}
      {(!open || open.disputed) && (
        <details id="report-result">
          <summary>Report the result</summary>
          <ReportForm {...props} />
        </details>
      )}
    </>
  );
}

/** What a screen at the table has asked for. A report has its own notice. */
function Asked({ waiting, match }: { waiting: OpenRequest; match: MyMatchView }): JSX.Element | null {
  const { kind, says, agree, decline } = waiting;
  if (kind === "report") return null;
  const by = match.seat;
  return (
    <div id={`asked-${kind}`} class="notice info stack">
      <p class="wrap">{says}</p>
      <div class="row">
        {waiting.for.includes(by) ? (
          <Tap to={MY_CALL} send={{ by, ...agree }} class="primary">
            Agree
          </Tap>
        ) : (
          <p class="wrap">Waiting for {match.opponent}.</p>
        )}
        {decline && (
          <Tap to={MY_CALL} send={{ by, ...decline }}>
            {waiting.for.includes(by) ? "No" : "Take it back"}
          </Tap>
        )}
      </div>
    </div>
  );
}

function Seat({ match, report }: { match: MyMatchView; report: ReportView | null | undefined }): JSX.Element {
  return (
    <div id={`match-${match.id}`} class="stack">
      <p class="where">
        <span id={`table-${match.id}-${match.table}`} class="stamp good">
          Table {match.table}
        </span>
        <span class="wrap">
          against <b>{match.opponent}</b>
        </span>
      </p>
      <a class="button primary" href="/me/match">
        Open my match
      </a>
      {report && <Result view={report} seat={match.seat} />}
      {!match.opponentHasPhone && (
        <p id="no-phone" class="muted wrap">
          {match.opponent} has no phone here. Scan the table's card to let them confirm results on this one.
        </p>
      )}
      {match.lent && (
        <p id="lent" class="muted">
          Any screen at your table can agree to results for you, in this match.
        </p>
      )}
      <Tap id="lend" to={MY_CALL} send={{ type: "lend", match: match.id, lent: !match.lent }}>
        {match.lent ? "Take my side back" : "Lend my side to the shared screen"}
      </Tap>
    </div>
  );
}

function Now({ me, table }: { me: MyView; table: AtMyTable | null }): JSX.Element {
  const { match, round } = me;
  const result = me.total?.rounds.find((line) => line.round === round);
  return (
    <section id="now" class="card stack">
      <h2 class="spread">
        {me.heading} <Countdown clock={match?.clock ?? null} />
      </h2>
      {match && !match.finished ? (
        <Seat match={match} report={table?.report} />
      ) : (
        <>
          {match && result && (
            <p class="notice good wrap">
              {result.summary}. You won {counted(result.secrets, "Secret")}.
            </p>
          )}
          <p>{waitingFor(me)}</p>
        </>
      )}
      {match && table?.waiting.map((waiting) => <Asked waiting={waiting} match={match} />)}
      {match && table && me.phase !== "over" && <CallJudge match={match.id} call={table.call} />}
    </section>
  );
}

function Vote({ me: { gallery, vote } }: { me: MyView }): JSX.Element | null {
  if (gallery === "hidden") return null;
  const asked = gallery === "voting" && vote === null;
  return (
    <a id="vote" class={asked ? "button primary" : "button"} href="/gallery">
      {asked ? "Vote for the spiciest deck" : gallery === "voting" ? "Your spice vote is in" : "See the decks"}
    </a>
  );
}

function Leave({ me: { dropped, phase, match, ahead } }: { me: MyView }): JSX.Element | null {
  if (phase === "over") return null;
  const playing = match !== null && !match.finished;
  if (dropped && phase === "registering") {
    return (
      <Tap id="come-back" class="primary" to={MY_CALL} send={{ type: "come-back" }}>
        {ahead ? "I can come after all" : "Come back to the event"}
      </Tap>
    );
  }
  if (dropped)
    return playing ? <p class="notice">You drop after this round. This match still needs its result.</p> : null;
  const question = ahead
    ? `Give up your ${ahead.turn ? "turn on the waiting list" : "place"}? Someone else may take it.`
    : `Drop from the event? Your results stay${playing ? ", and this match still needs its result" : ""}.`;
  return (
    <Tap id="leave" class="danger" to={MY_CALL} send={{ type: "leave" }} confirm={question}>
      {ahead ? "I am not coming" : "Drop from the event"}
    </Tap>
  );
}

export function MyPage({ me, table }: { me: MyView; table: AtMyTable | null }): JSX.Element {
  return (
    <>
      <div class="spread">
        <p id="agent" class="agent wrap">
          Agent <b>{me.name}</b>
        </p>
        <button type="button" id="allow-chime" hx-morph-skip>
          Turn the chime on
        </button>
      </div>
      {me.ahead ? <NotHereYet me={me} ahead={me.ahead} /> : [<Now me={me} table={table} />, <Vote me={me} />]}
      {me.total && (
        <section id="total" class="stack" aria-label="My place and Secrets">
          <Total total={me.total} />
        </section>
      )}
      <MyDeck me={me} />
      <Tap id="pass-name" to={`${MY_CALL}/pass`}>
        Use another browser or phone
      </Tap>
      <Leave me={me} />
    </>
  );
}
