import type { JSX } from "hono/jsx/jsx-runtime";
import { counted, listed } from "../../src/common/words.ts";
import type { MatchResultView } from "../../src/views/results.ts";
import { Form, Tap } from "../parts/controls.tsx";
import { Countdown } from "../parts/countdown.tsx";
import { SlipForm } from "./slip-form.tsx";

function Games({ match }: { match: MatchResultView }): JSX.Element {
  return (
    <section class="card stack" id="banked">
      <h2>Confirmed at the table{match.fromSlip && ", and overruled by the slip"}</h2>
      <ol>
        {match.games.map(({ winner, secrets, fullInvestigation }) => (
          <li>
            {winner ? `${match.names[winner]} won with ${counted(secrets, "Secret")}` : "Drawn"}
            {fullInvestigation && ", by Full Investigation"}
          </li>
        ))}
      </ol>
    </section>
  );
}

function ExtraTime({ match }: { match: MatchResultView }): JSX.Element {
  const extend = (minutes: number): JSX.Element => (
    <Tap
      send={{ type: "extend-clock", match: match.id, minutes, from: match.extraMinutes }}
      disabled={match.extraMinutes + minutes < 0}
    >
      {minutes > 0 ? `+${minutes}` : `−${-minutes}`} min
    </Tap>
  );
  return (
    <section class="card spread" id="extra-time">
      <h2>
        Extra time: {counted(match.extraMinutes, "minute")} <Countdown clock={match.clock} />
      </h2>
      <div class="row">{[-1, 1, 3, 5].map(extend)}</div>
    </section>
  );
}

export function MatchResult({ match }: { match: MatchResultView }): JSX.Element {
  const back = (
    <div class="row">
      <a class="button" href={`/results?round=${match.round ?? ""}`}>
        Back to the results
      </a>
      <a class="button" href={`/matches/${match.id}`}>
        Games, throws and history
      </a>
    </div>
  );
  if (match.withdrawn) {
    return (
      <>
        <p class="notice">This pairing has been undone, so it counts for nothing.</p>
        {back}
      </>
    );
  }
  return (
    <>
      <p class={match.finished ? "notice good" : "notice"} id="standing">
        {match.names.a} v {match.names.b}: {match.finished ? match.summary : "no result yet"}.
        {match.finished && " A correction changes the standings, and leaves the pairings as they are."}
        {match.substitutes.length > 0 && ` A substitute may throw for ${listed(match.substitutes)}.`}
      </p>
      <SlipForm match={match} alone />
      {match.games.length > 0 && <Games match={match} />}
      {!match.finished && <ExtraTime match={match} />}
      {(match.fromSlip || match.timeCalled) && (
        <Form
          id="clear-result"
          send={{ type: "clear-result", match: match.id, version: match.version }}
          class="card row"
          clears
        >
          <label class="grow">
            Reason for taking it back <input name="reason" maxlength={500} required />
          </label>
          <button type="submit" class="danger">
            Take back the {match.fromSlip ? "slip" : "call of time"}
          </button>
        </Form>
      )}
      {back}
    </>
  );
}
